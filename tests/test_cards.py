import pytest
from support import ladder

from ladder_cli import InputError
from ladder_cli.cards.reading import find_card, read_cards
from ladder_cli.games.ladders_up import spellings


def text(typed, **options):
    return ", ".join(map(str, read_cards(typed, **options)))


@pytest.mark.parametrize(
    "typed",
    [
        *"10H 10h TH H10 ht 10♥ ♥10 10♡ 10♥️ ♥️10 Ten-of-Hearts 10-h".split(),
        "ten of hearts",
        "10 hearts",
        "hearts 10",
    ],
)
def test_spellings_of_one_card(typed):
    assert text(typed) == "10H"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("1H 13S", "AH, KS"),
        ("AS,3S and 3C", "AS, 3S, 3C"),
        ("A♠3♠3♣", "AS, 3S, 3C"),
        ('["AS", "ten of hearts"]', "AS, 10H"),
        ("Hearts J, Q, K and Clubs 9, 10, J", "JH, QH, KH, 9C, 10C, JC"),
        ("♥J Q K, ♣9 10 J", "JH, QH, KH, 9C, 10C, JC"),
        ("hearts 4 5 spades 6", "4H, 5H, 6S"),
        ("4 hearts 5 spades", "4H, 5S"),
        ("4, hearts 5", "4, 5H"),
        ("4, 5 of hearts", "4, 5H"),
        ("AS, hearts 4, 5", "AS, 4H, 5"),
        ("black A, 3 and red 4", "black A, black 3, red 4"),
        ("bA r4 RK", "black A, red 4, red K"),
        ("-1 −3 +4 5", "black A, black 3, red 4, red 5"),
        ("-K -10s", "black K, 10S"),
        ("+4 5", "red 4, 5"),
        ("K Q 9", "K, Q, 9"),
        ("two red kings", "red K, red K"),
        ("4 hearts, 2 black sixes and a pair of aces 5", "4H, black 6, black 6, A, A, 5"),
        ("two kings of clubs", "KC, KC"),
        *(
            (span, "4S, 5S, 6S")
            for span in ("spades 4-6", "4–6 of spades", "4S-6S", "♠4-6", "4-6s")
        ),
        *((span, "4S, 5S, 6S") for span in ("four to six of spades", "4s to 6s", "4-5-6 spades")),
        ("hearts Q-A, clubs A-3, 9", "QH, KH, AH, AC, 2C, 3C, 9C"),
        ("JH-KH 10-8 clubs", "JH, QH, KH, 10C, 9C, 8C"),
        *((run, "JH, QH, KH") for run in ("JQK hearts", "hearts jqk", "JQK♥", "jqk of hearts")),
        ("two black 3's", "black 3, black 3"),
        ("a pair of black 3s", "black 3, black 3"),
        ("an ace of spades and a king of hearts", "AS, KH"),
        *(
            (span, "4S, 5S, 6S")
            for span in ("4S → 5S → 6S", "4S->5S->6S", "4..6 spades", "4 of spades to 6 of spades")
        ),
        ("red A two of spades", "red A, 2S"),
        ("kq984", "K, Q, 9, 8, 4"),
        ("k1098t", "K, 10, 9, 8, 10"),
    ],
)
def test_lines_of_cards(typed, cards):
    assert text(typed) == cards


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("4 red 5s AC 2C 3C", "red 4, 5S, AC, 2C, 3C"),
        ("4 red 5s AC", "red 5, red 5, red 5, red 5, AC"),
        ("4 → 8 of spades", "4S, 5S, 6S, 7S, 8S"),
        ("AS 3S 3C, a red 4 and a red 5", "AS, 3S, 3C, red 4, red 5"),
        ("A 3 3 black 4 5 red", "black A, black 3, black 3, red 4, red 5"),
    ],
)
def test_the_size_of_a_hand_settles_words_that_read_two_ways(typed, cards):
    assert text(typed, fits=lambda cards: len(cards) == 5) == cards


def test_json_numbers_are_signed_only_where_asked():
    assert text([4, -3, 5.0], signed=True) == "red 4, black 3, red 5"
    assert text(4) == "4"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("K red 4", "two ways"),
        ("10 hearts J Q", "two ways"),
        ("hearts 4 5 spades", "two ways"),
        ("4 5 hearts J Q", "two ways"),
        ("black A, 3, -3", "two ways"),
        ("-10h", "not black"),
        ("AS 15D", "'15D'"),
        ("0H", "'0H'"),
        ("kings", "'kings'"),
        ("4-5", "'4-5'"),
        ("two black 3s", 'two ways: "black 3, black 3" or "black 2, 3S"'),
        ("2 red Ks", 'two ways: "red 2, KS" or "red K, red K"'),
        ("4S -> 6S", 'two ways: "4S, 6S" or "4S, 5S, 6S"'),
        ("red 4-5", "needs a suit"),
        ("kq1142", "not a card"),
        ("k 98", "'98'"),
        ("JQK hearts 456", "two ways"),
        ("3\u0421", "Cyrillic character that only looks like C"),
        ("\u0391S", "Greek character that only looks like A"),
        ([True], "not a card"),
        ([["AS"]], "not a card"),
        ({"AS": 1}, "not a card"),
        ([4.5], "4.5"),
    ],
)
def test_nothing_is_guessed(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(typed)


def test_a_move_may_name_only_as_much_as_tells_the_cards_apart():
    assert find_card("b5", ["5H", "5S", "9C"]) == "5S"
    assert find_card("9", ["5H", "5S", "9C"]) == "9C"
    with pytest.raises(InputError, match="5H or 5S"):
        find_card("5", ["5H", "5S", "9C"])


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("red-antelope Unicorn + U u+", "red-antelope unicorn+ unicorn unicorn+"),
        ("red A, B and blue C", "red-antelope red-bear blue-camel"),
        ("1 A, 5-bear, gC, bb", "red-antelope purple-bear green-camel blue-bear"),
        ("antelope red, bear blue", "red-antelope blue-bear"),
        (["RED-ANTELOPE", "unicorn plus"], "red-antelope unicorn+"),
    ],
)
def test_animal_spellings(typed, cards):
    assert [card.card for card in spellings.read_cards(typed)] == cards.split()


@pytest.mark.parametrize("typed", ["red", "antelope", "red zebra", "6 A", "red blue A"])
def test_animals_are_not_guessed(typed):
    with pytest.raises(InputError):
        [card.card for card in spellings.read_cards(typed)]


def test_a_signed_card_may_follow_the_word_cards():
    assert ladder("check head 5 starter 3 cards -1 -3 -3 4 5 --json").json["score"] == 160
