"""Ranks the guesses at a table's layout, by the game's arithmetic and the table's own."""

from collections.abc import Iterator
from itertools import islice

from ladder_cli.sheets.candidate import Candidate, too_many_players
from ladder_cli.sheets.columns import SAMPLE
from ladder_cli.sheets.guesses.players import MOST_NAMES
from ladder_cli.sheets.guesses.shapes import Proposal, proposals
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.tables import Table
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.values import is_figure

_MOST_PROPOSALS = 16  # are weighed, which bounds the time that a table of many columns takes


def candidates(table: Table, told: Told) -> list[Candidate]:
    """Return the layouts that make a game, best supported first, and of equals the plainest."""
    _check_not_too_many(table)
    found: list[Candidate] = []
    for proposal in islice(proposals(table, told), _MOST_PROPOSALS):
        found += [each for each in _both_ways(proposal, told) if each.makes_a_game]
    # A column that could number the rounds does so, unless it is a player's.
    numbering = {each.layout.column(Role.ROUND) for each in found}
    found = [each for each in found if not each.leaves_unnumbered(numbering)]
    return sorted(found, key=lambda candidate: candidate.support, reverse=True)


def _check_not_too_many(table: Table) -> None:
    """Refuse a table that has too many players whichever way up it is, before any guess."""
    wide_rows = (row for row in table.rows[:SAMPLE] if len(row.cells) > MOST_NAMES)
    crowded_rows = [row for row in wide_rows if sum(map(is_figure, row.cells)) > MOST_NAMES]
    if len(crowded_rows) > MOST_NAMES:
        raise too_many_players()


def _both_ways(proposal: Proposal, told: Told) -> Iterator[Candidate]:
    """Yield a proposal as each round's points, and then as running totals if it could be those."""
    is_running = told.options.running_totals
    first = Candidate(proposal, told, is_running=bool(is_running))
    yield first
    if is_running is None and first.could_be_running:
        second = Candidate(proposal, told, is_running=True)
        if any(len(game) > 1 for game in second.points):
            yield second
