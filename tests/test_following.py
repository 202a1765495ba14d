"""Keeping up with a real table: a turn in one line, fix and lost."""

import pytest
from support import answers, keyboard, ladder, read, totals

FOLLOW = "record g.json --players Ann,Bo --moves --as Ann"
# The opener, the Head, two Starters, Ann's hand and the first discard.
DEAL = ("", "5H", "3D", "9C", "AS 3S 3C 4H 9D", "KC")
LADDERS_DEAL = ("Ann", "2S 3S 4S 9H 10H KD", "7D 8C QC")


def follow(*lines, status=0):
    return ladder(FOLLOW, answers(*DEAL, *lines), status)


def moves():
    return read("g.json")["rounds"][0]["moves"]


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        (["draw 5d discard 9d"], ["draw 5D", "discard 9D"]),
        (["d 5d 9d"], ["draw 5D", "discard 9D"]),
        (["drew the five of diamonds, then discard 9d"], ["draw 5D", "discard 9D"]),
        (["Ann drew 5d and put down 9d"], ["draw 5D", "discard 9D"]),
        (["took kc, discarded 9d"], ["take", "discard 9D"]),
        (["d", "5d", "9d"], ["draw 5D", "discard 9D"]),
        (["d 5d", "9d"], ["draw 5D", "discard 9D"]),
        (["draw discard 9d", "5d"], ["draw 5D", "discard 9D"]),
        (["take 9d"], ["take", "discard 9D"]),
        (["take kc"], ["take"]),
        (["take kc 9d"], ["take", "discard 9D"]),
        (["t 9d", "d 2c"], ["take", "discard 9D", "draw", "discard 2C"]),
        (["t 9d", "t 2c"], ["take", "discard 9D", "take", "discard 2C"]),
    ],
)
def test_a_turn_of_broken_ladder(typed, made):
    follow(*typed)
    assert moves() == made


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        (["d 5s kd 2"], ["draw 5S", "drop KD 2"]),
        (["draw 5s, drop kd on stack 2"], ["draw 5S", "drop KD 2"]),
        (["t 1 kd 2"], ["take 1", "drop KD 2"]),
        (["take 8c kd 2"], ["take 2", "drop KD 2"]),
        (["t 1 kd 2", "d 2c 3"], ["take 1", "drop KD 2", "draw", "drop 2C 3"]),
    ],
)
def test_a_turn_of_ladders(typed, made):
    ladder(f"{FOLLOW} -g ladders", answers(*LADDERS_DEAL, *typed))
    assert moves() == made


def test_half_a_turn_is_not_made_when_the_other_half_is_wrong():
    assert "does not hold 8H" in follow("d 5d 8h", status=1).err
    assert moves() == []


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_played_round_of_ladders_takes_one_answer_a_turn(seed):
    ladder(f"play -g ladders --seed {seed} --players Ann,Bo --rounds 1 --bots greedy -o p.json")
    events = ladder("replay p.json --json").lines
    played = read("p.json")["rounds"][0]
    lines = []
    for event in events:
        match event.get("action"):
            case "draw":
                lines.append(f"d {event['card']}" if event["player"] == "Ann" else "d")
            case "take":
                lines.append(f"t {event['stack']}")
            case "drop":
                lines[-1] += f" {event['card']} {event['stack']}"
            case "lay-down":
                lines[-1] += " l"
    stacks = " ".join(stack[-1] for stack in events[0]["table"]["stacks"])
    hand = " ".join(events[0]["hands"]["Ann"])
    shown = " ".join(played["result"]["hands"]["Bo"])
    ladder(f"{FOLLOW} -g ladders", answers("Ann", hand, stacks, *lines, shown))
    assert totals("g.json") == totals("p.json")


def test_a_card_that_contradicts_the_record_names_the_earlier_move():
    assert "See move 4 (Bo: discard 2C)." in follow("d 5d 9d", "d 2c", "d 2c 4h", status=1).err


def test_a_card_that_contradicts_the_deal_says_so():
    assert "See the deal." in follow("d 5h 9d", status=1).err


def test_fix_changes_a_move_and_plays_the_later_ones_again():
    follow("d 5d 9d", "d 2c", "d 8h 8h", "fix 4 2s")
    assert moves() == ["draw 5D", "discard 9D", "draw", "discard 2S", "draw 8H", "discard 8H"]


def test_fix_lists_the_moves_and_asks_about_one_that_no_longer_fits():
    run = follow("d 5d 5d", "d 2c", "fix", "1", "draw 6d", "6d")
    assert "2 Ann: discard 5D" in run.out
    assert "Move 2, Ann: discard 5D, no longer fits" in run.err
    assert moves() == ["draw 6D", "discard 6D", "draw", "discard 2C"]


def test_a_fix_that_is_given_up_changes_nothing():
    follow("d 5d 5d", "fix 1 draw 6d", "undo")
    assert moves() == ["draw 5D", "discard 5D"]


def test_fix_deal_keeps_what_is_not_retyped():
    follow("d 5d 9d", "fix deal", "", "6H", "", "", "", "")
    deal = read("g.json")["rounds"][0]["deal"]
    assert (deal["head"], deal["starters"]["Bo"]) == ("6H", "9C")
    assert moves() == ["draw 5D", "discard 9D"]


def test_a_lost_round_is_scored_by_its_points_and_the_next_is_followed():
    run = follow("d 5d 9d", "note spilt tea", "d 2c", "lost", "160 54")
    assert totals("g.json") == {"Ann": 160, "Bo": 54}
    assert read("g.json")["rounds"][0]["note"] == "spilt tea"
    assert "Round 2, as Ann sees it." in run.err


def test_a_lost_round_is_judged_with_the_cards_that_lay_face_up():
    follow("d 5d 9d", "lost", "Ann", "AS 3S 3C 4H 5D", "", "", "54")
    assert totals("g.json") == {"Ann": 160, "Bo": 54}


@pytest.mark.parametrize("way_back", [["undo", "d 2c"], ["quit"]])
def test_the_moves_stay_until_a_lost_round_is_scored(way_back):
    follow("d 5d 9d", "lost", *way_back)
    assert moves()[:2] == ["draw 5D", "discard 9D"]
    assert len(moves()) == 2 * len(way_back)


def test_deleting_the_lost_round_begins_it_again():
    run = follow("d 5d 9d", "lost", "delete 1", "y")
    assert run.err.count("Round 1, as Ann sees it.") == 2
    assert read("g.json")["rounds"] == []


def test_deleting_the_lost_round_leaves_the_one_before_it_alone():
    ladder("record g.json --players Ann,Bo --points Ann=160 --points Bo=54")
    follow("lost", "delete 2", "y", "lost", "31 340")
    assert totals("g.json") == {"Ann": 160 + 31, "Bo": 54 + 340}


def test_ones_own_invalid_lay_down_is_shown_and_asked_about_on_a_terminal():
    with keyboard(f"ladder {FOLLOW}") as person:
        text = person.enter("", *DEAL, "l")
        assert "Not valid" in text
        assert "Lay it down anyway" in text
        person.enter("n")
        assert moves() == []
        person.enter("l", "y", "54")
    assert moves() == ["lay-down"]


def test_a_piped_lay_down_is_not_asked_about():
    assert "anyway" not in follow("l").err
    assert moves() == ["lay-down"]


def test_undo_gives_no_note_to_the_round_before():
    follow("lost", "160 54", *DEAL, "note spilt tea", "/undo")
    assert [entry.get("note") for entry in read("g.json")["rounds"]] == [None]


def test_a_round_with_no_score_is_not_left_behind_by_again():
    assert "round 1 has no score yet" in follow("d 5d 9d", "again", status=2).err
    assert moves() == ["draw 5D", "discard 9D"]


def test_the_score_of_an_earlier_followed_round_can_be_fixed():
    follow("d 5d 9d", "d 2c", "l", "54", "fix Round 1 Bo 45")
    assert totals("g.json") == {"Ann": 160, "Bo": 45}


def test_an_invalid_lay_down_still_counts_in_a_lost_round():
    run = follow("l", "d 2c", "lost", "Bo", "180")
    assert "Ann is out of the round." in run.out
    assert totals("g.json") == {"Ann": -10 * (1 + 3 + 3 + 4 + 9), "Bo": 180}


def test_a_note_can_be_undone_before_the_deal():
    ladder("record g.json --players Ann,Bo")
    ladder("record g.json", answers("rule target=500", "follow Ann", "note x", "undo"))
    assert read("g.json")["rules"]["target"] == 500


@pytest.mark.parametrize("change", ["--delete-round 0", "--seats ''"])
def test_an_empty_change_is_not_passed_over_beside_moves(change):
    assert "cannot go with --moves" in ladder(f"{FOLLOW} {change}", status=2).err
