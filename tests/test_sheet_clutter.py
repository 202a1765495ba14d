"""Nights that bots played, written with clutter: read right, or said to be in doubt."""

import json
import shlex
from collections import Counter

import pytest
import sheet_maker
from support import FIXTURES, read

from ladder_cli.commands.main import run
from ladder_cli.games import NAMES

SHEETS = 40  # for each game and shape
CLUTTERED = FIXTURES / "cluttered"
every_kind = pytest.mark.parametrize(
    ("game", "shape"), [(game, shape) for game in NAMES for shape in sheet_maker.SHAPES]
)


@pytest.fixture
def score(capsys):
    """Return a function that gives a sheet's totals, whether it has any doubt, and stderr."""

    def score(name, *options):
        run(["score", str(name), "--json", *options])
        out, err = capsys.readouterr()
        games = [json.loads(line) for line in out.splitlines()]
        return [game["totals"] for game in games], any(game["doubts"] for game in games), err

    return score


@pytest.mark.parametrize(("name", "expected"), read(CLUTTERED / "expected.json").items())
def test_the_samples(name, expected, capsys):
    assert run(["score", str(CLUTTERED / name), "--json", "--strict"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (len(result["rounds"]), result["totals"]) == (expected["rounds"], expected["totals"])


@every_kind
def test_a_clean_sheet_is_right_and_has_no_doubt(score, game, shape):
    for seed in range(SHEETS):
        sheet = sheet_maker.make(seed, game, shape, clutter=0)
        totals, has_doubt, err = score(sheet_maker.save(sheet, seed), "-g", game)
        assert (totals, has_doubt) == (sheet.totals, False), f"{sheet}\n{err}"


@every_kind
def test_a_cluttered_sheet_is_nearly_always_right_and_never_surely_wrong(score, game, shape):
    outcomes = Counter()
    for seed in range(SHEETS):
        sheet = sheet_maker.make(seed, game, shape, clutter=1 + seed % 3)
        totals, has_doubt, err = score(sheet_maker.save(sheet, seed), "-g", game)
        assert totals in (sheet.totals, []) or has_doubt, f"{sheet}\n{err}"
        outcomes[totals == sheet.totals] += 1
    assert outcomes[True] >= 0.95 * SHEETS


@every_kind
def test_a_slip_is_doubted_and_not_dropped(score, game, shape):
    for seed in range(SHEETS // 2):
        sheet = sheet_maker.make(seed, game, shape, seed % 2, sheet_maker.with_a_slip)
        totals, has_doubt, err = score(sheet_maker.save(sheet, seed), "-g", game)
        assert has_doubt, f"{sheet}\n{err}"
        assert totals == sheet.totals or sheet.clutter, f"{sheet}\n{err}"


@pytest.mark.parametrize("shape", sheet_maker.SHAPES)
def test_the_options_that_are_printed_give_the_same_reading(score, shape):
    for seed in range(SHEETS):
        change = (sheet_maker.with_a_slip, sheet_maker.with_own_scoring)[seed % 2]
        sheet = sheet_maker.make(seed, "broken-ladder", shape, seed % 4, change)
        name = sheet_maker.save(sheet, seed)
        totals, has_doubt, err = score(name)
        if has_doubt:
            options = err.split("to copy and change:\n")[1].splitlines()[0]
            assert score(name, *shlex.split(options))[0] == totals, f"{sheet}\n{err}"
