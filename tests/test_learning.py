"""What a newcomer is told and asked while playing."""

import re

import pytest
from support import answers, keyboard, ladder, play, read
from test_ladders_up import staged
from test_screens import greedy_moves, moves

import ladder_cli
from ladder_cli import LadderError
from ladder_cli.engine.blocks import plain
from ladder_cli.games.ladders_up.narrator import lessons, prompt, spell_out, tell_turn


@pytest.mark.parametrize("colourways", ["mixed", "single"])
def test_every_example_is_a_legal_move(colourways):
    rules = {"colourways": colourways, "turn-limit": 60}
    match = ladder_cli.deal(3, game="ladders-up", players=3, rules=rules)
    match.play(dict.fromkeys(match.players, "random"))
    made = match.to_dict()["rounds"][0]["moves"]
    match = ladder_cli.deal(3, game="ladders-up", players=3, rules=rules)
    for move in made:
        view = match.view(match.turn)
        legal = match.legal_moves()
        question = prompt(view)
        can_play = any(each.split()[0] not in ("discard", "end") for each in legal)
        assert question.startswith("play (") == can_play
        gazump = re.findall("You can now: (.*)", lessons(view).get("gazump", ""))
        for example in re.findall(r"\((.*?)\)", question) + gazump:
            full = spell_out(example, view)
            assert {"e": "end"}.get(full, re.sub("^x ", "discard ", full)) in legal
        match.move(move)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("play camel", "build red-camel 1"),
        ("Play red camel on 1", "build red-camel 1"),
        ("play unicorn", "1, 2 or new"),
        ("play kangaroo", "nowhere to go. To discard it"),
        ("play fox", "top card of your stack has nowhere"),
        ("play", "which card"),
    ],
)
def test_play_and_a_card(typed, said):
    round = staged("rC U bK", ("Bo", "rA rB"), ("Ann", "rA"), stack="gF")
    try:
        answer = spell_out(typed, round.view("Ann"))
    except LadderError as error:
        answer = error.message
    assert said in answer


def test_a_turn_says_what_went_where():
    round = staged("rC U bK", ("Bo", "rA rB"), ("Ann", "rA"), stack="gB gB")
    play(round, "build red-camel 1", "build stack 2", "build unicorn 1", "discard blue-kangaroo")
    turn = [event for event in round.events if event.player == "Ann"]
    told = "Ann played C* on 1, B on 2; B off their stack; discarded blue Kangaroo"
    assert plain(tell_turn(turn)) == told


def test_each_lesson_is_given_once():
    with keyboard("ladder play ladders-up --seed 3") as person:
        taught = []
        for move in greedy_moves("P1", seed=3, game="ladders-up"):
            latest = person.text.rpartition("Round 1 of 1")[2]
            taught += re.findall("A Ladder's letters|A Gazump knocks", latest)
            person.enter(move)
    assert taught == ["A Ladder's letters", "A Gazump knocks"]


def test_a_card_with_no_stack_is_asked_about_on_a_terminal_only():
    ladder("deal -g ladders --seed 1 --bots P2=greedy -o g.json")
    card = read("g.json")["rounds"][0]["deal"]["hands"]["P1"][0]
    assert "say which stack" in ladder("play g.json", answers("d", card, "2"), 2).err
    with keyboard("ladder play g.json") as person:
        assert person.enter(card).endswith("which stack?")
        assert person.enter("").endswith("drop CARD STACK?")
        person.enter(card, "2")
    assert moves()[:2] == ["draw", f"drop {card} 2"]


def test_a_result_is_not_scrolled_away_by_the_next_deal():
    with keyboard("ladder play ladders --seed 1 --rounds 2") as person:
        for move in greedy_moves("P1", seed=1, game="ladders", rules={"rounds": 2}):
            if "Round 1:" in person.enter(move):
                break
        assert "laid down" in person.text
        assert person.text.endswith("Press Enter for the next round.")
        assert "Round 2 of 2" in person.enter("")
        assert "Round 1:" in person.text
