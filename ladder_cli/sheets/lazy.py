"""The way in to sheets. Most files are logs, and the reader takes a fifth of a start to load."""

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
