"""LaddersUp! in words and pictures. Every colourway is also named, for screens with no colour."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from ladder_cli.engine.blocks import (
    Block,
    Columns,
    Face,
    Grid,
    Line,
    Span,
    faint,
    joined,
    strong,
)
from ladder_cli.engine.narrator import Hands, Narrator
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import (
    COLOURWAY,
    WILDS,
    card_name,
    in_order,
    letter,
)
from ladder_cli.games.ladders_up.plays import STACK, Play, plays
from ladder_cli.games.ladders_up.short_forms import spell_out
from ladder_cli.games.ladders_up.spreads import spreads
from ladder_cli.games.ladders_up.view import Event, View, ladders_of, situation_of
from ladder_cli.games.ladders_up.working import working
from ladder_cli.words import series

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
    return "play (c 2), or discard (x c)?" if view.hand else "play your top card (s), or (e)nd?"


def face(card: str) -> Span:
    return Face(card_name(card), COLOURWAY.get(card, "strong"))


def faces(cards: Iterable[str]) -> list[str | Span]:
    return joined(map(face, cards), ", ")


def board(view: View, face_up: Hands) -> list[Block]:
    ladders, table = ladders_of(view), view.table
    blocks: list[Block] = [
        Columns(list(map(_ladder, ladders))) if ladders else faint("No Ladders.")
    ]
    if any(ladder.locked for ladder in ladders):
        blocks.append(faint("Until its dots are filled, a Ladder takes only its owner and colour."))
    others = [player for player in view.players if player != view.player]
    seats = [_seat(view, player, face_up) for player in others]
    blocks += [
        Grid((), [[seat] for seat in seats]) if set(others) & set(face_up) else Columns(seats)
    ]
    if view.player is None:
        return [*blocks, faint(f"Draw Stack {table['draw_stack']}")]
    return [*blocks, Grid((), _own_cards(view, view.player))]


def _ladder(ladder: Ladder) -> Line:
    about = Span(f"({ladder.colourway}, {ladder.owner})", ladder.colourway)
    return [strong(str(ladder.number)), f" {_rungs(ladder)} ", about]


def _seat(view: View, player: str, face_up: Hands) -> Line:
    stack, held = view.table["stacks"][player], view.table["hand_sizes"][player]
    name = strong(f"▸ {player}") if player == view.turn else player
    top: Line = [f"{stack['size']}, top ", face(stack["top"])] if stack["top"] else "gone"
    hand = (
        joined(["holds", faces(in_order(face_up[player])) or "none"]) if player in face_up else []
    )
    return joined([[name, ": stack "], top, ["; ", *hand] if hand else f"; {held} held"], "")


def _own_cards(view: View, player: str) -> list[list[Line]]:
    """Each once, with its letter and where it can go."""
    situation, stack = situation_of(view), view.table["stacks"][player]
    open_plays = list(plays(situation, view.rules)) if view.turn == player else []
    rows: list[list[Line]] = []
    if top := stack["top"]:
        places = _places(play for play in open_plays if play.from_stack)
        rows.append([f"Your stack ({stack['size']})", strong(letter(top)), face(top), places])
    drawn = _just_drawn(view)
    for at, (card, copies) in enumerate(Counter(in_order(view.hand)).items()):
        marks = (f" ×{copies}" if copies > 1 else "") + (" new" if card in drawn else "")
        places = _places(play for play in open_plays if play.card == card and not play.from_stack)
        rows.append(
            ["" if at else "Your hand", strong(letter(card)), [face(card), faint(marks)], places]
        )
    return rows if view.hand else [*rows, ["Your hand", "", "empty", ""]]


def _just_drawn(view: View) -> list[str | None]:
    last = view.events[-1].move if view.events else 0
    return [e.card for e in takewhile(lambda e: e.move == last, reversed(view.events)) if e.secret]


def _places(open_plays: Iterable[Play]) -> Line:
    numbers: dict[str, list[str]] = {"build": [], "swap": [], "gazump": [], "start": []}
    for play in open_plays:
        numbers[play.verb].append(str(play.ladder.number))
    words = {"build": "on", "swap": "swap in", "gazump": "gazump"}
    places = [f"{word} {' '.join(numbers[verb])}" for verb, word in words.items() if numbers[verb]]
    return Span("; ".join([*places, "new"] if numbers["start"] else places), "good")


def _rungs(ladder: Ladder) -> str:
    return "".join(map(letter, ladder.cards)).ljust(ladder.peak, ".")


def tell_turn(events: Sequence[Event]) -> Line:
    def ladders(*actions: str) -> str:
        numbers = {e.details["ladder"] for e in events if e.details and e.action in actions}
        return series(sorted(numbers))

    built = [event for event in events if event.action in ("start", "build")]
    from_stack = sum((event.details or {}).get("from") == STACK for event in events)
    parts: list[Line] = []
    if built:
        parts.append(f"played {len(built)} on {ladders('start', 'build')}")
    if from_stack:
        parts.append(Span(f"{from_stack} off their stack", "strong"))
    for action, words in (("complete", "completed"), ("swap", "took a wild from")):
        parts += [f"{words} {numbers}"] if (numbers := ladders(action)) else []
    if numbers := ladders("gazump"):
        parts.append(Span(f"Gazumped {numbers}", "bad"))
    parts += [["discarded ", face(e.card)] for e in events if e.action == "discard" and e.card]
    return [f"{events[0].player} ", *joined(parts, ", ")] if parts else ""


def tell(event: Event) -> Line:
    who, details = event.player, event.details or {}
    card = face(event.card) if event.card else "a card"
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
    MOVES,
    board,
    tell,
    prompt,
    working,
    goal=GOAL,
    tell_turn=tell_turn,
    spell_out=spell_out,
    spreads=spreads,
    move_in_words=move_in_words,
)
