"""LaddersUp! in words: its goal, its moves and its events."""

from collections.abc import Sequence

from ladder_cli.engine.blocks import Line, Span, faint, joined, strong
from ladder_cli.engine.narrator import Narrator
from ladder_cli.games.ladders_up.board import board, face
from ladder_cli.games.ladders_up.pack import WILDS
from ladder_cli.games.ladders_up.plays import STACK
from ladder_cli.games.ladders_up.short_forms import spell_out
from ladder_cli.games.ladders_up.spreads import spreads
from ladder_cli.games.ladders_up.view import Event, View, is_from_stack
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
