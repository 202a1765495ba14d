"""What each doubt says, where it is placed, and the edges of when it is raised."""

import pytest
from support import ladder, write
from test_doubts import found, messages, night, score

from ladder_cli.match.doubts import are_alike


def test_near_names_are_asked_about_where_the_second_turns_up():
    rounds = [(160, 30, None), (30, 200, None), (180, None, 40), (20, 170, None)]
    log = night(*rounds, players=["Ann", "Tom", "Tommy"])
    assert found(log) == [("near-names", 3, ["Tommy", "Tom"])]
    assert "Tommy and Tom never share a round. Are they one player?" in messages(log)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Jo", "Joanna", True),
        ("J", "Joanna", False),
        ("Tommy", "tom", True),
        ("Mary", "Myra", False),  # the same letters in another order
        ("Sara", "Sura", True),
        ("Ann", "Ann B", True),
    ],
)
def test_which_names_are_alike(one, other, alike):
    assert are_alike(one, other) == alike


def test_doubts_come_in_the_order_of_their_rounds():
    rounds = [(160, 344, None), (30, 200, None), (180, None, 40)]
    log = night(*rounds, players=["Ann", "Tom", "Tommy"])
    assert [number for _, number, _ in found(log)] == [1, 3]


def test_two_winners_are_named():
    assert "Ann and Bo each have a winner's points" in messages(night((160, 340, 20)))


def test_a_round_pasted_twice_is_found_after_an_innocent_repeat():
    log = night((160, 30, None), (200, 41, 22), (160, 30, None), (35, 310, 27), (35, 310, 27))
    assert [number for _, number, _ in found(log)] == [5]


def test_a_slip_that_could_only_tie_still_puts_the_winner_in_doubt():
    # 344 is most likely 340, which leaves Bo level with Ann.
    assert score(night((30, 344, 20), (340, 30, 20)))["winner_in_doubt"]


def test_kept_points_stay_kept_when_one_of_two_players_is_renamed():
    write("n.json", night((160, 340, 20)))
    ladder("record n.json --round 1 --keep")
    assert ladder("record n.json --rename Bo=Bob --json").json["doubts"] == []
