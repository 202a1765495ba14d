"""A round that was dealt elsewhere, followed by the same rules.

Each card that nobody stated starts as `UNKNOWN`. It is filled in when a draw names it, a move shows
it or the result lists it, and refused if it cannot be there.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Self, cast

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.engine.fields import AnyMove, JsonObject
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import PILE_KEY, Round, Slot, slots
from ladder_cli.engine.rules import SharedRules
from ladder_cli.engine.view import RESHUFFLE, Event
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at
from ladder_cli.words import count

_NAMED_DRAW = re.compile(r"(?i)^\s*(draw)\s+(\S.*)")


class HandMissing(InputError):
    def __init__(self, player: str, *, is_laid_down: bool) -> None:
        if is_laid_down:
            need = "this move cannot be judged"
            fix = "Give it in the result."
        else:
            need = "the round cannot be scored"
            fix = "Give it in the result, or their points in scores."
        super().__init__(f"the hand of {player} is missing, so {need}. {fix}")
        self.player = player
        self.is_laid_down = is_laid_down


class FollowedRound(Round):
    def __init__(
        self,
        game: Game,
        rules: SharedRules,
        deal: JsonObject,
        number: int,
        totals: Mapping[str, int],
        hands: JsonObject,
    ) -> None:
        """`totals` has those in the round, and `hands` what the result shows of theirs."""
        players = tuple(totals)
        self.game = game
        self.referee = game.referee(rules, len(players))
        self.deck = Counter(game.state.deck(len(players), rules))
        self._hands = hands
        self._draws: list[str] = []  # those that deal.pile lists, with the next one last
        self.stated: dict[str, object] = {}  # the deal, as a log spells it
        cards = self._read_deal(deal, players, rules)
        super().__init__(game, game.state.deal(cards, players, rules), "", number, totals)
        self.shown: list[str] = []  # those whose hand the result had to give for a move
        self._hidden = {player for player in players if UNKNOWN in self.state.hand_of(player)}
        # What the result says of each hand that is not placed as whole cards, such as "black 2".
        self.loose_cards: dict[str, list[str]] = {}
        # Since the last reshuffle:
        self._drew_unseen: set[str] = set()  # who has drawn a card that we did not see
        self._may_hold: Counter[str] | None = None  # the cards that the pile may still hold
        self._must_hold: Counter[str] = Counter()  # those in the pile, or with who drew unseen
        self._dealt: frozenset[str] = frozenset()  # empty, so a fault here cannot cite the deal
        for card, copies in self._known().items():
            if card != UNKNOWN and copies > self.deck[card]:
                raise IllegalError(self._too_many(card)).at("deal")
        self._dealt = frozenset(self._known())

    def copy(self) -> Self:
        twin = super().copy()
        twin.shown = self.shown.copy()
        twin.loose_cards = self.loose_cards.copy()
        twin._draws = self._draws.copy()
        twin._hidden = self._hidden.copy()
        twin._drew_unseen = self._drew_unseen.copy()
        twin._may_hold = copy(self._may_hold)
        twin._must_hold = self._must_hold.copy()
        return twin

    def knows(self, player: str | None) -> bool:
        return player not in self._hidden

    def read_move(self, typed: str) -> AnyMove:
        return super().read_move(_NAMED_DRAW.sub(r"\1", typed))  # the card is no part of the move

    def play_typed(self, *moves: str) -> None:
        for typed in moves:
            # A card is found to be impossible only once the move has put it in its place.
            before = self.copy()
            try:
                self._play_one(typed)
            except LadderError:
                self.__dict__ = before.__dict__  # everything goes back as it was
                raise

    def show_hand(self, player: str, *, ended: bool) -> list[str]:
        """Check the result's hand against what is known of it, fill in the rest, and return it."""
        hand = self.state.hand_of(player)
        with errors_at(player):
            cards = self.referee.cards("hand", self._hands[player], ended=ended)
        if len(cards) != len(hand):
            raise IllegalError(
                f"{player} holds {len(hand)} cards, but the result has {len(cards)}."
            )
        rest = self._without_known(player, cards)
        if ended or self.deck.keys() >= set(rest):
            for card in rest:
                self._reveal(player, card)
            rest = [card for card in rest if card not in self.deck]
        self.loose_cards[player] = rest
        return cards if UNKNOWN in hand else hand.copy()

    def show_held_hands(self) -> None:
        """Once the round is over, take the hands that are still unknown from the result."""
        for player in self._hands:
            if UNKNOWN in self.state.hand_of(player):
                self.show_hand(player, ended=False)

    def unseen_cards(self, player: str) -> Counter[str]:
        """Return the cards that the unknown ones in a player's hand could be."""
        unseen = self.deck - self._known()
        return unseen if player in self._drew_unseen else unseen - self._must_hold

    def _read_deal(
        self, deal: JsonObject, players: tuple[str, ...], rules: SharedRules
    ) -> list[str]:
        """Return the deck in the order that gives this deal, with the unstated cards unknown."""
        cards = [UNKNOWN] * self.deck.total()
        for slot in slots(self.game, players, rules):
            path = f"deal.{slot.key}.{slot.player}" if slot.player else f"deal.{slot.key}"
            with errors_at(path):
                dealt = self._read_slot(slot, deal, players)
            if slot.key == PILE_KEY:
                self._draws = dealt[::-1]
                continue
            for position, card in zip(slot.positions, dealt, strict=False):
                cards[position] = card
        return cards

    def _read_slot(self, slot: Slot, deal: JsonObject, players: tuple[str, ...]) -> list[str]:
        typed = deal.get(slot.key)
        if slot.player is not None and typed is not None:
            if not isinstance(typed, Mapping):
                raise InputError("this should be an object, with each player's cards.")
            typed = typed.get(slot.player)
        cards = [] if typed is None else self._whole_cards(typed)
        if slot.key != PILE_KEY and len(cards) != len(slot.positions):
            is_secret = len(slot.seen_by) < len(players)
            if len(cards) > len(slot.positions) or not is_secret:
                raise InputError(
                    f"it should be {count(len(slot.positions), 'card')}, not {len(cards)}."
                )
            self._check_may_be_unknown()
        if cards:
            value = cards if slot.is_list else cards[0]
            if slot.player is None:
                self.stated[slot.key] = value
            else:
                by_player = cast(dict[str, object], self.stated.setdefault(slot.key, {}))
                by_player[slot.player] = value
        return cards

    def _whole_cards(self, typed: object) -> list[str]:
        """Return the known cards among those typed, each of which must be one card of the deck."""
        if isinstance(typed, list):
            typed = [card for card in typed if card != UNKNOWN]
        cards = [] if typed in ([], UNKNOWN) else self.referee.read_loosely(typed)
        for card in cards:
            if card not in self.deck:
                raise InputError(f"{card} could be any of several cards. Give it in full.")
        return cards

    def _check_may_be_unknown(self) -> None:
        if not self.game.allows_unknown:
            raise InputError(
                f"{self.game.title} needs every card stated: all of the deal, and in deal.pile "
                "each card that is drawn."
            )

    def _play_one(self, typed: str) -> None:
        named = _NAMED_DRAW.match(typed)
        drawn = self._whole_cards(named[2]) if named else []
        if len(drawn) > 1:
            raise InputError("a draw is one card.")
        player = self.turn
        if player is not None:
            self._show(player, self.state.read_move(named[1] if named else typed))
        first = len(self.events)
        move = self.read_move(typed)
        self.play(move)
        self.events[first:] = [self._filled(event, drawn) for event in self.events[first:]]
        self.moves[-1] = " ".join([str(move), *drawn])

    def _show(self, player: str, move: AnyMove) -> None:
        """Put in a player's hand the cards that a move shows them to hold."""
        hand = self.state.hand_of(player)
        card, shows_hand = self.state.shown_by(move)
        if UNKNOWN in hand and card and card not in hand:
            self._reveal(player, card)
        elif card and card not in hand and self._last_seen(card):
            raise IllegalError(f"{player} does not hold {card}.{self._last_seen(card)}")
        if UNKNOWN in hand and shows_hand:
            if self._hands.get(player) is None:
                raise HandMissing(player, is_laid_down=True)
            self.show_hand(player, ended=True)
            self.shown.append(player)

    def _filled(self, event: Event, named: list[str]) -> Event:
        """Return an event with its drawn card, if that was named or is next in deal.pile."""
        if event.action == RESHUFFLE:
            self._drew_unseen = set()
            self._may_hold = self._reshuffled.copy()
            self._must_hold = self._reshuffled.copy()
        if not event.secret:
            return event
        listed = self._draws.pop() if self._draws else None
        card = named[0] if named else listed
        if listed not in (None, card):
            raise IllegalError(f"the next card in deal.pile is {listed}, not {card}.")
        if card is None:
            self._check_may_be_unknown()
            self._hidden.add(event.player)
            self._drew_unseen.add(event.player)
            return event._replace(card=None)
        if self._may_hold is not None:
            if self._may_hold[card] < 1:
                raise IllegalError(f"{card} is not in the pile that was made by the reshuffle.")
            self._may_hold[card] -= 1
            self._must_hold -= Counter([card])
        if self._known()[card] >= self.deck[card]:
            raise IllegalError(self._too_many(card))
        hand = self.state.hand_of(event.player)
        # With some cards unknown, a move draws only one, which is the last.
        position = -1 if self.game.allows_unknown else hand.index(UNKNOWN)
        hand[position] = card
        return event._replace(card=card)

    def _reshuffle(self, cards: Sequence[str]) -> list[str]:
        self._reshuffled = Counter(cards)
        return [UNKNOWN] * len(cards)

    def _without_known(self, player: str, cards: list[str]) -> list[str]:
        """Return a hand from the result, less the cards that the player is known to hold."""
        known = [card for card in self.state.hand_of(player) if card != UNKNOWN]
        known.sort(key=lambda card: card not in cards)  # those that are named in full go first
        rest = cards.copy()
        for card in known:
            fits = [text for text in rest if self._may_mean(text, card)]
            if not fits:
                fault = f"{player} holds {card}, which their hand in the result lacks."
                raise IllegalError(fault + self._last_seen(card))
            closest = card if card in fits else max(fits, key=len)
            rest.remove(closest)
        return rest

    def _may_mean(self, text: str, card: str) -> bool:
        return text == card or (card in self.deck and self.referee.could_be(text, card))

    def _reveal(self, player: str, card: str) -> None:
        """Put a card in place of one of a hand's unknown ones, if it can be there."""
        if card in self.deck and not self.unseen_cards(player)[card]:
            raise IllegalError(self._too_many(card))
        if player in self._drew_unseen:
            self._must_hold -= Counter([card])
        hand = self.state.hand_of(player)
        hand[hand.index(UNKNOWN)] = card

    def _known(self) -> Counter[str]:
        return Counter(card for place in self.state.places() for card in place.cards)

    def _too_many(self, card: str) -> str:
        fault = f"{card} cannot be in two places."
        if self.deck[card] > 1:
            fault = f"there are only {self.deck[card]} of {card}, and all are elsewhere."
        return fault + self._last_seen(card)

    def _last_seen(self, card: str) -> str:
        """Return a sentence on the earlier move that put a card where it is, or on the deal."""
        for event in reversed(self.events):
            laid_down = cast(Sequence[str], (event.details or {}).get("cards", ()))
            if event.action != RESHUFFLE and card in (event.card, *laid_down):
                move = f"{event.player}: {self.moves[event.move - 1]}"
                return f" See move {event.move} ({move})."
        return " See the deal." if card in self._dealt else ""
