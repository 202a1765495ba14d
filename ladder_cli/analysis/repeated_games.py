"""Notices a game that is given to a league twice."""

from hashlib import sha256
from math import prod
from typing import NamedTuple

from ladder_cli.match.audit import Report
from ladder_cli.match.doubts import RARE, chance_of
from ladder_cli.match.log import Code, Doubt
from ladder_cli.match.names import name_key


class Sighting(NamedTuple):
    """Where a game was found."""

    where: str  # in full, for a note
    label: str  # without folders, for a doubt


def fingerprint(report: Report) -> bytes:
    """Return a digest that is the same for one game, whatever file or sheet it is in."""
    scores = []
    for outcome in report.outcomes:
        scores.append(sorted((name_key(name), points) for name, points in outcome.scores.items()))
    moves = [entry.moves for entry in report.entries]
    game = (report.log.game.name, report.log.seed, scores, moves, report.dates)
    return sha256(ascii(game).encode()).digest()


def is_beyond_chance(report: Report, earlier_games: int) -> bool:
    """Return whether two games would hardly match like this by chance. Two short ones may."""
    if any(entry.moves for entry in report.entries):
        return True
    possible = report.log.referee().possible_points()
    chance = prod(chance_of(outcome, possible) for outcome in report.outcomes)
    return chance * earlier_games < RARE


def repeat_doubt(first: Sighting) -> Doubt:
    place = f", in {first.label}" if first.label else ""
    return Doubt(Code.REPEATED_GAME, f"It is the same as another game{place}. Was it given twice?")
