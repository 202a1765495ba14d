"""The cards that a player has not seen, dealt afresh and true to all that they have.

A card that left the pile face down is a blank. When a place later gives up or shows a card that it
was not known to hold, one of its blanks must have been that card. After a reshuffle, blanks come
from a pile whose cards everyone saw, which narrows them further.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from random import Random

from ladder_cli.engine.fields import DetailsT
from ladder_cli.engine.view import Event
from ladder_cli.errors import InputError

_TRIES = 3
_LONGEST_CHAIN = 200  # of guesses changed at once


class Unseen:
    """Tell it the round in order, then ask for `cards` and the `pile`. A place is any name."""

    def __init__(self, deck: Iterable[str], random: Random) -> None:
        self._random = random
        self._piles = [_Pile(deck)]
        self._places: defaultdict[Hashable, list[str | _Blank]] = defaultdict(list)
        self._showings: list[_Showing] = []
        self._draws: list[_Blank] = []
        self._rest: list[str] | None = None

    def deal(self, place: Hashable, cards: int = 1) -> None:
        self._places[place] += [_Blank(self._piles[-1]) for _ in range(cards)]

    def turn_up(self, *cards: str) -> None:
        self._piles[-1].cards.subtract(cards)

    def draw(self, event: Event[DetailsT]) -> None:
        if event.card:
            self.turn_up(event.card)
            self.add(event.player, event.card)
        else:
            self._draws.append(_Blank(self._piles[-1]))
            self._places[event.player].append(self._draws[-1])

    def add(self, place: Hashable, card: str) -> None:
        self._places[place].append(card)

    def remove(self, place: Hashable, card: str) -> None:
        if card in self._places[place]:
            self._places[place].remove(card)
        else:
            self._show(place, card, stays=False)

    def move(self, card: str, source: Hashable, target: Hashable) -> None:
        self.remove(source, card)
        self.add(target, card)

    def holds(self, place: Hashable, cards: Iterable[str]) -> None:
        """Note the cards that are seen in a place. Call it once, after the place's last change."""
        known = Counter(card for card in self._places[place] if isinstance(card, str))
        for card in (Counter(cards) - known).elements():
            self._show(place, card, stays=True)

    def reshuffle(self, cards: Iterable[str]) -> None:
        self._piles.append(_Pile(cards))

    def cards(self, place: Hashable) -> list[str]:
        self._fill()
        return [
            each if isinstance(each, str) else each.card
            for each in self._places[place]
            if isinstance(each, str) or each.showing is None or each.showing.stays
        ]

    def hands(self, players: Iterable[str], viewer: str | None, hand: list[str]) -> list[list[str]]:
        """Return every hand. Call it before `cards` or `pile`, as it tells the viewer's own."""
        self.holds(viewer, hand)
        return [hand.copy() if player == viewer else self.cards(player) for player in players]

    def pile(self) -> list[str]:
        return self._fill().copy()

    def drawn(self) -> list[str]:
        """Return what each draw that the viewer did not see has turned out to be."""
        self._fill()
        return [blank.card for blank in self._draws]

    def _show(self, place: Hashable, card: str, *, stays: bool) -> None:
        blanks = [blank for blank in self._blanks(place) if card in blank.pile.cards]
        self._showings.append(_Showing(card, blanks, stays))

    def _blanks(self, place: Hashable) -> list["_Blank"]:
        return [each for each in self._places[place] if isinstance(each, _Blank)]

    def _all_blanks(self) -> list["_Blank"]:
        return [blank for place in self._places for blank in self._blanks(place)]

    def _fill(self) -> list[str]:
        """Give every blank its card, once, and return what is left in the pile."""
        if self._rest is None:
            self._match_all()
            blanks = self._all_blanks()
            self._rest = []
            for pile in self._piles:
                shown = Counter({card: len(each) for card, each in pile.shown.items()})
                self._rest = list((pile.cards - shown).elements())
                self._random.shuffle(self._rest)
                for blank in blanks:
                    if blank.pile is pile and blank.showing is None:
                        blank.card = self._rest.pop()
        return self._rest

    def _match_all(self) -> None:
        while True:
            for oldest_first in (False, True) * _TRIES:
                if all(self._match(showing, set(), oldest_first) for showing in self._showings):
                    return
                for blank in self._all_blanks():
                    blank.put(None)
            if len(self._piles) == 1:
                raise InputError("no deal could have given this view.")
            self._forget_reshuffles()

    def _forget_reshuffles(self) -> None:
        """Take the older half of the piles for one.

        Several decks and many reshuffles make a puzzle that no quick search always solves.
        """
        cut = len(self._piles) // 2
        older = self._piles[:cut]
        self._piles = self._piles[cut:]
        for pile in older:
            self._piles[0].cards.update(pile.cards)
        for blank in self._all_blanks():
            if blank.pile in older:
                blank.pile = self._piles[0]

    def _match(self, showing: "_Showing", moved: set["_Showing"], oldest_first: bool) -> bool:
        """Find it a blank, if need be by finding another for those in its way."""
        moved.add(showing)
        card = showing.card
        blanks = showing.blanks if oldest_first else showing.blanks[::-1]
        for blank in blanks:
            if blank.showing is None and blank.pile.has_spare(card):
                blank.put(showing)
                return True
        ways = [(blank, other) for blank in blanks for other in blank.in_the_way(card)]
        self._random.shuffle(ways)
        for blank, other in ways:
            displaced = other.showing
            if displaced and displaced not in moved and len(moved) < _LONGEST_CHAIN:
                other.put(None)
                blank.put(showing)
                if self._match(displaced, moved, oldest_first):
                    return True
                blank.put(None)
                other.put(displaced)
        return False


class _Pile:
    def __init__(self, cards: Iterable[str]) -> None:
        self.cards = Counter(cards)  # less those that were seen to leave it
        self.shown: defaultdict[str, list[_Blank]] = defaultdict(list)

    def has_spare(self, card: str) -> bool:
        return self.cards[card] > len(self.shown[card])


class _Blank:
    """A card that left a pile face down."""

    def __init__(self, pile: _Pile) -> None:
        self.pile = pile
        self.card = ""
        self.showing: _Showing | None = None

    def put(self, showing: "_Showing | None") -> None:
        """Take this blank to be the card that was shown; or, with None, to be blank again."""
        if self.showing:
            self.pile.shown[self.card].remove(self)
        self.showing = showing
        self.card = showing.card if showing else ""
        if showing:
            self.pile.shown[self.card].append(self)

    def in_the_way(self, card: str) -> list["_Blank"]:
        """Return the blanks of which any one, once cleared, would let this be that card."""
        if self.showing is None:
            return self.pile.shown[card].copy()
        return [self] if self.card == card or self.pile.has_spare(card) else []


class _Showing:
    """A card that a place gave up or showed, though it was not known to hold it."""

    def __init__(self, card: str, blanks: list[_Blank], stays: bool) -> None:
        self.card = card
        self.stays = stays
        self.blanks = blanks  # those that it could have been
