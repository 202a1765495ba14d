"""One position, as cards on a table."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from ladder_cli.display.pages.markup import Html, line, tag, whole
from ladder_cli.engine.spreads import BACK, Picture, Spread


def card_table(
    spreads: Sequence[Spread],
    before: Sequence[Spread],
    moved: Collection[str | None],
    roles: Mapping[str, str],
) -> Html:
    """`moved` are the cards of the move just made, and `roles` has a word or none for each seat."""
    earlier = {(spread.player, spread.label): spread.cards for spread in before}
    places: dict[str | None, list[Html]] = {None: [], **{player: [] for player in roles}}
    for spread in spreads:
        arrived = Counter(spread.cards) - Counter(earlier.get((spread.player, spread.label), ()))
        fresh = [c for c in arrived.elements() if (None if c == BACK else c.card) in moved]
        places[spread.player].append(_spread(spread, fresh))
    seats = (
        tag(
            "section.seat.active" if role else "section.seat",
            whole(tag("h2", tag("bdi", player), tag("span", role) if role else "")),
            *places[player],
        )
        for player, role in roles.items()
    )
    return tag("div.middle", *places[None]), tag("div.seats", *seats)


def _spread(spread: Spread, fresh: list[Picture]) -> Html:
    cards: list[Html] = []
    for card in reversed(spread.cards):  # of two alike, the later is the one that came
        cards.insert(0, _card(card, is_fresh := card in fresh))
        if is_fresh:
            fresh.remove(card)
    caption = tag("p", line(spread.caption)) if spread.caption else ""
    label = whole(tag("h3", spread.label))
    return tag(f"div.spread.{spread.shape}", label, tag("div.cards", *cards), caption)


@cache
def _card(card: Picture, is_fresh: bool) -> Html:
    marks = zip(("b", "i", "small"), (card.corner, card.pip, card.foot), strict=True)
    return whole(
        tag(
            f"span.card.{card.colour}{'.fresh' * is_fresh}",
            *(tag(name, text) for name, text in marks if text),
            role="img",
            aria_label=card.name + ", just moved" * is_fresh,
        )
    )
