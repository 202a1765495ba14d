import csv
import io
import unicodedata
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support import FIXTURES, NIGHT_TOTALS, ladder, read, screen, totals, write

import ladder_cli
from ladder_cli import IllegalError, InputError
from ladder_cli.games import NAMES

SAMPLES = ("night.json", "night.csv", "points.csv")
ODD_NAMES = ["Ann [host]", "[/b]", ":smile:", "=1+1", "a|b", "李", "'@x", "-", "a;=2", 'Jo, "J"']
ODD_NAMES += ["+1+1", "@SUM(A1)"]


def sample(name):
    return (FIXTURES / name).read_text("utf-8")


def scored(text, name="saved.csv", encoding="utf-8", **options):
    Path(name).write_bytes(text.encode(encoding))
    return ladder_cli.score(ladder_cli.load(name, **options))


def reshaped(name, change=lambda rows: rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        change(list(csv.reader(io.StringIO(sample(name)))))
    )
    return text.getvalue()


@pytest.mark.parametrize("name", SAMPLES)
def test_the_sample_night(name):
    score = ladder(f"score {name} --json").json
    assert score["totals"] == NIGHT_TOTALS
    assert score["rounds"][1]["scores"] == {"Ann": 30, "Bo": -530, "Zoë": 470}
    assert score["places"] == {"Ann": 1, "Zoë": 1, "Bo": 3}
    assert (score["winners"], score["finished"], score["seed"]) == (["Ann", "Zoë"], False, None)
    assert ladder("score --json", sample(name)).json == score | {"file": "-"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("name", SAMPLES)
def test_encodings_and_line_ends(name, newline, encoding):
    marked = "\ufeff" + sample(name).replace("\n", newline)
    assert scored(marked, name, encoding)["totals"] == NIGHT_TOTALS


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [["Friday night", ""], [], ["", "at Bo's", "December"], *rows],
        lambda rows: [row for each in rows for row in (each, [], [""] * 4)],
        lambda rows: [row[::-1] for row in rows],
        lambda rows: [rows[0], *rows[:0:-1]],
        lambda rows: [[*row, "Remarks" if row is rows[0] else "ok"] for row in rows],
        lambda rows: [["", *(f" {cell} " for cell in row), ""] for row in rows],
    ],
)
@pytest.mark.parametrize("name", SAMPLES[1:])
def test_sheets_as_people_lay_them_out(name, change, delimiter):
    assert scored(reshaped(name, change, delimiter))["totals"] == NIGHT_TOTALS


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "night.csv",
            "round,player,head,starter,hand,laid_down",
            "ROUND,Player,Head,Starter,Hand,Laid down",
        ),
        ("night.csv", "yes", "x"),
        ("night.csv", "yes", "TRUE"),
        ("night.csv", "8,,", "8,FALSE,54.0"),
        ("night.csv", "1,Ann,5,3,", "1.0,Ann,5.0,3.0,"),
        ("night.csv", "2,Bo,7C", "2, BO ,"),
        ("night.csv", "3,Zoë", unicodedata.normalize("NFD", ",ZOË")),
        ("points.csv", "160", "160.0"),
        ("points.csv", "160", "1.60E+02"),
        ("points.csv", "-530", "−530"),
        ("points.csv", "-530", "(530)"),
        ("points.csv", "Round", ""),
        ("points.csv", "54,\n", "54,-\n"),
        ("night.json", '"Bo": 40', '" bo": 40.0'),
        ("night.json", '"Zoë": 30', unicodedata.normalize("NFD", '"Zoë": "30"')),
        ("night.json", '"laid_down": ["Ann"]', '"Laid down": "ann"'),
    ],
)
def test_ordinary_spellings(name, old, new):
    assert old in sample(name)
    assert scored(sample(name).replace(old, new), name)["totals"] == NIGHT_TOTALS


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("night.json", '"Bo": 40', '"Bo": 40, "Bo": 4', "line 21: the key 'Bo' appears twice"),
        ("night.json", '"Bo": 40', '"Bo": 40, "BO": 4', "Bo appears twice"),
        ("night.json", '"Bo": 40', '"Bob": 40', "round 3: no player is called 'Bob'"),
        ("night.json", "310", "31.5", "score of Ann: 31.5 is not a whole"),
        ("night.json", "310", "true", "not a whole"),
        ("night.json", "310", "NaN", "line 21: 'NaN'"),
        ("night.json", "310", "1e999", "line 21: '1e999'"),
        ("night.json", "310", "9" * 5000, "too many digits"),
        ("night.json", "30}}", "30}},", "line 21, column 50: .* comma"),
        ("night.json", '"Ann", "Bo"', '"Ann", "\\ud800"', "half of a character"),
        ("night.json", '"Ann", "Bo"', '"Ann", "B\\u001bo"', "control character"),
        ("night.json", '"Ann", "Bo"', '"Ann", "ann"', "two players"),
        ("night.json", '"game"', '"version": 4, "game"', "version 4"),
        ("night.json", "KH QS QD 9C 7H", "KH QS QD 9C AH", "Bo and Zoë each laid down a valid"),
        ("night.json", "A 2 7 9 J", "QS 2 6 9 J", "QS appears 3 times"),
        ("night.json", '"head": "5",', "", "round 1, Ann: a lay-down needs the Head"),
        ("night.csv", "3,Bo", "3,Ann", "two rows"),
        ("night.csv", "2,Bo,7C", "2,Bo,8C", "line 5: the head is 7C"),
        ("night.csv", "laid_down", "layed_down", "Is it laid_down"),
        ("night.csv", "yes", "maybe", "line 2: 'maybe'"),
        ("night.csv", '"', "", "double quotes"),
        ("points.csv", "310", "31.5", "line 4, Ann: '31.5' is not a whole"),
        ("points.csv", "310", "1.000", "reads two ways"),
        ("points.csv", "3,310", "2,310", "round 2 appears twice"),
    ],
)
def test_what_is_refused(name, old, new, cause):
    assert old in sample(name)
    with pytest.raises(InputError, match=cause):
        scored(sample(name).replace(old, new), name)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("points.csv", "Total,500", "Total,501", "Ann has 501, but the rounds add up to 500"),
        (
            "night.csv",
            "8,,",
            "8,,55",
            "round 1: Bo scores 54, not the 55 given",
        ),
    ],
)
def test_stated_figures_are_checked(name, old, new, cause):
    with pytest.raises(IllegalError):
        scored(sample(name).replace(old, new))
    run = ladder("score saved.csv --json", status=1)
    assert run.json["totals"] == NIGHT_TOTALS
    assert cause in run.err


def test_sheets_of_the_other_games():
    runs = "round,player,hand,laid down\n1,A,4S 5S 6S 7S 8S 9S 7H,x\n1,B,8C 9C JC 2C JH QS,\n"
    assert scored(runs, game="ladders", rules={"gaps": True})["totals"] == {"A": 7, "B": -15}
    wins = "round,player,winner\n1,A,\n1,B,yes\n2,A,no\n2,B,x\n"
    assert scored(wins, game="ladders-up")["rounds"][1]["scores"] == {"A": 0, "B": 1}
    with pytest.raises(InputError, match="game="):
        scored(wins)


def test_one_held_hand():
    assert ladder("score --hand 'K Q Q 9 8'").out == "54\n"
    assert ladder("score -g ladders --hand '8C 9C JC 2C JH QS' --json").json["held"] == -20


def test_a_rule_is_tried_on_a_night_and_refused_on_a_dealt_game():
    ladder(
        "record n.json --players A,B --head 5 --starter 3 --laid-down A --hand 'A=6H 6D 6S 2C 2S'"
    )
    score = ladder("score n.json --rule relaxed=true --json").json
    assert (score["totals_before"]["A"], score["totals"]["A"], totals("n.json")["A"]) == (
        -220,
        220,
        -220,
    )
    assert "relaxed=false" in ladder("deal | ladder score --rule relaxed=true", status=2).err


@pytest.mark.parametrize("game", NAMES)
def test_a_dealt_game_reads_back_from_csv(game):
    rules = {"broken-ladder": "relaxed=true", "ladders": "gaps=true", "ladders-up": "turn-limit=30"}
    ladder(f"play -g {game} --seed 1 --rounds 4 --rule {rules[game]} --bots greedy -o g.json")
    ladder("score g.json --format csv > g.csv")
    dealt, sheet = (ladder(f"score g.{end} --json").json["rounds"] for end in ("json", "csv"))
    assert [each["scores"] for each in sheet] == [each["scores"] for each in dealt]


@pytest.fixture
def odd():
    rounds = [
        {"scores": dict.fromkeys(ODD_NAMES, -5)},
        {"result": {"hands": {"李": "-1 -3 -3 4 5"}}},
    ]
    write("odd.json", {"players": ODD_NAMES, "rounds": rounds})


def test_csv_holds_no_formula_and_reads_back(odd):
    text = ladder("score odd.json --format csv | tee odd.csv").out
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-5"}
    again = ladder("score odd.csv --json").json | {"file": "odd.json"}
    assert again == ladder("score odd.json --json").json


def test_markdown_keeps_names_as_text(odd):
    tokens = MarkdownIt().enable("table").parse(ladder("score odd.json --format markdown").out)
    cells = [token.children for token in tokens if token.type == "inline"][1 : len(ODD_NAMES) + 1]
    assert [[(part.type, part.content) for part in cell] for cell in cells] == [
        [("text", n)] for n in ODD_NAMES
    ]


def test_names_print_as_typed_and_line_up(odd):
    lines = screen("ladder score odd.json", columns=50).splitlines()
    rows = lines[next(at for at, line in enumerate(lines) if "Place" in line) :][
        1 : len(ODD_NAMES) + 1
    ]
    assert all(any(name in row for row in rows) for name in ODD_NAMES)
    assert len({len(row) + row.count("李") for row in rows}) == 1
    assert max(map(len, lines)) <= 50


def test_a_terminal_gets_the_chart_and_the_best_hand():
    text = screen("ladder score night.json")
    assert "Who led after each round" in text
    assert "Best hand: Zoë, 470 in round 2" in text


def test_rounds_past_a_limit_count_with_a_note():
    write("n.json", read("night.json") | {"rules": {"target": 400}})
    run = ladder("score n.json --json")
    assert (run.json["totals"], run.json["finished"]) == (NIGHT_TOTALS, True)
    assert "limit in round 2" in run.err


def test_only_those_who_played_have_a_place():
    rounds = [{"scores": {"Ann": -180, "Bo": 34}}, {"scores": {"Ann": 20, "Bo": -300}}]
    write("n.json", {"players": ["Cy", "Ann", "Bo"], "rounds": rounds})
    score = ladder("score n.json --json").json
    assert (score["places"], score["winners"]) == ({"Ann": 1, "Bo": 2}, ["Ann"])
    assert score["totals"]["Cy"] == 0
    for form in ("text", "summary", "html"):
        assert "Ann leads with -160" in ladder(f"score n.json --format {form}").out
    assert "| Place |  | 1 | 2 |" in ladder("score n.json --format markdown").out
    assert "\nCy  " not in screen("ladder score n.json")  # in the chart of who led
    assert ladder("score n.json --combine --json").json["nights"][0]["winners"] == ["Ann"]


@pytest.mark.parametrize("stop", ["--round 1 --to 0", "--round 2 --to 3"])
def test_the_seed_of_a_game_in_play_is_only_for_programs(stop):
    ladder("play --seed hush --bots greedy -o done.json")
    ladder(f"replay done.json {stop} -o part.json")
    for logs in ("part.json", "part.json part.json", "--combine part.json part.json"):
        for form in ("text", "summary", "markdown", "html", "csv"):
            run = ladder(f"score {logs} --format {form}")
            assert "hush" not in run.out + run.err, (logs, form)
    for form in ("json", "log"):
        assert ladder(f"score part.json --format {form}").json["seed"] == "hush"
    for line in ("score done.json", "score done.json --format html", "replay done.json"):
        assert "seed hush" in ladder(line).out
    header, *rows = ladder("score done.json part.json --format csv").out.splitlines()
    assert ",log,seed," in header
    assert all((",1,hush," in row) != (",2,," in row) for row in rows)
