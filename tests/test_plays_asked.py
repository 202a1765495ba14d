"""`check --on`: a play on a LaddersUp! Ladder, asked about as it lies."""

import json
import random
import shlex
from collections import Counter

import pytest
from support import finish, keyboard, ladder, read

from ladder_cli import InputError, check_hand, deal
from ladder_cli.engine.blocks import plain
from ladder_cli.games.ladders_up.narrator import ladder_line
from ladder_cli.games.ladders_up.rules import ANIMALS, WILDS
from ladder_cli.games.ladders_up.state import ladders_of


def faults(hand=None, **asked):
    return [reason["code"] for reason in check_hand(hand, **asked)["reasons"]]


def notes(hand=None, **asked):
    return " ".join(check_hand(hand, **asked)["notes"])


@pytest.mark.parametrize(
    ("asked", "codes"),
    [
        ({"on": "blue camel", "hand": "red dolphin, unicorn"}, []),
        ({"on": "blue camel", "hand": "unicorn, red dolphin"}, ["wrong-animal"]),
        ({"on": "camel", "hand": "a red dolphin and a unicorn"}, []),
        ({"on": "camel", "hand": "unicorn as fox"}, ["wrong-animal"]),
        ({"on": "camel", "hand": "D-K"}, []),
        ({"on": "jaguar", "hand": "K U"}, ["complete"]),
        ({"on": "jaguar", "hand": "U+"}, []),
        ({"on": "red A-K", "gazump": "U"}, ["complete"]),
        ({"on": "unicorn as camel", "hand": "dolphin"}, []),
        ({"on": "bear, unicorn", "hand": "dolphin"}, []),
        ({"on": "A → E", "hand": "fox"}, []),
        ({"on": "A to E in red", "gazump": "red fox"}, []),
        ({"on": ["red-antelope", "blue-bear"], "gazump": "blue camel"}, ["wrong-colourway"]),
        ({"on": "red elephant", "gazump": "red fox"}, []),
        ({"on": "red elephant", "gazump": "red fox", "colourway": "blue"}, ["wrong-colourway"]),
        ({"on": "elephant", "gazump": "giraffe"}, ["wrong-animal"]),
        ({"on": "elephant", "gazump": "wild"}, []),
        ({"on": "red antelope", "gazump": "red bear"}, ["too-short"]),
        ({"on": "red jaguar", "gazump": "U+"}, ["wild-kangaroo"]),
        ({"on": "orange bear", "gazump": "orange camel"}, []),
        ({"on": "gray bear", "gazump": "Grey-Camel"}, []),
        ({"on": "orange bear", "gazump": "pink camel"}, ["wrong-colourway"]),
        ({"on": "light blue bear", "gazump": "blue camel"}, ["wrong-colourway"]),
        ({"on": "red A, unicorn, blue C", "swap": "green bear"}, []),
        ({"hand": "red A, unicorn, blue C", "swap": "green bear"}, []),
        ({"on": "red A, unicorn, blue C", "swap": "green camel"}, ["no-wild"]),
        ({"on": "red A, U, C", "swap": "green bear", "locked": True}, ["wrong-colourway"]),
        ({"on": "unicorn as camel", "swap": "camel"}, []),
        ({"on": "red A, U, C", "swap": "unicorn as bear"}, ["no-wild"]),
        ({"on": "camel", "hand": "A red dolphin", "gazump": False}, []),
        ({"hand": "red A, B", "gazump": "unicorn as fox"}, ["wrong-animal", "wrong-colourway"]),
        ({"hand": "U B", "gazump": "a red camel", "colourway": "red", "locked": "no"}, []),
        ({"on": "hippo", "hand": "I play jaguar"}, ["wrong-animal"]),
        ({"hand": "on hippo I play jaguar"}, ["wrong-animal"]),
        ({"on": "hippo", "hand": "I, J"}, []),
        ({"on": "camel", "swap": "fox"}, ["no-wild"]),
        ({"on": "red camel", "hand": "blue dolphin", "locked": True}, ["wrong-colourway"]),
        ({"on": "red camel", "hand": "blue dolphin", "locked": False}, []),
        ({"on": "red iguana", "hand": "red J, blue K", "locked": "yes"}, []),
        ({"on": "2 A*C. (red, Ann)", "hand": "red D, blue E"}, []),
        ({"on": "2 A*C.. (red, Ann)", "hand": "red D, blue E"}, ["wrong-colourway"]),
        ({"on": "red AB+", "swap": "blue C"}, []),
        ({"on": "red C", "hand": "blue D", "rules": {"colourways": "single"}}, ["wrong-colourway"]),
    ],
)
def test_a_play_is_judged_by_the_rules(asked, codes):
    assert faults(**asked) == codes


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"on": "unicorn", "hand": "bear"}, "unicorn as camel"),
        ({"on": "red A, red C", "hand": "dolphin"}, "red Camel lies where the Bear belongs"),
        ({"on": "unicorn, antelope", "hand": "bear"}, "do not fit"),
        ({"on": "camel", "swap": "green bear"}, "needs the wild's place"),
        ({"on": "elephant", "gazump": "red fox"}, "colourway='red'"),
        ({"on": "red elephant", "gazump": "fox"}, "as in red fox"),
        ({"on": "red camel", "hand": "dolphin", "locked": True}, "as in red dolphin"),
        ({"on": "red jaguar", "hand": "K", "locked": True}, "never been taller"),
        ({"on": "camel"}, "needs the Dolphin next"),
        ({"on": "camel", "hand": "D", "gazump": "U"}, "one play at a time"),
        ({"on": "camel", "hand": "D", "colourway": "zebra"}, "not a colour"),
        ({"on": "camel", "hand": "gren dolphin"}, "Did you mean green"),
        ({"on": "camel", "hand": "D → F"}, "two ways"),
        ({"on": "camel", "hand": "U", "rules": {"unicorns": 0}}, "hold 0 of Unicorn"),
        ({"swap": "red dolphin"}, "say which Ladder"),
        ({"on": "camel", "hand": "D", "game": "ladders"}, "no use for on="),
    ],
)
def test_what_cannot_be_known_is_refused(asked, cause):
    with pytest.raises(InputError, match=cause):
        check_hand(**asked)


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"on": "red camel", "hand": "red D"}, "could also Gazump it"),
        ({"on": "red camel", "gazump": "blue D"}, "could instead build on it"),
        ({"on": "red A U C", "hand": "red B"}, "could instead be swapped for its wild"),
        ({"on": "camel", "hand": "bear"}, "if a wild stands for the Bear"),
        ({"on": "camel", "hand": "antelope"}, "start a new Ladder"),
        ({"on": "camel", "hand": "D E"}, "needs any Fox"),
        ({"on": "camel", "hand": "D F"}, "needs any Elephant"),
        ({"on": "jaguar", "hand": "K"}, "complete"),
        ({"on": "red camel", "gazump": "U"}, "needs the red Bear"),
        ({"on": "red camel", "gazump": "red D"}, "Assumed: the Ladder is red"),
        ({"on": "red A-C", "gazump": "red D"}, "another player's Ladder"),
        ({"on": "red camel", "hand": "red D", "locked": True}, "stays locked"),
        ({"on": "camel", "hand": "D", "rules": {"ladders": "own"}}, "it is your Ladder"),
    ],
)
def test_the_verdict_says_what_else_what_next_and_what_it_assumed(asked, said):
    assert said in notes(**asked)


def test_nothing_is_assumed_where_nothing_hangs_on_it():
    assert "Assumed" not in notes("red D", on="red A-C")
    assert "Assumed" not in notes("red F", on="blue camel")


def ways_to_give(pile):
    """The board's notation, the whole Ladder, and its top card."""
    told = {"colourway": pile.colourway, "locked": pile.locked}
    named = [
        f"{card} as {ANIMALS[at]}" if card in WILDS else card for at, card in enumerate(pile.cards)
    ]
    return [{"on": plain(ladder_line(pile))}, {"on": named, **told}, {"on": named[-1], **told}]


@pytest.mark.parametrize(
    "rules", [{}, {"ladders": "own"}, {"colourways": "single"}], ids=["usual", "own", "single"]
)
def test_verdicts_agree_with_the_legal_moves_of_played_positions(rules):
    seen, verdicts = Counter(), {}  # most Ladders and cards stay for many moves
    chance = random.Random(1)
    match = deal("asked", game="ladders-up", players=3, rules=rules)
    for _ in range(150):
        legal = match.legal_moves()
        view = match.view()
        for pile in ladders_of(view)[-3:]:
            is_own = pile.owner == match.turn
            may_build = is_own or not (pile.locked or rules.get("ladders") == "own")
            verbs = ["build", "swap"] * may_build + ["gazump"] * (not is_own)
            for card in view.hand:
                for verb in verbs:
                    is_legal = f"{verb} {card} {pile.number}" in legal
                    seen[verb, is_legal] += 1
                    seen["locked"] += pile.locked
                    play = {"hand" if verb == "build" else verb: card}
                    for given in ways_to_give(pile)[: 2 if verb == "swap" else 3]:
                        asked = str((play, given))
                        if asked not in verdicts:
                            verdicts[asked] = check_hand(rules=rules, **play, **given)
                        assert verdicts[asked]["valid"] == is_legal, (play, given)
        plays = [move for move in legal if not move.startswith("discard")]
        match.move(chance.choice(plays or legal))
        if match.turn is None:
            break
    assert len(+seen) == 7, seen


@pytest.mark.parametrize(
    "line",
    [
        "blue camel, red dolphin",
        "-g ladders-up red elephant --gazump 'red fox'",
        "unicorn, red dolphin",
        "red dolphin",
        "red fox gazump red elephant",
    ],
)
def test_cards_with_no_antelope_are_told_the_command_that_was_meant(line):
    said, command, _, verdict, *_ = ladder(f"check {line}", status=1).out.splitlines()
    assert said.startswith("Read as a whole Ladder")
    assert verdict == "Not valid"
    assert ladder(command.removeprefix("ladder ")).out.startswith("Valid")


@pytest.mark.parametrize(
    "line",
    [
        '--on "blue camel" red dolphin, unicorn',
        "--on blue camel red dolphin",
        "--on red elephant --gazump red fox",
        "--on 'red A, unicorn, blue C' --swap 'green bear'",
        "--on 'blue camel' --colourway red --locked red dolphin",
        "can I play a red dolphin on the blue camel?",
        "on blue camel red dolphin, unicorn",
        "gazump red fox on red elephant",
        "ladders up red A-C",
        "red A-C",
        "I play a red dolphin on a blue camel",
        "does red dolphin gazump red camel?",
        "gazump a red camel with a red dolphin",
        "swap green bear for the unicorn in red A, U, C",
        "two unicorns after camel",
        "red bear on locked red antelope",
        "ladders drew 2c, holding 8h 9h 10h jd qd kd",
        "can I go down with AS 3S 3C 4H 5D if the head is 5 and my starter is 3",
        "--on light blue elephant --gazump light blue fox",
        "-gladders 4-9 of spades",
        "Antelope → Bear → Camel",
        "A '->' B '->' C",
        "ladders 4-9 of spades",
        "Ladders 4S → 9S, picked up 7H",
        "-g ladders --rule ace=both A-3 of hearts, 4-6 of clubs",
        "broken ladder --head red 5 starter 3 AS 3S 3C 4H 5D --players 4",
    ],
)
def test_arguments_work_on_a_batch_line_and_at_the_prompt(line):
    verdict = ladder(f"check {shlex.join(shlex.split(line))} --json").json
    assert verdict["valid"]
    typed = line.replace("'->'", "->")
    assert ladder("check --batch -", typed).json == {"line": 1, "id": None, **verdict}
    assert check_hand(typed) == verdict
    with keyboard("ladder check --json > out.json") as person:
        person.enter(typed)
        assert finish(person.child)[1] == 0
    assert read("out.json") == verdict


def test_batch_keys_ask_about_a_play():
    lines = [
        {"on": "blue camel", "hand": ["red-dolphin"]},
        {"on": "red A U", "swap": "green B"},
        {"on": "blue camel", "hand": "blue D", "colourway": "red", "locked": True},
        {"on": "blue camel", "hand": "blue D", "colorway": "red"},
        {"hand": "AS 3S 3C 4H 5D", "starter": 3, "on": "table 2"},
        {"hand": "AS 3S 3C 4H 5D", "starter": 3, "won": 1, "colour": "red"},
    ]
    run = ladder("check --head 5 --batch -", "\n".join(map(json.dumps, lines)), status=2)
    assert [line.get("valid") for line in run.lines] == [True, True, False, None, True, True]
    assert "Did you mean colourway" in run.lines[3]["error"]


def test_a_batch_may_ask_about_one_ladder():
    run = ladder("check --on 'red camel' --batch -", "D\nblue fox\ngazump red D", status=1)
    assert [line["valid"] for line in run.lines] == [True, False, True]


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("ladder check", ["red dolphin", "zebra", "blue camel"]),
        ("ladder check", ["ladders-up", "gazump red fox", "red elephant"]),
        ("ladder check ladders-up", ["swap green bear", "red A U C"]),
        ("ladder check --on 'blue camel'", ["red dolphin"]),
        ("ladder check -g ladders-up", ["red A B C"]),
    ],
)
def test_the_prompt_asks_for_the_card_and_the_ladder(command, typed):
    with keyboard(command) as person:
        assert "Valid" in person.enter(*typed)
        assert finish(person.child)[1] == 0


@pytest.mark.parametrize("arrow", [" → ", "->", " => "])
def test_an_arrow_between_two_letters_is_ladders_up_and_reads_two_ways(arrow):
    run = ladder(f"check 'red A{arrow}C'", status=2)
    assert '"red Antelope, red Camel" is not valid' in run.err
    assert '"red Antelope, red Bear, red Camel" is valid' in run.err
