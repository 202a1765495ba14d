"""One position, as cards on a table."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ladder_cli.display.pages.markup import Html, Whole, escaped, line, tag
from ladder_cli.engine.blocks import Line
from ladder_cli.engine.spreads import GAP, Picture, Spread


class PlayerStatus(NamedTuple):
    """What is said at one player's place."""

    badge: str = ""  # such as "moving"
    is_active: bool = False  # whether this frame is about them
    is_beaten: bool = False  # whether the round is over, and they did not win it
    working: Sequence[Line] = ()  # in place of the hand's caption, once the round is over


def card_table(
    spreads: Sequence[Spread],
    before: Sequence[Spread],
    moved: Collection[str],
    statuses: Mapping[str, PlayerStatus],
) -> Html:
    """Draw a position, and mark what differs from `before`. `moved` has the last move's cards."""
    earlier = {(spread.player, spread.label): spread for spread in before}
    drawn: dict[str | None, list[Html]] = {None: [], **{player: [] for player in statuses}}
    for spread in spreads:
        old = earlier.get((spread.player, spread.label))
        fresh = _fresh(spread, old, moved)
        has_changed = bool(fresh or spread.news) or _has_changed(spread, old)
        if spread.player and statuses[spread.player].working:
            spread = spread._replace(caption="")
        drawn[spread.player].append(_spread(spread, fresh, has_changed))
    seats = (_player_area(player, status, drawn[player]) for player, status in statuses.items())
    middle = tag("div.middle", *drawn[None], tabindex=0, role="group", aria_label="The table")
    return middle, tag("div.seats", *seats, tabindex=0, role="group", aria_label="The players")


def _has_changed(spread: Spread, old: Spread | None) -> bool:
    # A spread that had news in the frame before only goes back to how it lies.
    return old is not None and not old.news and spread != old


def _fresh(spread: Spread, old: Spread | None, moved: Collection[str]) -> list[str]:
    """Return the cards that the last move brought to a spread."""
    arrived = Counter(card.card for card in spread.cards if card != GAP)
    arrived -= Counter(card.card for card in (old.cards if old else ()) if card != GAP)
    return [card for card in arrived.elements() if card in moved]


def _player_area(player: str, status: PlayerStatus, spreads: list[Html]) -> Html:
    heading = Whole(tag("h2", player, tag("span.badge", status.badge) if status.badge else ""))
    working = tag("div.working", *(tag("p", line(each)) for each in status.working))
    kind = "section.seat"
    if status.is_active:
        kind += ".active.beaten" if status.is_beaten else ".active"
    return tag(kind, heading, *spreads, working if status.working else "")


def _spread(spread: Spread, fresh: list[str], has_changed: bool) -> Html:
    cards: list[Html] = []
    unmarked = Counter(fresh)
    for card in reversed(spread.cards):  # of two alike, the later is the one that came
        is_fresh = card != GAP and unmarked[card.card] > 0
        unmarked[card.card] -= is_fresh
        cards.insert(0, _card(card, is_fresh))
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
