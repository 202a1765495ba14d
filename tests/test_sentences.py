"""Questions as a table words them: what is passed over, what never is, and how a refusal reads."""

import json
import shlex

import pytest
from support import answers, ladder, terminal

HAND = "AS 3S 3C 4H 5D"  # 3 - 1 - 3 - 3 + 4 + 5 = 5, and ten times 16


def check(question, status):
    return ladder(f"check --json {shlex.quote(question)}", status=status)


@pytest.mark.parametrize(
    ("question", "valid", "points"),
    [
        (f"can I go out? head 5 starter 3 {HAND}", True, 160),
        (f"head 5, my starter's a red 3, {HAND}", True, 160),
        ("the head's a 5, starter is 3. I have two black three's, bA r4 r5. Any good?", True, 160),
        ("loser has clubs 8 9 J 2, hearts J, spades Q", False, -20),
        ("is this valid in ladders? 4S 5S 6S 7S 8S 9S and I drew 7H", True, 7),
        ("I took the 7H with 4-9 of spades, can I go out", True, 7),
        ("ladders 4S 5S 6S 7S 8S 9S, seventh card is 7H", True, 7),
        ("I want to lay down 4 5 6 of hearts, 9-J of clubs, picking up the KS", True, 13),
        ("gazump their red jaguar with a unicorn", False, None),  # no wild is a Kangaroo there
        ("can Bo gazump my red elephant with his red fox?", True, None),
        ("camel for unicorn on antelope bear unicorn dolphin", True, None),
        ("swap the unicorn for a camel in antelope, bear, unicorn, dolphin", True, None),
        ("dolphin for unicorn on antelope bear unicorn dolphin", False, None),
        ("Can I start with a bear?", False, None),
        ("can I start with an antelope and a bear", True, None),
        ("is an antelope, a bear and a camel ok", True, None),
        ("would a red fox gazump a red elephant", True, None),
        ("their ladder is red elephant, can I gazump with red fox", True, None),
        ("exchange camel on antelope bear unicorn dolphin", True, None),
        (
            "ladder is antelope, bear, unicorn, dolphin. can I swap my camel for the wild?",
            True,
            None,
        ),
        ("ladder shows a camel can I add a dolphin", True, None),
        ("ladders-up bE bF on bD", True, None),
        ("red bear on red A ladder", True, None),
        ("unicorn, play bear", True, None),
        ("top card's a hippo, can I play iguana, jaguar and kangaroo to finish it?", True, None),
        ("head 7 start 2 r9 b4 r6 b3 b2 ok?", False, -240),
        ("does JH JD 10S 9S AS get me from a starter of 6 to a head of 8?", True, 420),
        ("ladders: 4 5 6 7 8 9 all spades, is that complete?", True, 0),
        ("ladders KD AD 2D plus 5C 6C 7C", False, -5),
        ("is 4S 5S 6S 7S 8S 9S a run?", True, 0),
        ("blue camel on top, play red dolphin", True, None),
        ("after a camel can I play a dolphin", True, None),
        (f"head a with starter 3 {HAND}", False, -160),
        ("ladders pickup 7H, 4-9 spades", True, 7),
        ("ladders does 2H 3H 4H 9S 10S JS count as a run", True, 0),
        ("head 5 starter 3 minus a minus 3 minus 3 plus 4 plus 5", True, 160),
        (f"head 5 starter 3, {HAND} - is that good?", True, 160),
        ("can a bear start a ladder?", False, None),
        ("Can I start with a unicorn?", True, None),
        ("the ladder is at blue camel, can I play a red dolphin?", True, None),
        ("can I add a red dolphin to the blue camel ladder", True, None),
        ("ladders-up can I play I on H", True, None),
    ],
)
def test_a_sentence_gets_its_verdict(question, valid, points):
    verdict = check(question, 0 if valid else 1).json
    assert (verdict["held"] if verdict["score"] is None else verdict["score"]) == points


def test_the_verdict_lists_what_was_passed_over():
    question = f"can I go out? head 5 starter 3 {HAND}"
    said = "Passed over: can, I, go, out."
    assert check(question, 0).json["notes"] == [said]
    assert ladder(f"check {shlex.quote(question)}").out.splitlines()[-1] == said
    assert json.loads(ladder("check --batch -", answers(question)).out)["notes"] == [said]


@pytest.mark.parametrize(
    "word", ["kign", "KX", "harts", "27", "twelve", "relaxed", "gaps", "not", "don't", "without"]
)
def test_a_word_that_might_count_is_never_passed_over(word):
    for question in (f"head 5 starter 3 {HAND} {word}", f"ladders 4-9 of spades, {word}"):
        assert "Passed over" not in check(question, 2).err


@pytest.mark.parametrize(
    "question",
    [
        "antelope, zebra, camel",
        "antelope and zebra and bear",
        "zebra, antelope, bear",
        "antelope bear camel dog",
        "dolphin, eagle on camel",
        "red dolphin goes over blue camel",
        "can I play a bear?",
        "can I discard a bear",
        "can I finish with a unicorn",
        "5H is the head 3D is my starter AS 3S 3C 4H 5D",
        "ladders discard KH, 4-9 of spades",
        "can a unicorn be a kangaroo",
        "the ladder needs a dolphin, can I play an elephant",
        "ladders got KH, have 4-9 of spades",
        "ladders got 7H from the deck, holding 4-9 spades",
        "ladders 4S till 6S, 7H till 9H, KC, 2C",
        "head 5 starter 3 minus 1 less 3 less 3 plus 4 plus 5",
    ],
)
def test_a_sentence_that_may_ask_something_else_is_refused(question):
    assert "A whole question looks like" in check(question, 2).err


def test_a_guessed_game_is_named_and_the_prompt_takes_sentences():
    question = "loser has clubs 8 9 J 2, hearts J, spades Q"
    assert "Read as Ladders. Passed over: loser, has." in check(question, 1).json["notes"]
    for typed, answer in ((question, "4 strays"), ("Can I start with a bear?", "Not valid")):
        with terminal("ladder check") as child:
            child.expect("Cards:")
            child.sendline(typed)
            child.expect(answer)


def test_too_few_cards_of_one_suit_are_shown_with_it():
    assert "not 3: QS, KS, AS." in check("is Q K A of spades a run?", 2).err


def test_an_apostrophe_makes_no_spade():
    err = check("head 5, my starter's a red 3, AS 3S 3C 4H", 2).err
    assert "5 cards, not 4: AS, 3S, 3C, 4H." in err
    assert "starter a red 3" in err
    assert ladder("""score --hand "two king's, 9 8 4" """).out == f"{13 + 13 + 9 + 8 + 4}\n"


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        (f"head 5 starter 3 {HAND} 6D", "head"),
        ("ladders 4S 5S", "ladders"),
        ("gazump red fox", "gazump"),
        ("swap a camel", "swap"),
        ("my ladder got gazumped, can I play a blue bear?", "red bear on red antelope, locked"),
        ("ladders-up start with a dolfin", "start"),
        ("red dolfin on blue camel", "red dolphin on"),
    ],
)
def test_a_refusal_ends_with_a_command_of_its_kind_that_works(question, kind):
    command = check(question, 2).err.partition("looks like: ")[2]
    assert command.startswith(f"ladder check {kind}")
    assert "Valid" in ladder(command.strip().removeprefix("ladder ")).out
