"""The figures of a simulation, deal by deal."""

from collections import Counter
from enum import Enum
from typing import Any

from ladder_cli.analysis.intervals import Contribution, Ratio
from ladder_cli.analysis.simulation import OPENING_SEAT, DealSums, Plan, PlayedDeal
from ladder_cli.match.log import nth_seed

_EVERYONE = ""  # in place of a player, for a figure of the whole table


class _Statistic(Enum):
    """Something that is measured. Its value is its key in JSON."""

    MEAN_POINTS = "mean_points"
    MEAN_TURNS = "mean_turns"
    LEAD = "lead"
    STALL_SHARE = "stall_share"
    WIN_SHARE = "win_share"
    GAME_WIN_SHARE = "game_win_share"

    @property
    def is_share(self) -> bool:
        return self in (_Statistic.STALL_SHARE, _Statistic.WIN_SHARE, _Statistic.GAME_WIN_SHARE)


_Key = tuple[str | None, _Statistic]  # whose figure it is, and of what
_Contributions = dict[_Key, Contribution]


def _contributions(sums: DealSums, players: list[str]) -> _Contributions:
    """Return what one deal adds to every figure."""
    rounds = sums.counts["rounds"]
    all_points = sums.counts["points"]
    added: _Contributions = {
        (_EVERYONE, _Statistic.MEAN_POINTS): (all_points / len(players), rounds),
        (_EVERYONE, _Statistic.MEAN_TURNS): (sums.counts["turns"], rounds),
        (_EVERYONE, _Statistic.STALL_SHARE): (sums.counts["stalls"], rounds),
    }
    for who in (*players, OPENING_SEAT):
        points = sums.points[who]
        others_average = (all_points - points) / (len(players) - 1)
        added[who, _Statistic.MEAN_POINTS] = (points, rounds)
        added[who, _Statistic.LEAD] = (points - others_average, rounds)
        added[who, _Statistic.WIN_SHARE] = (sums.rounds_won[who], rounds)
        if who is not OPENING_SEAT:
            added[who, _Statistic.GAME_WIN_SHARE] = (sums.games_won[who], sums.counts["games"])
    return added


class _Figures:
    """Every figure under one set of rules, or its change from one set to another."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._ratios: dict[_Key, Ratio] = {}

    def add(self, *sides: _Contributions) -> None:
        """Count a deal: under one set of rules, or under each of two for the change."""
        for key in sides[0]:
            if key not in self._ratios:
                _, statistic = key
                self._ratios[key] = Ratio(share=statistic.is_share)
            self._ratios[key].add(*(side[key] for side in sides))

    def as_json(self) -> dict[str, object]:
        bots = []
        for number, (player, kind) in enumerate(self.plan.kinds.items(), start=1):
            seat = number if self.plan.keeps_seats else None
            bots.append({"name": kind, "player": player, "seat": seat, **self._json_of(player)})
        return {
            "bots": bots,
            "opening_seat": self._json_of(OPENING_SEAT),
            **self._json_of(_EVERYONE),
        }

    def _json_of(self, who: str | None) -> dict[str, object]:
        figures: dict[str, object] = {}
        for (owner, statistic), ratio in self._ratios.items():
            if owner == who:
                figures |= ratio.as_json(statistic.value)
        return figures


class Statistics:
    """What the deals of a plan have come to so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.deals = 0
        # One of each for each set of rules.
        self._counts = [Counter[str]() for _ in plan.rules]
        self._figures = [_Figures(plan) for _ in plan.rules]
        self._change = _Figures(plan)

    def add(self, deal: PlayedDeal) -> None:
        sides = [_contributions(sums, list(self.plan.kinds)) for sums in deal.sums]
        for at, sums in enumerate(deal.sums):
            self._counts[at].update(sums.counts)
            self._figures[at].add(sides[at])
        if self.plan.compares:
            self._change.add(*sides)
        self.deals += 1

    def as_json(self) -> dict[str, Any]:
        """Return what `ladder simulate --json` prints."""
        plan = self.plan
        summary: dict[str, Any] = {
            "game": plan.game.name,
            "seed": plan.seed,
            "last_seed": nth_seed(plan.seed, self.deals - 1),
            "next_seed": nth_seed(plan.seed, self.deals),
        }
        if plan.order:
            summary["set"] = plan.order
        summary["deals"] = self.deals
        summary["interrupted"] = self.deals < plan.deals
        summary |= self._side_json(0)
        if plan.compares:
            summary["compare"] = self._side_json(1)
            summary["difference"] = self._change.as_json()
        return summary

    def _side_json(self, side: int) -> dict[str, object]:
        """Return the figures under one of the plan's sets of rules."""
        counts = self._counts[side]
        return {
            "rules": dict(self.plan.rules[side]),
            "games": counts["games"],
            "rounds": counts["rounds"],
            "stalls": counts["stalls"],
            **self._figures[side].as_json(),
        }
