"""The paper-style sheet: a row for each round, and a column of points for each player."""

from collections.abc import Mapping

from ladder_cli.errors import InputError, place
from ladder_cli.games.game import Game
from ladder_cli.match.log import Entry, Log
from ladder_cli.match.reading import check_length
from ladder_cli.storage.sheet import Sheet, is_blank, meaning


def read_grid(sheet: Sheet, game: Game | None, rules: Mapping[str, object]) -> Log:
    header, columns = sheet.header, sheet.columns
    with place(f"line {header.line}"):
        if columns.count("round") > 1 or {"points", "hand"} & set(columns):
            raise InputError("the header needs one round column, and a player column or names.")
        others = ("round", "total", "notes", "winner")
        seats = [at for at, cell in enumerate(header.cells) if cell and columns[at] not in others]
        log = sheet.night(game, [header.cells[at] for at in seats], rules)
    rounds: dict[int, Entry] = {}
    for row in sheet.rows:
        scores = {}
        for player, at in zip(log.players, seats, strict=True):
            with place(f"line {row.line}", player):
                if not is_blank(row.cell(at)):
                    scores[player] = sheet.points(row.cell(at))
        if not scores:
            continue
        label = sheet.cell(row, "round")
        with place(f"line {row.line}"):
            if meaning(label) == "total":
                if log.stated_totals not in ({}, scores):
                    raise InputError("this Total row differs from the one above it; keep one.")
                log.stated_totals = scores
            elif (number := sheet.round_number(label)) in rounds:
                raise InputError(f"round {number} appears twice.")
            else:
                rounds[number] = {"scores": scores}
                check_length(len(rounds))
    log.rounds = [rounds[number] for number in sheet.in_order(rounds)]
    return log
