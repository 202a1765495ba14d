"""LaddersUp! in words: its goal, its moves and its events."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import cast

from ladder_cli.engine.blocks import (
    BACK,
    GAP,
    Block,
    Columns,
    Face,
    Grid,
    Line,
    Picture,
    Span,
    Spread,
    faint,
    joined,
    pile,
    strong,
)
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.narrator import Hands, Narrator, Working, validity
from ladder_cli.engine.referee import Verdict
from ladder_cli.games.ladders_up.referee import (
    AskedPlay,
    is_about_a_play,
    read_play,
    read_whole_ladder,
)
from ladder_cli.games.ladders_up.rules import (
    COLOURWAY,
    RUNG,
    STACK,
    WILDS,
    Ladder,
    Play,
    PlayVerb,
    Rules,
    animal,
    card_name,
    in_order,
    ladder_after,
    letter,
    plays,
    what_it_needs,
)
from ladder_cli.games.ladders_up.spellings import TypedAnimal
from ladder_cli.games.ladders_up.state import (
    Event,
    View,
    is_from_stack,
    ladders_of,
    last_move_events,
    situation_of,
    spell_out,
)
from ladder_cli.words import series

# The LaddersUp! table for a terminal. Every colourway is named, for screens with no colour.


def face(card: str) -> Span:
    """Return a card's name, in its colour."""
    return Face(card_name(card), COLOURWAY.get(card, "strong"))


def board(view: View, face_up: Hands) -> list[Block]:
    """Return the Ladders, the other players, and the viewer's cards with where each can go."""
    ladders = ladders_of(view)
    blocks: list[Block] = []
    if ladders:
        blocks.append(Columns([ladder_line(ladder) for ladder in ladders]))
    else:
        blocks.append(faint("No Ladders."))
    if any(ladder.locked for ladder in ladders):
        blocks.append(faint("Until its dots are filled, a Ladder takes only its owner and colour."))
    others = [player for player in view.players if player != view.player]
    seats = [_seat(view, player, face_up) for player in others]
    if any(player in face_up for player in others):
        blocks.append(Grid((), [[seat] for seat in seats]))
    else:
        blocks.append(Columns(seats))
    if view.player is None:
        blocks.append(faint(f"Draw Stack {view.table['draw_stack']}"))
    else:
        blocks.append(Grid((), _own_cards(view, view.player)))
    return blocks


def ladder_line(ladder: Ladder) -> Line:
    """Return a Ladder as in `2 AB*.. (red, Ann)`, with a dot for each card to be rebuilt."""
    letters = "".join(map(letter, ladder.cards))
    rungs = letters.ljust(ladder.peak, ".")
    about = Span(f"({ladder.colourway}, {ladder.owner})", ladder.colourway)
    return [strong(str(ladder.number)), f" {rungs} ", about]


def _seat(view: View, player: str, face_up: Hands) -> Line:
    """Return another player's stack and hand."""
    name = strong(f"▸ {player}") if player == view.turn else player
    stack = view.table["stacks"][player]
    top: Line = "gone"
    if stack["top"]:
        top = [f"{stack['size']}, top ", face(stack["top"])]
    hand: Line = f"; {view.table['hand_sizes'][player]} held"
    if player in face_up:
        cards = joined(map(face, in_order(face_up[player])), ", ")
        hand = ["; ", *joined(["holds", cards or "none"])]
    return joined([[name, ": stack "], top, hand], "")


def _own_cards(view: View, player: str) -> list[list[Line]]:
    """Return a row for each different card of the viewer's, with its letter and where it can go."""
    open_plays = list(plays(situation_of(view), view.rules)) if view.turn == player else []
    rows: list[list[Line]] = []
    stack = view.table["stacks"][player]
    top = stack["top"]
    if top:
        places = _places(play for play in open_plays if play.from_stack)
        rows.append([f"Your stack ({stack['size']})", strong(letter(top)), face(top), places])
    if not view.hand:
        rows.append(["Your hand", "", "empty", ""])
    just_drawn = [event.card for event in last_move_events(view) if event.secret]
    label = "Your hand"
    for card, copies in Counter(in_order(view.hand)).items():
        marks = f" ×{copies}" if copies > 1 else ""
        if card in just_drawn:
            marks += " new"
        places = _places(play for play in open_plays if play.card == card and not play.from_stack)
        rows.append([label, strong(letter(card)), [face(card), faint(marks)], places])
        label = ""
    return rows


def _places(open_plays: Iterable[Play]) -> Line:
    """Return where one card can go, as in `on 1 3; gazump 3; new`."""
    numbers: dict[PlayVerb, list[str]] = {"build": [], "swap": [], "gazump": [], "start": []}
    for play in open_plays:
        numbers[play.verb].append(str(play.ladder.number))
    words: dict[PlayVerb, str] = {"build": "on", "swap": "swap in", "gazump": "gazump"}
    places = [" ".join([word, *numbers[verb]]) for verb, word in words.items() if numbers[verb]]
    if numbers["start"]:
        places.append("new")
    return Span("; ".join(places), "good")


# The LaddersUp! table, for a page.


_PIPS = "🦄🦌🐻🐫🐬🐘🦊🦒🦛🦎🐆🦘"  # a wild, and then by rung
_NEWS = {"gazump": "Gazumped", "complete": "complete"}  # the events in which a Ladder loses cards


def spreads(view: View, face_up: Hands) -> list[Spread]:
    """Return the two shared stacks, the Ladders, and each player's stack and hand."""
    ladders = {ladder.number: _ladder(ladder) for ladder in ladders_of(view)}
    for event in last_move_events(view):
        if event.details and event.action in _NEWS:
            number = event.details["ladder"]
            ladders[number] = _ladder_losing_cards(number, _NEWS[event.action], view.events)
    draw_stack = pile("Draw Stack", view.table["draw_stack"])._replace(shape="strip")
    laid = [draw_stack, Spread("Discards", [_top_discard(view)], shape="strip")]
    laid += [ladders[number] for number in sorted(ladders)]
    for player, stack in view.table["stacks"].items():
        top = _picture(stack["top"]) if stack["top"] else GAP
        if player in face_up:
            hand = [_picture(card) for card in in_order(face_up[player])]
        else:
            hand = [BACK] * view.table["hand_sizes"][player]
        laid.append(Spread("Stack", [top], f"{stack['size']} left", player))
        laid.append(Spread("Hand", hand or [GAP], player=player))
    return laid


@cache
def _picture(card: str) -> Picture:
    colour = COLOURWAY.get(card, "wild")
    pip = _PIPS[RUNG.get(card, 0)]
    return Picture(card, card_name(card), colour, corner=letter(card), pip=pip, foot=colour)


def _top_discard(view: View) -> Picture:
    """Return the top of the Discard Stack, which shows unless a Ladder's cards have covered it."""
    if not view.table["discard_stack"]:
        return GAP
    for event in reversed(view.events):
        if event.action in _NEWS:
            break
        if event.action == "discard" and event.card:
            return _picture(event.card)
    return BACK


@lru_cache(maxsize=64)  # a move changes one Ladder at most
def _ladder(ladder: Ladder) -> Spread:
    cards = [_picture(card) for card in ladder.cards]
    cards += [GAP] * (ladder.peak - len(ladder.cards))
    about = f"{ladder.colourway}, {ladder.owner}"
    if ladder.locked:
        about += ", locked"
    return Spread(f"Ladder {ladder.number}", cards, about, shape="strip")


def _ladder_losing_cards(number: int, news: str, events: Sequence[Event]) -> Spread:
    """Return a Ladder that was just Gazumped or completed, with the cards that are leaving it."""
    play = _last_play_on(number, events)
    standing = ladder_after(play)
    cards_kept = 0 if standing.complete else len(standing.cards)
    cards = [
        _picture(card)._replace(is_leaving=at >= cards_kept)
        for at, card in enumerate([*play.ladder.cards, play.card])
    ]
    return _ladder(play.ladder)._replace(cards=cards, news=news)


def _last_play_on(number: int, events: Sequence[Event]) -> Play:
    """Return the last play on a Ladder, with the Ladder as that play found it."""
    plays: list[Play] = []
    for event in events:
        details = event.details or {}
        if event.card is None or details.get("ladder") != number:
            continue
        if event.action == "start":  # a number is used again once its Ladder is complete
            ladder = Ladder(number, details["owner"], details["colourway"])
        else:
            ladder = ladder_after(plays[-1])
        plays.append(Play(cast(PlayVerb, event.action), event.card, ladder))
    return plays[-1]


# What is shown with a verdict: the cards as they were read, and how far they fit.


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    """Return the rows that go with the verdict on a play, or on a whole Ladder."""
    if is_about_a_play(given):
        return _of_a_play(read_play(given), verdict)
    return _of_a_ladder(given, verdict, rules)


def _of_a_play(asked: AskedPlay, verdict: Verdict) -> Working:
    ladder = asked.ladder
    cards = _faces(ladder.cards)
    top = ladder.cards[-1]
    if top.kind in WILDS and not top.stands_for:
        cards.append(f" as {animal(ladder.height)}")
    cards.append(faint(" on top" if ladder.unseen else ""))
    rows: list[list[Line]] = [["Ladder", cards]]
    colourway = ladder.likely_colourway
    if colourway:
        remark = "" if ladder.colourway else " (assumed)"
        rows.append(["Colourway", [Span(colourway, colourway), faint(remark)]])
    if ladder.is_locked:
        lock = f"until it holds the {animal(ladder.peak)}" if ladder.peak else "yes"
        rows.append(["Locked", lock])
    rows.append([asked.verb.title(), _faces(asked.cards)])
    if not verdict["valid"]:
        return Working(rows)
    outcomes = {
        "build": "they build, in that order" if len(asked.cards) > 1 else "it builds",
        "gazump": "it Gazumps",
        "swap": "it swaps from your hand, and you take the wild",
    }
    return Working(rows, headline=[validity(verdict), f": {outcomes[asked.verb]}"])


def _of_a_ladder(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    whole = read_whole_ladder(given, rules)
    ladder = whole.ladder
    held = len(ladder.cards)
    rows: list[list[Line]] = [["Ladder", _faces(whole.typed[:held]) or "not started"]]
    if ladder.cards and ladder.colourway:
        rows.append(["Colourway", Span(ladder.colourway, ladder.colourway)])
    if whole.misfits:
        rows.append(["Misfit", _faces(whole.typed[held : held + 1])])
    if len(whole.misfits) > 1:
        rows.append(["Then", _faces(whole.typed[held + 1 :])])
    rows.append(["Needs", what_it_needs(ladder, rules)])
    if whole.gazump:
        outcome = "Gazumps it back to its Antelope" if verdict["valid"] else "does not Gazump it"
        rows.append(["Gazump", f"{card_name(whole.gazump)} {outcome}"])
    return Working(rows, notes_first=True)


def _faces(cards: list[TypedAnimal]) -> list[str | Span]:
    return joined((Face(str(card), card.colourway or "strong") for card in cards), ", ")


GOAL = (
    "Be first to play all of your stack, then your hand, on Ladders that run A to K.",
    "Play as many cards as you can, then discard one. A Unicorn (*) is any animal.",
)
MOVES = (
    ("start red A", "a", "start a Ladder with an Antelope"),
    ("start U red", "u new", "start one with a Unicorn"),
    ("build red C 2", "c 2", "build on Ladder 2; c will do if it has one place"),
    ("build stack 2", "s 2", "the same, with the top card of your stack"),
    ("gazump red C 2", "g c 2", "knock another player's Ladder down to its A"),
    ("swap red C 2", "w c 2", "put an animal in place of a wild, and keep that"),
    ("discard red C", "x c", "end your turn"),
    ("end", "e", "end it with an empty hand"),
)


def prompt(view: View) -> str:
    """Return what the player can do now, in a few words."""
    if view.hand:
        return "play (c 2), or discard (x c)?"
    return "play your top card (s), or (e)nd?"


def tell_turn(events: Sequence[Event]) -> Line:
    """Return one player's whole turn in a line."""
    parts: list[Line] = []
    built = sum(event.action in ("start", "build") for event in events)
    if built:
        parts.append(f"played {built} on {_ladders_in(events, 'start', 'build')}")
    from_stack = sum(map(is_from_stack, events))
    if from_stack:
        parts.append(strong(f"{from_stack} off their stack"))
    if completed := _ladders_in(events, "complete"):
        parts.append(f"completed {completed}")
    if swapped := _ladders_in(events, "swap"):
        parts.append(f"took a wild from {swapped}")
    if gazumped := _ladders_in(events, "gazump"):
        parts.append(Span(f"Gazumped {gazumped}", "bad"))
    for event in events:
        if event.action == "discard" and event.card:
            parts.append(["discarded ", face(event.card)])
    if not parts:
        return ""
    return [f"{events[0].player} ", *joined(parts, ", ")]


def _ladders_in(events: Sequence[Event], *actions: str) -> str:
    """Return the numbers of the Ladders on which these actions were done, as in "1 and 3"."""
    numbers = set()
    for event in events:
        if event.details and event.action in actions:
            numbers.add(event.details["ladder"])
    return series(sorted(numbers))


def tell(event: Event) -> Line:
    """Return an event as a sentence."""
    who = event.player
    details = event.details or {}
    card = face(event.card) if event.card else "a card"
    ladder = f"Ladder {details.get('ladder')}"
    source = " from their stack" if is_from_stack(event) else ""
    match event.action:
        case "start":
            named = f" in {details['colourway']}" if event.card in WILDS else ""
            return [f"{who} started {ladder}{named} with ", card, source]
        case "build":
            return [f"{who} built ", card, f"{source} on {ladder}"]
        case "gazump":
            return [f"{who} ", Span("Gazumped", "bad"), f" {ladder} with ", card, source]
        case "swap":
            return [f"{who} swapped ", card, " for the ", face(details["wild"]), f" in {ladder}"]
        case "complete":
            return Span(f"{ladder} is complete", "good")
        case "reshuffle":
            return faint("The Discard Stack was shuffled into a new Draw Stack")
        case "end":
            return f"{who} ended the turn with an empty hand"
        case "bonus":
            return [f"{who} drew ", card, " as a bonus"]
        case action:
            verb = {"draw": "drew", "flip": "turned up", "discard": "discarded"}[action]
            return [f"{who} {verb} ", card]


def move_in_words(move: str) -> Line:
    """Return a logged move as words that can follow "to"."""
    if move == "end":
        return "end the turn"
    verb, source, *rest = move.split()
    card = "the stack's top card" if source == STACK else face(source)
    match verb:
        case "start":
            return [" ".join(["start a", *rest, "Ladder with "]), card]
        case "build":
            return ["build ", card, f" on Ladder {rest[0]}"]
        case "gazump":
            return [f"Gazump Ladder {rest[0]} with ", card]
        case "swap":
            return ["swap ", card, f" for a wild in Ladder {rest[0]}"]
        case _:
            return ["discard ", card]


NARRATOR = Narrator(
    moves=MOVES,
    board=board,
    tell=tell,
    prompt=prompt,
    working=working,
    goal=GOAL,
    tell_turn=tell_turn,
    spell_out=spell_out,
    spreads=spreads,
    move_in_words=move_in_words,
)
