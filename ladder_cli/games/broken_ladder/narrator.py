"""Broken Ladder in words and pictures: the table, its events, and the sums behind a verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ladder_cli.cards.deck import UNKNOWN, TypedCard, rank_of
from ladder_cli.cards.reading import read_cards
from ladder_cli.engine.blocks import (
    Block,
    Grid,
    Line,
    Span,
    Spread,
    discards,
    face,
    face_down,
    faces,
    faint,
    joined,
    picture,
    pile,
    strong,
)
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.narrator import Hands, Narrator, PointsWorking, Working
from ladder_cli.engine.referee import Verdict
from ladder_cli.engine.view import RESHUFFLE
from ladder_cli.games.broken_ladder.referee import read_hand, read_lay_down
from ladder_cli.games.broken_ladder.rules import (
    FACE_VALUE,
    HAND_SIZE,
    SIGNED,
    Rules,
    crowded_rank,
    lay_down_score,
    mends,
    unsigned,
)
from ladder_cli.words import count

if TYPE_CHECKING:  # a check is narrated too, and should not wait for the state to load
    from ladder_cli.games.broken_ladder.state import Event, View


_GOAL = (
    "Make your Starter and five cards add up to the Head: red is plus, black minus.",
    "Then lay down, with at most two of a rank, for ten times your cards' value.",
)
_MOVES = (
    ("draw", "d", "pick up the top of the draw pile"),
    ("take", "t", "pick up the top discard"),
    ("discard 5H", "5H", "put a card down after picking one up"),
    ("lay-down", "l", "show your five cards instead of picking up"),
)
_TURN_FORMS = (
    ("d 5H 9C", "you draw 5H and discard 9C"),
    ("d 9C", "another player draws, and discards 9C"),
    ("t 9C", "anyone takes the top discard, and discards 9C"),
)
_FANNED = 3  # of the discards, on a page


def board(view: View, face_up: Hands) -> list[Block]:
    table = view.table
    top = face(table["discards"][-1]) if table["discards"] else faint("none")
    rows = [_player_row(view, player, face_up) for player in view.players]
    blocks: list[Block] = [
        ["Head ", face(table["head"]), "   Discard ", top, f"   Draw pile {table['draw_pile']}"],
        Grid(("  Player", "Starter", "Hand"), rows),
    ]
    if view.player and view.player not in table["out"]:
        blocks += _running_sum(view, view.player, view.hand)
    return blocks


def spreads(view: View, face_up: Hands) -> list[Spread]:
    table = view.table
    laid = [
        Spread("Head", [picture(table["head"])]),
        pile("Draw pile", table["draw_pile"]),
        discards("Discards", table["discards"], _FANNED),
    ]
    for player in view.players:
        cards = _cards_in_sight(view, player, face_up) or [UNKNOWN] * _hand_size(view, player)
        lines = [] if UNKNOWN in cards else _running_sum(view, player, cards)
        if player in table["out"]:
            lines.append(Span("out of the round", "bad"))
        pictures = [picture(card) for card in _in_order(cards)]
        laid.append(Spread("Starter", [picture(table["starters"][player])], player=player))
        laid.append(Spread("Hand", pictures, joined(lines, " · "), player))
    return laid


def prompt(view: View) -> str:
    return "discard which card?" if len(view.hand) > HAND_SIZE else "(d)raw, (t)ake or (l)ay-down?"


def tell(event: Event) -> Line:
    who = event.player
    if event.action == "lay-down" and event.details:
        valid = event.details["valid"]
        outcome = Span("valid", "good") if valid else Span("not valid, and is out", "bad")
        return [f"{who} laid down ", *faces(_in_order(event.details["cards"])), ": ", outcome]
    if event.action == RESHUFFLE:
        return faint("The discards were shuffled into a new draw pile")
    verb = {"draw": "drew", "take": "took", "discard": "discarded"}[event.action]
    return [f"{who} {verb} ", face(event.card) if event.card else "a card"]


def move_in_words(move: str) -> Line:
    verb, _, card = move.partition(" ")
    if card:
        return ["discard ", face(card)]
    return {"draw": "draw a card", "take": "take the top discard", "lay-down": "lay down"}[verb]


def so_far(typed: str, rules: Rules) -> Line:
    cards = read_cards(typed, signed=True)
    line = [*faces(cards), f": value {sum(map(rank_of, cards))}"]
    if all(card in SIGNED for card in cards):
        line.append(f", sum {sum(SIGNED[card] for card in cards):+}")
    return line


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    head, starter, cards = read_lay_down(given)
    hand = [SIGNED[card] for card in cards]
    start = rank_of(starter)
    target = rank_of(head)
    value = verdict["held"]
    rows: list[list[Line]] = [
        ["Head", [face(head), ", with Starter ", face(starter)]],
        ["Hand", faces(cards)],
        ["Sum", _against_head(target, start, hand)],
        ["Value", f"{_ranks_added(cards)} = {value}"],
        ["Laid down", _lay_down_points(verdict)],
        ["Held", count(value or 0, "point")],
    ]
    if verdict["valid"]:
        return Working(rows)
    swaps: list[Line] = [
        ["swap ", face(cards[hand.index(old)]), " for ", face(unsigned(new))]
        for old, new in mends(hand, target - start, rules["relaxed"])
    ]
    return Working(rows, swaps)


def laid_down_working(given: TypedCards, verdict: Verdict, rules: Rules) -> list[Line]:
    head, starter, cards = read_lay_down(given)
    hand = [SIGNED[card] for card in cards]
    return [
        ["Sum: ", *_against_head(rank_of(head), rank_of(starter), hand)],
        f"Value: {_ranks_added(cards)} = {verdict['held']}",
        _lay_down_points(verdict),
    ]


def held_working(hand: object, verdict: Verdict, rules: Rules) -> list[Line]:
    return [[f"{_ranks_added(read_hand(hand))} = ", strong(count(verdict["held"] or 0, "point"))]]


def _player_row(view: View, player: str, face_up: Hands) -> list[Line]:
    name: Line = ["▸ ", strong(player)] if player == view.turn else [f"  {player}"]
    cards = _cards_in_sight(view, player, face_up)
    hand = faces(_in_order(cards[:HAND_SIZE])) or [face_down(_hand_size(view, player))]
    if len(cards) > HAND_SIZE:
        hand += [" + ", face(cards[-1]), faint(" new")]
    if player in view.table["out"]:
        hand.append(Span(" out", "bad"))
    return [name, face(view.table["starters"][player]), hand]


def _cards_in_sight(view: View, player: str, face_up: Hands) -> Sequence[str]:
    return view.table["out"].get(player) or face_up.get(player, ())


def _hand_size(view: View, player: str) -> int:
    has_picked_up = player == view.turn and view.table["picked_up"]
    return HAND_SIZE + 1 if has_picked_up else HAND_SIZE


def _in_order(cards: Sequence[str]) -> list[str]:
    """Return the cards from the highest red to the highest black, then the one just picked up."""
    five = sorted(cards[:HAND_SIZE], key=lambda card: (-SIGNED.get(card, -99), card))
    return [*five, *cards[HAND_SIZE:]]


def _running_sum(view: View, player: str, cards: Sequence[str]) -> list[Line]:
    starter = FACE_VALUE[view.table["starters"][player]]
    head = FACE_VALUE[view.table["head"]]
    hand = [SIGNED[card] for card in _in_order(cards)]
    lines: list[Line] = [_against_head(head, starter, hand)]
    if len(hand) == HAND_SIZE and crowded_rank(hand, view.rules["relaxed"]):
        lines.append(Span("More than two of a rank cannot be laid down.", "bad"))
    return lines


def _against_head(head: int, starter: int, hand: list[int]) -> list[str | Span]:
    """Return a sum such as `3 + 5 − 1 = 7, 2 over the Head`."""
    line: list[str | Span] = [str(starter)]
    for card in hand:
        line += [" ", Span(f"+ {card}", "red") if card > 0 else Span(f"− {-card}", "black")]
    reached = starter + sum(hand)
    line += [" = ", strong(str(reached).replace("-", "−")), ", "]
    if reached == head:
        return [*line, Span("on the Head", "good")]
    side = "over" if reached > head else "short of"
    return [*line, Span(f"{abs(head - reached)} {side} the Head", "")]


def _ranks_added(cards: Sequence[TypedCard]) -> str:
    return " + ".join(str(rank_of(card)) for card in cards)


def _lay_down_points(verdict: Verdict) -> Line:
    factor = lay_down_score(1, verdict["valid"])
    return [f"{factor} × {verdict['held']} = ", strong(count(verdict["score"] or 0, "point"))]


NARRATOR = Narrator(
    goal=_GOAL,
    moves=_MOVES,
    turn_forms=_TURN_FORMS,
    board=board,
    spreads=spreads,
    prompt=prompt,
    tell=tell,
    move_in_words=move_in_words,
    so_far=so_far,
    working=working,
    points_working=PointsWorking(laid_down_working, held_working),
    penalty="The penalty for a lay-down that was not valid.",
)
