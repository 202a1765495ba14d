"""The LaddersUp! table, for a page."""

from ladder_cli.engine.narrator import Hands
from ladder_cli.engine.spreads import BACK, GAP, Picture, Spread, pile
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import COLOURWAY, RUNG, card_name, in_order, letter
from ladder_cli.games.ladders_up.view import View, ladders_of

_PIPS = "🦄🦌🐻🐫🐬🐘🦊🦒🦛🦎🐆🦘"  # a wild, and then by rung


def picture(card: str) -> Picture:
    colour = COLOURWAY.get(card, "wild")
    return Picture(card, card_name(card), colour, letter(card), _PIPS[RUNG.get(card, 0)], colour)


def spreads(view: View, face_up: Hands) -> list[Spread]:
    laid = [pile("Draw Stack", view.table["draw_stack"]), *map(_ladder, ladders_of(view))]
    for player, stack in view.table["stacks"].items():
        top = picture(stack["top"]) if stack["top"] else GAP
        hand = [BACK] * view.table["hand_sizes"][player]
        if player in face_up:
            hand = list(map(picture, in_order(face_up[player])))
        laid.append(Spread("Stack", [top], f"{stack['size']} left", player))
        laid.append(Spread("Hand", hand or [GAP], player=player))
    return laid


def _ladder(ladder: Ladder) -> Spread:
    cards = [*map(picture, ladder.cards), *[GAP] * (ladder.peak - len(ladder.cards))]
    about = f"{ladder.colourway}, {ladder.owner}{', locked' if ladder.locked else ''}"
    return Spread(f"Ladder {ladder.number}", cards, about, shape="strip")
