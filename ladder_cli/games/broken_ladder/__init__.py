"""Broken Ladder: make a Starter and five signed cards add up to the Head."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SHARED_RULES, HouseRule, Rules
from ladder_cli.engine.referee import HAND, LAID_DOWN, Field, Referee

if TYPE_CHECKING:
    from ladder_cli.engine.coach import Bot, Coach
    from ladder_cli.engine.round import Narrator, Round


class BrokenLadder(Game):
    name = "broken-ladder"
    title = "Broken Ladder"
    seats = range(2, 21)
    house_rules = (
        *SHARED_RULES,
        HouseRule(
            "relaxed", False, (False, True), "A published variation: no limit of two of a rank."
        ),
        HouseRule(
            "extra-decks", False, (False, True), "A published variation: three times the decks."
        ),
        HouseRule(
            "last-player",
            "plays-on",
            ("plays-on", "ends"),
            "When all others are out, the last player plays on, or the round ends and they score "
            "their hand's value.",
        ),
    )
    fields = (
        LAID_DOWN,
        HAND,
        Field("head", "head", "table", "Head"),
        Field("starter", "starters", "player", "Starter of {player}"),
    )

    def referee(self, rules: Rules, players: int | None) -> Referee:
        from ladder_cli.games.broken_ladder.referee import BrokenLadderReferee

        return BrokenLadderReferee(rules, players)

    def deal(self, players: Sequence[str], rules: Rules, seed: str, number: int) -> "Round":
        from ladder_cli.games.broken_ladder.round import BrokenLadderRound

        return BrokenLadderRound(self.name, players, rules, seed, number)

    def narrator(self) -> "Narrator":
        from ladder_cli.games.broken_ladder import narrator

        return narrator

    def bots(self) -> "dict[str, Bot]":
        from ladder_cli.games.broken_ladder import bots

        return {"random": bots.random, "greedy": bots.greedy}

    def coach(self) -> "Coach":
        from ladder_cli.games.broken_ladder import coach

        return coach


GAME = BrokenLadder()
