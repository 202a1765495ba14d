"""The figures of a simulation, deal by deal."""

from collections import Counter
from typing import Any

from ladder_cli.analysis.intervals import Contribution, Ratio
from ladder_cli.analysis.simulation import OPENING_SEAT, DealSums, Plan, PlayedDeal
from ladder_cli.match.seeds import nth_seed

_TABLE = ""  # in place of a player, for a figure of them all

FigureKey = tuple[str | None, str]  # whose figure, and its name


def _parts(sums: DealSums, players: list[str]) -> dict[FigureKey, Contribution]:
    rounds, points = sums.counts["rounds"], sums.counts["points"]
    parts: dict[FigureKey, Contribution] = {
        (_TABLE, "mean_points"): (points / len(players), rounds),
        (_TABLE, "mean_turns"): (sums.counts["turns"], rounds),
        (_TABLE, "stall_share"): (sums.counts["stalls"], rounds),
    }
    for who in (*players, OPENING_SEAT):
        own = sums.points[who]
        parts[who, "mean_points"] = own, rounds
        parts[who, "lead"] = own - (points - own) / (len(players) - 1), rounds
        parts[who, "win_share"] = sums.rounds_won[who], rounds
        if who:
            parts[who, "game_win_share"] = sums.games_won[who], sums.counts["games"]
    return parts


class _Figures:
    """Under one set of rules, or the change from one to another."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._ratios = plan, dict[FigureKey, Ratio]()

    def add(self, *sides: dict[FigureKey, Contribution]) -> None:
        for key in sides[0]:
            if key not in self._ratios:
                self._ratios[key] = Ratio(share=key[1].endswith("share"))
            self._ratios[key].add(*(side[key] for side in sides))

    def _of(self, who: str | None) -> dict[str, object]:
        own = [ratio.as_json(name) for (p, name), ratio in self._ratios.items() if p == who]
        return {key: value for figure in own for key, value in figure.items()}

    def as_json(self) -> dict[str, object]:
        bots = [
            {"name": kind, "player": p, "seat": seat if self.plan.by_seat else None, **self._of(p)}
            for seat, (p, kind) in enumerate(self.plan.kinds.items(), start=1)
        ]
        return {"bots": bots, "opening_seat": self._of(OPENING_SEAT), **self._of(_TABLE)}


class Statistics:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.deals = plan, 0
        self._sides = [(Counter[str](), _Figures(plan)) for _ in plan.rules]
        self._change = _Figures(plan)

    def add(self, deal: PlayedDeal) -> None:
        parts = [_parts(sums, list(self.plan.kinds)) for sums in deal.sums]
        for (counts, figures), sums, side in zip(self._sides, deal.sums, parts, strict=True):
            counts.update(sums.counts)
            figures.add(side)
        if len(parts) > 1:
            self._change.add(*parts)
        self.deals += 1

    def as_json(self) -> dict[str, Any]:
        plan = self.plan
        usual, *other = (
            {"rules": dict(rules), **{n: counts[n] for n in ("games", "rounds", "stalls")}}
            | figures.as_json()
            for rules, (counts, figures) in zip(plan.rules, self._sides, strict=True)
        )
        return {
            "game": plan.game.name,
            "seed": plan.seed,
            "last_seed": nth_seed(plan.seed, self.deals - 1),
            "next_seed": nth_seed(plan.seed, self.deals),
            **({"set": plan.order} if plan.order else {}),
            "deals": self.deals,
            "interrupted": self.deals < plan.deals,
            **usual,
            **({"compare": other[0], "difference": self._change.as_json()} if other else {}),
        }
