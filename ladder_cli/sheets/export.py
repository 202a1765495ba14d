"""Scores as CSV that reads back, and tables as CSV or Markdown in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence

from ladder_cli.engine.fields import Field, Result
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.match.report import Report
from ladder_cli.sheets.delimited import guard
from ladder_cli.sheets.values import SAT_OUT

Table = Sequence[Sequence[str | int]]  # the header first


def sheet_table(report: Report) -> Table:
    """A row for each player and round, with the game and its rules, so that it stands alone."""
    log, referee = report.log, report.log.referee()
    fields = sorted(log.game.result_fields, key=lambda field: field.names_players)
    about = [log.game.name, " ".join(log.game.changed_rules(log.rules))]
    rows: list[list[str | int]] = [
        ["round", "player", *(f.name for f in fields), "points", "game", "rules"]
    ]
    played = zip(report.entries, report.outcomes, strict=False)
    for number, (entry, outcome) in enumerate(played, start=1):
        for player in log.players:
            cells = [_cell(field, entry.result, player, log.game, referee) for field in fields]
            rows.append([number, player, *cells, outcome.scores.get(player, SAT_OUT), *about])
    if not report.outcomes:
        rows += [[1, player, *[""] * len(fields), SAT_OUT, *about] for player in log.players]
    return rows


def _cell(field: Field, result: Result, player: str, game: Game, referee: Referee) -> str:
    if field.names_players:
        return "yes" if player in field.players_in(result) else ""
    if (typed := field.cards_in(result, player)) is None:
        return ""
    cards = referee.read(field.name, typed, ended=player in game.enders(result))
    return cards if isinstance(cards, str) else ", ".join(cards)


def as_csv(table: Table) -> str:
    text = io.StringIO()
    # Unquoted, a name like a;=1+1 would become a formula where cells are split at semicolons.
    writer = csv.writer(text, lineterminator="\n")
    careful = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in table:
        cells = [guard(cell) if isinstance(cell, str) else cell for cell in row]
        (careful if any(";" in str(cell) for cell in row) else writer).writerow(cells)
    return text.getvalue()


def as_markdown(table: Table) -> str:
    header, *rows = [[_escaped(cell) for cell in row] for row in table]
    numeric = [any(isinstance(row[at], int) for row in table[1:]) for at in range(len(header))]
    rule = ["---:" if right else "---" for right in numeric]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def _escaped(cell: str | int) -> str:
    return re.sub(r"[\\`*_{}\[\]<>|~&#!:@$]|(?<=www)\.", r"\\\g<0>", str(cell))
