"""LaddersUp! in words and pictures. Every colourway is also named, for screens with no colour."""

from collections.abc import Iterable

from ladder_cli.engine.blocks import Block, Grid, Line, Span, face_down, faint, joined, strong
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.parts import Hands, Narrator, Working
from ladder_cli.engine.referee import Verdict
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import (
    COLOURWAY,
    WILDS,
    animal,
    card_name,
    in_order,
)
from ladder_cli.games.ladders_up.plays import STACK
from ladder_cli.games.ladders_up.referee import LaddersUpReferee
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.view import Event, View, ladders_of

MOVES = (
    ("3", "", "make play 3 of the numbered list"),
    ("start red A", "s rA", "start a Ladder"),
    ("start U red", "s U r", "start one with a wild"),
    ("build red B 2", "b rB 2", "build on Ladder 2"),
    ("build stack 2", "b s 2", "the same, from your Personal Stack"),
    ("gazump red C 2", "g rC 2", "reset another player's Ladder"),
    ("swap red B 2", "w rB 2", "put an animal in place of a wild"),
    ("discard red B", "d rB", "end your turn"),
    ("end", "e", "end it with an empty hand"),
)


def face(card: str) -> Span:
    return Span(card_name(card), COLOURWAY.get(card, "strong"))


def faces(cards: Iterable[str]) -> list[str | Span]:
    return joined(map(face, cards), ", ")


def board(view: View, face_up: Hands) -> list[Block]:
    table = view.table
    ladders: list[list[Line]] = [
        [str(ladder.number), ladder.owner, _colourway(ladder), _rungs(ladder), _need(ladder)]
        for ladder in ladders_of(view)
    ]
    players: list[list[Line]] = []
    for player, stack in table["stacks"].items():
        name: Line = ["▸ ", strong(player)] if player == view.turn else f"  {player}"
        top = face(stack["top"]) if stack["top"] else faint("empty")
        players.append([name, str(stack["size"]), top, face_down(table["hand_sizes"][player])])
    blocks: list[Block] = [
        Grid(("#", "Owner", "Colour", "Cards", "Needs"), ladders, "rllll")
        if ladders
        else faint("No Ladders stand."),
    ]
    marks = "".join(map(_rungs, ladders_of(view)))
    if "*" in marks or "+" in marks:
        blocks.append(faint("* is a Unicorn, + a Unicorn+."))
    if "." in marks:
        blocks.append(faint("! is locked to its owner and colour until the dots are filled."))
    blocks += [
        Grid(("  Player", "Stack", "Top", "Hand"), players, "lrll"),
        faint(f"Draw Stack {table['draw_stack']}   Discard Stack {table['discard_stack']}"),
    ]
    shown: list[list[Line]] = [
        [player, faces(in_order(hand)) or "no cards"] for player, hand in face_up.items()
    ]
    return [*blocks, Grid((), shown)] if shown else blocks


def _colourway(ladder: Ladder) -> Span:
    return Span(ladder.colourway, ladder.colourway)


def _rungs(ladder: Ladder) -> str:
    marks = dict(zip(WILDS, "*+", strict=True))
    rungs = [marks.get(card, animal(at)[0]) for at, card in enumerate(ladder.cards, start=1)]
    return "".join(rungs).ljust(ladder.peak, ".")


def _need(ladder: Ladder) -> Line:
    return [animal(ladder.needs), Span(" !", "bad")] if ladder.locked else animal(ladder.needs)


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


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    """The Ladder as far as it holds, and what it needs next."""
    ladder, misfits, gazump = LaddersUpReferee(rules, None).read_ladder(given)
    rows: list[list[Line]] = [["Ladder", faces(ladder.cards) or "not started"]]
    if ladder.cards and ladder.colourway:
        rows.append(["Colourway", _colourway(ladder)])
    if misfits:
        rows.append(["Misfit", face(misfits[0])])
    if ladder.complete:
        rows.append(["Needs", "nothing: it is complete"])
    else:
        colourway = ladder.limit(rules) if ladder.cards else None
        rows.append(["Needs", f"{colourway or 'any'} {animal(ladder.needs)}, or a wild"])
    if gazump:
        outcome = " Gazumps it back to its Antelope" if verdict["valid"] else " does not Gazump it"
        rows.append(["Gazump", [face(gazump), outcome]])
    return Working(rows)


NARRATOR = Narrator(MOVES, board, tell, working=working)
