"""Each referee knows which points a round can give."""

from itertools import combinations_with_replacement, product

import pytest
from support import ladder

from ladder_cli.games import NAMES, find_game


def possible(game, players=2, **rules):
    return find_game(game).typed_referee(rules, players).possible_points()


@pytest.mark.parametrize("relaxed", [False, True])
@pytest.mark.parametrize(("players", "copies"), [(2, 4), (6, 12)])
def test_broken_ladder_against_every_hand(players, copies, relaxed):
    held, valid = set(), set()
    for ranks in combinations_with_replacement(range(1, 14), 5):
        most = max(map(ranks.count, ranks))
        if most <= copies:
            held.add(sum(ranks))
            sums = map(sum, product(*((rank, -rank) for rank in ranks)))
            if (relaxed or most <= 2) and any(abs(each) <= 12 for each in sums):
                valid.add(sum(ranks))
    points = possible("broken-ladder", players, relaxed=relaxed)
    assert points.winner == {10 * value for value in valid}
    assert points.others == held | {-10 * value for value in held}


@pytest.mark.parametrize(
    ("game", "good", "bad"),
    [
        ("broken-ladder", [(160, 54), (31, 40), (-530, 470)], [(344, 31), (160, 200), (0, 160)]),
        ("ladders", [(7, -15), (20, 0), (-5, -30)], [(7, 15), (1, -5), (7, 7), (7, -35), (7, -7)]),
        ("ladders-up", [(0, 1, 0), (0, 0)], [(1, 1), (2, 0), (-1, 1)]),
    ],
)
def test_whole_rounds(game, good, bad):
    assert [scores for scores in good + bad if possible(game).allows(scores)] == good


@pytest.mark.parametrize("game", NAMES)
def test_every_dealt_round_is_possible(game):
    played = ladder(f"play -g {game} --seed 1 --rounds 25 --bots greedy").json["rounds"]
    assert all(possible(game).allows(each["scores"].values()) for each in played)
