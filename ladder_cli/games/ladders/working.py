"""The working behind a Ladders hand: its runs and strays, its points, and what would mend it."""

from collections.abc import Sequence

from ladder_cli.cards.deck import Card
from ladder_cli.engine.blocks import Line, Span, face, faces, joined, strong
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.narrator import Working, validity
from ladder_cli.engine.referee import Verdict
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import HAND_SIZE
from ladder_cli.games.ladders.rules import Rules
from ladder_cli.games.ladders.typed_hands import check_copies, read_exact, read_hand
from ladder_cli.words import count


def parts_in_play(cards: Sequence[Card], rules: Rules) -> list[list[Line]]:
    """Return a row for each part of a hand. A seventh card that can end the round is no stray."""
    card = _card_that_scores(cards, rules)
    if card is None:
        return _parts(cards, rules)
    return [*_parts(hands.without(cards, card), rules), ["Scores", face(card)]]


def parts_in_words(cards: Sequence[Card], rules: Rules) -> list[str | Span]:
    """Return the parts of a hand on one line."""
    parts = [joined([str(label).lower(), line]) for label, line in parts_in_play(cards, rules)]
    return joined(parts, "; ")


def so_far(typed: str, rules: Rules) -> Line:
    """Return what a hand comes to while it is still being typed."""
    cards = read_exact(typed)
    check_copies(cards)
    line = parts_in_words(cards[:HAND_SIZE], rules)
    if len(cards) > HAND_SIZE:
        line += ["; picked up ", *faces(cards[HAND_SIZE:])]
    return line


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    """Return the grouping behind a verdict, and the swaps that would mend the hand."""
    cards = read_hand(given["hand"])
    if len(cards) == HAND_SIZE:
        return _of_six(cards, verdict, rules)
    return _of_seven(cards, verdict, rules)


def laid_down_working(given: TypedCards, verdict: Verdict, rules: Rules) -> list[Line]:
    """Return the runs of a hand that ended the round, and its points."""
    cards = read_hand(given["hand"])
    card = _card_that_scores(cards, rules)
    in_runs = hands.without(cards, card) if card else cards
    runs = hands.group(in_runs, rules).runs
    points = _ending_points(cards, verdict["score"] or 0, rules)
    return [["Runs: ", *_groups(runs)], points]


def held_working(hand: object, verdict: Verdict, rules: Rules) -> list[Line]:
    """Return the parts of a hand that was held as the round ended, and its points."""
    parts: list[Line] = [joined(part, ": ") for part in _parts(read_hand(hand), rules)]
    return [*parts, _held_points(verdict["held"] or 0)]


def _of_six(cards: list[Card], verdict: Verdict, rules: Rules) -> Working:
    held = verdict["held"] or 0
    rows: list[list[Line]] = [["Hand", faces(cards)], *_parts(cards, rules)]
    rows.append(["Held", _held_points(held)])
    if verdict["valid"]:
        rows.append(["Next", "pick up any seventh card to end the round"])
        return Working(rows, headline=[validity(verdict), ": all six are in runs, with 0 strays"])
    strays = count(held // hands.STRAY, "stray")
    points = strong(f"{strays}, {held} points")
    headline: Line = [points, " if held. ", validity(verdict), " to lay down."]
    return Working(rows, _swaps(cards, rules), headline)


def _of_seven(cards: list[Card], verdict: Verdict, rules: Rules) -> Working:
    score = verdict["score"]
    spare = None
    if score != hands.ALL_IN_RUNS:
        spare = hands.scoring_card(cards, rules) or hands.best_leftover(cards, rules)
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
    strays = strong(count(len(hands.group(cards, rules).strays), "stray"))
    headline: Line = [strays, " among the seven, and not all are in runs. ", validity(verdict), "."]
    return Working(rows, _swaps(cards, rules), headline)


def _parts(cards: Sequence[Card], rules: Rules) -> list[list[Line]]:
    """Return a row for the runs, and one for each other kind of part that the cards have."""
    grouping = hands.group(cards, rules)
    parts = {
        "Runs": _groups(grouping.runs) or ["none"],
        "Pairs": _groups(grouping.pairs),
        "Forgiven": faces(grouping.forgiven),
        "Strays": faces(grouping.strays),
    }
    return [[name, line] for name, line in parts.items() if line]


def _groups(groups: Sequence[Sequence[Card]]) -> list[str | Span]:
    return joined(map(faces, groups), ", ")


def _card_that_scores(cards: Sequence[Card], rules: Rules) -> Card | None:
    """Return the seventh card that ends the round, unless all seven are in runs."""
    if len(cards) == HAND_SIZE or hands.ending_score(cards, rules) in (None, hands.ALL_IN_RUNS):
        return None
    return hands.scoring_card(cards, rules)


def _ending_points(cards: Sequence[Card], score: int, rules: Rules) -> Line:
    points = strong(count(score, "point"))
    card = _card_that_scores(cards, rules)
    if card:
        return [points, " for ", face(card)]
    return [points, " for all seven in runs"]


def _held_points(held: int) -> Line:
    strays = count(held // hands.STRAY, "stray")
    arithmetic = f"{strays} × {hands.STRAY} = " if held else ""
    return [arithmetic, strong(count(held, "point"))]


def _swaps(cards: list[Card], rules: Rules) -> list[Line]:
    swaps: list[Line] = []
    for old, fits in hands.mends(cards, rules):
        swaps.append(["swap ", face(old), " for ", *joined(map(face, fits), " or ")])
    return swaps
