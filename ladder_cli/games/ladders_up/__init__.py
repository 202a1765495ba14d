"""LaddersUp!: empty a Personal Stack onto Ladders of animals."""

from typing import ClassVar

from ladder_cli.engine.fields import Field
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError
from ladder_cli.games.ladders_up.pack import (
    HAND_SIZE,
    MOST_PLAYERS,
    STACK_SIZE,
    all_cards,
    packs_for,
)
from ladder_cli.games.ladders_up.referee import LaddersUpReferee, Result
from ladder_cli.games.ladders_up.rules import HOUSE_RULES, Rules


class LaddersUp(Game[Rules, Result]):
    name = "ladders-up"
    title = "LaddersUp!"
    seats = range(2, MOST_PLAYERS + 1)
    default_rounds = 1
    house_rules = HOUSE_RULES
    fields = (
        Field("winner", "one", "Who won a LaddersUp! round; or nobody.", "Who won?"),
        Field("hand", "check", "A Ladder, from its Antelope up."),
        Field("gazump", "check", "Ask whether this card Gazumps the Ladder."),
    )
    settable: ClassVar = {Field("stack", "player", "A Personal Stack, from its top."): "stacks"}
    referee = LaddersUpReferee

    def dealt_rules(self, rules: Rules, players: int) -> Rules:
        packs = packs_for(players, rules)
        dealt = self.rules({**super().dealt_rules(rules, players), "packs": packs})
        cards, needed = len(all_cards(players, dealt)), players * (STACK_SIZE + HAND_SIZE)
        if cards < needed:
            raise InputError(
                f"{players} players need {needed} cards, and {packs} packs hold {cards}. "
                "Raise the rule packs."
            )
        return dealt


GAME = LaddersUp()
