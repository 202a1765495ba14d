"""Ladders in words and pictures: the table, its events, and the runs behind a verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ladder_cli.cards.deck import DECK, UNKNOWN, Card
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
from ladder_cli.engine.narrator import Hands, Narrator, PointsWorking, Working, validity
from ladder_cli.engine.referee import Verdict
from ladder_cli.games.ladders.referee import check_copies, read_exact, read_hand
from ladder_cli.games.ladders.rules import (
    ALL_IN_RUNS,
    HAND_SIZE,
    STRAY,
    SUIT,
    VALUE,
    Rules,
    best_leftover,
    ending_score,
    group,
    is_valid,
    mends,
    scoring_card,
    without,
)
from ladder_cli.words import count

if TYPE_CHECKING:  # a check is narrated too, and should not wait for the state to load
    from ladder_cli.games.ladders.state import Event, View


_GOAL = (
    "Put six cards in runs of three or more in a suit, such as 4 5 6 or Q K A.",
    "Then pick up a seventh and lay down to score it; each stray costs the loser 5.",
)
_MOVES = (
    ("draw", "d", "pick up the top of the deck"),
    ("take 2", "2", "pick up the top of stack 2"),
    ("drop 5H 2", "5H 2", "put a card on stack 2"),
    ("lay-down", "l", "end the round with your seven cards"),
)
_TURN_FORMS = (
    ("d 5H 9C 2", "you draw 5H and drop 9C on stack 2"),
    ("d 9C 2", "the other player draws, and drops 9C on stack 2"),
    ("t 1 9C 2", "either takes from stack 1, and drops 9C on stack 2"),
)
_BURIED_SHOWN = 5  # of each stack, on a terminal
_FANNED = 2  # of each stack, on a page
_IN_ORDER = [*sorted(DECK, key=lambda card: (SUIT[card], VALUE[card])), UNKNOWN]


def board(view: View, face_up: Hands) -> list[Block]:
    stacks = view.table["stacks"]
    stack_rows = [_stack_row(number, stack) for number, stack in enumerate(stacks, start=1)]
    stack_rows.append(["Deck", str(view.table["deck"]), ""])
    player_rows = [_player_row(view, player, face_up) for player in view.players]
    blocks: list[Block] = [Grid((), stack_rows), Grid(("  Player", "Hand"), player_rows)]
    if view.player:
        blocks.append(Grid((), _parts_in_play(view.hand, view.rules)))
        if len(view.hand) > HAND_SIZE and (score := ending_score(view.hand, view.rules)):
            blocks.append(Span(f"These cards can end the round for {score}.", "good"))
    return blocks


def spreads(view: View, face_up: Hands) -> list[Spread]:
    laid = [pile("Deck", view.table["deck"])]
    for number, stack in enumerate(view.table["stacks"], start=1):
        laid.append(discards(f"Stack {number}", stack, _FANNED))
    for player in view.players:
        cards = face_up.get(player) or [UNKNOWN] * view.table["hand_sizes"][player]
        pictures = [picture(card) for card in _in_order(cards)]
        caption = "" if UNKNOWN in cards else _parts_in_words(cards, view.rules)
        laid.append(Spread("Hand", pictures, caption, player))
    return laid


def prompt(view: View) -> str:
    if len(view.hand) == HAND_SIZE:
        return "(d)raw, or take 1, 2 or 3?" if view.table["deck"] else "take 1, 2 or 3?"
    if UNKNOWN in view.hand or is_valid(view.hand, view.rules):
        return "(l)ay-down, or drop CARD STACK?"
    return "drop CARD STACK?"


def tell(event: Event) -> Line:
    who = event.player
    details = event.details or {}
    if event.action == "lay-down":
        return [f"{who} laid down ", *faces(_in_order(details["cards"]))]
    card = face(event.card) if event.card else "a card"
    if event.action == "draw":
        return [f"{who} drew ", card]
    if event.action == "take":
        return [f"{who} took ", card, f" from stack {details['stack']}"]
    return [f"{who} dropped ", card, f" on stack {details['stack']}"]


def move_in_words(move: str) -> Line:
    match move.split():
        case ["drop", card, stack]:
            return ["drop ", face(card), f" on stack {stack}"]
        case ["take", stack]:
            return f"take from stack {stack}"
    return {"draw": "draw a card", "lay-down": "lay down"}[move]


def so_far(typed: str, rules: Rules) -> Line:
    cards = read_exact(typed)
    check_copies(cards)
    line = _parts_in_words(cards[:HAND_SIZE], rules)
    if len(cards) > HAND_SIZE:
        line += ["; picked up ", *faces(cards[HAND_SIZE:])]
    return line


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    cards = read_hand(given["hand"])
    if len(cards) == HAND_SIZE:
        return _of_six(cards, verdict, rules)
    return _of_seven(cards, verdict, rules)


def laid_down_working(given: TypedCards, verdict: Verdict, rules: Rules) -> list[Line]:
    cards = read_hand(given["hand"])
    runs = group(without(cards, _card_that_scores(cards, rules)), rules).runs
    return [["Runs: ", *_groups(runs)], _ending_points(cards, verdict["score"] or 0, rules)]


def held_working(hand: object, verdict: Verdict, rules: Rules) -> list[Line]:
    parts: list[Line] = [joined(part, ": ") for part in _parts(read_hand(hand), rules)]
    return [*parts, _held_points(verdict["held"] or 0)]


def _stack_row(number: int, stack: list[Card]) -> list[Line]:
    top = face(stack[-1]) if stack else faint("empty")
    buried = [face(card).text for card in reversed(stack[:-1])]
    about = ""
    if buried:
        about = "over " + " ".join(buried[:_BURIED_SHOWN])
    if len(buried) > _BURIED_SHOWN:
        about += f" +{len(buried) - _BURIED_SHOWN}"
    return [f"Stack {number}", top, faint(about)]


def _player_row(view: View, player: str, face_up: Hands) -> list[Line]:
    name: Line = ["▸ ", strong(player)] if player == view.turn else f"  {player}"
    if player not in face_up:
        return [name, face_down(view.table["hand_sizes"][player])]
    cards = _in_order(face_up[player])
    hand = faces(cards[:HAND_SIZE])
    if len(cards) > HAND_SIZE:
        hand += [" + ", face(cards[-1]), faint(" new")]
    return [name, hand]


def _in_order(cards: Sequence[Card]) -> list[Card]:
    """Return six cards by suit and value, and then any that was just picked up."""
    six = sorted(cards[:HAND_SIZE], key=_IN_ORDER.index)
    return [*six, *cards[HAND_SIZE:]]


def _of_six(cards: list[Card], verdict: Verdict, rules: Rules) -> Working:
    held = verdict["held"] or 0
    rows: list[list[Line]] = [["Hand", faces(cards)], *_parts(cards, rules)]
    rows.append(["Held", _held_points(held)])
    if verdict["valid"]:
        rows.append(["Next", "pick up any seventh card to end the round"])
        return Working(rows, headline=[validity(verdict), ": all six are in runs, with 0 strays"])
    strays = count(held // STRAY, "stray")
    points = strong(f"{strays}, {held} points")
    headline: Line = [points, " if held. ", validity(verdict), " to lay down."]
    return Working(rows, _swaps(cards, rules), headline)


def _of_seven(cards: list[Card], verdict: Verdict, rules: Rules) -> Working:
    score = verdict["score"]
    spare = None
    if score != ALL_IN_RUNS:
        spare = scoring_card(cards, rules) or best_leftover(cards, rules)
    rows: list[list[Line]] = [["Hand", faces(cards)], *_parts(without(cards, spare), rules)]
    rows.append(["Seventh", face(cards[-1])])
    if spare and spare != cards[-1]:
        rows.append(["Leftover", face(spare)])
    if score is not None:
        rows.append(["Laid down", _ending_points(cards, score, rules)])
        return Working(rows)
    if spare:
        return Working(rows, [["drop ", face(spare), ", and end the round next turn"]])
    in_runs = sum(map(len, group(cards, rules).runs))
    has = f"only {in_runs}" if in_runs else "none"
    headline: Line = [validity(verdict), f": a lay-down needs 6 cards in runs, and this has {has}."]
    return Working(rows, _swaps(cards, rules), headline)


def _swaps(cards: list[Card], rules: Rules) -> list[Line]:
    return [
        ["swap ", face(old), " for ", *joined(map(face, fits), " or ")]
        for old, fits in mends(cards, rules)
    ]


def _parts_in_words(cards: Sequence[Card], rules: Rules) -> list[str | Span]:
    parts = [joined([str(label).lower(), line]) for label, line in _parts_in_play(cards, rules)]
    return joined(parts, "; ")


def _parts_in_play(cards: Sequence[Card], rules: Rules) -> list[list[Line]]:
    """Return a row for each part of a hand. A seventh card that can end the round is no stray."""
    card = _card_that_scores(cards, rules)
    if card is None:
        return _parts(cards, rules)
    return [*_parts(without(cards, card), rules), ["Scores", face(card)]]


def _parts(cards: Sequence[Card], rules: Rules) -> list[list[Line]]:
    """Return a row for the runs, and one for each other kind of part that the cards have."""
    grouping = group(cards, rules)
    parts = {
        "Runs": _groups(grouping.runs) or ["none"],
        "Two in a row": _groups(grouping.pairs),
        "Forgiven": faces(grouping.forgiven),
        "Strays": faces(grouping.strays),
    }
    return [[name, line] for name, line in parts.items() if line]


def _groups(groups: Sequence[Sequence[Card]]) -> list[str | Span]:
    return joined(map(faces, groups), ", ")


def _card_that_scores(cards: Sequence[Card], rules: Rules) -> Card | None:
    """Return the seventh card that ends the round, unless all seven are in runs."""
    if len(cards) == HAND_SIZE or ending_score(cards, rules) in (None, ALL_IN_RUNS):
        return None
    return scoring_card(cards, rules)


def _ending_points(cards: Sequence[Card], score: int, rules: Rules) -> Line:
    points = strong(count(score, "point"))
    card = _card_that_scores(cards, rules)
    if card:
        return [points, " for ", face(card)]
    return [points, " for all seven in runs"]


def _held_points(held: int) -> Line:
    strays = count(held // STRAY, "stray")
    arithmetic = f"{strays} × {STRAY} = " if held else ""
    return [arithmetic, strong(count(held, "point"))]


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
)
