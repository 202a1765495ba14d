"""Judges typed Broken Ladder hands, and scores results."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypedDict

from ladder_cli.cards import read_card, read_cards
from ladder_cli.deck import RANK, RANK_NAMES, Partial, TypedCard, colour_of, rank_of
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.referee import (
    Outcome,
    PossiblePoints,
    Reason,
    Referee,
    Verdict,
    held_verdict,
)
from ladder_cli.errors import InputError, LadderError, flag_or, option
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, SIGNED
from ladder_cli.games.broken_ladder.rules import Rules
from ladder_cli.words import count, series

_LOW_VALUES = range(16)  # about 1 held hand in 75 has one, and most counts of turns do
_DECK = frozenset(RANK)
_WHOLE = {card: SIGNED[card] for card in RANK}


class Result(TypedDict, total=False):
    """A physical round's cards may be in any spelling."""

    head: object
    starters: Mapping[str, object]
    hands: Mapping[str, object]
    laid_down: list[str]


class BrokenLadderReferee(Referee[Rules, Result]):
    def __init__(self, rules: Rules, players: int | None) -> None:
        super().__init__(rules, players)
        self.relaxed = rules["relaxed"]
        self.decks = None if players is None else hands.decks(players, rules)

    def judge(self, given: TypedCards) -> Verdict:
        target, start, hand, notes = self._numbers(given)
        valid, value = hands.is_valid(hand, target - start, self.relaxed), hands.value(hand)
        reasons = []
        if not valid:
            if (reached := start + sum(hand)) != target:
                reasons.append(_wrong_sum(reached, target).copy())
            if rank := hands.crowded_rank(hand, self.relaxed):
                reasons.append(_crowded(rank, sum(abs(card) == rank for card in hand)))
        score = hands.lay_down_score(value, valid)
        return {"valid": valid, "reasons": reasons, "score": score, "held": value, "notes": notes}

    def _numbers(self, given: TypedCards) -> tuple[int, int, list[int], list[str]]:
        """What the Head, the Starter and the hand's cards count, and any notes on them."""
        try:
            # Seven different cards in the log's own spelling need no reading.
            head, starter, hand = given["head"], given["starter"], given["hand"]
            if type(hand) is list and type(head) is str and type(starter) is str:
                five: list[str] = hand
                a, b, c, d, e = five
                if len({head, starter, a, b, c, d, e}) == HAND_SIZE + 2:
                    numbers = [_WHOLE[a], _WHOLE[b], _WHOLE[c], _WHOLE[d], _WHOLE[e]]
                    return RANK[head], RANK[starter], numbers, []
        except (KeyError, TypeError, ValueError):
            pass
        top, own, cards = read_lay_down(given)
        notes = self.check_copies([top, own, *cards])
        return rank_of(top), rank_of(own), signed(cards), notes

    def held(self, hand: object) -> Verdict:
        cards = read_hand(hand)
        return held_verdict(_held_value(cards), self.check_copies(cards))

    def read(self, field: str, typed: object, *, ended: bool) -> str | list[str]:
        if field != "hand":
            return str(read_card(typed))
        cards = read_hand(typed, laid_down=ended)
        if ended:
            signed(cards)
        self.check_copies(cards)
        return [str(card) for card in cards]

    def settle(self, result: Result, seated: Sequence[str]) -> Outcome:
        head, starters = result.get("head"), result.get("starters", {})
        on_table = [] if head is None else [_read_face_up("Head", head)]
        for player, card in starters.items():
            on_table.append(_read_face_up("Starter", card, player))
        scores, winners, laid_down = {}, [], result.get("laid_down", ())
        for player, typed in result.get("hands", {}).items():
            try:
                on_table += (cards := read_hand(typed, laid_down=player in laid_down))
                if player not in laid_down:
                    scores[player] = _held_value(cards)
                    continue
                verdict = self.judge({"head": head, "starter": starters.get(player), "hand": typed})
            except LadderError as error:
                raise error.at(player) from None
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
        held = hands.held_values(self.decks)
        valid = hands.valid_values(self.decks, self.relaxed)
        return PossiblePoints(
            winner={hands.lay_down_score(value, valid=True) for value in valid},
            others={*held, *(hands.lay_down_score(value, valid=False) for value in held)},
            rare=_LOW_VALUES,
            coincidence=1 / 27,  # measured: 1 in 27 to 33, whichever bots play
        )

    def held_points(self, known: list[str], unknown: int, unseen: Counter[str]) -> set[int]:
        # For each number of unseen cards, the values that the hand can have with so many.
        values = [{_held_value([*known])}, *(set[int]() for _ in range(unknown))]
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
                needed = -(-copies // per_deck)
                notes.append(f"{card} appears {copies} times, which takes {needed} decks.")
            elif copies > per_deck * self.decks:
                raise InputError(
                    f"{card} appears {copies} times, too many for {count(self.decks, 'deck')}. "
                    "Check the cards, the number of players and the rule extra-decks."
                )
        return notes


def read_hand(typed: object, *, laid_down: bool = False) -> list[TypedCard]:
    if typed is None:
        raise InputError("no hand was given. Type five cards, such as AS 3S 3C 4H 5D.")
    cards = read_cards(typed, signed=True, fits=_is_lay_down if laid_down else _is_hand)
    if len(cards) != HAND_SIZE:
        raise InputError(f"a Broken Ladder hand is {HAND_SIZE} cards, not {len(cards)}.")
    return cards


def _is_hand(cards: list[TypedCard]) -> bool:
    return len(cards) == HAND_SIZE


def _is_lay_down(cards: list[TypedCard]) -> bool:
    return _is_hand(cards) and all(card in SIGNED for card in cards)


def read_lay_down(given: TypedCards) -> tuple[TypedCard, TypedCard, list[TypedCard]]:
    """The Head, the Starter and the hand."""
    head, starter, hand = given.get("head"), given.get("starter"), given.get("hand")
    if head is None:
        if hand is not None and len(cards := read_cards(hand, fits=_DECK.issuperset)) in (6, 7):
            raise InputError(
                f"Broken Ladder takes five cards and a Head. {_fix_for(cards, starter)}"
            )
        held = flag_or(' For a held hand: ladder score --hand "K Q Q 9 8".', "")
        raise InputError(f"a lay-down needs the Head, such as {option('head', 5)}.{held}")
    if starter is None:
        raise InputError(f"a lay-down needs the player's Starter, such as {option('starter', 3)}.")
    top = _read_face_up("Head", head)
    own = _read_face_up("Starter", starter)
    return top, own, read_hand(hand, laid_down=True)


def _fix_for(cards: list[TypedCard], starter: object) -> str:
    """Six or seven cards are a Ladders hand, or have the Head and a Starter before them."""
    table = zip(("head", "starter"), cards[:-HAND_SIZE], strict=False)
    apart = " ".join(option(name, str(card).replace(" ", "-")) for name, card in table)
    if starter is not None or any(isinstance(card, Partial) for card in cards):
        return f"Give the table's cards apart, as in {apart}."
    return f"For Ladders, add {option('game', 'ladders')}; or give the table's cards as {apart}."


def signed(cards: list[TypedCard], purpose: str = "a lay-down") -> list[int]:
    try:
        return list(map(SIGNED.__getitem__, cards))
    except KeyError as error:
        card = error.args[0]
        raise InputError(
            f"{card} has no colour, and {purpose} needs one. Type red {card} or black {card}."
        ) from None


def _held_value(cards: list[TypedCard]) -> int:
    return hands.value(list(map(rank_of, cards)))


def _read_face_up(name: str, typed: object, owner: str = "") -> TypedCard:
    if type(typed) is str and typed in RANK:
        return typed
    try:
        return read_card(typed)
    except LadderError as error:
        raise error.at(f"{name} of {owner}" if owner else name) from None


def _repeats(cards: list[TypedCard]) -> list[tuple[TypedCard, int, int]]:
    """What one deck cannot supply: the card, colour or rank, its copies, and a deck's share."""
    exact = Counter(card for card in cards if isinstance(card, str))
    found: list[tuple[TypedCard, int, int]] = [(c, n, 1) for c, n in exact.items() if n > 1]
    if exact.total() < len(cards):
        ranks = [rank_of(card) for card in cards]
        for rank in sorted({rank for rank in ranks if ranks.count(rank) > 2}):
            colours = [colour_of(card) for card in cards if rank_of(card) == rank]
            found += [
                (Partial(rank, c), n, 2) for c in ("red", "black") if (n := colours.count(c)) > 2
            ]
            if len(colours) > 4:
                found.append((Partial(rank), len(colours), 4))
    return found


@cache
def _wrong_sum(reached: int, head: int) -> Reason:
    miss = f"{abs(head - reached)} {'over' if reached > head else 'short of'}"
    message = f"The Starter and hand come to {reached}, {miss} the Head's {head}."
    return {"code": "wrong-sum", "message": message}


def _crowded(rank: int, copies: int) -> Reason:
    message = f"The hand has {copies} cards of rank {RANK_NAMES[rank]}; the limit is 2."
    return {"code": "rank-limit", "message": message}
