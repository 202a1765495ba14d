"""One position, as cards on a table."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ladder_cli.display.pages.markup import Html, Whole, escaped, line, tag
from ladder_cli.engine.blocks import Line
from ladder_cli.engine.spreads import BACK, Picture, Spread


class Chair(NamedTuple):
    """What is said at one player's place."""

    badge: str = ""  # such as "moving"
    is_active: bool = False  # whether this frame is about them
    working: Sequence[Line] = ()  # in place of the hand's caption, once the round is over


def card_table(
    spreads: Sequence[Spread],
    before: Sequence[Spread],
    moved: Collection[str | None],
    chairs: Mapping[str, Chair],
) -> Html:
    """Draw a position, and mark what differs from `before`. `moved` has the last move's cards."""
    earlier = {(spread.player, spread.label): spread for spread in before}
    places: dict[str | None, list[Html]] = {None: [], **{player: [] for player in chairs}}
    for spread in spreads:
        old = earlier.get((spread.player, spread.label))
        fresh = _fresh(spread, old, moved)
        has_changed = bool(fresh or spread.news) or _has_changed(spread, old)
        if spread.player and chairs[spread.player].working:
            spread = spread._replace(caption="")
        places[spread.player].append(_spread(spread, fresh, has_changed))
    seats = (_seat(player, chair, places[player]) for player, chair in chairs.items())
    middle = tag("div.middle", *places[None], tabindex=0, role="group", aria_label="The table")
    return middle, tag("div.seats", *seats, tabindex=0, role="group", aria_label="The players")


def _has_changed(spread: Spread, old: Spread | None) -> bool:
    # A spread that had news in the frame before only goes back to how it lies.
    return old is not None and not old.news and spread != old


def _fresh(spread: Spread, old: Spread | None, moved: Collection[str | None]) -> list[Picture]:
    """Return the cards that the last move brought to a spread."""
    arrived = Counter(spread.cards) - Counter(old.cards if old else ())
    return [card for card in arrived.elements() if (None if card == BACK else card.card) in moved]


def _seat(player: str, chair: Chair, spreads: list[Html]) -> Html:
    heading = Whole(tag("h2", player, tag("span.badge", chair.badge) if chair.badge else ""))
    working = tag("div.working", *(tag("p", line(each)) for each in chair.working))
    kind = "section.seat.active" if chair.is_active else "section.seat"
    return tag(kind, heading, *spreads, working if chair.working else "")


def _spread(spread: Spread, fresh: list[Picture], has_changed: bool) -> Html:
    cards: list[Html] = []
    for card in reversed(spread.cards):  # of two alike, the later is the one that came
        cards.insert(0, _card(card, card in fresh))
        if card in fresh:
            fresh.remove(card)
    news = tag("span.badge", spread.news) if spread.news else ""
    label = Whole(tag("h2" if spread.player is None else "h3", spread.label, news))
    caption = tag("p", line(spread.caption)) if spread.caption else ""
    kind = f"div.spread.{spread.shape}" + (".changed" if has_changed else "")
    return tag(kind, label, tag("div.cards", *cards), caption)


@cache
def _card(card: Picture, is_fresh: bool) -> Html:
    kind, name = f"span.card.{card.colour}", card.name
    if is_fresh:
        kind += ".fresh"
        name += ", just moved"
    if card.is_leaving:
        kind += ".leaving"
        name += ", leaving"
    marks = {"b": card.corner, "i": card.pip, "small": card.foot}
    drawn = (tag(mark, escaped(text)) for mark, text in marks.items() if text)
    return Whole(tag(kind, *drawn, role="img", aria_label=name))
