"""Bots against each other, with the seats rotated on each deal."""

from collections import Counter, defaultdict
from collections.abc import Generator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ladder_cli.analysis.intervals import Ratio
from ladder_cli.engine.orders import Order
from ladder_cli.engine.round import Round
from ladder_cli.games import find_game
from ladder_cli.match.seeds import nth_seed
from ladder_cli.match.session import Session, new_game
from ladder_cli.match.standings import winners
from ladder_cli.storage.logs import dump_log

_OPENER = "opening seat"


class Plan(NamedTuple):
    game: str
    kinds: dict[str, str]  # by player, in the first rotation's seat order
    rules: Mapping[str, object]
    seed: str
    deals: int
    keep_logs: bool
    order: Order

    def play(self, number: int) -> "Deal":
        """One deal, once for each rotation of the seats."""
        game, names = find_game(self.game), list(self.kinds)
        deal = Deal(Counter(), Counter(), Counter(), Counter(), [])
        for turn in range(len(names)):
            seats = names[turn:] + names[:turn]
            log = new_game(game, seats, self.rules, nth_seed(self.seed, number), self.order)
            log.seat_bots(self.kinds)
            deal.add(Session(log), self.keep_logs)
        return deal


class Deal(NamedTuple):
    """The sums over a deal's rotations, by player; the opening seat counts as one more."""

    points: Counter[str]
    rounds_won: Counter[str]
    games_won: Counter[tuple[str, int]]  # by player, and how many shared the win
    counts: Counter[str]
    logs: list[bytes]

    def add(self, session: Session, keep_log: bool) -> None:
        def count_round(round: Round) -> None:
            scores, winner = session.outcomes[-1]
            opener, state = round.opener, round.state
            self.points.update({**scores, _OPENER: scores[opener]})
            self.rounds_won.update([opener, _OPENER] if winner == opener else [winner or ""])
            self.counts.update(rounds=1, turns=state.turns, stalls=state.stalled)
            self.counts.update(points=sum(scores.values()))

        session.on_round_end = count_round
        session.run(session.bots())
        leaders = winners(session.report())
        self.games_won.update((player, len(leaders)) for player in leaders)
        if keep_log:
            self.logs.append(dump_log(session.log))


def label_seats(kinds: list[str]) -> dict[str, str]:
    return {
        kind if kinds.count(kind) == 1 else f"{kind} {kinds[: at + 1].count(kind)}": kind
        for at, kind in enumerate(kinds)
    }


def play_deals(plan: Plan, jobs: int) -> Generator[Deal, None, None]:
    """The deals in order, however many processes play them."""
    jobs = min(jobs, plan.deals)
    if jobs == 1:
        yield from map(plan.play, range(plan.deals))
        return
    from ladder_cli.analysis.workers import in_order

    yield from in_order(plan.play, plan.deals, jobs)


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.deals = 0
        self.counts: Counter[str] = Counter()
        self._ratios: defaultdict[str, dict[str, Ratio]] = defaultdict(dict)

    def add(self, deal: Deal) -> None:
        seats, rounds = len(self.plan.kinds), deal.counts["rounds"]
        for who in (*self.plan.kinds, _OPENER):
            others = Fraction(deal.counts["points"] - deal.points[who], seats - 1)
            self._add(who, "mean_points", deal.points[who], rounds)
            self._add(who, "lead", deal.points[who] - others, rounds)
            self._add(who, "win_share", deal.rounds_won[who], rounds)
        for who in self.plan.kinds:
            won = sum(Fraction(n, tied) for (p, tied), n in deal.games_won.items() if p == who)
            self._add(who, "game_win_share", won, seats)
        self._add("", "mean_turns", deal.counts["turns"], rounds)
        self._add("", "stall_share", deal.counts["stalls"], rounds)
        self.counts.update(deal.counts)
        self.deals += 1

    def _add(self, who: str, name: str, total: int | Fraction, count: int) -> None:
        ratios = self._ratios[who]
        ratios.setdefault(name, Ratio(share=name.endswith("share"))).add(total, count)

    def _figures(self, who: str) -> dict[str, object]:
        figures = [ratio.as_json(name) for name, ratio in self._ratios[who].items()]
        return {key: value for figure in figures for key, value in figure.items()}

    def as_json(self) -> dict[str, Any]:
        plan = self.plan
        return {
            "game": plan.game,
            "rules": plan.rules,
            "seed": plan.seed,
            **({"set": plan.order} if plan.order else {}),
            "deals": self.deals,
            "games": self.deals * len(plan.kinds),
            "rounds": self.counts["rounds"],
            "interrupted": self.deals < plan.deals,
            "bots": [{"name": k, "player": p, **self._figures(p)} for p, k in plan.kinds.items()],
            "opening_seat": self._figures(_OPENER),
            "stalls": self.counts["stalls"],
            **self._figures(""),
        }
