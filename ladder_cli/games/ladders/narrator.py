"""Ladders in words and pictures."""

from collections.abc import Sequence

from ladder_cli.deck import UNKNOWN, Card
from ladder_cli.engine.blocks import (
    Block,
    Grid,
    Line,
    Span,
    face,
    face_down,
    faces,
    faint,
    joined,
    strong,
)
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.narrator import Hands, Narrator, PointsWorking, Working, validity
from ladder_cli.engine.referee import Verdict
from ladder_cli.engine.spreads import Spread, discards, picture, pile
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import HAND_SIZE, SUIT, VALUE
from ladder_cli.games.ladders.moves import DRAW, LOGGED
from ladder_cli.games.ladders.referee import check_copies, read_exact, read_hand
from ladder_cli.games.ladders.rules import Rules
from ladder_cli.games.ladders.view import Event, View
from ladder_cli.words import count

GOAL = (
    "Put six cards in runs of three or more in a suit, such as 4 5 6 or Q K A.",
    "Then pick up a seventh and lay down to score it; each stray costs the loser 5.",
)
TURN_FORMS = (
    ("d 5H 9C 2", "you draw 5H and drop 9C on stack 2"),
    ("d 9C 2", "the other player draws, and drops 9C on stack 2"),
    ("t 1 9C 2", "either takes from stack 1, and drops 9C on stack 2"),
)
MOVES = (
    ("draw", "d", "pick up the top of the deck"),
    ("take 2", "2", "pick up the top of stack 2"),
    ("drop 5H 2", "5H 2", "put a card on stack 2"),
    ("lay-down", "l", "end the round with your seven cards"),
)
BURIED_SHOWN = 5
FANNED = 2  # of each stack, on a page


def prompt(view: View) -> str:
    if len(view.hand) == HAND_SIZE:
        return f"{'(d)raw, or ' if view.table['deck'] else ''}take 1, 2 or 3?"
    ending = (
        "(l)ay-down, or " if UNKNOWN in view.hand or hands.is_valid(view.hand, view.rules) else ""
    )
    return f"{ending}drop CARD STACK?"


def board(view: View, face_up: Hands) -> list[Block]:
    stacks: list[list[Line]] = []
    for number, stack in enumerate(view.table["stacks"], start=1):
        buried = stack[-2::-1]
        under = " ".join(face(card).text for card in buried[:BURIED_SHOWN])
        more = f" +{len(buried) - BURIED_SHOWN}" if len(buried) > BURIED_SHOWN else ""
        top = face(stack[-1]) if stack else faint("empty")
        stacks.append([f"Stack {number}", top, faint(f"over {under}{more}" if buried else "")])
    stacks.append(["Deck", str(view.table["deck"]), ""])
    players: list[list[Line]] = []
    for player in view.players:
        name: Line = ["▸ ", strong(player)] if player == view.turn else f"  {player}"
        hidden = face_down(view.table["hand_sizes"][player])
        players.append([name, _hand(face_up[player]) if player in face_up else hidden])
    blocks: list[Block] = [Grid((), stacks), Grid(("  Player", "Hand"), players)]
    if view.player:
        blocks.append(Grid((), _parts_in_play(view.hand, view.rules)))
        if len(view.hand) > HAND_SIZE and (score := hands.ending_score(view.hand, view.rules)):
            blocks.append(Span(f"These cards can end the round for {score}.", "good"))
    return blocks


def spreads(view: View, face_up: Hands) -> list[Spread]:
    laid = [pile("Deck", view.table["deck"])]
    for number, stack in enumerate(view.table["stacks"], start=1):
        laid.append(discards(f"Stack {number}", stack, FANNED))
    for player in view.players:
        cards = face_up.get(player) or [UNKNOWN] * view.table["hand_sizes"][player]
        runs = "" if UNKNOWN in cards else _in_words(cards, view.rules)
        laid.append(Spread("Hand", list(map(picture, _in_order(cards))), runs, player))
    return laid


def _in_order(cards: Sequence[Card]) -> list[Card]:
    """By suit, and then the card just picked up."""
    six = sorted(cards[:HAND_SIZE], key=lambda card: (SUIT.get(card, 9), VALUE.get(card, 0)))
    return [*six, *cards[HAND_SIZE:]]


def _hand(cards: Sequence[Card]) -> Line:
    six = faces(_in_order(cards)[:HAND_SIZE])
    return [*six, " + ", face(cards[-1]), faint(" new")] if len(cards) > HAND_SIZE else six


def tell(event: Event) -> Line:
    who, details = event.player, event.details or {}
    if event.action == "lay-down":
        return [f"{who} laid down ", *faces(details["cards"])]
    card = face(event.card) if event.card else "a card"
    if event.action == "draw":
        return [f"{who} drew ", card]
    verb, way = ("took", "from") if event.action == "take" else ("dropped", "on")
    return [f"{who} {verb} ", card, f" {way} stack {details['stack']}"]


def _parts(cards: Sequence[Card], rules: Rules) -> list[list[Line]]:
    grouping = hands.group(cards, rules)
    parts = {
        "Runs": joined(map(faces, grouping.runs), ", ") or ["none"],
        "Pairs": joined(map(faces, grouping.pairs), ", "),
        "Forgiven": faces(grouping.forgiven),
        "Strays": faces(grouping.strays),
    }
    return [[name, line] for name, line in parts.items() if line]


def _card_that_scores(cards: Sequence[Card], rules: Rules) -> Card | None:
    """Return the seventh card that ends the round, unless all seven are in runs."""
    if len(cards) == HAND_SIZE or hands.ending_score(cards, rules) in (None, hands.ALL_IN_RUNS):
        return None
    return hands.scoring_card(cards, rules)


def _parts_in_play(cards: Sequence[Card], rules: Rules) -> list[list[Line]]:
    """Return the grouping, in which a seventh card that can end the round is no stray."""
    card = _card_that_scores(cards, rules)
    if card is None:
        return _parts(cards, rules)
    return [*_parts(hands.without(cards, card), rules), ["Scores", face(card)]]


def _laid_down_working(given: TypedCards, verdict: Verdict, rules: Rules) -> list[Line]:
    cards = read_hand(given["hand"])
    card = _card_that_scores(cards, rules)
    runs = hands.group(hands.without(cards, card) if card else cards, rules).runs
    points = _ending_points(cards, verdict["score"] or 0, rules)
    return [["Runs: ", *joined(map(faces, runs), ", ")], points]


def _held_working(hand: object, verdict: Verdict, rules: Rules) -> list[Line]:
    parts: list[Line] = [joined(part, ": ") for part in _parts(read_hand(hand), rules)]
    return [*parts, _held_points(verdict["held"] or 0)]


def _ending_points(cards: Sequence[Card], score: int, rules: Rules) -> Line:
    points = strong(count(score, "point"))
    if card := _card_that_scores(cards, rules):
        return [points, " for ", face(card)]
    return [points, " for all seven in runs"]


def _held_points(held: int) -> Line:
    strays = count(held // hands.STRAY, "stray")
    return [f"{strays} × {hands.STRAY} = " if held else "", strong(count(held, "point"))]


def move_in_words(logged: str) -> Line:
    move = LOGGED[logged]
    if move.card:
        return ["drop ", face(move.card), f" on stack {move.stack}"]
    if move.stack:
        return f"take from stack {move.stack}"
    return "draw a card" if move == DRAW else "lay down"


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    """The grouping behind a verdict, and the swaps that would mend it."""
    cards = read_hand(given["hand"])
    if len(cards) == HAND_SIZE:
        return _of_six(cards, verdict, rules)
    return _of_seven(cards, verdict, rules)


def _of_six(cards: list[Card], verdict: Verdict, rules: Rules) -> Working:
    held = verdict["held"] or 0
    strays = count(held // hands.STRAY, "stray")
    rows: list[list[Line]] = [["Hand", faces(cards)], *_parts(cards, rules)]
    rows.append(["Held", _held_points(held)])
    if verdict["valid"]:
        rows.append(["Next", "pick up any seventh card to end the round"])
        return Working(rows, headline=[validity(verdict), ": all six are in runs, with 0 strays"])
    headline: Line = [
        strong(f"{strays}, {held} points"),
        " if held. ",
        validity(verdict),
        " to lay down.",
    ]
    return Working(rows, _swaps(cards, rules), headline)


def _of_seven(cards: list[Card], verdict: Verdict, rules: Rules) -> Working:
    score = verdict["score"]
    spare = None
    if score != hands.ALL_IN_RUNS:
        spare = hands.scoring_card(cards, rules) or next(iter(hands.leftovers(cards, rules)), None)
    grouped = hands.without(cards, spare) if spare else cards
    rows: list[list[Line]] = [["Hand", faces(cards)], *_parts(grouped, rules)]
    rows.append(["Seventh", face(cards[-1])])
    if spare and spare != cards[-1]:
        rows.append(["Leftover", face(spare)])
    if score is not None:
        rows.append(["Laid down", _ending_points(cards, score, rules)])
        return Working(rows)
    if spare:
        return Working(rows, [["drop ", face(spare), ", and end the round next turn"]])
    strays = count(len(hands.group(cards, rules).strays), "stray")
    headline: Line = [
        strong(strays),
        " among the seven, and not all are in runs. ",
        validity(verdict),
        ".",
    ]
    return Working(rows, _swaps(cards, rules), headline)


def _swaps(cards: list[Card], rules: Rules) -> list[Line]:
    return [
        ["swap ", face(old), " for ", *joined(map(face, fits), " or ")]
        for old, fits in hands.mends(cards, rules)
    ]


def so_far(typed: str, rules: Rules) -> Line:
    check_copies(cards := read_exact(typed))
    picked_up = ["; picked up ", *faces(cards[HAND_SIZE:])] if len(cards) > HAND_SIZE else []
    return [*_in_words(cards[:HAND_SIZE], rules), *picked_up]


def _in_words(cards: Sequence[Card], rules: Rules) -> list[str | Span]:
    return joined(
        (joined([f"{label}".lower(), line]) for label, line in _parts_in_play(cards, rules)), "; "
    )


NARRATOR = Narrator(
    MOVES,
    board,
    tell,
    prompt,
    working,
    so_far,
    GOAL,
    TURN_FORMS,
    spreads=spreads,
    points_working=PointsWorking(_laid_down_working, _held_working),
    move_in_words=move_in_words,
)
