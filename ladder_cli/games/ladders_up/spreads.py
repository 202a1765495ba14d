"""The LaddersUp! table, for a page."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import cast

from ladder_cli.engine.blocks import BACK, GAP, Picture, Spread, pile
from ladder_cli.engine.narrator import Hands
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import COLOURWAY, RUNG, card_name, in_order, letter
from ladder_cli.games.ladders_up.plays import Play, PlayVerb, ladder_after
from ladder_cli.games.ladders_up.view import Event, View, ladders_of, last_move_events

_PIPS = "🦄🦌🐻🐫🐬🐘🦊🦒🦛🦎🐆🦘"  # a wild, and then by rung
_NEWS = {"gazump": "Gazumped", "complete": "complete"}  # the events in which a Ladder loses cards


def spreads(view: View, face_up: Hands) -> list[Spread]:
    """Return the two shared stacks, the Ladders, and each player's stack and hand."""
    ladders = {ladder.number: _ladder(ladder) for ladder in ladders_of(view)}
    for event in last_move_events(view):
        if event.details and event.action in _NEWS:
            number = event.details["ladder"]
            ladders[number] = _ladder_losing_cards(number, _NEWS[event.action], view.events)
    draw_stack = pile("Draw Stack", view.table["draw_stack"])._replace(shape="strip")
    laid = [draw_stack, Spread("Discards", [_top_discard(view)], shape="strip")]
    laid += [ladders[number] for number in sorted(ladders)]
    for player, stack in view.table["stacks"].items():
        top = _picture(stack["top"]) if stack["top"] else GAP
        if player in face_up:
            hand = [_picture(card) for card in in_order(face_up[player])]
        else:
            hand = [BACK] * view.table["hand_sizes"][player]
        laid.append(Spread("Stack", [top], f"{stack['size']} left", player))
        laid.append(Spread("Hand", hand or [GAP], player=player))
    return laid


@cache
def _picture(card: str) -> Picture:
    colour = COLOURWAY.get(card, "wild")
    pip = _PIPS[RUNG.get(card, 0)]
    return Picture(card, card_name(card), colour, corner=letter(card), pip=pip, foot=colour)


def _top_discard(view: View) -> Picture:
    """Return the top of the Discard Stack, which shows unless a Ladder's cards have covered it."""
    if not view.table["discard_stack"]:
        return GAP
    for event in reversed(view.events):
        if event.action in _NEWS:
            break
        if event.action == "discard" and event.card:
            return _picture(event.card)
    return BACK


@lru_cache(maxsize=64)  # a move changes one Ladder at most
def _ladder(ladder: Ladder) -> Spread:
    cards = [_picture(card) for card in ladder.cards]
    cards += [GAP] * (ladder.peak - len(ladder.cards))
    about = f"{ladder.colourway}, {ladder.owner}"
    if ladder.locked:
        about += ", locked"
    return Spread(f"Ladder {ladder.number}", cards, about, shape="strip")


def _ladder_losing_cards(number: int, news: str, events: Sequence[Event]) -> Spread:
    """Return a Ladder that was just Gazumped or completed, with the cards that are leaving it."""
    play = _last_play_on(number, events)
    standing = ladder_after(play)
    cards_kept = 0 if standing.complete else len(standing.cards)
    cards = [
        _picture(card)._replace(is_leaving=at >= cards_kept)
        for at, card in enumerate([*play.ladder.cards, play.card])
    ]
    return _ladder(play.ladder)._replace(cards=cards, news=news)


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
