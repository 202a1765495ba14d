"""A log as the rows of a sheet that reads back, and rows as CSV or Markdown.

Users' text stays text: it cannot become a formula, or markup.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ladder_cli.engine.fields import Field, Result
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome, Referee
from ladder_cli.match.audit import Report
from ladder_cli.match.log import Adjustment, date_and_note
from ladder_cli.match.names import NOBODY
from ladder_cli.sheets.headings import result_fields
from ladder_cli.sheets.text import guard
from ladder_cli.sheets.values import ADJUSTMENT, OUT_WORD
from ladder_cli.words import spelt_out

Value = str | float
Rows = Sequence[Sequence[Value]]  # the header first
_Record = dict[str, Value]  # one row, by heading


def as_csv(table: Rows) -> str:
    text = io.StringIO()
    plain = csv.writer(text, lineterminator="\n")
    # Unquoted, a name like a;b would be cut in two where cells are also split at semicolons.
    quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in table:
        cells = [guard(_printable_lines(cell)) if isinstance(cell, str) else cell for cell in row]
        writer = quoting if any(";" in str(cell) for cell in row) else plain
        writer.writerow(cells)
    return text.getvalue()


def as_markdown(table: Rows) -> str:
    header, *rows = [[_escaped(cell) for cell in row] for row in table]
    rule = []
    for at in range(len(header)):
        has_numbers = any(not isinstance(row[at], str) for row in table[1:])
        rule.append("---:" if has_numbers else "---")
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def as_markdown_paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"\n{_escaped(text)}\n" for text in texts)


def as_markdown_list(heading: str, items: Sequence[str]) -> str:
    """Return a paragraph and a list, to stand below a table."""
    return f"\n**{_escaped(heading)}**\n\n" + "".join(f"- {_escaped(item)}\n" for item in items)


def sheet_table(report: Report) -> Rows:
    """Return a row for each player and round, with the game and its rules, so it stands alone."""
    header = _header(report.log.game)
    if any(report.dates):
        header.append("date")
    if any(report.notes) or any(each.note for each in report.log.adjustments):
        header.append("note")
    records = list(_records(report))
    if not report.outcomes:  # a round that everyone sat out keeps the names
        for player in report.log.players:
            records.append({"round": 1, "player": player, "points": OUT_WORD, **_about(report)(1)})
    return [header, *_as_rows(records, header)]


def tidy_header(first: Game) -> list[str]:
    """Return a header for several logs: the first log's own, then room for any game's."""
    return list(dict.fromkeys([*_header(first), "log", "seed", "date", "note", *result_fields()]))


def tidy_rows(report: Report, number: int, header: Sequence[str]) -> Rows:
    """Return one log's rows. Someone who sat out has none, so that the points are all numbers."""
    seed = report.log.seed if report.finished else None  # it gives away the cards in play
    about: _Record = {"log": number, "seed": seed or ""}
    records = (record | about for record in _records(report) if record["points"] != OUT_WORD)
    return _as_rows(records, header)


def _printable_lines(text: str) -> str:
    """Return text with plain newlines and spaces, and its other control characters spelt out."""
    lines = text.replace("\t", " ").splitlines()
    return "\n".join(map(spelt_out, lines))


def _escaped(cell: Value) -> str:
    """Return a cell in which Markdown will find no markup, link or emoji."""
    text = spelt_out(str(cell))
    return re.sub(r"[\\`*_{}\[\]<>|~&#!@$]|:(?! )|(?<=www)\.", r"\\\g<0>", text)


def _as_rows(records: Iterable[_Record], header: Sequence[str]) -> Rows:
    return [[record.get(name, "") for name in header] for record in records]


def _header(game: Game) -> list[str]:
    fields = sorted(game.result_fields, key=lambda field: field.names_players)
    return ["round", "player", *(field.name for field in fields), "points", "game", "rules"]


def _records(report: Report) -> Iterator[_Record]:
    game = report.log.game
    about_round = _about(report)
    for step in report.steps():
        if isinstance(step, Adjustment):
            about = about_round(step.after_round + 1) | {"note": step.note}
            yield {"round": ADJUSTMENT, "player": step.player, "points": step.points, **about}
            continue
        number = step
        entry = report.entries[number - 1]
        outcome = report.outcomes[number - 1]
        referee = report.log.referee(number)
        about = about_round(number)
        for player in report.log.players:
            points = outcome.scores.get(player, OUT_WORD)
            record: _Record = {"round": number, "player": player, "points": points, **about}
            for field in game.result_fields:
                record[field.name] = _cell(field, entry.result, player, game, referee)
            if game.ender_field and _has_no_winner_by_its_ending(entry.result, outcome, game):
                record[game.ender_field.name] = NOBODY[0]
            record.update(date_and_note(entry))
            yield record


def _has_no_winner_by_its_ending(result: Result, outcome: Outcome, game: Game) -> bool:
    """Return whether an empty column would give the round to its top scorer on reading."""
    has_called = not all(game.scores_by_result(result, player) for player in outcome.scores)
    return bool(result) and has_called and not (outcome.winner or game.enders(result))


def _about(report: Report) -> Callable[[int], _Record]:
    """Return what gives a round's game and rules. A rule that changes is named in every round."""
    log = report.log
    changing = {name: None for rules in log.later_rules().values() for name in rules}
    usual = {**log.game.rules(), **changing}

    def about(number: int) -> _Record:
        rules = log.game.changed_rules(log.rules_in(number), usual)
        return {"game": log.game.name, "rules": " ".join(rules)}

    return about


def _cell(field: Field, result: Result, player: str, game: Game, referee: Referee) -> str:
    if field.names_players:
        return "yes" if player in field.players_in(result) else ""
    typed = field.cards_in(result, player)
    if typed is None:
        return ""
    return ", ".join(referee.cards(field.name, typed, ended=player in game.enders(result)))
