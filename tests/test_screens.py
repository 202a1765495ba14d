"""Playing and replaying as a person sees it, through a terminal emulator."""

import re
from pathlib import Path

import pytest
from support import answers, finish, keyboard, ladder, read, screen, write
from test_ladders_up import staged

import ladder_cli
from ladder_cli import LadderError
from ladder_cli.engine.blocks import face
from ladder_cli.games.ladders_up.narrator import spell_out


def moves(name="g.json"):
    return [move for each in read(name)["rounds"] for move in each["moves"]]


def greedy_moves(player, **deal):
    """A greedy game's moves, each with whether it was this player's."""
    played = ladder_cli.deal(**deal)
    played.play(dict.fromkeys(played.players, "greedy"))
    match = ladder_cli.deal(**deal)
    for move in (move for each in played.to_dict()["rounds"] for move in each["moves"]):
        if player in (None, match.turn):
            yield move
        match.move(move)


def shows_any(text, cards):
    return any(face(card).text in text for card in cards)


def test_the_first_screen_has_the_goal_the_bots_and_the_standings():
    with keyboard("ladder play broken-ladder --against expert --seed 42") as person:
        assert "red is plus, black minus" in person.text
        assert "P1 0, P2 (expert) 0" in person.text
        assert "A♥ A♣ 9♣ J♣ J♠ + 5♠ new" in person.enter("t")
        assert "turn-limit" in person.enter("rules")
    assert read("broken-ladder-1.json")["bots"] == {"P2": "expert"}
    assert "--against greedy" in screen("ladder play --bots greedy --rounds 1")
    Path("ladders").write_text(ladder("deal --seed 7").out)
    assert ladder("play ladders --bots greedy -o -").json["seed"] == "7"


def test_the_rules_lead_with_how_to_play_and_are_paged():
    text = screen("ladder rules ladders", PAGER="sed 's/^/paged:/'")
    assert text.startswith("paged:")
    assert text.index("How to play") < text.index("Published rules")
    assert "How to play" in screen("ladder rules", PAGER="no-such-pager")
    assert "paged" not in ladder("rules", PAGER="sed 's/^/paged:/'").out


def test_bare_play_offers_to_resume():
    ladder("deal -g ladders --bots P2=greedy -o ladders-4.json")
    ladder("play --seed 1 --bots greedy -o broken-ladder-1.json")
    for answer, saved in (("", "ladders-4.json"), ("n", "broken-ladder-2.json")):
        with keyboard("ladder play") as person:
            assert "Resume ladders-4.json (Ladders, round 1)?" in person.text
            assert f"Saving to {saved}" in person.enter(answer)


def test_undo_takes_back_a_move_and_the_bots_answers():
    ladder("deal --seed 42 --bots P2=greedy -o g.json && ladder play g.json --move t --move AC")
    assert len(moves()) == 4
    ladder("play g.json", answers("undo", "JC"))
    assert moves()[:2] == ["take", "discard JC"]
    assert "no move to take back" in ladder("play g.json", answers(*["undo"] * 3), 1).err
    assert moves() == []


def test_undo_stops_at_what_another_person_has_seen():
    ladder("deal --seed 42 -o g.json")
    with keyboard("ladder play g.json") as person:
        assert "P1: discard which" in person.enter("", "t", "AC", "undo")
        person.enter("JC", "", "d", "4C", "")
        assert "someone else has seen" in person.enter("undo")
        person.enter("d", "undo")
    assert moves() == ["take", "discard JC", "draw", "discard 4C"]


def test_a_rounds_result_is_shown_to_all_and_its_scores_stay_in_sight():
    deal = {"seed": 9, "players": ["Maya", "Tom"], "rules": {"rounds": 2}}
    with keyboard("ladder play --players Maya,Tom --seed 9 --rounds 2") as person:
        for move in greedy_moves(None, **deal):
            if "Pass the keyboard" in person.text:
                person.enter("")
            if "Round 1: Maya" in person.enter(move):
                break
        assert "Round 2" not in person.text
        assert person.enter("").startswith("Round 1: Maya")
        assert "Round 2 of 2" in person.text


@pytest.mark.parametrize("options", ["", "--review", "--step", "--round 1 --to 2"])
def test_a_paused_game_keeps_the_bots_hand_from_the_screen(options):
    ladder("deal --seed 42 --bots P2=greedy -o g.json && ladder play g.json --move t --move AC")
    match = ladder_cli.load("g.json")
    hidden = set(match.view("P2").hand) - {event.card for event in match.view("P1").events}
    line = f"echo q | ladder replay g.json {options}"
    shown = screen(line)
    assert not shows_any(shown, hidden)
    assert shows_any(shown, match.view("P1").hand)
    assert shows_any(screen(f"{line} --reveal"), hidden)
    assert shows_any(ladder(f"replay g.json {options}").out, hidden)


@pytest.mark.parametrize("game", ["broken-ladder", "ladders", "ladders-up"])
def test_a_hint_is_short_and_keeps_each_move_on_one_line(game):
    ladder(f"deal -g {game} --seed 3 -o g.json")
    ladder(f"play g.json --move '{ladder_cli.load('g.json').legal_moves()[0]}'")
    ranked = [each["move"] for each in ladder("hint g.json --json").json["moves"]]
    text = screen("ladder hint g.json", 50)
    assert len(ranked) > 4
    assert [move for move in ranked if re.search(rf"^{re.escape(move)}  ", text, re.M)] == ranked[
        :4
    ]
    assert not re.search(r"\.\d\d|stack cards", text)


@pytest.mark.parametrize("seed", [1, 3])
def test_a_lap_of_four_and_the_board_fit_the_screen(seed):
    with keyboard(f"ladder play ladders-up --players 4 --seed {seed}") as person:
        for move in greedy_moves("P1", seed=seed, game="ladders-up", players=4):
            text = person.enter(move)
            if move.split()[0] in ("discard", "end") and "wins with" not in text:
                lap = text.rpartition("Round 1 of 1")[0].splitlines()
                assert any(line.startswith("P2 ") for line in lap[-7:]), text
                assert "▒" not in text
        assert finish(person.child)[1] == 0


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("c 1", "build red-camel 1"),
        ("C1", "build red-camel 1"),
        ("camel", "build red-camel 1"),
        ("g c", "gazump red-camel 1"),
        ("b 2", "build stack 2"),
        ("s", "build stack 2"),
        ("b bb 2", "build blue-bear 2"),
        ("* 2", "build unicorn 2"),
        ("u new", "start unicorn blue"),
        ("start unicorn", "start unicorn blue"),
        ("start u green", "start unicorn green"),
        ("x c", "discard red-camel"),
        ("d k", "discard blue-kangaroo"),
        ("u", "say where too: 1, 2 or new"),
        ("k", "nowhere to go"),
        ("j 1", "Ann holds no Jaguar"),
        ("x j", "Ann holds no Jaguar"),
        ("k 1", "not the Camel"),
        ("2", "which card first"),
    ],
)
def test_ladders_up_plays_by_letter(typed, move):
    round = staged("rC bB U bK pK", ("Bo", "rA rB"), ("Ann", "rA"), stack="gB pK")
    try:
        said = str(round.read_move(spell_out(typed, round.view("Ann"))))
    except LadderError as error:
        said = str(error)
    assert move in said


def test_a_colour_is_asked_for_where_it_matters():
    view = staged("U rK", colourways="single").view("Ann")
    with pytest.raises(LadderError, match="which colour"):
        spell_out("u new", view)


def test_single_keys_step_and_fork():
    ladder("play --seed 42 --players Ann,Bo --bots random --rounds 2 -o g.json")
    with keyboard("ladder replay g.json --step --review") as person:
        for key, shows in [
            ("\x1b[C", "move 1 of"),
            ("\x1b[B", "Round 2 of 2, the deal"),
            ("\x1b[A", "Round 1 of 2, the deal"),
            ("\x1b[D", "start of the log"),
            ("m", "better to"),
        ]:
            person.type(key, shows)
        at = int(re.search(r"move (\d+) of", person.text)[1])
        person.type("f", shows="Saving to broken-ladder-1.json")
    assert moves("broken-ladder-1.json") == moves()[:at]
    assert len(read("broken-ladder-1.json")["bots"]) == 1


def test_a_review_ends_with_a_line_for_each_player():
    ladder("play --seed 3 --players Ann,Bo --bots expert,random --rounds 1 -o g.json")
    events = ladder("replay g.json --json").lines[1:-1]
    made = {p: len({e["move"] for e in events if e["player"] == p}) for p in ("Ann", "Bo")}
    ann, bo = (line.split() for line in ladder("replay g.json --review").out.splitlines()[-2:])
    assert ann == ["Ann", str(made["Ann"]), "0", "nothing"]
    assert (bo[1], bo[3], bo[5]) == (str(made["Bo"]), "about", "points")


def test_the_chart_shows_the_lead_changing_where_there_is_room():
    swaps = [{"scores": {"A": 100, "B": 20}}, {"scores": {"A": 20, "B": 420}}]
    write("n.json", {"players": ["A", "B"], "rounds": swaps})
    # A leads by 80 and then B by 320: a quarter of the way up, and the top.
    assert "A  ▃▃▃▃····\nB  ····████" in screen("ladder score n.json")
    for rounds in (swaps[:1] * 2, swaps * 20):
        write("n.json", {"players": ["A", "B"], "rounds": rounds})
        assert "Who led" not in screen("ladder score n.json")
