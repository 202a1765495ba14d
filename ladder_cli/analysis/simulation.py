"""Bots against each other: which games are played, and what each deal comes to."""

from collections import Counter, defaultdict
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ladder_cli.analysis.programs import running
from ladder_cli.engine.bots import HUMAN, OwnBot
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SharedRules
from ladder_cli.engine.orders import Order
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, option
from ladder_cli.match.seeds import nth_seed
from ladder_cli.match.session import Session, new_game
from ladder_cli.match.standings import winners
from ladder_cli.shuffle import shuffled
from ladder_cli.storage.logs import dump_log

OPENING_SEAT = None  # the opening seat, counted as one more player


@dataclass
class DealSums:
    """Over one deal's games, by player."""

    points: Counter[str | None] = field(default_factory=Counter)
    rounds_won: Counter[str | None] = field(default_factory=Counter)
    games_won: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, session: Session) -> None:
        """Play a game, and count it."""

        def count_round(round: Round) -> None:
            scores, winner = session.outcomes[-1]
            opener, state = round.opener, round.state
            self.points.update(dict([*scores.items(), (OPENING_SEAT, scores[opener])]))
            if winner:
                self.rounds_won.update([winner, OPENING_SEAT] if winner == opener else [winner])
            self.counts.update(rounds=1, turns=state.turns, stalls=state.stalled)
            self.counts.update(points=sum(scores.values()))

        session.on_round_end = count_round
        session.run(session.bots())
        self.counts.update(games=1)
        for player in (leaders := winners(session.report())):
            self.games_won[player] += 1 / len(leaders)


class PlayedDeal(NamedTuple):
    sums: list[DealSums]  # under each set of rules
    logs: list[bytes]


class Plan:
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
        """`kinds` is by player. `compare` changes `rules` for a second run of the same deals."""
        if HUMAN in kinds.values():
            raise InputError("a simulation needs a bot in every seat.")
        self.game, self.kinds, self.own, self.seed, self.keeps_logs = game, kinds, own, seed, False
        self.rules: list[SharedRules] = []
        for typed in [rules, {**rules, **compare}] if compare else [rules]:
            typed = typed if typed.get("target") else {"rounds": 1, **typed}
            first = new_game(game, list(kinds), typed, seed, order)
            self.rules.append(first.rules)
        if compare and self.rules[0] == self.rules[1]:
            raise InputError(f"{option('compare')} names the rules that are played already.")
        self.order: Order = first.order
        # Moving like bots round the table would only play the same game again.
        has_own_cards = any(isinstance(cards, Mapping) for cards in self.order.values())
        self.by_seat = len(set(kinds.values())) == 1 and not has_own_cards
        self.turns = 1 if self.by_seat else len(kinds)
        self.deals = -(-games // self.turns)
        nth_seed(seed, self.deals)  # refuses a seed that would grow too long

    def play(self, jobs: int) -> Generator[PlayedDeal, None, None]:
        """The deals in order, however many processes play them."""
        if (jobs := min(jobs, self.deals)) == 1:
            return self._play_some(range(self.deals))
        from ladder_cli.analysis.workers import in_order

        return in_order(self._play_some, self.deals, jobs)

    def _play_some(self, numbers: range) -> Generator[PlayedDeal, None, None]:
        with running(self.own):
            for number in numbers:
                yield self._play_deal(nth_seed(self.seed, number))

    def _play_deal(self, seed: str) -> PlayedDeal:
        first, *others = self.kinds
        # Whom a bot follows matters, so each deal has an order of its own.
        names = [first, *(others if self.by_seat else shuffled(others, "seats", seed, 0, 0))]
        deal = PlayedDeal([DealSums() for _ in self.rules], [])
        for rules, sums in zip(self.rules, deal.sums, strict=True):
            for turn in range(self.turns):
                log = new_game(self.game, names[turn:] + names[:turn], rules, seed, self.order)
                log.seat_bots(self.kinds)
                sums.add(session := Session(log, self.own))
                if self.keeps_logs:
                    deal.logs.append(dump_log(session.log))
        return deal


def label_seats(kinds: Sequence[str]) -> dict[str, str]:
    return {
        kind if kinds.count(kind) == 1 else f"{kind} {kinds[: at + 1].count(kind)}": kind
        for at, kind in enumerate(kinds)
    }
