"""Scores as CSV that reads back, and tables as CSV or Markdown in which text stays text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from ladder_cli.engine.fields import Field, Result
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.match.entries import date_and_note
from ladder_cli.match.report import Report
from ladder_cli.sheets.delimited import guard
from ladder_cli.sheets.values import OUT_WORD
from ladder_cli.sheets.vocabulary import result_fields
from ladder_cli.words import spelt_out

Value = str | float
Rows = Sequence[Sequence[Value]]  # the header first


def sheet_table(report: Report) -> Rows:
    """A row for each player and round, with the game and its rules, so that it stands alone."""
    log = report.log
    header = _header(log.game)
    if any(report.dates):
        header = [*header, "date"]
    if any(report.notes):
        header = [*header, "note"]
    rows: list[dict[str, Value]] = list(_rows(report)) or [
        {"round": 1, "player": p, "points": OUT_WORD, **_about(report)} for p in log.players
    ]
    return [header, *([row.get(name, "") for name in header] for row in rows)]


def tidy_header(first: Game) -> list[str]:
    """For several logs. It opens as the first log's own, and has room for a log of any game."""
    return list(dict.fromkeys([*_header(first), "log", "seed", "date", "note", *result_fields()]))


def tidy_rows(report: Report, number: int, header: Sequence[str]) -> Rows:
    """Someone who sat out has no row, so that the points are all numbers."""
    about: dict[str, Value] = {"log": number, "seed": report.log.seed or ""}
    rows = (row | about for row in _rows(report) if row["points"] != OUT_WORD)
    return [[row.get(name, "") for name in header] for row in rows]


def _header(game: Game) -> list[str]:
    fields = sorted(game.result_fields, key=lambda field: field.names_players)
    return ["round", "player", *(field.name for field in fields), "points", "game", "rules"]


def _rows(report: Report) -> Iterator[dict[str, Value]]:
    game, referee, about = report.log.game, report.log.referee(), _about(report)
    played = zip(report.entries, report.outcomes, strict=False)
    for number, (entry, outcome) in enumerate(played, start=1):
        for player in report.log.players:
            cells = {
                f.name: _cell(f, entry.result, player, game, referee) for f in game.result_fields
            }
            points = outcome.scores.get(player, OUT_WORD)
            yield {
                "round": number,
                "player": player,
                "points": points,
                **about,
                **cells,
                **date_and_note(entry),
            }


def _about(report: Report) -> dict[str, Value]:
    game = report.log.game
    return {"game": game.name, "rules": " ".join(game.changed_rules(report.log.rules))}


def _cell(field: Field, result: Result, player: str, game: Game, referee: Referee) -> str:
    if field.names_players:
        return "yes" if player in field.players_in(result) else ""
    if (typed := field.cards_in(result, player)) is None:
        return ""
    return ", ".join(referee.cards(field.name, typed, ended=player in game.enders(result)))


def _printable_lines(text: str) -> str:
    """Return text with plain newlines and spaces, and its other control characters spelt out."""
    lines = text.replace("\t", " ").splitlines()
    return "\n".join(map(spelt_out, lines))


def as_csv(table: Rows) -> str:
    text = io.StringIO()
    # Unquoted, a name like a;b would be cut in two where cells are also split at semicolons.
    writer = csv.writer(text, lineterminator="\n")
    careful = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in table:
        cells = [guard(_printable_lines(cell)) if isinstance(cell, str) else cell for cell in row]
        (careful if any(";" in str(cell) for cell in row) else writer).writerow(cells)
    return text.getvalue()


def as_markdown(table: Rows) -> str:
    header, *rows = [[_escaped(cell) for cell in row] for row in table]
    numeric = [any(not isinstance(row[at], str) for row in table[1:]) for at in range(len(header))]
    rule = ["---:" if right else "---" for right in numeric]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def as_markdown_paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"\n{_escaped(text)}\n" for text in texts)


def as_markdown_list(heading: str, items: Sequence[str]) -> str:
    """Return a paragraph and a list, to stand below a table."""
    return f"\n**{_escaped(heading)}**\n\n" + "".join(f"- {_escaped(item)}\n" for item in items)


def _escaped(cell: Value) -> str:
    text = spelt_out(str(cell))
    return re.sub(r"[\\`*_{}\[\]<>|~&#!@$]|:(?! )|(?<=www)\.", r"\\\g<0>", text)
