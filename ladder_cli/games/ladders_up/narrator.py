"""LaddersUp! in words and pictures: the table, its events, and how a question was read.

The board gives each card a letter and each Ladder a number, and `spell_out` takes a play typed in
just those. Every colourway is named as well as coloured, for screens with no colour.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING, cast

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
from ladder_cli.errors import InputError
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
    UNICORN,
    UNICORN_PLUS,
    WILDS,
    Ladder,
    Move,
    Play,
    PlayVerb,
    Rules,
    animal,
    card_name,
    in_order,
    ladder_after,
    plays,
    what_it_needs,
)
from ladder_cli.games.ladders_up.spellings import STACK_WORDS, VERBS, TypedAnimal, read_card
from ladder_cli.words import series

if TYPE_CHECKING:  # a check is narrated too, and should not wait for the state to load
    from ladder_cli.games.ladders_up.state import Event, View


_GOAL = (
    "Be first to play all of your stack, then your hand, on Ladders that run A to K.",
    "Play as many cards as you can, then discard one. A Unicorn (*) is any animal.",
)
_LETTERS = "A Ladder's letters are its cards: A Antelope, B Bear, etc.; * and + are wild."
_GAZUMP = (
    "A Gazump knocks a rival's Ladder back to its A. "
    "It takes the next animal in that Ladder's colour, or a Unicorn."
)
_MOVES = (
    ("start red A", "a", "start a Ladder with an Antelope"),
    ("start U red", "u new", "start one with a Unicorn"),
    ("build red C 2", "c 2", "build on Ladder 2; c will do if it has one place"),
    ("build stack 2", "s 2", "the same, with the top card of your stack"),
    ("gazump red C 2", "g c 2", "knock another player's Ladder down to its A"),
    ("swap red C 2", "w c 2", "put an animal in place of a wild, and keep that"),
    ("discard red C", "x c", "end your turn"),
    ("end", "e", "end it with an empty hand"),
)

_WILD_LETTERS = {UNICORN: "*", UNICORN_PLUS: "+"}
_WILD_SIGNS = {"*": "u", "+": "u+"}
_NEW = "new"  # the place of a play that starts a Ladder
_PIPS = "🦄🦌🐻🐫🐬🐘🦊🦒🦛🦎🐆🦘"  # a wild, and then by rung
_LOSSES = {"gazump": "Gazumped", "complete": "complete"}  # events that take a Ladder's cards


def board(view: View, face_up: Hands) -> list[Block]:
    from ladder_cli.games.ladders_up.state import ladders_of

    ladders = ladders_of(view)
    lines = [ladder_line(ladder) for ladder in ladders]
    blocks: list[Block] = [Columns(lines) if lines else faint("No Ladders.")]
    if any(ladder.locked for ladder in ladders):
        blocks.append(faint("Until its dots are filled, a Ladder takes only its owner and colour."))
    others = [player for player in view.players if player != view.player]
    seats = [_player_line(view, player, face_up) for player in others]
    if any(player in face_up for player in others):
        blocks.append(Grid((), [[seat] for seat in seats]))
    else:
        blocks.append(Columns(seats))
    if view.player is None:
        blocks.append(faint(f"Draw Stack {view.table['draw_stack']}"))
    else:
        blocks.append(Grid((), _own_cards(view, view.player, _open_plays(view))))
    return blocks


def spreads(view: View, face_up: Hands) -> list[Spread]:
    from ladder_cli.games.ladders_up.state import ladders_of

    ladders = {ladder.number: _ladder(ladder) for ladder in ladders_of(view)}
    for event in _last_move_events(view):
        if event.details and event.action in _LOSSES:
            number = event.details["ladder"]
            ladders[number] = _ladder_losing_cards(number, _LOSSES[event.action], view.events)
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


def prompt(view: View) -> str:
    """Return the question, with examples that are legal now."""
    closing = "(e)nd"
    if view.hand:
        card = in_order(view.hand)[-1]
        closing = f"discard (x {_short_name(card, view)})"
    open_plays = _open_plays(view)
    if not open_plays:
        return f"nothing to play, so {closing}?"
    play = min(open_plays, key=lambda play: play.verb == "gazump")
    return f"play ({_short_form(play, view)}), or {closing}?"


def lessons(view: View) -> dict[str, str]:
    told = {}
    if view.table["ladders"]:
        told["letters"] = _LETTERS
    gazumps = [play for play in _open_plays(view) if play.verb == "gazump"]
    if gazumps:
        told["gazump"] = f"{_GAZUMP} You can now: {_short_form(gazumps[0], view)}"
    elif any(event.action == "gazump" for event in view.events):
        told["gazump"] = _GAZUMP
    return told


def tell(event: Event) -> Line:
    who = event.player
    details = event.details or {}
    card = _face(event.card) if event.card else "a card"
    ladder = f"Ladder {details.get('ladder')}"
    source = " from their stack" if details.get("from") == STACK else ""
    match event.action:
        case "start":
            named = f" in {details['colourway']}" if event.card in WILDS else ""
            return [f"{who} started {ladder}{named} with ", card, source]
        case "build":
            return [f"{who} built ", card, f"{source} on {ladder}"]
        case "gazump":
            return [f"{who} ", Span("Gazumped", "bad"), f" {ladder} with ", card, source]
        case "swap":
            return [f"{who} swapped ", card, " for the ", _face(details["wild"]), f" in {ladder}"]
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


def tell_turn(events: Sequence[Event]) -> Line:
    """Return a turn in the board's letters, as in `Bo played AB* on 2, D on 3; completed 4`."""
    built: dict[int, str] = {}
    off_stack = []
    for event in events:
        if not (event.card and event.details):
            continue
        if event.action in ("start", "build"):
            number = event.details["ladder"]
            built[number] = built.get(number, "") + _letter(event.card)
        if event.details.get("from") == STACK:
            off_stack.append(_letter(event.card))
    parts: list[Line] = []
    if built:
        parts.append("played " + ", ".join(f"{built[number]} on {number}" for number in built))
    if gazumped := _ladders_in(events, "gazump"):
        parts.append(Span(f"Gazumped {gazumped}", "bad"))
    if off_stack:
        parts.append(strong(f"{' '.join(off_stack)} off their stack"))
    if completed := _ladders_in(events, "complete"):
        parts.append(f"completed {completed}")
    if swapped := _ladders_in(events, "swap"):
        parts.append(f"took a wild from {swapped}")
    for event in events:
        if event.action == "discard" and event.card:
            parts.append(["discarded ", _face(event.card)])
    if not parts:
        return ""
    return [f"{events[0].player} ", *joined(parts, "; ")]


def move_in_words(move: str) -> Line:
    if move == "end":
        return "end the turn"
    verb, source, *rest = move.split()
    card = "the stack's top card" if source == STACK else _face(source)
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


def spell_out(typed: str, view: View) -> str:
    """Return the full move that a short form means, such as `g c 2` or just `c`.

    Anything else is returned as typed, for the usual reader to accept or refuse.
    """
    from ladder_cli.games.ladders_up.state import situation_of

    if typed.casefold() == "d" or (typed.casefold() == "e" and not view.hand):
        return typed  # no Dolphin or Elephant, but discard or end
    verb, name, place = _split(typed)
    if not name:
        raise InputError("say which card, by its letter or its name.")
    card = None  # for the top of the stack
    if name not in STACK_WORDS:
        try:
            card = read_card(_WILD_SIGNS.get(name, name))
        except InputError:
            if typed.casefold().startswith("play "):
                raise
            return typed
    situation = situation_of(view)
    held = [each for each in view.hand if card and card.fits(each)]
    if card and not held and not (situation.top and card.fits(situation.top)):
        raise InputError(f"{view.player} holds no {card_name(card.name_as_typed)}.")
    if verb == "discard":
        return f"discard {held[0]}" if held and view.rules["colourways"] == "mixed" else typed

    def could_mean(play: Play) -> bool:
        is_the_card = card.fits(play.card) if card else play.from_stack
        return is_the_card and verb in (None, play.verb) and place in (None, _place(play))

    if meant := list(filter(could_mean, plays(situation, view.rules))):
        return str(_chosen(meant, name, card, view))
    # Nothing fits. A full move lets the game say why.
    if verb:
        return typed
    if place:
        source = STACK
        if card:
            source = held[0] if held else name
        return f"start {source}" if place == _NEW else f"build {source} {place}"
    if not held:
        raise InputError("the top card of your stack has nowhere to go.")
    raise InputError(f"that card has nowhere to go. To discard it, type x {name}.")


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    if is_about_a_play(given):
        return _of_a_play(read_play(given), verdict)
    return _of_a_ladder(given, verdict, rules)


def ladder_line(ladder: Ladder) -> Line:
    """Return a Ladder as in `2 AB*.. (red, Ann)`, with a dot for each card to be rebuilt."""
    letters = "".join(map(_letter, ladder.cards))
    rungs = letters.ljust(ladder.peak, ".")
    about = Span(f"({ladder.colourway}, {ladder.owner})", ladder.colourway)
    return [strong(str(ladder.number)), f" {rungs} ", about]


def _face(card: str) -> Span:
    return Face(card_name(card), COLOURWAY.get(card, "strong"))


def _letter(card: str) -> str:
    """Return the one character that stands for a card on the board."""
    return _WILD_LETTERS.get(card) or animal(RUNG[card])[0]


def _player_line(view: View, player: str, face_up: Hands) -> Line:
    """Return another player's stack and hand."""
    name = strong(f"▸ {player}") if player == view.turn else player
    stack = view.table["stacks"][player]
    top: Line = [f"{stack['size']}, top ", _face(stack["top"])] if stack["top"] else "gone"
    hand: Line = f"; {view.table['hand_sizes'][player]} held"
    if player in face_up:
        cards = joined(map(_face, in_order(face_up[player])), ", ")
        hand = ["; ", *joined(["holds", cards or "none"])]
    return joined([[name, ": stack "], top, hand], "")


def _own_cards(view: View, player: str, open_plays: list[Play]) -> list[list[Line]]:
    """Return a row for each different card of the viewer's, with its letter and where it can go."""
    rows: list[list[Line]] = []
    stack = view.table["stacks"][player]
    top = stack["top"]
    if top:
        places = _places(play for play in open_plays if play.from_stack)
        rows.append([f"Your stack ({stack['size']})", strong(_letter(top)), _face(top), places])
    if not view.hand:
        rows.append(["Your hand", "", "empty", ""])
    just_drawn = [event.card for event in _last_move_events(view) if event.secret]
    label = "Your hand"
    for card, copies in Counter(in_order(view.hand)).items():
        marks = f" ×{copies}" if copies > 1 else ""
        if card in just_drawn:
            marks += " new"
        places = _places(play for play in open_plays if play.card == card and not play.from_stack)
        rows.append([label, strong(_letter(card)), [_face(card), faint(marks)], places])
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


def _last_move_events(view: View) -> list[Event]:
    """Return the events of the last move, latest first."""
    return list(takewhile(lambda event: event.move == view.events[-1].move, reversed(view.events)))


@cache
def _picture(card: str) -> Picture:
    colour = COLOURWAY.get(card, "wild")
    pip = _PIPS[RUNG.get(card, 0)]
    return Picture(card, card_name(card), colour, corner=_letter(card), pip=pip, foot=colour)


def _top_discard(view: View) -> Picture:
    """Return the top of the Discard Stack, which shows unless a Ladder's cards have covered it."""
    if not view.table["discard_stack"]:
        return GAP
    for event in reversed(view.events):
        if event.action in _LOSSES:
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
    made: list[Play] = []
    for event in events:
        details = event.details or {}
        if event.card is None or details.get("ladder") != number:
            continue
        if event.action == "start":  # a number is used again once its Ladder is complete
            ladder = Ladder(number, details["owner"], details["colourway"])
        else:
            ladder = ladder_after(made[-1])
        made.append(Play(cast(PlayVerb, event.action), event.card, ladder))
    return made[-1]


def _ladders_in(events: Sequence[Event], action: str) -> str:
    """Return the numbers of the Ladders on which this was done, as in "1 and 3"."""
    numbers = {each.details["ladder"] for each in events if each.details and each.action == action}
    return series(sorted(numbers))


def _split(typed: str) -> tuple[str | None, str, str | None]:
    """Return a short form's verb, card and place: a Ladder's number, or new."""
    spaced = re.sub(r"(?<=[a-z*+])(?=\d+$)", " ", typed.casefold())  # c2 is c 2
    words = [word for word in spaced.split() if word not in ("play", "on", "in", "ladder")]
    if len(words) == 1 and words[0].isdecimal():
        raise InputError(f"say which card first, such as c {words[0]}.")
    place = None
    if len(words) > 1 and (words[-1].isdecimal() or words[-1] == _NEW):
        place = words.pop()
    verb = None
    if len(words) > 1 and VERBS.get(words[0]) not in (None, "end"):
        verb = VERBS[words.pop(0)]
    return verb, " ".join(words), place


def _place(play: Play) -> str:
    return _NEW if play.verb == "start" else str(play.ladder.number)


def _open_plays(view: View) -> list[Play]:
    from ladder_cli.games.ladders_up.state import situation_of

    return list(plays(situation_of(view), view.rules)) if view.turn == view.player else []


def _short_name(card: str, view: View) -> str:
    """Return what to type for a card: its letter, unless its colour matters."""
    if view.rules["colourways"] == "single":
        return card
    return _WILD_SIGNS.get(_letter(card), _letter(card).lower())


def _short_form(play: Play, view: View) -> str:
    """Return what to type for a play, as `spell_out` reads it."""
    if play.verb == "start" and view.rules["colourways"] == "single":
        return str(play.move)
    verb = "g " if play.verb == "gazump" else ""
    return f"{verb}{_short_name(play.card, view)} {_place(play)}"


def _chosen(meant: list[Play], name: str, card: TypedAnimal | None, view: View) -> Move:
    """Return the likeliest of the plays that could be meant, and refuse where none is."""
    from ladder_cli.engine.state import UnfinishedMoveError

    # The stack's card comes before the hand's, and building before a Gazump.
    meant = [play for play in meant if play.from_stack] or meant
    meant = [play for play in meant if play.verb != "gazump"] or meant
    moves = {_place(play): f"{play.verb} {name} {_place(play)}" for play in meant}
    if len(moves) > 1:
        places = series(moves, "or")
        error = UnfinishedMoveError(f"say where too: {places}.")
        raise error.asking(f"which Ladder: {places}?", moves)
    if card and card.colourway and meant[0].verb == "start":
        meant = [play for play in meant if play.ladder.colourway == card.colourway]
    if len(meant) > 1 and view.rules["colourways"] == "single":
        raise InputError(f"say which colour, such as {meant[0].move}.")
    # After a Gazump, a Ladder is rebuilt in its own colourway, so pick one that the hand has.
    held = Counter(COLOURWAY.get(each) for each in view.hand)
    return max(meant, key=lambda play: held[play.ladder.colourway]).move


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


NARRATOR = Narrator(
    goal=_GOAL,
    moves=_MOVES,
    board=board,
    spreads=spreads,
    prompt=prompt,
    lessons=lessons,
    tell=tell,
    tell_turn=tell_turn,
    move_in_words=move_in_words,
    spell_out=spell_out,
    working=working,
)
