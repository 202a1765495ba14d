"""The positions of a round, as cards on a table."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ladder_cli.display.pages.markup import Html, Whole, escaped, line, tag
from ladder_cli.engine.blocks import GAP, Line, Picture, Spread

_Spot = tuple[str | None, str]  # where a spread lies: its player, if any, and its label


class PlayerStatus(NamedTuple):
    """What is said at one player's place."""

    badge: str = ""  # such as "moving"
    is_active: bool = False  # whether this frame is about them
    is_beaten: bool = False  # whether the round is over, and they did not win it
    working: Sequence[Line] = ()  # in place of the hand's caption, once the round is over


class _Look(NamedTuple):
    """All that decides how a spread is drawn."""

    spread: Spread
    fresh: list[str]  # the cards that the last move brought to it
    has_changed: bool


class CardTable:
    """Draws the positions of one round in order, and marks what each move has changed."""

    def __init__(self) -> None:
        self._before: dict[_Spot, Spread] = {}
        self._drawings: dict[_Spot, tuple[_Look, Html]] = {}

    def draw(
        self,
        spreads: Sequence[Spread],
        moved: Collection[str],
        statuses: Mapping[str, PlayerStatus],
    ) -> Html:
        """Return the next position. `moved` has the cards of the move that led to it."""
        drawn: defaultdict[str | None, list[Html]] = defaultdict(list)
        for spread in spreads:
            old = self._before.get(_spot(spread))
            fresh = _fresh_cards(spread, old, moved)
            has_changed = bool(fresh or spread.news) or _differs(spread, old)
            if spread.player and statuses[spread.player].working:
                spread = spread._replace(caption="")
            drawn[spread.player].append(self._drawing(_Look(spread, fresh, has_changed)))
        self._before = {_spot(spread): spread for spread in spreads}
        areas = [_player_area(player, status, drawn[player]) for player, status in statuses.items()]
        return (
            tag("div.middle", *drawn[None], tabindex=0, role="group", aria_label="The table"),
            tag("div.seats", *areas, tabindex=0, role="group", aria_label="The players"),
        )

    def _drawing(self, look: _Look) -> Html:
        """Return a spread's drawing. Most look as they did a move ago, and are not drawn again."""
        spot = _spot(look.spread)
        last_look, drawing = self._drawings.get(spot, (None, ""))
        if look != last_look:
            drawing = _spread(look.spread, look.fresh, look.has_changed)
            self._drawings[spot] = (look, drawing)
        return drawing


def _spot(spread: Spread) -> _Spot:
    return spread.player, spread.label


def _differs(spread: Spread, old: Spread | None) -> bool:
    # A spread that had news in the frame before only goes back to how it lies.
    return old is not None and not old.news and spread != old


def _fresh_cards(spread: Spread, old: Spread | None, moved: Collection[str]) -> list[str]:
    """Return the cards that the last move brought to a spread."""
    arrived = [card.card for card in spread.cards if card.card in moved and card != GAP]
    if old is not None:
        for card in old.cards:
            if card.card in arrived and card != GAP:
                arrived.remove(card.card)
    return arrived


def _player_area(player: str, status: PlayerStatus, spreads: list[Html]) -> Html:
    kind = "section.seat"
    if status.is_active:
        kind += ".active.beaten" if status.is_beaten else ".active"
    working: Html = ""
    if status.working:
        paragraphs = [tag("p", line(each)) for each in status.working]
        working = tag("div.working", *paragraphs)
    return tag(kind, _heading("h2", player, status.badge), *spreads, working)


@lru_cache(maxsize=1024)
def _heading(level: str, text: str, badge: str) -> Html:
    drawn_badge = tag("span.badge", badge) if badge else ""
    return Whole(tag(level, text, drawn_badge))


def _spread(spread: Spread, fresh: list[str], has_changed: bool) -> Html:
    cards: list[Html] = []
    unmarked = fresh.copy()
    for card in reversed(spread.cards):  # of two alike, the later is the one that came
        is_fresh = card.card in unmarked and card != GAP
        if is_fresh:
            unmarked.remove(card.card)
        cards.insert(0, _card(card, is_fresh))
    kind = f"div.spread.{spread.shape}"
    if has_changed:
        kind += ".changed"
    level = "h2" if spread.player is None else "h3"
    caption = tag("p", line(spread.caption)) if spread.caption else ""
    return tag(kind, _heading(level, spread.label, spread.news), tag("div.cards", *cards), caption)


@cache
def _card(card: Picture, is_fresh: bool) -> Html:
    kind = f"span.card.{card.colour}"
    name = card.name
    if is_fresh:
        kind += ".fresh"
        name += ", just moved"
    if card.is_leaving:
        kind += ".leaving"
        name += ", leaving"
    marks = {"b": card.corner, "i": card.pip, "small": card.foot}
    drawn = [tag(mark, escaped(text)) for mark, text in marks.items() if text]
    return Whole(tag(kind, *drawn, role="img", aria_label=name))
