"""Score sheets in, and tables out (`export`). A sheet passes through these, in order:

reading     a file's sheets of `cells`, from `text` or `workbook`, with the caller's `options`
tables      the tables on a sheet, each with its header
shapes      the layouts that a table could have, going by its `values`, `headings` and `dates`
grid        a layout as rounds by names, whatever its shape
clutter     what in a grid is no player, and what is no round
choosing    the grid that the game's arithmetic supports best
nights      its rounds, recorded, and its totals, checked
advice      the note on how it was read, and the options that would read it better
"""

from collections.abc import Iterable

from ladder_cli.errors import LadderError
from ladder_cli.match.log import Log
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import SheetReader


def sheet_reader(options: SheetOptions) -> SheetReader:
    """Return a function that reads a sheet, and imports the code for it only when called."""

    def read(blocks: Iterable[bytes]) -> Iterable[Log | LadderError]:
        from ladder_cli.sheets.reading import read_sheet

        return read_sheet(blocks, options)

    return read
