"""Deals to order."""

from collections import Counter
from hashlib import sha512

import pytest
from support import FIXTURES, ladder, read, write

import ladder_cli

EXAMPLE = "--players Ann,Bo --rounds 1 --head 5 --starter Ann=3 --hand 'Ann=bA b3 b3 r4 r5'"


def test_the_rules_own_example():
    ladder(f"deal {EXAMPLE} --seed 1 --count 20 | ladder play --bots greedy > g.jsonl")
    assert {s["totals"]["Ann"] for s in ladder("score g.jsonl --json").lines} == {160}
    assert "20 verified" in ladder("replay --verify g.jsonl").out
    assert ladder(f"play {EXAMPLE} --bots greedy").json["rounds"][0]["scores"]["Ann"] == 160


def test_what_is_set_in_each_game():
    log = ladder("deal -g ladders --hand 'P2=spades 4-6' --top 'KD 2C' --pile '9H 10H'").json
    deal = log["rounds"][0]["deal"]
    assert (deal["hands"]["P2"][:3], deal["stacks"][:2]) == (["4S", "5S", "6S"], ["KD", "2C"])
    match = ladder_cli.load(log)
    for move in ("draw", "drop 9H 3", "draw", "drop 10H 3"):
        match.move(move)
    log = ladder("deal -g ladders-up --stack 'P1=red A, U+' --hand 'P1=bear' --pile gK").json
    match = ladder_cli.load(log)
    for move in ("start stack", "build stack 1"):
        match.move(move)
    assert (match.view().hand[0][-4:], match.view().hand[-1]) == ("bear", "green-kangaroo")


def test_only_round_1_is_set_and_only_such_a_log_is_version_2():
    plain, ordered = (
        ladder(f"play --seed 1 --bots greedy {more}").json for more in ("", "--top 2C")
    )
    assert (plain["version"], ordered["version"], ordered["set"]) == (1, 2, {"top": ["2C"]})
    assert ordered["rounds"][1:] == plain["rounds"][1:]
    write("g.json", ordered | {"set": {"top": ["3C"]}})
    assert "deal.discard is 2C" in ladder("replay --verify g.json", status=1).err
    write("g.json", plain | {"set": 7})
    assert ladder("score g.json --format log").json["set"] == 7


def test_each_seed_fills_it_evenly():
    views = [ladder_cli.deal(seed, hands={"P1": "b3"}).view() for seed in range(400)]
    assert 160 < Counter(view.hand[0] for view in views)["3S"] < 240
    assert len({view.table["head"] for view in views}) >= 50


def test_a_bare_rank_leaves_the_cards_that_are_asked_for():
    for seed in range(10):
        view = ladder_cli.deal(seed, head=5, hands={"P1": "r5 5H 5S"}).view()
        assert (view.table["head"], view.hand[:3]) == ("5C", ["5D", "5H", "5S"])


def test_the_documented_filling():
    def shuffled(cards, number):
        key, cards = f"shuffle\nladders\n7\n1\n{number}", cards.copy()
        stream = b"".join(sha512(f"{key}\n{block}".encode()).digest() for block in range(4))
        for step, i in enumerate(range(len(cards) - 1, 0, -1)):
            j = int.from_bytes(stream[step * 4 : step * 4 + 4]) % (i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        return cards[::-1]

    deck = [rank + suit for suit in "SHDC" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]
    three = next(card for card in shuffled(deck, "set") if card in ("3S", "3C"))
    rest = shuffled([card for card in deck if card not in (three, "KD")], 0)
    assert ladder("deal -g ladders --seed 7 --hand 'P2=b3' --top KD").json["rounds"][0]["deal"] == {
        "hands": {"P1": rest[:6], "P2": [three, *rest[6:11]]},
        "stacks": ["KD", *rest[11:13]],
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("deal --head 5H --hand P1=5H", "not enough of 5H"),
        ("deal --hand 'P1=b3 b3 b3'", "not enough of black 3"),
        ("deal -g ladders-up --rule unicorns=0 --pile U", "not enough of unicorn"),
        ("deal --hand 'P1=2 3 4 5 6 7'", "room for 5 cards, not 6"),
        ("deal --hand Cy=2S", "no player is called 'Cy'"),
        ("deal -g ladders --head 5", "no use for --head"),
        ("deal --stack P1=rA", "no use for --stack"),
        ("play night.json --head 5", "dealt already"),
    ],
)
def test_what_cannot_be_set(options, cause):
    assert cause in ladder(options, status=2).err


def test_a_simulation_tells_what_an_opening_is_worth():
    opening = "--head 5 --starter P1=3 --hand 'P1=bA b3 b3 r4 r5'"
    summary = ladder(
        f"simulate --bots greedy {opening} --games 40 --seed 1 --jobs 1 --json -o logs"
    ).json
    assert summary["bots"][0]["win_share"] > 0.9
    assert "40 verified" in ladder("replay --verify logs").out


def test_the_golden_order():
    golden = FIXTURES / "golden" / "broken-ladder-ordered.json"
    line = "play --seed 42 --players Ann,Bo --bots greedy --rounds 2"
    assert ladder(f"{line} --head 5 --hand 'Bo=b3 K' --pile r9").json == read(golden)


def test_a_colour_is_filled_before_a_bare_rank_that_is_listed_first():
    for seed in range(12):
        match = ladder_cli.deal(seed, head="5", starters={"P1": "5"}, hands={"P1": "b5 b5"})
        assert set(match.view().hand[:2]) == {"5S", "5C"}


def test_a_players_cards_must_be_set_by_name():
    with pytest.raises(ladder_cli.InputError, match="each player's cards by name"):
        ladder_cli.deal(1, hands="AS 2S")
