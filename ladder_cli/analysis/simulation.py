"""Bots against each other: which games are played, and what each deal comes to."""

import os
from collections import Counter, defaultdict
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ladder_cli.analysis.programs import running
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

OPENING_SEAT: Final = None  # in place of a name, so that the seat is counted as one more player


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
        self.points[OPENING_SEAT] += scores[round.opener]
        if winner:
            self.rounds_won[winner] += 1
        if winner == round.opener:
            self.rounds_won[OPENING_SEAT] += 1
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

        rule_sets = [rules]
        if compare:
            rule_sets.append({**rules, **compare})
        first_games = [
            new_game(game, list(kinds), _one_round_by_default(typed), seed, order)
            for typed in rule_sets
        ]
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
        workers = min(jobs, self.deals)
        if workers == 1:
            return self._play_some(range(self.deals))
        from ladder_cli.analysis.workers import in_order

        return in_order(self._play_some, self.deals, workers)

    def _play_some(self, numbers: range) -> Generator[PlayedDeal, None, None]:
        with running(self.own):
            for number in numbers:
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


def _one_round_by_default(rules: Mapping[str, object]) -> Mapping[str, object]:
    return rules if rules.get("target") else {"rounds": 1, **rules}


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


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
