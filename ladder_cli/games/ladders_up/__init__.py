"""LaddersUp!: empty a Personal Stack onto Ladders of animals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SHARED_RULES, HouseRule, Rules
from ladder_cli.engine.referee import Field, Referee
from ladder_cli.errors import InputError
from ladder_cli.games.ladders_up.pack import HAND_SIZE, STACK_SIZE, all_cards, packs_for

if TYPE_CHECKING:
    from ladder_cli.engine.coach import Bot, Coach
    from ladder_cli.engine.round import Narrator, Round


class LaddersUp(Game):
    name = "ladders-up"
    title = "LaddersUp!"
    seats = range(2, 9)
    default_rounds = 1
    house_rules = (
        *SHARED_RULES,
        HouseRule(
            "ladders",
            "shared",
            ("shared", "own"),
            "Anyone may build on a Ladder, or only its owner.",
        ),
        HouseRule(
            "colourways",
            "mixed",
            ("mixed", "single"),
            "Any colourway fits a Ladder, or only its own.",
        ),
        HouseRule(
            "packs",
            None,
            range(2, 11),
            "Packs in play. Unless set, one for every two players, rounded up, and at least 2.",
        ),
        HouseRule("unicorns", 3, range(11), "Unicorns in a pack."),
        HouseRule("unicorns-plus", 2, range(11), "Unicorn+ cards in a pack."),
    )
    fields = (
        Field("winner", "winner", "one", "Who won?"),
        Field("hand", "", "check"),
        Field("gazump", "", "check"),
    )

    def dealt_rules(self, rules: Rules, players: int) -> dict[str, Any]:
        dealt = super().dealt_rules(rules, players) | {"packs": packs_for(players, rules)}
        cards, needed = len(all_cards(players, dealt)), players * (STACK_SIZE + HAND_SIZE)
        if cards < needed:
            raise InputError(
                f"{players} players need {needed} cards, and {dealt['packs']} packs hold {cards}. "
                "Raise the rule packs."
            )
        return dealt

    def referee(self, rules: Rules, players: int | None) -> Referee:
        from ladder_cli.games.ladders_up.referee import LaddersUpReferee

        return LaddersUpReferee(rules, players or self.seats[-1])

    def deal(self, players: Sequence[str], rules: Rules, seed: str, number: int) -> "Round":
        from ladder_cli.games.ladders_up.round import LaddersUpRound

        return LaddersUpRound(self.name, players, rules, seed, number)

    def narrator(self) -> "Narrator":
        from ladder_cli.games.ladders_up import narrator

        return narrator

    def bots(self) -> "dict[str, Bot]":
        from ladder_cli.games.ladders_up import bots

        return {"random": bots.random, "greedy": bots.greedy}

    def coach(self) -> "Coach":
        from ladder_cli.games.ladders_up import coach

        return coach


GAME = LaddersUp()
