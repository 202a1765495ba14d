from pathlib import Path

import pytest
from support import answers, finish, keyboard, ladder, read, screen, sh, terminal, write

import ladder_cli
from ladder_cli.cards.deck import RANK
from ladder_cli.engine.blocks import face
from ladder_cli.games import NAMES

ASKS = r"Ann: .*\? "


@pytest.fixture
def hands():
    """A dealt game in g.json, and the hands of its first round."""
    ladder("deal --seed 42 --players Ann,Bo -o g.json")
    return read("g.json")["rounds"][0]["deal"]["hands"]


def moves(name="g.json"):
    return read(name)["rounds"][0]["moves"]


def shown(hand):
    """As a board has them: from the highest red to the highest black."""
    order = sorted(hand, key=lambda card: (-RANK[card] if card[-1] in "HD" else RANK[card], card))
    return " ".join(face(card).text for card in order)


@pytest.mark.parametrize("game", NAMES)
def test_a_stream_is_dealt_played_and_verified(game):
    line = f"deal -g {game} --seed 7 --count 3 | ladder play --bots greedy"
    checks = ladder(f"{line} | ladder replay --verify --json").lines
    assert [(check["seed"], check["valid"]) for check in checks] == [(n, True) for n in "789"]


def test_seeds():
    assert [log["seed"] for log in ladder("deal --seed pub --count 2").lines] == ["pub", "pub-2"]
    run = ladder("deal")
    assert run.json["seed"] in run.err
    assert ladder(f"deal --seed {run.json['seed']}").out == run.out


@pytest.mark.parametrize(
    ("options", "rounds"),
    [("", 5), ("-g ladders-up", 1), ("--target 900", 100), ("--target 9 --rounds 2", 2)],
)
def test_how_long_a_game_lasts(options, rounds):
    assert ladder(f"deal --seed 1 {options}").json["rules"]["rounds"] == rounds


def test_a_game_stops_with_the_round_that_reaches_the_target():
    score = ladder("play --seed 1 --target 900 --bots greedy | ladder score --json").json
    assert [max(each["totals"].values()) >= 900 for each in score["rounds"]][-2:] == [False, True]
    assert score["finished"]


def test_deal_keeps_the_hands_face_down_unless_asked(hands):
    assert shown(hands["Ann"]) not in screen("ladder deal --seed 42")
    assert shown(hands["Ann"]) in screen("ladder deal --seed 42 --reveal")


def test_a_file_and_a_pipe_give_the_same_bytes(hands):
    piped = sh("cat g.json | ladder play --bots greedy").out
    assert "Saved g.json" in ladder("play g.json --bots greedy").err
    assert Path("g.json").read_text() == piped


def test_moves_as_options_and_the_bots_answer(hands):
    card = hands["Ann"][0]
    run = ladder(
        f"play g.json --bots Bo=greedy --as ann --move draw --move 'discard {card.lower()}'"
    )
    assert moves()[:2] == ["draw", f"discard {card}"]
    assert len(moves()) == 4
    assert "Bo discarded" in run.out
    assert ladder("play g.json --move d --json").json["legal"][0].startswith("discard")
    assert read("g.json")["bots"] == {"Bo": "greedy"}


def test_a_move_does_not_show_the_next_persons_hand(hands):
    out = ladder(f"play g.json --move take --move {hands['Ann'][0]}").out
    assert "Bo is to move" in out
    assert shown(hands["Bo"]) not in out


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--move draw --move draw", 1, "g.json, round 1, move 2 ('draw')"),
        ("--move draw --move 'discard KC'", 1, "does not hold KC"),
        ("--as Bo --move draw", 1, "Ann is to move"),
        ("--move draw --move 'discard 15D'", 2, "'15D'"),
        ("--move fly", 2, "not a move"),
        ("--as Cy", 2, "no player"),
        ("--bots clever", 2, "no bot"),
        ("--bots greedy,greedy,greedy", 2, "2 seats"),
        ("--rule relaxed=true", 2, "relaxed=false"),
        ("--rounds 3", 2, "rounds=5"),
        ("--seed 43", 2, "contradicts"),
        ("--players 3", 2, "contradicts"),
        ("-g ladders", 2, "contradicts"),
        ("--bots greedy -o night.json", 2, "--force"),
        ("--bots greedy -o no/where.json", 2, "no/where.json: cannot be saved"),
    ],
)
def test_a_refused_call_changes_nothing(hands, options, status, cause):
    before = Path("g.json").read_bytes()
    assert cause in ladder(f"play g.json {options}", status=status).err
    assert Path("g.json").read_bytes() == before


def test_no_log_is_status_2():
    for command in ("play", "score", "replay", "hint"):
        assert "ladder record" in ladder(command, status=2).err
    assert "ladder record" in screen("ladder score")


def test_lines_on_stdin_are_moves_and_their_end_saves(hands):
    ladder("play g.json", answers("help", "d", hands["Ann"][0], "t"))
    assert moves() == ["draw", f"discard {hands['Ann'][0]}", "take"]


@pytest.mark.parametrize(("bad", "status"), [("drw", 2), ("discard KC", 1), ("lay-down", 1)])
def test_a_script_stops_at_its_first_bad_move_as_the_option_would(hands, bad, status):
    run = ladder("play g.json", answers("d", "", bad, hands["Ann"][0]), status)
    assert "ladder: stdin, line 3: " in run.err
    assert moves() == ["draw"]
    ladder(f"play g.json --move '{bad}'", status=status)


def test_a_script_that_is_stopped_still_prints_the_moves_before():
    run = ladder("play --seed 42 --players Ann,Bo", answers("draw", "drw"), status=2)
    assert "Did you mean draw?" in run.err
    assert run.json["rounds"][0]["moves"] == ["draw"]


def test_unknown_keys_survive_a_rewrite(hands):
    log = read("g.json") | {"venue": 10**30, "sead": "x"}
    log["rounds"][0]["note"] = "windy"
    write("g.json", log)
    assert "Is it seed?" in ladder("play g.json --bots greedy").err
    assert (read("g.json")["venue"], read("g.json")["rounds"][0]["note"]) == (10**30, "windy")


def test_a_file_of_several_logs_is_updated_whole():
    ladder("deal --seed 1 --count 3 -o many.jsonl && ladder play many.jsonl --bots greedy")
    assert [score["finished"] for score in ladder("score many.jsonl --json").lines] == [True] * 3


@pytest.mark.parametrize("game", NAMES)
def test_a_whole_round_at_a_terminal(game):
    options = f"-g {game} --seed 3 --rounds 1 --players Ann,Bo"
    log = ladder(f"play {options} --bots greedy").json
    events = ladder("replay --json", ladder(f"play {options} --bots greedy").out).lines
    mine = {e["move"]: e["player"] for e in reversed(events[1:-1])}
    with terminal(f"ladder play {options} --bots Bo=greedy", columns=50) as child:
        for number, move in enumerate(log["rounds"][0]["moves"], start=1):
            if mine[number] == "Ann":
                child.expect(ASKS)
                child.sendline(move)
        text, status = finish(child)
    assert (status, read(f"{game}-1.json")["rounds"]) == (0, log["rounds"])
    assert "wins with" in text
    assert max(map(len, text.splitlines())) <= 50


def test_play_alone_starts_a_game_against_a_bot_and_says_where():
    with terminal("ladder play", NO_COLOR="", FORCE_COLOR="1") as child:
        child.expect("Saving to broken-ladder-1.json")
        child.expect(r"P1: .*\? ")
        assert "\x1b[1" in child.before
        child.sendline("hint")
        child.expect("estimates")
        child.expect(r"P1: .*\? ")
        child.sendeof()
        assert finish(child)[1] == 0
    assert read("broken-ladder-1.json")["bots"] == {"P2": "greedy"}


def test_an_invalid_lay_down_asks_first(hands):
    with terminal("ladder play g.json --bots Bo=greedy") as child:
        for reply in ("", "y"):
            child.expect(ASKS)
            assert moves() == []
            child.sendline("l")
            child.expect("Not valid.*anyway")
            child.sendline(reply)
        child.expect(ASKS)
    assert moves()[0] == "lay-down"


def test_people_at_one_keyboard_do_not_see_each_others_cards(hands):
    with keyboard("ladder play g.json") as person:
        for typed in ("", "t"):
            assert shown(hands["Bo"]) not in person.enter(typed)
        assert person.enter(hands["Ann"][0]) == "Pass the keyboard to Bo, then press Enter."
        assert shown(hands["Bo"]) in person.enter("")
        assert shown([*hands["Ann"][1:], "5S"]) not in person.text


def test_ctrl_c_is_130_and_keeps_the_moves(hands):
    with keyboard("exec ladder play g.json --bots Bo=greedy") as person:
        person.type("dr\t", shows="? draw")
        person.enter("")
        person.child.sendintr()
        assert finish(person.child)[1] == 130
    assert moves() == ["draw"]


def test_a_move_made_elsewhere_is_never_overwritten(hands):
    with terminal("ladder play g.json --bots Bo=greedy") as child:
        child.expect(ASKS)
        ladder("play g.json --move take")
        child.sendline("draw")
        child.expect("was not made.*which card")
        child.sendline("quit")
        assert finish(child)[1] == 0
    assert moves() == ["take"]


def test_a_numbered_play():
    ladder("deal -g ladders-up --seed 1 -o g.json")
    second = ladder_cli.load("g.json").legal_moves()[1]
    assert f" 2 {second}" in ladder("play g.json", answers("2", "99"), status=2).out
    assert moves() == [second]


def test_the_news_at_a_rounds_end_names_no_card_that_was_drawn():
    """Ann throws her turns away until Bo wins. The next person may read that screen."""
    match = ladder_cli.deal(2, players=["Ann", "Bo"], rules={"rounds": 1})
    mine = []
    match.play({"Ann": lambda _, legal: mine.append(legal[-1]) or legal[-1], "Bo": "greedy"})
    options = "--seed 2 --players Ann,Bo --rounds 1 --bots Bo=greedy -o g.json"
    news = ladder(f"play {options} 2>&1", answers(*mine)).out.rpartition("Ann: ")[2]
    assert news.count(" drew ") == news.count(" drew a card") > 0
