"""A staged position for each sentence of the rules. Cards are written rA, bC, U and U+."""

import pytest

from ladder_cli import IllegalError, InputError, check_hand, deal
from ladder_cli.games import find_game
from ladder_cli.games.ladders_up import bots
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.spellings import read_cards
from ladder_cli.shuffle import SeededChoice

GAME = find_game("ladders-up")
TEN = "rA rB rC rD rE rF rG rH rI rJ"


def cards(text):
    return [typed.card for typed in read_cards(text)]


def staged(hand, *ladders, stack="pK pK", pile="gG gH gI gJ gK gF", rival="pJ", **rules):
    """It is Ann's turn. A Ladder is (owner, cards) or (owner, cards, peak), and is red."""
    state = GAME.deal(["Ann", "Bo"], GAME.dealt_rules(GAME.rules(rules), 2), "1", 1)
    state.hands = [cards(hand), cards("yE yE yF yF yG")]
    state.stacks, state.pile = [cards(stack)[::-1], cards(rival)], cards(pile)[::-1]
    state.ladders = tuple(
        Ladder(number, owner, "red", tuple(cards(built)), max([len(cards(built)), *peak]))
        for number, (owner, built, *peak) in enumerate(ladders, start=1)
    )
    return state


def play(state, *moves):
    for move in moves:
        state.play_typed(move)
    return state


def refused(state, move, why):
    with pytest.raises(IllegalError, match=why):
        state.play_typed(move)


def built(state):
    return {ladder.number: list(ladder.cards) for ladder in state.ladders}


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
    state = staged("rC rD", rival="")
    state.hands[1] = cards("yE yF")
    assert play(state, "discard rC").hands[1] == cards("yE yF gG gH gI")


def test_the_opening_draw_reshuffles_and_takes_what_there_is():
    state = staged("rC rD", pile="gG")
    state.hands[1], state.discards = [], cards("bB")
    assert sorted(play(state, "discard rC").hands[1]) == sorted(cards("gG bB rC"))
    assert state.pile == state.discards == []


def test_the_next_stack_card_may_be_played_but_need_not_be():
    state = play(staged("rC rD", stack="rA bB bC pK"), "start stack", "build stack 1")
    assert {"build stack 1", "discard red-camel"} <= set(state.legal_moves())
    play(state, "build stack 1")
    assert (state.turn, state.hands[0]) == ("Ann", cards("rC rD"))


def test_a_turn_ends_with_one_discard_from_the_hand():
    state = staged("rC rD")
    refused(state, "end", "must discard")
    refused(state, "discard stack", "from the hand")
    assert play(state, "discard rC").turn == "Bo"


def test_an_empty_hand_discards_nothing():
    state = play(staged("rA"), "start rA")
    assert state.legal_moves() == ["end"]
    assert play(state, "end").turn == "Bo"


def test_starting():
    state = staged("bA U rB rC")
    refused(state, "start rB", "Antelope")
    refused(state, "start U", "needs a colourway")
    refused(state, "start bA red", "only a blue")
    play(state, "start bA", "start U 3")
    assert [ladder[:3] for ladder in state.ladders] == [(1, "Ann", "blue"), (2, "Ann", "green")]


def test_anyone_builds_in_any_colourway_with_the_next_animal_or_a_wild():
    state = staged("bB U gE rK", ("Bo", "rA"))
    refused(state, "build gE 1", "not the Bear")
    assert built(play(state, "build bB 1", "build U 1")) == {1: cards("rA bB U")}


def test_own_ladders():
    state = staged("rC rB rK", ("Bo", "rA U"), ("Ann", "rA"), ladders="own")
    refused(state, "build rC 1", "only Bo")
    refused(state, "swap rB 1", "only Bo")
    assert built(play(state, "build rB 2", "gazump rC 1")) == {1: cards("rA"), 2: cards("rA rB")}


def test_single_colourways():
    state = staged("bC bB rC rK", ("Bo", "rA U"), colourways="single")
    refused(state, "build bC 1", "colourway")
    refused(state, "swap bB 1", "colourway")
    assert built(play(state, "build rC 1")) == {1: cards("rA U rC")}


@pytest.mark.parametrize("last", ["bK", "U"])
def test_the_eleventh_card_completes_it_and_the_others_keep_their_numbers(last):
    state = play(
        staged(f"{last} rD", ("Bo", TEN.replace("rC", "U")), ("Bo", "rA")), f"build {last} 1"
    )
    assert built(state) == {2: cards("rA")}
    assert state.discards == cards(f"{TEN.replace('rC', 'U')} {last}")


def test_a_swapped_wild_may_be_played_at_once_and_the_colourway_stays():
    state = play(staged("bA rK", ("Bo", "U rB")), "swap bA 1", "build U 1")
    assert built(state) == {1: cards("bA rB U")}
    assert state.ladders[0].colourway == "red"


def test_a_swap_needs_the_right_animal_from_the_hand():
    state = staged("rC rA", ("Bo", "rA U"), stack="rB pK")
    refused(state, "swap rC 1", "no wild")
    refused(state, "swap rA 1", "no wild")
    refused(state, "swap stack 1", "from the hand")


@pytest.mark.parametrize("card", ["rD", "U", "stack"])
def test_a_gazump_resets_and_discards(card):
    state = staged("rD U", ("Bo", "rA bB gC"), stack="rD pK")
    assert state.read_move(f"build {card} 1") in state.legal_moves()
    assert built(play(state, f"gazump {card} 1")) == {1: cards("rA")}
    assert state.discards == cards("bB gC " + card.replace("stack", "rD"))
    assert state.ladders[0].locked


def test_gazumps_that_are_refused():
    state = staged("bC rC rB U rK", ("Bo", "rA rB"), ("Ann", "rA rB"), ("Bo", "rA"), ("Bo", TEN))
    refused(state, "gazump bC 1", "colourway")
    refused(state, "gazump rB 1", "not the Camel")
    refused(state, "gazump rC 2", "own Ladder")
    refused(state, "gazump rB 3", "two cards")
    refused(state, "gazump U 4", "Kangaroo")
    assert built(play(state, "gazump rK 4"))[4] == cards("rA")


def test_a_lock_keeps_others_off_but_not_their_gazumps():
    state = staged("rC rB U", ("Bo", "rA U", 4))
    for move in ("build rC 1", "build U 1", "swap rB 1"):
        refused(state, move, "only Bo")
    assert play(state, "gazump rC 1").ladders[0].peak == 4


def test_a_lock_holds_its_owner_to_the_colourway_until_it_is_rebuilt():
    state = staged("bB U rC bD bC", ("Ann", "rA", 3))
    refused(state, "build bB 1", "colourway")
    play(state, "build U 1")
    refused(state, "swap bB 1", "colourway")
    refused(state, "build bC 1", "colourway")
    assert built(play(state, "build rC 1", "build bD 1", "swap bB 1")) == {1: cards("rA bB rC bD")}


@pytest.mark.parametrize("move", ["start U+ red", "build U+ 1", "gazump U+ 1"])
def test_unicorn_plus_draws_a_card(move):
    assert play(staged("U+ rK", ("Bo", "rA rB")), move).hands[0] == cards("rK gG")


def test_unicorn_plus_draws_from_the_stack_too_but_not_when_swapped_or_discarded():
    assert play(staged("rK", stack="U+ pK"), "start stack red").hands[0] == cards("rK gG")
    state = play(staged("rB rK", ("Bo", "rA U+")), "swap rB 1", "discard U+")
    assert state.hands[0] == cards("rK")


def test_no_bonus_and_no_reshuffle_from_an_empty_draw_stack():
    state = staged("U+ rK", pile="")
    state.discards = cards("bB bC")
    assert play(state, "start U+ red").hands[0] == cards("rK")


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
    state = play(staged(hand, stack=stack), *moves)
    assert (state.result()["winner"], state.turn is None) == (winner, bool(winner))


def test_a_win_is_one_point_and_a_stall_is_none():
    referee = GAME.referee(GAME.rules(), 2)
    assert referee.settle({"winner": "Bo"}, ["Ann", "Bo"]).scores == {"Ann": 0, "Bo": 1}
    state = play(staged("rC rD", **{"turn-limit": 1}), "discard rC")
    assert state.result() == {"winner": None, "stalled": True}
    assert referee.settle(state.result(), state.players).scores == {"Ann": 0, "Bo": 0}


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
    state = staged(hand, ("Bo", "rA rB"), stack=f"{stack} pK", rival=rival)
    assert bots.greedy(state.view("Ann"), state.legal_moves(), SeededChoice("1", 1, 1)) == move


def test_play_passes_in_seat_order():
    match, turns = deal(1, game="ladders-up", players=["A", "B", "C"]), ""
    for _ in range(4):
        turns += match.turn
        match.move(match.legal_moves()[-1])
    assert turns == "ABCA"
