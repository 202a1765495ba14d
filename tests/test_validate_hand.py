import json
import subprocess
from pathlib import Path

import pytest
from support import ENV, FIXTURES, finish, keyboard, ladder, read

CASES = [json.loads(line) for line in (FIXTURES / "hands.jsonl").read_text("utf-8").splitlines()]
TABLE = "--head 5 --starter 3"
VALID = '{"head": 5, "starter": 3, "hand": "AS 3S 3C 4H 5D"}'


def test_the_sample_hands():
    verdicts = ladder("validate-hand --batch hands.jsonl", status=2).lines
    for number, (case, verdict) in enumerate(zip(CASES, verdicts, strict=True), start=1):
        assert (verdict["line"], verdict["id"]) == (number, case["id"])
        if case["expect"] == "error":
            assert set(verdict) == {"line", "id", "error"}
        else:
            assert case["expect"].items() <= verdict.items(), case["id"]


@pytest.mark.parametrize(
    "cards",
    [
        "AS 3S 3C 4H 5D",
        "'black A, black 3, black 3, red 4, red 5'",
        "black A, black 3, black 3, red 4 and red 5",
        "-1 -3 -3 +4 +5",
        "4 5 -a -3 -3",
        "'-1 -3 -3 4 5'",
        "-1,-3,-3,4,5",
        "-- -1 -3 -3 4 5",
        "'[-1, -3, -3, 4, 5]'",
    ],
)
def test_cards_on_the_command_line(cards):
    assert ladder(f"validate-hand --json {TABLE} {cards}").json["score"] == 160


def test_a_near_miss_shows_its_sum_its_price_and_its_mends():
    out = ladder(f"validate-hand AS 3S 3C 4H 6D {TABLE}", status=1).out
    for shown in (
        "Not valid: -170",
        "3 − 1 − 3 − 3 + 4 + 6 = 6",
        "swap 6♦ for red 5",
        "swap A♠ for black 2",
    ):
        assert shown in out


def test_a_ladders_verdict_shows_the_grouping():
    out = " ".join(ladder("validate-hand -g ladders KH 4S 5S 6S 7S 8S 9S", status=1).out.split())
    assert "KH cannot score: the card picked up was 9S" in out
    assert "Runs 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ Seventh 9♠ Leftover K♥" in out
    assert (
        "swap 2♣ for 8♥ or J♥" in ladder("validate-hand -g ladders 4S 5S 6S 9H TH 2C", status=1).out
    )


def test_a_ladder_says_what_it_needs():
    assert "any Camel" in ladder("validate-hand -g ladders-up red A, U").out
    assert "Card 3: red Dolphin" in ladder("validate-hand -g LaddersUp! red A B D", status=1).out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4S 5S 6S 7S 8S 9S", "-g ladders"),
        ("4S 5S 6S 7S 8S 9S 7H", "-g ladders"),
        (f"{TABLE} -10h 3S 3C 4H 5D", "10H"),
        (f"{TABLE} AS 3S 3C 4H 5D --jsno", "--json"),
        (f"{TABLE} AS AS 3C 4H 5D --players 2", "AS appears 2 times"),
        (f"{TABLE} AS 3S 3C 4H 5D --players 21", "2 to 20"),
        (f"{TABLE} AS 3S 3C 4H 5D --rule relxed=true", "Did you mean relaxed"),
        (f"{TABLE} AS 3S 3C 4H 5D --rule relaxed=maybe", "yes nor no"),
        (f"{TABLE} AS 3S 3C 4H 5D --as Ann", "--log"),
        (f"{TABLE} -g ladders 4S 5S 6S 7S 8S 9S", "no use for --head"),
        (TABLE, "no hand"),
        ("--head 5 AS 3S 3C 4H 5D", "--starter"),
        ("--head 55 --starter 3 AS 3S 3C 4H 5D", "Head: '55'"),
        ("-g poker AS", "poker"),
        ("--batch nowhere.jsonl", "nowhere.jsonl: cannot be read"),
        ("--log night.json --round 1 --as Bo", "no starter for Bo"),
    ],
)
def test_unusable_calls(line, cause):
    run = ladder(f"validate-hand {line}", status=2)
    assert cause in run.err
    assert (run.out, len(run.err.splitlines())) == ("", 1)


def test_a_hand_from_a_log():
    assert ladder("validate-hand --log night.json --round 2 --as zoë --json").json["score"] == 470
    assert (
        ladder("validate-hand --log night.json --round 2 --as Bo --json", status=1).json["score"]
        == -530
    )
    ladder("deal --seed 42 | ladder play --bots greedy > g.json")
    game = read("g.json")["rounds"][1]
    winner = game["result"]["laid_down"][0]
    verdict = ladder(f"validate-hand --log g.json --round 2 --as {winner} --json").json
    assert verdict["score"] == game["scores"][winner]


@pytest.mark.parametrize("game", ["ladders", "ladders-up"])
def test_a_dealt_hand_in_the_other_games(game):
    line = f"deal -g {game} --seed 1 | ladder validate-hand --log - --as P2 --json"
    assert ladder(line, status=1).json["reasons"]


def test_the_command_line_supplies_what_a_batch_line_lacks():
    lines = ["AS 3S 3C 4H 5D", "", '"-1 -3 -3 4 5"', "[-1,-3,-3,4,5]", '{"Hand": "6H 6D 6S 2C 2S"}']
    lines += [
        '{"hand": "AS 3S 3C 4H 6D", "head": 6}',
        '{"game": "ladders", "hand": "♠4 5 6 7 8 9 10"}',
    ]
    verdicts = ladder(
        f"validate-hand --batch - {TABLE} --rule relaxed=true", "\n".join(lines)
    ).lines
    assert [(v["line"], v["score"]) for v in verdicts] == [
        (1, 160),
        (3, 160),
        (4, 160),
        (5, 220),
        (6, 170),
        (7, 20),
    ]


def test_a_batch_goes_on_past_bad_lines():
    bad = {
        "x" * (2**20 + 1): "1 MiB",
        '{"id": ' + "[" * 40 + "]" * 40 + "}": "32 levels",
        VALID.replace("{", '{"gazump": ' + "[" * 40 + "]" * 40 + ", "): "32 levels",
        '{"head": 5, "starter": 3, "hand": ' + "[" * 1010 + "]" * 1010 + "}": "32 levels",
        '{"hand": ': "not valid JSON",
        VALID.replace("{", '{"rule": {}, '): "Did you mean rules",
        VALID.replace("{", '{"rules": 3, '): "should be an object",
        VALID.replace("5,", "true,"): "not a card",
        f"[{VALID}]": "Unwrap a list",
        f"[{VALID},": "Unwrap a list",
        "[": "Unwrap a list",
        "  {": "Join each",
    }
    *errors, last = ladder("validate-hand --batch -", "\n".join([*bad, VALID]), status=2).lines
    for cause, line in zip(bad.values(), errors, strict=True):
        assert cause in line["error"]
    assert (last["line"], last["valid"]) == (len(bad) + 1, True)


def test_a_batch_passes_any_id_through():
    ids = [10**30, 1.5, {"a": ["\x9b"]}]
    lines = [VALID.replace("{", f'{{"id": {json.dumps(each)}, ', 1) for each in ids]
    run = ladder("validate-hand --batch -", "\n".join(lines))
    assert [line["id"] for line in run.lines] == ids
    assert "\x9b" not in run.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_as_windows_saves_it(encoding):
    Path("saved.jsonl").write_bytes(
        Path("hands.jsonl").read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    )
    saved, clean = (
        ladder(f"validate-hand --batch {n}.jsonl", status=2) for n in ("saved", "hands")
    )
    assert saved == clean


def test_a_batch_answers_each_line_at_once():
    command = ["timeout", "20", "ladder", "validate-hand", "--batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENV) as batch:
        for number in (1, 2):
            batch.stdin.write(f"{VALID}\n".encode())
            batch.stdin.flush()
            assert json.loads(batch.stdout.readline())["line"] == number


@pytest.mark.parametrize(
    "line",
    [
        "head 5 starter 3 AS 3S 3C 4H 5D",
        "AS 3S 3C 4H 5D Starter: 3, Head=5",
        "head is five of hearts, starter red 3, hand black A, two black threes, red 4, red 5",
        "--head 5 starter 3 -1 -3 -3 +4 +5",
        "head 5 hearts starter 3 black A, 3, 3, red 4, 5",
    ],
)
def test_the_head_and_starter_may_be_named_among_the_cards(line):
    assert ladder(f"check {line} --json").json["score"] == 160


@pytest.mark.parametrize(
    ("line", "cause", "never"),
    [
        ("5 3 AS 3S 3C 4H 5D", "--head 5 --starter 3", "ladders"),
        (f"{TABLE} AS 3S 3C 4H -q", "No such option: -q", "black"),
        (f"{TABLE} -1 -3 -3 +4 +5 -q", "no option -q", "ladders"),
        ("-g ladders -q spades 4-9", "-q", "no suit"),
        ("--head 5 head 6 starter 3 AS 3S 3C 4H 5D", "'head' is given twice", "card"),
        ("head 5 starter 3 AS 3S 3C 4H", "5 cards, not 4", "Starter"),
        ("head 5 starter 3 3S 3C 4H a 5 of diamonds", "5 cards, not 4", "two ways"),
        ("head 5 starter 3 black 3, black 3, red 4 and a red 5", "5 cards, not 4", "two ways"),
        ("ladders I have a 4 5 6 of hearts and 7 8 9 of spades", "two ways", "not a card"),
        ("head 5 starter 3 two 3s 4h 5d as", "3 has no colour", "2 has"),
        ("what do I score for K J 10 9 3", "score --hand", "not a card"),
        ("is my dolphin not good", "ladder check red dolphin on", "AS"),
        ("-g ladders-up A B --gazump rC", "Antelope has no colourway", "Bear"),
        ("-g ladders-up A B --rule colourways=single", "no colourway", "Gazump"),
    ],
)
def test_a_hurried_line_gets_the_right_advice(line, cause, never):
    err = ladder(f"check {line}", status=2).err
    assert cause in err
    assert never not in err


@pytest.mark.parametrize(
    ("line", "status"),
    [("antelope bear camel", 0), ("ABC", 0), ("A B D", 1), ("A B gazump U", 0), ("A red B", 0)],
)
def test_animals_need_no_colour_where_it_does_not_matter(line, status):
    assert "red Antelope" not in ladder(f"check -g ladders-up {line}", status=status).out


def test_with_no_cards_it_asks_on_a_terminal():
    with keyboard("ladder check") as person:
        person.type("bA b3 r", shows="black A, black 3: value 4, sum -4")
        assert "Valid: 160" in person.enter("4 b3 r5", "55", "5", "3")
        assert finish(person.child)[1] == 0


@pytest.mark.parametrize(
    "line",
    [
        "-g ladders 4 5 6 of spades, jack, queen and king of hearts",
        "-g ladders 8 9 10♠ J Q K♥",
        f"{TABLE} -k -q KH QH 2H",
    ],
)
def test_lines_that_read_only_one_way_in_their_game(line):
    assert ladder(f"check {line} --json").json["valid"]


@pytest.mark.parametrize("key", ["id", "ID"])
@pytest.mark.parametrize(
    "sent",
    [
        "[123456789012345678901234567890]",
        '{"a":[0.12345678901234567890123,1e2]}',
        "1.10",
        "-1" + "0" * 30,
    ],
)
def test_an_id_comes_back_digit_for_digit(key, sent):
    lines = VALID.replace("{", f'{{"{key}": {sent}, ', 1) + f'\n{{"{key}": {sent}, "hand": "AS"}}'
    assert ladder("validate-hand --batch -", lines, status=2).out.count(f'"id":{sent},') == 2


def test_words_with_two_verdicts_are_refused_with_both_readings():
    line = "head 5 starter 3 2 black 3s, ace of spades, 4h 5d"
    err = ladder(f"check {line}", status=2).err
    assert "not valid (-150 points)" in err
    assert "valid (160 points)" in err
    _, first, _, second, _ = err.split('"')
    assert ladder(f"check {first} --json", status=1).json["score"] == -150
    assert ladder(f"check {second} --json").json["score"] == 160
    assert ladder("check --batch -", line, status=2).json["error"] in err


@pytest.mark.parametrize(
    "line",
    [
        "starter 3 AS 3S 3C 4H 5D",
        "--starter 3 AS 3S 3C 4H 5D",
        "ladder check --starter=3 -1 -3 -3 +4 +5",
        "--starter 'three of hearts' --head 6 bA b3 b3 r4 r6",
        '{"hand": "starter 3 AS 3S 3C 4H 5D"}',
        "head 7 starter 5 AS 3S 3C 4H 5D",
    ],
)
def test_a_batch_line_may_name_its_cards_beside_the_defaults(line):
    assert ladder("check --head 5 --batch -", line).json["valid"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--log x.json", "--log"),
        ("AS 3S 3C 4H 5D --head", "needs a value"),
        ("--head 5 --head 6", "given twice"),
        ("ladders -g ladders-up A B", "two games"),
    ],
)
def test_options_that_a_batch_line_cannot_use(line, cause):
    assert cause in ladder("check --batch -", line, status=2).json["error"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("ladders 8C 9C 10C 2C JH QS", "3 strays, -15 points if held. Not valid to lay down."),
        ("how many strays in 8 9 10 of clubs, J Q of hearts and a two of spades?", "1 stray, -5"),
        ("ladders 4S 5S 9H 10H JC QC", "0 strays, 0 points if held. Not valid"),
        (
            "ladders 4-6 of spades, 9H 10H 2C KD",
            "Not valid: a lay-down needs 6 cards in runs, and this has only 3.",
        ),
    ],
)
def test_a_ladders_verdict_leads_with_what_matters(line, first):
    out = ladder(f"check {line}", status=1).out
    assert out.startswith(first)
    assert "Runs" in out


def test_the_card_picked_up_may_be_named():
    assert ladder("check ladders KH 4-9 of spades, I picked up KH --json").json["score"] == 13
    assert "six cards" in ladder("check ladders 4-8 of spades, picked up 9S", status=2).err


@pytest.mark.parametrize(("key", "status"), [("haed", 2), ("heda", 2), ("gmae", 2), ("no", 0)])
def test_a_batch_key_with_its_letters_out_of_order_is_a_misspelling(key, status):
    line = json.dumps({"hand": "AS 3S 3C 4H 5D", key: 4})
    answer = ladder("check --batch - --head 5 --starter 3", line, status=status).json
    assert ("error" in answer) == bool(status)
