"""The referee of Broken Ladder: reads typed hands, judges lay-downs and scores a round's result.

A typed card may be known only in part. A held hand needs just its ranks, and a lay-down its
colours too. Suits serve only to catch more copies of a card than the decks hold.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import ceil
from typing import TypedDict

from ladder_cli.cards.deck import RANK, RANK_NAMES, Partial, TypedCard, colour_of, rank_of
from ladder_cli.cards.reading import read_card, read_cards
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.referee import Outcome, PossiblePoints, Reason, Referee, Verdict, verdict_of
from ladder_cli.errors import InputError, errors_at, flag_or, option
from ladder_cli.games.broken_ladder.rules import (
    HAND_SIZE,
    SIGNED,
    Rules,
    crowded_rank,
    decks_for,
    fewest_to_play_on,
    hand_value,
    held_values,
    lay_down_score,
    valid_values,
    values_that_make,
)
from ladder_cli.words import count, series

_LOW_VALUES = range(16)  # about 1 held hand in 75 has one, and most counts of turns do
_DECK = frozenset(RANK)
_EXACT = {card: SIGNED[card] for card in RANK}


class Result(TypedDict, total=False):
    """How a round ended. A physical round's cards may be in any spelling."""

    head: object
    starters: Mapping[str, object]
    hands: Mapping[str, object]
    laid_down: list[str]
    stalled: bool


class BrokenLadderReferee(Referee[Rules, Result]):
    def __init__(self, rules: Rules, players: int | None) -> None:
        super().__init__(rules, players)
        self.relaxed = rules["relaxed"]
        self.decks = None if players is None else decks_for(players, rules)

    def judge(self, given: TypedCards) -> Verdict:
        """Return the verdict on a lay-down.

        >>> referee = BrokenLadderReferee({"relaxed": False, "extra-decks": False}, players=2)
        >>> referee.judge({"head": 5, "starter": 3, "hand": "AS 3S 3C 4H 5D"})["score"]
        160
        """
        notes = []
        if numbers := _exact_numbers(given):
            head, starter, hand = numbers
        else:
            top, own, cards = read_lay_down(given)
            notes = self.check_copies([top, own, *cards])
            head, starter, hand = rank_of(top), rank_of(own), signed(cards)
        reasons: list[Reason] = []
        reached = starter + sum(hand)
        if reached != head:
            reasons.append({"code": "wrong-sum", "message": _wrong_sum(reached, head)})
        if rank := crowded_rank(hand, self.relaxed):
            copies = hand.count(rank) + hand.count(-rank)
            message = f"The hand has {copies} cards of rank {RANK_NAMES[rank]}; the limit is 2."
            reasons.append({"code": "rank-limit", "message": message})
        valid = not reasons
        value = hand_value(hand)
        score = lay_down_score(value, valid)
        return {"valid": valid, "reasons": reasons, "score": score, "held": value, "notes": notes}

    def held(self, hand: object) -> Verdict:
        cards = read_hand(hand)
        return verdict_of([], self.check_copies(cards), held=_held_value(cards))

    def read(self, field: str, typed: object, *, ended: bool) -> str | list[str]:
        if field != "hand":
            return str(read_card(typed))
        cards = read_hand(typed, laid_down=ended)
        if ended:
            signed(cards)
        self.check_copies(cards)
        return [str(card) for card in cards]

    def settle(self, result: Result, seated: Sequence[str]) -> Outcome:
        head = result.get("head")
        starters = result.get("starters", {})
        laid_down = result.get("laid_down", ())
        on_table = [] if head is None else [_read_face_up("Head", head)]
        for player, card in starters.items():
            on_table.append(_read_face_up("Starter", card, player))
        scores = {}
        winners = []
        for player, typed in result.get("hands", {}).items():
            with errors_at(player):
                cards = read_hand(typed, laid_down=player in laid_down)
                on_table += cards
                if player not in laid_down:
                    scores[player] = _held_value(cards)
                    continue
                verdict = self.judge({"head": head, "starter": starters.get(player), "hand": typed})
            scores[player] = verdict["score"] or 0
            if verdict["valid"]:
                winners.append(player)
        self.check_copies(on_table)
        if len(winners) > 1:
            raise InputError(
                f"{series(winners)} each laid down a valid hand, but the first one ends the round."
            )
        return Outcome(scores, winners[0] if winners else None)

    def possible_points(self) -> PossiblePoints:
        return _possible_points(self.decks, self.relaxed)

    def possible_for(self, player: str, result: Result) -> PossiblePoints:
        laid_down = result.get("laid_down")
        has_laid_down = None if laid_down is None else player in laid_down
        head = result.get("head")
        starter = result.get("starters", {}).get(player)
        gap = None
        if head is not None and starter is not None and has_laid_down is not False:
            gap = abs(rank_of(read_card(head)) - rank_of(read_card(starter)))
        return _possible_points(self.decks, self.relaxed, has_laid_down, gap)

    def why_impossible(self, result: Result, scores: Mapping[str, int], seats: int) -> str | None:
        out = [player for player, points in scores.items() if points < 0]
        fewest = fewest_to_play_on(self.rules)
        if not out or seats - len(out) >= fewest:
            return None
        if result.get("stalled"):
            return f"the round ended once {series(out)} went out, so it did not stall."
        laid_down = [
            player
            for player, points in scores.items()
            if player in result.get("laid_down", ()) or points not in held_values(self.decks)
        ]
        if fewest > 1 and len(laid_down) == seats:
            return (
                "under last-player=ends, the round is over before the last player can lay down. "
                f"Yet {series(laid_down)} each did."
            )
        return None

    def held_points(self, known: list[str], unknown: int, unseen: Counter[str]) -> set[int]:
        # For each number of unseen cards, the values that the hand can have with so many.
        values: list[set[int]] = [set() for _ in range(unknown + 1)]
        values[0] = {sum(map(rank_of, known))}
        for card in unseen.elements():
            for size in reversed(range(unknown)):
                values[size + 1] |= {value + RANK[card] for value in values[size]}
        return values[unknown]

    def check_copies(self, cards: list[TypedCard]) -> list[str]:
        """Refuse more copies than the decks hold; with the decks unknown, only note them."""
        if len(_DECK.intersection(cards)) == len(cards):
            return []
        notes = []
        for card, copies, per_deck in _repeats(cards):
            if self.decks is None:
                needed = ceil(copies / per_deck)
                notes.append(f"{card} appears {copies} times, which takes {needed} decks.")
            elif copies > per_deck * self.decks:
                raise InputError(
                    f"{card} appears {copies} times, too many for {count(self.decks, 'deck')}. "
                    "Check the cards, the number of players and the rule extra-decks."
                )
        return notes


def read_hand(typed: object, *, laid_down: bool = False) -> list[TypedCard]:
    def fits(cards: list[TypedCard]) -> bool:
        return len(cards) == HAND_SIZE and (not laid_down or all(card in SIGNED for card in cards))

    if typed is None:
        raise InputError("no hand was given. Type five cards, such as AS 3S 3C 4H 5D.")
    cards = read_cards(typed, signed=True, fits=fits)
    if len(cards) != HAND_SIZE:
        read = ", ".join(map(str, cards)) or "none"
        raise InputError(f"a Broken Ladder hand is {HAND_SIZE} cards, not {len(cards)}: {read}.")
    return cards


def read_lay_down(given: TypedCards) -> tuple[TypedCard, TypedCard, list[TypedCard]]:
    """Return the Head, the Starter and the hand."""
    head = given.get("head")
    starter = given.get("starter")
    hand = given.get("hand")
    if head is None:
        cards = [] if hand is None else read_cards(hand, fits=_DECK.issuperset)
        if len(cards) in (HAND_SIZE + 1, HAND_SIZE + 2):
            fix = _fix_for(cards, starter)
            raise InputError(f"Broken Ladder takes five cards and a Head. {fix}")
        held = flag_or(' For a held hand: ladder score --hand "K Q Q 9 8".', "")
        raise InputError(f"a lay-down needs the Head, such as {option('head', 5)}.{held}")
    if starter is None:
        raise InputError(f"a lay-down needs the player's Starter, such as {option('starter', 3)}.")
    top = _read_face_up("Head", head)
    own = _read_face_up("Starter", starter)
    return top, own, read_hand(hand, laid_down=True)


def signed(cards: list[TypedCard], purpose: str = "a lay-down") -> list[int]:
    """Return cards as signed numbers, and refuse one that has no colour."""
    try:
        return list(map(SIGNED.__getitem__, cards))
    except KeyError as error:
        card = error.args[0]
        raise InputError(
            f"{card} has no colour, and {purpose} needs one. Type red {card} or black {card}."
        ) from None


def _exact_numbers(given: TypedCards) -> tuple[int, int, list[int]] | None:
    """Return what the Head, the Starter and the hand count, if they are seven different codes.

    Those need no reading, and are what a large batch holds.
    """
    try:
        head = given["head"]
        starter = given["starter"]
        hand = given["hand"]
        if type(hand) is not list or type(head) is not str or type(starter) is not str:
            return None
        five: list[str] = hand
        a, b, c, d, e = five
        if len({head, starter, a, b, c, d, e}) < HAND_SIZE + 2:
            return None
        numbers = [_EXACT[a], _EXACT[b], _EXACT[c], _EXACT[d], _EXACT[e]]
        return RANK[head], RANK[starter], numbers
    except (KeyError, TypeError, ValueError):
        return None


@cache
def _wrong_sum(reached: int, head: int) -> str:
    side = "over" if reached > head else "short of"
    miss = abs(head - reached)
    return f"The Starter and hand come to {reached}, {miss} {side} the Head's {head}."


def _held_value(cards: list[TypedCard]) -> int:
    return hand_value(list(map(rank_of, cards)))


@cache
def _possible_points(
    decks: int | None, relaxed: bool, has_laid_down: bool | None = None, gap: int | None = None
) -> PossiblePoints:
    """Return what a player can score. `gap` is between their Starter and the Head, if known."""
    held = held_values(decks)
    valid = set(valid_values(decks, relaxed))
    if gap is not None:
        valid &= values_that_make(gap, relaxed)
    wins = {lay_down_score(each, valid=True) for each in valid}
    penalties = {lay_down_score(each, valid=False) for each in held}
    others = {None: {*held, *penalties}, True: penalties, False: set(held)}
    return PossiblePoints(
        winner=() if has_laid_down is False else wins,
        others=others[has_laid_down],
        rare=_LOW_VALUES,
        coincidence=1 / 27,  # measured: 1 in 27 to 33, whichever bots play
    )


def _read_face_up(name: str, typed: object, owner: str = "") -> TypedCard:
    if type(typed) is str and typed in RANK:
        return typed
    with errors_at(f"{name} of {owner}" if owner else name):
        return read_card(typed)


def _fix_for(cards: list[TypedCard], starter: object) -> str:
    """Return advice on six or seven cards: a Ladders hand, or the table's cards and a hand."""
    table = zip(("head", "starter"), cards[:-HAND_SIZE], strict=False)
    apart = " ".join(option(name, str(card).replace(" ", "-")) for name, card in table)
    if starter is not None or any(isinstance(card, Partial) for card in cards):
        return f"Give the table's cards apart, as in {apart}."
    return f"For Ladders, add {option('game', 'ladders')}; or give the table's cards as {apart}."


def _repeats(cards: list[TypedCard]) -> Iterator[tuple[TypedCard, int, int]]:
    """Yield what one deck cannot supply: a card, colour or rank, its copies, and a deck's share."""
    exact = Counter(card for card in cards if isinstance(card, str))
    for card, copies in exact.items():
        if copies > 1:
            yield card, copies, 1
    if exact.total() == len(cards):
        return
    for rank in sorted(set(map(rank_of, cards))):
        colours = [colour_of(card) for card in cards if rank_of(card) == rank]
        for colour in ("red", "black"):
            if colours.count(colour) > 2:
                yield Partial(rank, colour), colours.count(colour), 2
        if len(colours) > 4:
            yield Partial(rank), len(colours), 4
