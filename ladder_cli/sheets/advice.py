"""The options that might put a table right, when its reading is in doubt or it has none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ladder_cli.errors import option, quote
from ladder_cli.games import all_games
from ladder_cli.match.log import Code
from ladder_cli.match.names import match_player
from ladder_cli.sheets import values
from ladder_cli.sheets.columns import SAMPLE
from ladder_cli.sheets.layout import Part
from ladder_cli.sheets.options import SheetOptions, as_typed
from ladder_cli.sheets.recorder import Reading
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.search import candidates
from ladder_cli.sheets.tables import Table
from ladder_cli.sheets.told import NoScores, Told, not_on_sheet

_MOST_HEADINGS_SHOWN = 8
_GOOD_FIT = 0.8  # of another game, before it is worth naming


def advice(reading: Reading, told: Told) -> Iterator[str]:
    """Yield the options that would be rid of several doubts at once."""
    layout = reading.layout
    is_game_named = told.options.game or layout.column(Role.GAME_NAME) is not None
    if not reading.fits and not is_game_named:
        for game in all_games():
            as_that_game = replace(told, options=told.options._replace(game=game, rules={}))
            if any(each.support.fit > _GOOD_FIT for each in candidates(layout.table, as_that_game)):
                yield f"It fits {game.title}: add {option('game', game.name)}."
                return
    yield from _parts_to_skip(reading)


def _parts_to_skip(reading: Reading) -> Iterator[str]:
    """Yield advice to skip the round, and the player, with the most doubts if they have several."""
    table = reading.layout.table
    by_round: Counter[Part] = Counter()
    by_player: Counter[str] = Counter()
    for game in reading.games:
        for doubt in game.doubts:
            if doubt.round and doubt.code in (Code.IMPOSSIBLE_POINTS, Code.TWO_WINNERS):
                by_round[game.rounds[doubt.round - 1].part] += len(doubt.players)
                by_player.update(doubt.players)
    for part, doubts in by_round.most_common(1):
        if doubts > 1:
            yield f"If {part.name(table)} is no round, add {part.skip_option(table)}."
    columns = {name: Part(column=at) for at, name in reading.layout.player_columns().items()}
    for player, doubts in by_player.most_common(1):
        if doubts > 1 and player in columns and len(columns) > 2:
            yield f"If {player} is no player, add {columns[player].skip_option(table)}."


def no_scores(table: Table, options: SheetOptions) -> NoScores:
    """Return the error that says why no layout makes a game of a table."""
    rows = table.rows[:SAMPLE]
    header = table.header.cells or list(filter(values.is_word, rows[0].cells))
    if not header:
        return NoScores(
            "these numbers have no names to them. "
            f"Give the columns a header, or name them as in {option('players', 'Ann,Bo')}."
        )
    for name in options.players or ():
        if not any(match_player(name, row.cells) for row in (table.header, *rows)):
            return NoScores(not_on_sheet(name))
    seen = [quote(cell) for cell in header if cell]
    if len(seen) > _MOST_HEADINGS_SHOWN:
        seen = [*seen[:_MOST_HEADINGS_SHOWN], "…"]
    under = f"under the header {', '.join(seen)}"
    for column in table.columns_of(rows):
        if column.holds_fractions:
            row = next(row for row in rows if values.is_fraction(row.cell(column.at)))
            cell = f"{quote(row.cell(column.at))} in {table.sheet.cell_name(row.line, column.at)}"
            return NoScores(f"points are whole numbers, but {under} are decimals, such as {cell}.")
    example = as_typed([(Role.PLAYER, "A"), (Role.POINTS, "B")])
    return NoScores(
        f"there are no scores {under}. A score sheet has a column or a row of points for each of "
        "two or more players, or a row for each player and round. "
        f"If this is one, say what is where, as in {example}."
    )
