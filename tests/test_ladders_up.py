"""A staged position for each sentence of the rules. Cards are written rA, bC, U and U+."""

import pytest
from support import greedy_move, play, set_up

from ladder_cli import IllegalError, InputError, check_hand, deal
from ladder_cli.games import find_game
from ladder_cli.games.ladders_up.rules import Ladder
from ladder_cli.games.ladders_up.spellings import read_cards

GAME = find_game("ladders-up")
TEN = "rA rB rC rD rE rF rG rH rI rJ"


def cards(text):
    return [typed.card for typed in read_cards(text)]


def staged(
    hand,
    *ladders,
    stack="pK pK",
    pile="gG gH gI gJ gK gF",
    rival="pJ",
    held="yE yE yF yF yG",
    spent="",
    **rules,
):
    """It is Ann's turn. A Ladder is (owner, cards) or (owner, cards, peak), and is red."""
    return set_up(
        GAME,
        ["Ann", "Bo"],
        rules,
        hands=[cards(hand), cards(held)],
        stacks=[cards(stack)[::-1], cards(rival)],
        pile=cards(pile)[::-1],
        discards=cards(spent),
        ladders=tuple(
            Ladder(number, owner, "red", tuple(cards(built)), max([len(cards(built)), *peak]))
            for number, (owner, built, *peak) in enumerate(ladders, start=1)
        ),
    )


def refused(round, move, why):
    with pytest.raises(IllegalError, match=why):
        round.play_typed(move)


def built(round):
    return {ladder.number: list(ladder.cards) for ladder in round.state.ladders}


@pytest.mark.parametrize(
    ("players", "rules", "total"),
    [
        (2, {}, 120),
        (5, {}, 180),
        (8, {}, 240),
        (2, {"packs": 3, "unicorns": 0, "unicorns-plus": 1}, 168),
    ],
)
def test_packs_and_the_deal(players, rules, total):
    view = deal(1, game="ladders-up", players=players, rules=rules).view()
    assert view.table["draw_stack"] == total - 20 * players
    assert {stack["size"] for stack in view.table["stacks"].values()} == {15}
    assert len(view.hand) == 5


@pytest.mark.parametrize(
    ("players", "packs", "why"), [(2, 1, "2 to 10"), (7, 2, "140 cards"), (9, 5, "2 to 8")]
)
def test_deals_that_are_refused(players, packs, why):
    with pytest.raises(InputError, match=why):
        deal(1, game="ladders-up", players=players, rules={"packs": packs})


def test_a_turn_opens_by_drawing_to_five_even_in_the_endgame():
    round = staged("rC rD", rival="", held="yE yF")
    assert play(round, "discard rC").state.hands[1] == cards("yE yF gG gH gI")


def test_the_opening_draw_reshuffles_and_takes_what_there_is():
    round = staged("rC rD", pile="gG", held="", spent="bB")
    assert sorted(play(round, "discard rC").state.hands[1]) == sorted(cards("gG bB rC"))
    assert round.state.pile == round.state.discards == []


def test_the_next_stack_card_may_be_played_but_need_not_be():
    round = play(staged("rC rD", stack="rA bB bC pK"), "start stack", "build stack 1")
    assert {"build stack 1", "discard red-camel"} <= set(round.legal_moves())
    play(round, "build stack 1")
    assert (round.turn, round.state.hands[0]) == ("Ann", cards("rC rD"))


def test_a_turn_ends_with_one_discard_from_the_hand():
    round = staged("rC rD")
    refused(round, "end", "must discard")
    refused(round, "discard stack", "from the hand")
    assert play(round, "discard rC").turn == "Bo"


def test_an_empty_hand_discards_nothing():
    round = play(staged("rA"), "start rA")
    assert round.legal_moves() == ["end"]
    assert play(round, "end").turn == "Bo"


def test_starting():
    round = staged("bA U rB rC")
    refused(round, "start rB", "Antelope")
    refused(round, "start U", "needs a colourway")
    refused(round, "start bA red", "only a blue")
    play(round, "start bA", "start U 3")
    assert [ladder[:3] for ladder in round.state.ladders] == [
        (1, "Ann", "blue"),
        (2, "Ann", "green"),
    ]


def test_anyone_builds_in_any_colourway_with_the_next_animal_or_a_wild():
    round = staged("bB U gE rK", ("Bo", "rA"))
    refused(round, "build gE 1", "not the Bear")
    assert built(play(round, "build bB 1", "build U 1")) == {1: cards("rA bB U")}


def test_own_ladders():
    round = staged("rC rB rK", ("Bo", "rA U"), ("Ann", "rA"), ladders="own")
    refused(round, "build rC 1", "only Bo")
    refused(round, "swap rB 1", "only Bo")
    assert built(play(round, "build rB 2", "gazump rC 1")) == {1: cards("rA"), 2: cards("rA rB")}


def test_single_colourways():
    round = staged("bC bB rC rK", ("Bo", "rA U"), colourways="single")
    refused(round, "build bC 1", "colourway")
    refused(round, "swap bB 1", "colourway")
    assert built(play(round, "build rC 1")) == {1: cards("rA U rC")}


@pytest.mark.parametrize("last", ["bK", "U"])
def test_the_eleventh_card_completes_it_and_the_others_keep_their_numbers(last):
    round = play(
        staged(f"{last} rD", ("Bo", TEN.replace("rC", "U")), ("Bo", "rA")), f"build {last} 1"
    )
    assert built(round) == {2: cards("rA")}
    assert round.state.discards == cards(f"{TEN.replace('rC', 'U')} {last}")


def test_a_swapped_wild_may_be_played_at_once_and_the_colourway_stays():
    round = play(staged("bA rK", ("Bo", "U rB")), "swap bA 1", "build U 1")
    assert built(round) == {1: cards("bA rB U")}
    assert round.state.ladders[0].colourway == "red"


def test_a_swap_needs_the_right_animal_from_the_hand():
    round = staged("rC rA", ("Bo", "rA U"), stack="rB pK")
    refused(round, "swap rC 1", "no wild")
    refused(round, "swap rA 1", "no wild")
    refused(round, "swap stack 1", "from the hand")


@pytest.mark.parametrize("card", ["rD", "U", "stack"])
def test_a_gazump_resets_and_discards(card):
    round = staged("rD U", ("Bo", "rA bB gC"), stack="rD pK")
    assert round.read_move(f"build {card} 1") in round.legal()
    assert built(play(round, f"gazump {card} 1")) == {1: cards("rA")}
    assert round.state.discards == cards("bB gC " + card.replace("stack", "rD"))
    assert round.state.ladders[0].locked


def test_gazumps_that_are_refused():
    round = staged("bC rC rB U rK", ("Bo", "rA rB"), ("Ann", "rA rB"), ("Bo", "rA"), ("Bo", TEN))
    refused(round, "gazump bC 1", "colourway")
    refused(round, "gazump rB 1", "not the Camel")
    refused(round, "gazump rC 2", "own Ladder")
    refused(round, "gazump rB 3", "two cards")
    refused(round, "gazump U 4", "Kangaroo")
    assert built(play(round, "gazump rK 4"))[4] == cards("rA")


def test_a_lock_keeps_others_off_but_not_their_gazumps():
    round = staged("rC rB U", ("Bo", "rA U", 4))
    for move in ("build rC 1", "build U 1", "swap rB 1"):
        refused(round, move, "only Bo")
    assert play(round, "gazump rC 1").state.ladders[0].peak == 4


def test_a_lock_holds_its_owner_to_the_colourway_until_it_is_rebuilt():
    round = staged("bB U rC bD bC", ("Ann", "rA", 3))
    refused(round, "build bB 1", "colourway")
    play(round, "build U 1")
    refused(round, "swap bB 1", "colourway")
    refused(round, "build bC 1", "colourway")
    assert built(play(round, "build rC 1", "build bD 1", "swap bB 1")) == {1: cards("rA bB rC bD")}


@pytest.mark.parametrize("move", ["start U+ red", "build U+ 1", "gazump U+ 1"])
def test_unicorn_plus_draws_a_card(move):
    assert play(staged("U+ rK", ("Bo", "rA rB")), move).state.hands[0] == cards("rK gG")


def test_unicorn_plus_draws_from_the_stack_too_but_not_when_swapped_or_discarded():
    assert play(staged("rK", stack="U+ pK"), "start stack red").state.hands[0] == cards("rK gG")
    round = play(staged("rB rK", ("Bo", "rA U+")), "swap rB 1", "discard U+")
    assert round.state.hands[0] == cards("rK")


def test_no_bonus_and_no_reshuffle_from_an_empty_draw_stack():
    round = staged("U+ rK", pile="", spent="bB bC")
    assert play(round, "start U+ red").state.hands[0] == cards("rK")


@pytest.mark.parametrize(
    ("hand", "stack", "moves", "winner"),
    [
        ("rA", "", ["start rA"], "Ann"),
        ("rK", "rA", ["start stack", "discard rK"], "Ann"),
        ("", "rA", ["start stack"], "Ann"),
        ("rK rJ", "rA", ["start stack", "discard rK"], None),
        ("U+", "", ["start U+ red"], None),
        ("U+", "", ["start U+ red", "discard gG"], "Ann"),
    ],
)
def test_winning(hand, stack, moves, winner):
    round = play(staged(hand, stack=stack), *moves)
    assert (round.result()["winner"], round.turn is None) == (winner, bool(winner))


def test_a_win_is_one_point_and_a_stall_is_none():
    referee = GAME.referee(GAME.rules(), 2)
    assert referee.settle({"winner": "Bo"}, ["Ann", "Bo"]).scores == {"Ann": 0, "Bo": 1}
    round = play(staged("rC rD", **{"turn-limit": 1}), "discard rC")
    assert round.result() == {"winner": None, "stalled": True}
    assert referee.settle(round.result(), round.state.players).scores == {"Ann": 0, "Bo": 0}


@pytest.mark.parametrize(
    ("hand", "gazump", "codes"),
    [
        ("rA bB", "rC", []),
        ("rA bB", "U", []),
        ("red-unicorn bB", "rC", []),
        ("rA bB", "bD", ["wrong-animal", "wrong-colourway"]),
        ("rA", "rB", ["too-short"]),
        (TEN, "U+", ["wild-kangaroo"]),
        (f"{TEN} rK", "U", ["complete"]),
        ("rA rC", "rD", ["wrong-animal"]),
    ],
)
def test_checking_a_gazump(hand, gazump, codes):
    verdict = check_hand(hand, game="ladders-up", gazump=gazump)
    assert (verdict["valid"], [reason["code"] for reason in verdict["reasons"]]) == (
        not codes,
        codes,
    )


def test_a_wild_antelope_needs_its_colourway_only_where_that_matters():
    assert check_hand("U rB", game="ladders-up")["valid"]
    for asked in ({"gazump": "rC"}, {"rules": {"colourways": "single"}}):
        with pytest.raises(InputError, match="red-unicorn"):
            check_hand("U rB", game="ladders-up", **asked)


@pytest.mark.parametrize(
    ("hand", "stack", "rival", "move"),
    [
        ("rC pH", "bC", "pJ", "build stack 1"),
        ("U bD pH", "bE", "pJ", "build unicorn 1"),
        ("U pH", "pF", "pJ", "discard purple-hippo"),
        ("rC pH", "pK", "pJ", "build red-camel 1"),
        ("rC pH", "pK", "gC", "gazump red-camel 1"),
    ],
)
def test_greedy(hand, stack, rival, move):
    round = staged(hand, ("Bo", "rA rB"), stack=f"{stack} pK", rival=rival)
    assert greedy_move(round) == move


def test_play_passes_in_seat_order():
    match, turns = deal(1, game="ladders-up", players=["A", "B", "C"]), ""
    for _ in range(4):
        turns += match.turn
        match.move(match.legal_moves()[-1])
    assert turns == "ABCA"
