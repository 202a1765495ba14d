"""The LaddersUp! table, for a page."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import cast

from ladder_cli.engine.narrator import Hands
from ladder_cli.engine.spreads import BACK, GAP, Picture, Spread, pile
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import COLOURWAY, RUNG, card_name, in_order, letter
from ladder_cli.games.ladders_up.plays import Play, PlayVerb, ladder_after
from ladder_cli.games.ladders_up.view import Event, View, ladders_of

_PIPS = "🦄🦌🐻🐫🐬🐘🦊🦒🦛🦎🐆🦘"  # a wild, and then by rung
_NEWS = {"gazump": "Gazumped", "complete": "complete"}


@cache
def picture(card: str) -> Picture:
    colour = COLOURWAY.get(card, "wild")
    return Picture(card, card_name(card), colour, letter(card), _PIPS[RUNG.get(card, 0)], colour)


def spreads(view: View, face_up: Hands) -> list[Spread]:
    ladders = {ladder.number: _ladder(ladder) for ladder in ladders_of(view)}
    for event in _events_of_last_move(view.events):
        if event.details and event.action in _NEWS:
            ladders[event.details["ladder"]] = _ladder_losing_cards(event, view.events)
    laid = [
        pile("Draw Stack", view.table["draw_stack"])._replace(shape="strip"),
        _discard_stack(view),
        *(ladders[number] for number in sorted(ladders)),
    ]
    for player, stack in view.table["stacks"].items():
        top = picture(stack["top"]) if stack["top"] else GAP
        hand = [BACK] * view.table["hand_sizes"][player]
        if player in face_up:
            hand = list(map(picture, in_order(face_up[player])))
        laid.append(Spread("Stack", [top], f"{stack['size']} left", player))
        laid.append(Spread("Hand", hand or [GAP], player=player))
    return laid


def _events_of_last_move(events: Sequence[Event]) -> list[Event]:
    return list(takewhile(lambda event: event.move == events[-1].move, reversed(events)))


def _discard_stack(view: View) -> Spread:
    """Return the Discard Stack. Its top card shows unless a Ladder's cards have covered it."""
    top = BACK if view.table["discard_stack"] else GAP
    last = next((e for e in reversed(view.events) if e.action in ("discard", *_NEWS)), None)
    if top == BACK and last and last.action == "discard" and last.card:
        top = picture(last.card)
    return Spread("Discards", [top], shape="strip")


@lru_cache(maxsize=64)  # a move changes one Ladder at most
def _ladder(ladder: Ladder) -> Spread:
    cards = [*map(picture, ladder.cards), *[GAP] * (ladder.peak - len(ladder.cards))]
    about = f"{ladder.colourway}, {ladder.owner}{', locked' if ladder.locked else ''}"
    return Spread(f"Ladder {ladder.number}", cards, about, shape="strip")


def _ladder_losing_cards(event: Event, events: Sequence[Event]) -> Spread:
    """Return a Ladder that was just Gazumped or completed, with the cards that are leaving it."""
    assert event.details
    play = _last_play_on(event.details["ladder"], events)
    standing = ladder_after(play)
    cards_kept = 0 if standing.complete else len(standing.cards)
    cards = [
        picture(card)._replace(is_leaving=at >= cards_kept)
        for at, card in enumerate([*play.ladder.cards, play.card])
    ]
    return _ladder(play.ladder)._replace(cards=cards, news=_NEWS[event.action])


def _last_play_on(number: int, events: Sequence[Event]) -> Play:
    """Return the last play on a Ladder, with the Ladder as that play found it."""
    plays: list[Play] = []
    for event in events:
        details = event.details or {}
        if event.card is None or details.get("ladder") != number:
            continue
        if event.action == "start":  # a number is used again once its Ladder is complete
            ladder = Ladder(number, details["owner"], details["colourway"])
        else:
            ladder = ladder_after(plays[-1])
        plays.append(Play(cast(PlayVerb, event.action), event.card, ladder))
    return plays[-1]
