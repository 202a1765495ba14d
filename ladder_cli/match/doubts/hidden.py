"""In a followed round: what is said of the hidden cards, against all the cards that were seen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.engine.followed import FollowedRound
from ladder_cli.match.audit import follow_to_end
from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.match.doubts.points import CalledRound, with_guesses
from ladder_cli.match.doubts.slips import likely_slips
from ladder_cli.match.entries import DealtRound
from ladder_cli.match.report import Report
from ladder_cli.words import series


def hidden_doubts(report: Report, number: int, entry: DealtRound) -> Iterator[Doubt]:
    """Yield what a followed round's hands and called points cannot be, given what was seen."""
    round = follow_to_end(report.log, number, entry)
    yield from card_doubts(round)
    called = CalledRound.of(report, number)
    for player in called.callers:
        yield from _held_points_doubts(round, player, called)


def card_doubts(round: FollowedRound) -> Iterator[Doubt]:
    """Yield each card, colour or rank of which the hands have more than had gone unseen."""
    every_card = (card for cards in round.loose_cards.values() for card in cards)
    for text in dict.fromkeys(every_card):
        fitting = _cards_that_fit(round, text)
        held = _held_among(round, fitting)
        # Each holder alone and then all together, since some may hold cards that others cannot.
        groups = [[player] for player in held] + [list(held)]
        for players in groups:
            unseen = _unseen_by_any(round, players)
            left = sum(unseen[card] for card in fitting)
            needed = sum(held[player] for player in players)
            if needed > left:
                yield _too_many(round.number, text, players, needed, left)
                break


def _cards_that_fit(round: FollowedRound, text: str) -> set[str]:
    return {card for card in round.deck if round.referee.could_be(text, card)}


def _held_among(round: FollowedRound, fitting: set[str]) -> Counter[str]:
    """Return how many cards of each hand must be among these. A black 2 is one of the 2s."""
    held: Counter[str] = Counter()
    for player, cards in round.loose_cards.items():
        for card in cards:
            if _cards_that_fit(round, card) <= fitting:
                held[player] += 1
    return held


def _unseen_by_any(round: FollowedRound, players: Sequence[str]) -> Counter[str]:
    unseen: Counter[str] = Counter()
    for player in players:
        unseen |= round.unseen_cards(player)
    return unseen


def _too_many(number: int, text: str, players: list[str], held: int, left: int) -> Doubt:
    verb = "has" if len(players) == 1 else "have"
    message = (
        f"{series(players)} {verb} {held} × {text}, "
        f"but the cards that were seen leave {left or 'none'}."
    )
    return Doubt(Code.IMPOSSIBLE_CARDS, message, number, players)


def _held_points_doubts(round: FollowedRound, player: str, called: CalledRound) -> Iterator[Doubt]:
    hand = round.state.hand_of(player)
    known = [card for card in hand if card != UNKNOWN]
    unseen = round.unseen_cards(player)
    possible = round.referee.held_points(known, hand.count(UNKNOWN), unseen)
    points = called.scores[player]
    if points not in possible:
        holding = f"who holds {series(known)}" if known else "given the cards that were seen"
        message = f"{player}, {holding}, cannot have scored {points}."
        guesses = [{player: meant} for meant in likely_slips(points) if meant in possible]
        doubt = Doubt(Code.IMPOSSIBLE_POINTS, message, round.number, [player])
        yield with_guesses(doubt, guesses, called.scores)
