"""The dates and notes that stand beside a table's rounds."""

from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.dates import is_date, plain_dates
from ladder_cli.sheets.layout import Layout, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.values import has_no_value, is_blank
from ladder_cli.sheets.vocabulary import Meaning, meaning
from ladder_cli.sheets.written import Written

_DITTO = ('"', "''", "〃", "”", "“", "ditto")


class DatesAndNotes:
    """Finds each round's date and note. Ask in order, since a ditto mark repeats the last."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._date_column = layout.column(Role.DATE)
        self._note_columns = layout.columns(Role.NOTE)
        dates = []
        if self._date_column is not None:
            dates = [row.cell(self._date_column) for row in layout.rows]
        for row in (layout.table.header, *self._rows_called(Meaning.DATE)):
            dates += filter(is_date, row.cells)
        self._plain = plain_dates(dates)
        self._above: dict[str, str] = {}  # the last date and the last note

    def of(self, written: Written) -> dict[str, str]:
        """Return a round's date and note, by their keys in the log."""
        date_and_note = {}
        if date := self._date(written):
            date_and_note["date"] = self._undittoed("date", self._plain.get(date, date))
        if notes := self._notes(written):
            date_and_note["note"] = self._undittoed("note", "; ".join(dict.fromkeys(notes)))
        return date_and_note

    def _date(self, written: Written) -> str | None:
        if written.column is not None:
            dates = [row.cell(written.column) for row in self._rows_called(Meaning.DATE)]
            dates += filter(is_date, [written.label])
        elif self._date_column is not None:
            dates = [row.cell(self._date_column) for row in (*written.above, *written.rows)]
        else:
            return None
        for date in reversed(dates):
            if not is_blank(date) and not has_no_value(date):
                return date
        return None

    def _notes(self, written: Written) -> list[str]:
        if written.column is not None:
            notes = [row.cell(written.column) for row in self._rows_called(Meaning.NOTE)]
        else:
            notes = [row.cell(at) for row in written.rows for at in self._note_columns]
        return list(filter(None, notes))

    def _undittoed(self, key: str, text: str) -> str:
        """Return the text; or, for a ditto mark, the date or note above it."""
        if text not in _DITTO or key not in self._above:
            self._above[key] = text
        return self._above[key]

    def _rows_called(self, word: Meaning) -> list[Row]:
        """Return the rows of dates or of notes, in a table whose rounds run across."""
        if self._layout.shape is not Shape.PLAYER_ROWS:
            return []
        names = self._layout.column(Role.PLAYER)
        return [row for row in self._layout.rows if meaning(row.cell(names)) == word]
