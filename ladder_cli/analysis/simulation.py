"""Bots against each other, and what their games come to.

A `Plan` plays each deal from every seat, so that the luck of the cards cancels out. The deal is
therefore the unit of chance: `Statistics` adds up deals, and gives each figure a 95% interval.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, Final, NamedTuple

from ladder_cli.analysis.workers import in_order
from ladder_cli.cards.shuffle import shuffled
from ladder_cli.engine.bots import HUMAN, OwnBot
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome
from ladder_cli.engine.round import Order, Round
from ladder_cli.engine.rules import SharedRules
from ladder_cli.errors import InputError, option
from ladder_cli.match.log import nth_seed
from ladder_cli.match.session import Session, new_game
from ladder_cli.match.standings import winners
from ladder_cli.storage.logs import dump_log

_OPENING_SEAT: Final = None  # in place of a name, so that the seat counts as one more player
_EVERYONE = ""  # in place of a player, for a figure of the whole table

_Z = 1.959964  # of the normal distribution, at 95%
_FIRST_T = {1: 12.706, 2: 4.303, 3: 3.182}  # by degrees of freedom

# What one deal adds to a total, and to the count that the total is divided by.
_Contribution = tuple[float, int]
_Figure = tuple[str | None, str]  # whose it is, and its key in JSON


@dataclass
class DealSums:
    """What the games of one deal add up to."""

    points: Counter[str | None] = field(default_factory=Counter)
    rounds_won: Counter[str | None] = field(default_factory=Counter)
    games_won: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    counts: Counter[str] = field(default_factory=Counter)  # games, rounds, turns, stalls, points

    def play(self, session: Session) -> None:
        """Play a game to its end, and count it."""
        session.on_round_end = lambda round: self._count_round(round, session.outcomes[-1])
        session.run(session.bots())
        self.counts["games"] += 1
        leaders = winners(session.report())
        for player in leaders:
            self.games_won[player] += 1 / len(leaders)

    def _count_round(self, round: Round, outcome: Outcome) -> None:
        scores, winner = outcome
        for player, points in scores.items():
            self.points[player] += points
        self.points[_OPENING_SEAT] += scores[round.opener]
        if winner:
            self.rounds_won[winner] += 1
        if winner == round.opener:
            self.rounds_won[_OPENING_SEAT] += 1
        self.counts["rounds"] += 1
        self.counts["turns"] += round.state.turns
        self.counts["stalls"] += round.state.stalled
        self.counts["points"] += sum(scores.values())


class PlayedDeal(NamedTuple):
    sums: list[DealSums]  # under each set of rules
    logs: list[bytes]


class Plan:
    """Which games a simulation plays.

    `kinds` is by player, and `own` holds the user's bots by kind. `compare` changes `rules` for a
    second run of the same deals, and `order` sets some of the cards.
    """

    def __init__(
        self,
        game: Game,
        kinds: Mapping[str, str],
        own: Mapping[str, OwnBot],
        seed: str,
        games: int,
        rules: Mapping[str, object],
        compare: Mapping[str, object],
        order: object,
    ) -> None:
        if HUMAN in kinds.values():
            raise InputError("a simulation needs a bot in every seat.")
        self.game = game
        self.kinds = kinds
        self.own = own
        self.seed = seed
        self.keeps_logs = False

        first_games = []
        for typed in [rules, {**rules, **compare}] if compare else [rules]:
            length = {} if typed.get("target") else {"rounds": 1}
            first_games.append(new_game(game, list(kinds), {**length, **typed}, seed, order))
        self.rules: list[SharedRules] = [log.rules for log in first_games]
        if self.compares and self.rules[0] == self.rules[1]:
            raise InputError(f"{option('compare')} names the rules that are played already.")
        self.order: Order = first_games[-1].order

        # Moving like bots round the table would only play the same game again.
        has_own_cards = any(isinstance(cards, Mapping) for cards in self.order.values())
        self.keeps_seats = len(set(kinds.values())) == 1 and not has_own_cards
        self.games_a_deal = 1 if self.keeps_seats else len(kinds)
        self.deals = (games + self.games_a_deal - 1) // self.games_a_deal  # rounded up
        nth_seed(seed, self.deals)  # refuses a seed that would grow too long

    @property
    def compares(self) -> bool:
        return len(self.rules) > 1

    def play(self, jobs: int) -> Generator[PlayedDeal, None, None]:
        """Yield the deals in order, however many processes play them."""
        return in_order(self._play_some, min(jobs, self.deals))

    def _play_some(self, numbers: range) -> Generator[PlayedDeal, None, None]:
        with ExitStack() as stack:
            if self.own:
                from ladder_cli.analysis.programs import running  # psutil is slow to load

                stack.enter_context(running(self.own))
            for number in range(numbers.start, self.deals, numbers.step):
                yield self._play_deal(nth_seed(self.seed, number))

    def _play_deal(self, seed: str) -> PlayedDeal:
        first, *others = self.kinds
        if not self.keeps_seats:
            # Whom a bot follows matters, so each deal has an order of its own.
            others = shuffled(others, "seats", seed, 0, 0)
        names = [first, *others]
        deal = PlayedDeal([DealSums() for _ in self.rules], [])
        for rules, sums in zip(self.rules, deal.sums, strict=True):
            for opener in range(self.games_a_deal):
                seated = names[opener:] + names[:opener]
                log = new_game(self.game, seated, rules, seed, self.order)
                log.seat_bots(self.kinds)
                session = Session(log, self.own)
                sums.play(session)
                if self.keeps_logs:
                    deal.logs.append(dump_log(session.log))
        return deal


class Statistics:
    """What the deals of a plan have come to so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.deals = 0
        # One of each for each set of rules.
        self._counts = [Counter[str]() for _ in plan.rules]
        self._ratios: list[dict[_Figure, Ratio]] = [{} for _ in plan.rules]
        self._changes: dict[_Figure, Ratio] = {}  # from the first set to the second

    def add(self, deal: PlayedDeal) -> None:
        sides = [_contributions(sums, list(self.plan.kinds)) for sums in deal.sums]
        for at, sums in enumerate(deal.sums):
            self._counts[at].update(sums.counts)
            self._count(self._ratios[at], sides[at])
        if self.plan.compares:
            self._count(self._changes, *sides)
        self.deals += 1

    def _count(self, ratios: dict[_Figure, "Ratio"], *sides: dict[_Figure, _Contribution]) -> None:
        for figure in sides[0]:
            if figure not in ratios:
                _, key = figure
                ratios[figure] = Ratio(share=key.endswith("_share"))
            ratios[figure].add(*(side[figure] for side in sides))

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
            summary["difference"] = self._figures_json(self._changes)
        return summary

    def _side_json(self, side: int) -> dict[str, object]:
        """Return the figures under one of the plan's sets of rules."""
        counts = self._counts[side]
        return {
            "rules": dict(self.plan.rules[side]),
            "games": counts["games"],
            "rounds": counts["rounds"],
            "stalls": counts["stalls"],
            **self._figures_json(self._ratios[side]),
        }

    def _figures_json(self, ratios: dict[_Figure, "Ratio"]) -> dict[str, object]:
        figures: defaultdict[str | None, dict[str, object]] = defaultdict(dict)
        for (who, key), ratio in ratios.items():
            figures[who] |= ratio.as_json(key)
        bots = []
        for number, (player, kind) in enumerate(self.plan.kinds.items(), start=1):
            seat = number if self.plan.keeps_seats else None
            bots.append({"name": kind, "player": player, "seat": seat, **figures[player]})
        return {"bots": bots, "opening_seat": figures[_OPENING_SEAT], **figures[_EVERYONE]}


class Ratio:
    """A total over a count, such as points over rounds, or the difference between two such.

    >>> points = Ratio()
    >>> points.add((300, 2))
    >>> points.add((100, 3))
    >>> points.as_json("points")["points"]
    80.0
    """

    def __init__(self, *, share: bool = False) -> None:
        self.share = share  # whether the ratio lies between 0 and 1
        self.deals = 0
        # Summed over the deals: each total and count in turn, and the product of each two.
        self._sums: list[float] = []
        self._products: list[list[float]] = []

    def add(self, *parts: _Contribution) -> None:
        """Count a deal. Given two parts, the figure is the second ratio less the first."""
        values = [value for part in parts for value in part]
        if not self.deals:
            self._sums = [0.0] * len(values)
            self._products = [[0.0] * len(values) for _ in values]
        self.deals += 1
        for at, value in enumerate(values):
            self._sums[at] += value
            for other_at, other in enumerate(values):
                self._products[at][other_at] += value * other

    def as_json(self, name: str) -> dict[str, object]:
        """Return the figure under `name`, and its interval, which needs two deals."""
        totals = self._sums[::2]
        counts = self._sums[1::2]
        is_difference = len(totals) == 2
        signs = (-1, 1) if is_difference else (1,)
        mean = 0.0
        weights = []  # how much the figure moves with each of the sums' averages
        for sign, total, count in zip(signs, totals, counts, strict=True):
            mean += sign * total / count
            weights.append(sign * self.deals / count)
            weights.append(-sign * self.deals * total / count / count)
        interval = None
        if self.deals > 1:
            spread = self._spread(weights)
            if self.share and not is_difference:
                ends = _share_interval(mean, spread, self.deals)
            else:
                ends = _mean_interval(mean, spread, self.deals)
            interval = [round(end, 4) for end in ends]
        rounded = round(mean, 4) + 0.0  # adding 0.0 turns -0.0 into 0.0
        return {name: rounded, f"{name}_interval": interval}

    def _spread(self, weights: Sequence[float]) -> float:
        """Return the sum of the squares of the deals' distances from the mean."""
        spread = 0.0
        for weight, row in zip(weights, self._products, strict=True):
            for other, product in zip(weights, row, strict=True):
                spread += weight * other * product
        return max(0.0, spread)


def label_seats(kinds: Sequence[str]) -> dict[str, str]:
    """Return the kinds by player, where each player is named after their kind.

    >>> label_seats(["greedy", "expert", "greedy"])
    {'greedy 1': 'greedy', 'expert': 'expert', 'greedy 2': 'greedy'}
    """
    labelled = {}
    so_far: Counter[str] = Counter()
    for kind in kinds:
        so_far[kind] += 1
        label = kind if kinds.count(kind) == 1 else f"{kind} {so_far[kind]}"
        labelled[label] = kind
    return labelled


def relabel_order(order: Mapping[str, object], labels: Mapping[str, str]) -> dict[str, object]:
    """Return the cards that are set for a deal, with each player's under their new label."""
    relabelled = dict(order)
    for key, cards in order.items():
        if isinstance(cards, dict):
            relabelled[key] = {labels.get(player, player): own for player, own in cards.items()}
    return relabelled


def _contributions(sums: DealSums, players: list[str]) -> dict[_Figure, _Contribution]:
    """Return what one deal adds to every figure."""
    rounds = sums.counts["rounds"]
    all_points = sums.counts["points"]
    added: dict[_Figure, _Contribution] = {
        (_EVERYONE, "mean_points"): (all_points / len(players), rounds),
        (_EVERYONE, "mean_turns"): (sums.counts["turns"], rounds),
        (_EVERYONE, "stall_share"): (sums.counts["stalls"], rounds),
    }
    for who in (*players, _OPENING_SEAT):
        points = sums.points[who]
        others_average = (all_points - points) / (len(players) - 1)
        added[who, "mean_points"] = (points, rounds)
        added[who, "lead"] = (points - others_average, rounds)
        added[who, "win_share"] = (sums.rounds_won[who], rounds)
        if who is not _OPENING_SEAT:
            added[who, "game_win_share"] = (sums.games_won[who], sums.counts["games"])
    return added


def _mean_interval(mean: float, spread: float, deals: int) -> tuple[float, float]:
    """Return Student's interval, widened because deals that happen to agree prove little."""
    spread += 2  # as if one more deal lay a whole unit above the mean, and one below
    margin = _t_value(deals - 1) * sqrt(spread / (deals - 1) / deals)
    return mean - margin, mean + margin


def _share_interval(mean: float, spread: float, deals: int) -> tuple[float, float]:
    """Return Agresti and Coull's interval, which adds two deals all won and two all lost."""
    centre = (mean * deals + 2) / (deals + 4)
    spread += deals * (mean - centre) ** 2 + 2 * centre**2 + 2 * (1 - centre) ** 2
    margin = _t_value(deals + 3) * sqrt(spread / (deals + 3) / (deals + 4))
    return max(0.0, centre - margin), min(1.0, centre + margin)


def _t_value(freedom: int) -> float:
    """Return Student's t at 95%. From four degrees of freedom, a series gives it within 1%."""
    if freedom in _FIRST_T:
        return _FIRST_T[freedom]
    first_term = (_Z**3 + _Z) / 4
    second_term = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first_term / freedom + second_term / freedom**2
