"""Reads a table by its likeliest layouts, and keeps the first in which nothing is in doubt."""

from collections.abc import Iterator, Sequence

from ladder_cli.errors import option
from ladder_cli.match.log import Code, Doubt
from ladder_cli.sheets.advice import advice, no_scores
from ladder_cli.sheets.candidate import Candidate
from ladder_cli.sheets.columns import NEARLY_ALL
from ladder_cli.sheets.guesses.ticks import with_ticks_as_points
from ladder_cli.sheets.headings import check_no_misspelt_heading, check_nothing_spilt
from ladder_cli.sheets.layout import Layout, Shape
from ladder_cli.sheets.note import preview
from ladder_cli.sheets.options import SheetOptions, as_typed
from ladder_cli.sheets.recorder import ReadGame, Reading, read_nights
from ladder_cli.sheets.search import candidates
from ladder_cli.sheets.tables import Table
from ladder_cli.sheets.told import Told, told_about
from ladder_cli.sheets.workbook_doubts import workbook_doubts

_MOST_READINGS = 3  # since each goes through the whole table


def read_table(table: Table, options: SheetOptions) -> Reading:
    """Return a table's games, with a doubt for each guess that could have gone the other way."""
    told = told_about(table, options)
    ranked = _ranked(table, told)
    # One with less support is not tried: it could pass only by leaving a slip out.
    best = [each for each in ranked[:_MOST_READINGS] if each.support == ranked[0].support]
    chosen, reading = _first_to_pass(best, told)
    rivals = [each for each in best if each.support.has_winners]
    if chosen.layout.is_running:
        rivals += [each for each in ranked if _could_be_points(each, chosen)]
    unsure = list(reading.layout.unsure)
    for rival in rivals:
        if other_way := _other_way(chosen, rival):
            unsure.append(other_way)
            break
    for message in unsure:
        for game in reading.games:
            game.add_doubt(Doubt(Code.UNSURE_READING, message))
    if reading.is_doubtful:
        reading.games[0].log.preview = preview(reading.layout, list(advice(reading, told)))
    return reading


def _ranked(table: Table, told: Told) -> list[Candidate]:
    """Return the candidates, trying ticks for points if need be. Refuse a table that has none."""
    options = told.options
    ranked = candidates(table, told)
    if not ranked and options.game:
        possible = options.game.typed_referee(options.rules, None).possible_points()
        if ticked := with_ticks_as_points(table, possible):
            ranked = candidates(ticked, told)
    if not ranked:
        raise no_scores(table, options)
    return ranked


def _first_to_pass(best: Sequence[Candidate], told: Told) -> tuple[Candidate, Reading]:
    """Return the first candidate whose nights have no doubts; or failing that, the plainest."""
    plainest = _read(best[0], told)
    if plainest.is_doubtful and best[0].support.has_winners:
        for candidate in best[1:]:
            reading = _read(candidate, told)
            if not reading.is_doubtful:
                return candidate, reading
    return best[0], plainest


def _read(candidate: Candidate, told: Told) -> Reading:
    layout, tally = candidate.completed()
    if layout.shape is Shape.LONG:
        check_nothing_spilt(layout, told.options)
        check_no_misspelt_heading(layout)
    games = read_nights(layout, tally, told.options)
    for game in games:
        game.log.sheet_doubts += workbook_doubts(layout, game)
        game.log.sheet_doubts += _typed_twice(layout, game)
    return Reading(layout, games, fits=candidate.support.fit > 0)


def _typed_twice(layout: Layout, game: ReadGame) -> Iterator[Doubt]:
    """Yield a doubt for each round that repeats an earlier one's number and points."""
    for number, written in enumerate(game.rounds, start=1):
        if written.is_repeat:
            message = (
                f"The sheet has its round {written.number} twice, with the same points. "
                f"To count it once, add {written.part.skip_option(layout.table)}."
            )
            scores = game.log.rounds[number - 1].scores
            without_it = {player: -points for player, points in scores.items()}
            yield Doubt(Code.REPEATED_ROUND, message, number, swings=[without_it])


def _could_be_points(rival: Candidate, running: Candidate) -> bool:
    """Return whether a reading as points comes close to one as totals, which is the less plain."""
    if rival.layout.is_running:
        return False
    if rival.support.fit >= NEARLY_ALL:
        return True
    # In a short sheet, one mistyped score can make points pass for totals.
    return running.is_running_on_slight_grounds and rival.has_one_slip


def _other_way(chosen: Candidate, rival: Candidate) -> str | None:
    """Return a doubt, if a layout with as much support gives other totals."""
    if rival.totals == chosen.totals:
        return None
    if chosen.layout.is_running != rival.layout.is_running:
        taken_for = "running totals" if chosen.layout.is_running else "points"
        return (
            "These numbers fit both as each round's points and as running totals, and were taken "
            f"for {taken_for}. Say which, with {option('running_totals', False)} or "
            f"{option('running_totals', True)}."
        )
    ours = chosen.layout.told_columns()
    differing = [column for column in rival.layout.told_columns() if column not in ours]
    return f"This sheet can also be read another way, with {as_typed(differing)}."
