"""The greedy LaddersUp! bot."""

from ladder_cli.games.ladders_up.ladder import build_faults
from ladder_cli.games.ladders_up.pack import ANIMALS, RUNG, WILDS, wilds_in
from ladder_cli.games.ladders_up.plays import END, Move, Play, Situation, plays
from ladder_cli.games.ladders_up.routes import best_route
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.view import View, next_player, situation_of
from ladder_cli.shuffle import SeededChoice


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Works toward its Personal Stack, blocks the next player, and plays its spare animals."""
    situation, rules = situation_of(view), view.rules
    open_plays = list(plays(situation, rules))
    building = [play for play in open_plays if play.verb in ("start", "build")]
    ladder, route = best_route(situation, rules) or (None, [])

    wanted = [play for play in building if play.from_stack]
    wanted += [play for play in open_plays if play.verb == "swap"]
    if ladder and route and route.count(None) <= wilds_in(situation.hand):
        cards = [route[0]] if route[0] else WILDS
        wanted += [
            play
            for play in building
            if play.card in cards
            and play.ladder.number == ladder.number
            and (play.card not in WILDS or play.ladder == ladder)
        ]
    wanted += [play for play in open_plays if _blocks(play, view)]
    wanted += [play for play in building if play.card not in WILDS]
    if situation.top is None:
        wanted += _going_out(situation, building, rules)
    if wanted:
        return wanted[0].move
    if not situation.hand:
        return END
    return Move("discard", max(situation.hand, key=lambda card: _spareness(card, situation, route)))


def _blocks(play: Play, view: View) -> bool:
    """A Gazump, with an animal, of a Ladder that the next player's top card fits."""
    if play.verb != "gazump" or play.card in WILDS:
        return False
    rival = next_player(view)
    top = view.table["stacks"][rival]["top"]
    return top in RUNG and not build_faults(play.ladder, top, rival, view.rules)


def _going_out(situation: Situation, building: list[Play], rules: Rules) -> list[Play]:
    """Wilds are spent once they empty the hand, if need be by bridging to one of its animals."""
    animals = [card for card in situation.hand if card in RUNG]
    if len(animals) <= 1:
        return building
    for card in animals if len(animals) == 2 else ():
        found = best_route(situation._replace(top=card), rules)
        if found and found[1].count(None) <= wilds_in(situation.hand):
            return [play for play in building if play.ladder == found[0]]
    return []


def _spareness(card: str, situation: Situation, route: list[str | None]) -> int:
    """How readily a card is thrown: copies first, then those furthest from any Ladder."""
    if card in WILDS:
        return -2
    copies = [RUNG.get(other) for other in situation.hand].count(RUNG[card])
    if card in route and copies == 1:
        return -1
    heights = [0, *(len(ladder.cards) for ladder in situation.ladders)]
    wait = min(RUNG[card] - height for height in heights if height < RUNG[card])
    return wait + len(ANIMALS) * (copies - 1)
