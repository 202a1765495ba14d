"""Whether a league's leader is in doubt, against mending its logs and ranking them again."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from support import answers, ladder

import ladder_cli

RANKS = ("wins", "win-rate", "points", "average", "rounds")
SAFE = "Who leads would not change."
CHANGES = "Who leads could change."
UNSURE = "Too much is in doubt to be sure who leads."


def save(games):
    lines = []
    for rounds in games:
        players = list(dict.fromkeys(player for scores in rounds for player in scores))
        lines.append(json.dumps({"players": players, "rounds": [{"scores": s} for s in rounds]}))
    Path("games.json").write_text("\n".join(lines))


def league(games, rank="wins"):
    save(games)
    return ladder_cli.league("games.json", rank=rank)


def best(figures):
    return sorted(player for player in figures if figures[player] == max(figures.values()))


def leaders(games, rank):
    """Who has first place, by the manual's table of rankings."""
    played, won, points, rounds, rounds_won = (Counter() for _ in range(5))
    for game in games:
        totals = Counter()
        for scores in game:
            totals.update(scores)
            rounds.update(scores.keys())
            if len(best(scores)) == 1:
                rounds_won.update(best(scores))
        played.update(totals.keys())
        won.update(best(totals))
        points.update(totals)
    measure = {
        "wins": won,
        "win-rate": {p: Fraction(won[p], played[p]) for p in played},
        "points": points,
        "average": {p: Fraction(points[p], rounds[p]) for p in played},
        "rounds": rounds_won,
    }[rank]
    return best({p: (measure[p], won[p], rounds_won[p]) for p in played})


def random_games(rng):
    games = []
    for _ in range(rng.randint(2, 4)):
        rounds = []
        for _ in range(rng.randint(1, 3)):
            names = ["Ann", "Bo", rng.choice(["Tom", "Tom", "Tom", "Tommy"])]
            table = rng.sample(names, rng.choice([2, 3, 3]))
            scores = {player: rng.randint(20, 40) for player in table}
            scores[table[0]] = rng.choice([300, 310, 340, 300, 310, 340, 344, 305, 36])
            if len(table) == 3 and rng.random() < 0.2:
                scores[table[1]] = rng.choice([0, 320])
            rounds += [scores] * rng.choice([1] * 9 + [2])
        games += [rounds] * rng.choice([1] * 9 + [2])
    return games


def offered(doubt):
    """The mends that a doubt puts to its reader, or None if it has none."""
    if doubt["code"] in ("near-names", "repeated-round", "repeated-game"):
        return [doubt["code"]]
    if doubt["message"].endswith("sit out?"):
        return [(doubt["players"][0], None)]
    _, _, guesses = doubt["message"].partition("Did you mean ")
    words = guesses.rstrip("?").replace(" or ", " ").replace(",", "").split()
    return list(zip(words[::2], map(int, words[1::2]), strict=True)) or None


def mended(games, mends):
    games = [[dict(scores) for scores in rounds] for rounds in games]
    names = {}
    gone = []
    for doubt, mend in mends:
        if mend == "near-names":
            names = {"Tommy": "Tom"}
        elif mend == "repeated-game":
            gone += games[doubt["log"] - 1]
        elif mend == "repeated-round":
            gone.append(games[doubt["log"] - 1][doubt["round"] - 1])
        elif mend:
            games[doubt["log"] - 1][doubt["round"] - 1].update([mend])
    for scores in gone:
        scores.clear()
    games = [
        [{names.get(p, p): n for p, n in s.items() if n is not None} for s in rounds if s]
        for rounds in games
    ]
    return [rounds for rounds in games if rounds], names


@pytest.mark.parametrize("rank", RANKS)
def test_it_agrees_with_mending_the_logs_in_every_way(rank):
    rng = random.Random(rank)
    seen = []
    while len(seen) < 60:
        games = random_games(rng)
        said = league(games, rank)
        choices = [offered(doubt) for doubt in said["doubts"]]
        if not 1 <= len(choices) <= 3 or None in choices:
            continue
        before = leaders(games, rank)
        assert sorted(each["name"] for each in said["players"] if each["place"] == 1) == before
        changes = False
        for mends in product(*([None, *each] for each in choices)):
            after, names = mended(games, zip(said["doubts"], mends, strict=True))
            changes |= leaders(after, rank) != sorted(names.get(p, p) for p in before)
        assert said["leader_in_doubt"] == changes, games
        seen.append(changes)
    assert min(seen.count(True), seen.count(False)) >= 5


# Bo's 320 may be 32, which leaves him the game but gives Ann the round.
ON_ROUNDS = [
    [{"Ann": 300, "Bo": 320}, {"Ann": 21, "Bo": 400}, {"Ann": 22, "Bo": 410}],
    [{"Ann": 310, "Bo": 22}, {"Ann": 330, "Bo": 23}],
]


def wins(player, rival, games):
    return [[{player: 300 + 10 * (n % 30), rival: 20 + n // 30}] for n in range(games)]


@pytest.mark.parametrize(
    ("games", "says"),
    [
        (ON_ROUNDS, CHANGES),
        ([*wins("Bo", "Ann", 5), [{"Ann": 30, "Bo": 7777}]], SAFE),
        ([*wins("Bo", "Ann", 1), [{"Ann": 30, "Bo": 7777}]], UNSURE),
    ],
)
def test_every_format_speaks_of_the_leader(games, says):
    save(games)
    for form in ("text", "summary", "markdown", "html"):
        assert says in ladder(f"score --combine games.json --format {form}").out
    data = ladder("score --combine games.json --json").json
    assert (data["leader_in_doubt"], data["winner_in_doubt"]) == (says != SAFE, says != CHANGES)


def test_an_evening_speaks_of_who_won_most_which_no_tie_break_decides():
    save(ON_ROUNDS)
    assert SAFE in ladder("record games.json", answers("quit")).out
    save([[{"Ann": 300, "Bo": 320}], [{"Ann": 310, "Bo": 22}]])
    assert CHANGES in ladder("record games.json", answers("quit")).out


@pytest.mark.parametrize("rank", RANKS)
def test_points_with_no_likely_slip_were_still_those_of_one_round(rank):
    doubted = [{"Ann": 30, "Bo": 7777}]
    assert not league([*wins("Bo", "Ann", 9), doubted], rank)["leader_in_doubt"]
    assert league([*wins("Bo", "Ann", 1), doubted], rank)["leader_in_doubt"]


@pytest.mark.parametrize(("sure_wins", "in_doubt"), [(300, True), (301, False)])
def test_hundreds_of_doubts_are_weighed_to_the_game(sure_wins, in_doubt):
    games = wins("Bo", "Ann", sure_wins) + [[{"Ann": 300, "Bo": 320}]] * 300
    dated = [{"scores": scores, "date": f"night {n}"} for n, (scores,) in enumerate(games)]
    logs = [json.dumps({"players": ["Ann", "Bo"], "rounds": [each]}) for each in dated]
    Path("games.json").write_text("\n".join(logs))
    assert ladder_cli.league("games.json")["leader_in_doubt"] == in_doubt


def test_near_names_far_from_the_lead_leave_it_safe():
    games = wins("Bo", "Ann", 9)
    for name in ("Tom", "Kit", "Sue", "Lee", "Max", "Viv"):
        games += wins(name, "Bo", 1) + wins(f"{name}my", "Bo", 1)
    said = league(games)
    assert (len(said["doubts"]), said["leader_in_doubt"]) == (6, False)


def add_a_game_won_by_a_handicap_alone():
    game = {
        "players": ["Ann", "Bo", "Eve"],
        "rounds": [{"scores": {"Ann": 160, "Bo": 20}}],
        "adjustments": [{"after_round": 0, "player": "Eve", "points": 500}],
    }
    with Path("games.json").open("a") as file:
        file.write(f"\n{json.dumps(game)}")


def test_a_game_won_by_a_handicap_alone_is_not_the_runner_ups():
    # If Ann's 320 is 32, she and Bo have two games each, and he has more rounds.
    sweep = [{"Ann": 20, "Bo": 180}, {"Ann": 21, "Bo": 190}, {"Ann": 22, "Bo": 200}]
    save([*wins("Ann", "Bo", 2), [{"Ann": 320, "Bo": 300}], sweep])
    add_a_game_won_by_a_handicap_alone()
    assert CHANGES in ladder("score --combine games.json").out


def test_a_player_with_no_round_is_ranked_by_the_average_that_is_shown():
    save(wins("Ann", "Bo", 1))
    add_a_game_won_by_a_handicap_alone()
    players = ladder("score --combine games.json --rank average --json").json["players"]
    averages = [(each["name"], each["average"]["broken-ladder"]) for each in players]
    assert averages == [("Eve", 500), ("Ann", 230), ("Bo", 20)]
