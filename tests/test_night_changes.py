"""Changing a night's players or rounds leaves everything else about it as it was."""

import pytest
from support import ladder, read, write

import ladder_cli
from ladder_cli.match import changes
from ladder_cli.match.audit import audit
from ladder_cli.match.reading import read_log
from ladder_cli.match.recording import TypedRound, with_round
from ladder_cli.match.same_game import carry_over
from ladder_cli.match.standings import best_hand, next_deal, overtime

HAND = {
    "head": "5",
    "starters": {"Ann": "3"},
    "laid_down": ["Ann"],
    "hands": {"Ann": "bA b3 b3 r4 r5"},
}


def night(players, *rounds, **keys):
    scores = [{"scores": each} for each in rounds]
    return read_log({"players": players.split(), "rounds": scores, **keys})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], []),
        (["Anne"], []),
        (["Ann"], []),
        (["Ann", "Anne"], ["Ann"]),
        (["Anne", "Cy"], ["Cy"]),
    ],
)
def test_a_merged_player_has_left_only_if_both_names_had(before, after):
    log = night("Ann Anne Bo Cy", {"Ann": 160, "Bo": 30}, {"Anne": 30, "Cy": 160})
    log.away = before
    changes.merge(log, "Anne=Ann")
    assert (log.players, log.away) == (["Ann", "Bo", "Cy"], after)


def test_a_renamed_player_is_still_away_and_still_a_bot():
    log = night("Ann Bo Cy Di", {"Ann": 160, "Bo": 30, "Cy": 20, "Di": 20})
    log.away = ["Bo", "Cy"]
    log.bots = {"Bo": "greedy", "Di": "random"}
    changes.rename(log, "Bo=Bob")
    assert log.away == ["Bob", "Cy"]
    assert log.bots == {"Bob": "greedy", "Di": "random"}


def test_a_rename_reaches_whoever_laid_down():
    write("n.json", {"players": ["Ann", "Bo"], "rounds": [{"result": HAND, "scores": {"Bo": 30}}]})
    ladder("record n.json --rename Ann=Di")
    assert read("n.json")["rounds"][0]["result"]["laid_down"] == ["Di"]


def test_one_who_never_played_is_struck_off_unless_that_leaves_one_player():
    log = night("Ann Bo Cy")
    changes.leave(log, "Cy")
    changes.leave(log, "Bo")
    assert (log.players, log.away) == (["Ann", "Bo"], ["Bo"])


def test_an_alias_keeps_each_round_with_its_winner():
    report = audit(night("Ann Bo Cy", {"Ann": 160, "Bo": 30}, {"Bo": 200, "Cy": 20}))
    report = changes.renamed(report, "Cy", "ann")
    assert report.totals == {"Ann": 180, "Bo": 230}
    assert [outcome.winner for outcome in report.outcomes] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("now", "scores", "says"),
    [
        ("Ann Bob Cy", {"Ann": 160, "Bob": 30}, "Bo has become Bob"),
        ("Cy BO Ann", {"Ann": 160, "BO": 30}, "Bo has become BO"),
        ("Ann Cy", {"Ann": 160, "Bo": 30}, "Bo had been struck off"),
    ],
)
def test_a_round_follows_a_name_that_changed_while_it_was_typed(now, scores, says):
    log = night(now)
    typed = TypedRound().with_points({"Ann": 160, "Bo": 30})
    said, [note] = carry_over(typed, night("Ann Bo Cy"), log)
    assert with_round(log, said, 1).rounds[0].scores == scores
    assert says in note


def test_a_trial_correction_replaces_its_round_in_a_copy():
    log = night("Ann Bo", {"Ann": 160, "Bo": 30})
    trial = with_round(log, TypedRound().with_points({"Bo": 40}), 1)
    assert [entry.scores for entry in trial.rounds] == [{"Ann": 160, "Bo": 40}]
    assert log.rounds[0].scores["Bo"] == 30


def test_a_round_typed_afresh_keeps_its_note():
    log = night("Ann Bo")
    log = with_round(
        log, TypedRound(date_and_note={"note": "late"}).with_points({"Ann": 160, "Bo": 30}), 1
    )
    afresh = TypedRound(seated=["Ann", "Bo"]).with_points({"Ann": 30, "Bo": 160})
    assert with_round(log, afresh, 1).rounds[0].extra == {"note": "late"}


@pytest.mark.parametrize(
    ("tables", "away", "dealer_and_opener"),
    [
        (["A B C D"], [], ("A", "B")),
        (["A B C D"] * 2, [], ("B", "C")),
        (["B C D"], [], ("A", "B")),
        (["A B C D"], ["A"], ("B", "C")),
        (["A B C D"], ["B"], ("A", "C")),
        (["A B C D"], ["A", "B", "C"], None),
    ],
)
def test_the_deal_moves_on_among_those_at_the_table(tables, away, dealer_and_opener):
    log = night("A B C D", *(dict.fromkeys(table.split(), 30) for table in tables))
    log.away = away
    assert next_deal(audit(log)) == dealer_and_opener


def test_the_best_hand_is_the_earliest_of_the_highest():
    log = night("Ann Zed", {"Ann": 200, "Zed": 30}, {"Ann": 30, "Zed": 200}, {"Zed": 160, "Ann": 9})
    assert best_hand(audit(log), [])[:3] == (200, "Ann", 1)


def test_rounds_past_the_limit_are_counted():
    log = night("Ann Bo", *[{"Ann": 160, "Bo": 30}] * 3, rules={"rounds": 1})
    assert overtime(audit(log)).endswith("in round 1; the totals include 2 later rounds.")


def test_score_numbers_its_rounds_from_one():
    log = night("Ann Bo", {"Ann": 160, "Bo": 30}, {"Ann": 30, "Bo": 200}).as_json()
    rounds = ladder_cli.score(ladder_cli.load(log))["rounds"]
    assert [(each["round"], each["stalled"]) for each in rounds] == [(1, False), (2, False)]
