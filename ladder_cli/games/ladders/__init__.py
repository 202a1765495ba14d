"""Ladders: two players race to put six cards into runs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SHARED_RULES, HouseRule, Rules
from ladder_cli.engine.referee import HAND, LAID_DOWN, Referee

if TYPE_CHECKING:
    from ladder_cli.engine.coach import Bot, Coach
    from ladder_cli.engine.round import Narrator, Round


class Ladders(Game):
    name = "ladders"
    title = "Ladders"
    seats = range(2, 3)
    house_rules = (
        *SHARED_RULES,
        HouseRule("ace", "high", ("high", "both"), "With both, A 2 3 is a run as well as Q K A."),
        HouseRule(
            "score-card",
            "picked",
            ("picked", "any"),
            "The leftover card that may score: the one just picked up, or the best of any.",
        ),
        HouseRule(
            "gaps",
            False,
            (False, True),
            "A card one rank clear of two or more consecutive cards of its suit is no stray.",
        ),
    )
    fields = (LAID_DOWN, HAND)

    def referee(self, rules: Rules, players: int | None) -> Referee:
        from ladder_cli.games.ladders.referee import LaddersReferee

        return LaddersReferee(rules)

    def deal(self, players: Sequence[str], rules: Rules, seed: str, number: int) -> "Round":
        from ladder_cli.games.ladders.round import LaddersRound

        return LaddersRound(self.name, players, rules, seed, number)

    def narrator(self) -> "Narrator":
        from ladder_cli.games.ladders import narrator

        return narrator

    def bots(self) -> "dict[str, Bot]":
        from ladder_cli.games.ladders import bots

        return {"random": bots.random, "greedy": bots.greedy}

    def coach(self) -> "Coach":
        from ladder_cli.games.ladders import coach

        return coach


GAME = Ladders()
