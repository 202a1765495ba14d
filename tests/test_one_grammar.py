"""Every command takes its log, its pipe and its game in the same way."""

import json
from pathlib import Path

import pytest
from support import ladder, sh

HAND = "--head 5 --starter 3 AS 3S 3C 4H 5D"
PLAYED = "deal --seed 1 --rounds {} | ladder play --bots greedy"


@pytest.fixture
def evening():
    """A game of one round, and then one of three."""
    games = [ladder(PLAYED.format(rounds)).out for rounds in (1, 3)]
    Path("evening.json").write_text("".join(games))
    Path("second.json").write_text(games[1])


@pytest.mark.parametrize(
    "name", ["second.json", "plain", "./AS", "broken-ladder second.json", "-", ""]
)
@pytest.mark.parametrize("indent", [None, 2])
def test_a_log_is_the_argument_or_on_stdin(evening, name, indent):
    log = json.dumps(json.loads(Path("second.json").read_text()), indent=indent)
    for file in ("second.json", "plain", "AS"):
        Path(file).write_text(log)
    assert ladder(f"check {name}", log).out == ladder("check --log second.json").out


def test_a_new_deal_on_stdin_is_a_log():
    out = ladder("deal --seed 1 --count 2 | ladder check --json", status=1).out
    assert [json.loads(line)["valid"] for line in out.splitlines()] == [False, False]


@pytest.mark.parametrize(
    "line", ["AS 3S 3C 4H 5D", '{"hand": "AS 3S 3C 4H 5D", "rules": {"rounds": 2}}']
)
def test_piped_hands_are_a_batch(line):
    out = ladder("check --head 5 --starter 3", f"{line}\n{line}\n").out
    assert [json.loads(each)["score"] for each in out.splitlines()] == [160, 160]


def test_a_piped_hand_is_answered_before_the_next_is_sent():
    asker = "{ echo AS 3S 3C 4H 5D; head -1 back > answer; }"
    sh(f"mkfifo back; {asker} | ladder check --head 5 --starter 3 > back")
    assert json.loads(Path("answer").read_text())["valid"]


@pytest.mark.parametrize("empty", ["", "\n"])
def test_an_empty_pipe_is_no_valid_hand(empty):
    assert "Head" in ladder("check", empty, status=2).err


@pytest.mark.parametrize("typed", [HAND, "--on 'red elephant' --gazump 'red fox'"])
def test_typed_cards_leave_stdin_alone(typed):
    assert sh(f"ladder check {typed}; cat", "unread\n").out.endswith("unread\n")


@pytest.mark.parametrize("word", ["AS", "5", "ladders", "4-9"])
def test_a_file_does_not_change_what_a_word_means(evening, word):
    before = ladder(f"check {word}", status=2).err
    Path("second.json").rename(word)
    assert ladder(f"check {word}", status=2).err == before


def test_a_mistyped_file_is_not_a_card():
    assert "no such file" in ladder("check game.jsno", status=2).err


@pytest.mark.parametrize("asked", ["check {} --round 3", "hint {} --round 3 --to 0"])
def test_one_game_of_a_file_is_picked(evening, asked):
    alone = ladder(asked.format("second.json"), status=None).out
    assert alone
    assert ladder(asked.format("evening.json --log 2"), status=None).out == alone
    assert ladder(asked.format("--log 2"), Path("evening.json").read_text(), None).out == alone
    refused = ladder(asked.format("evening.json"), status=2)
    assert not refused.out
    assert "evening.json --log 2" in refused.err
    assert "--log N" in ladder(asked.format("-"), Path("evening.json").read_text(), 2).err


def test_a_log_may_be_named_by_a_number(evening):
    expected = ladder("check second.json").out
    Path("second.json").rename("7")
    assert ladder("check --log 7").out == expected


@pytest.mark.parametrize(
    "line", ["deal {} --seed 1", "simulate {} --seed 1 --bots greedy --games 2 --jobs 1"]
)
def test_the_game_may_be_the_first_word(line):
    assert ladder(line.format("ladders")).out == ladder(line.format("-g ladders")).out
    assert "two different games" in ladder(line.format("ladders -g ladders-up"), status=2).err
