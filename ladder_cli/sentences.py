"""A question as a table words it, less the words that mean nothing to us.

There is no list of words to drop. Any word is passed over unless the game knows it, or it might
change the answer: it looks like a mistyped card, a number, a house rule or a negation.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import groupby

from ladder_cli.cards.deck import is_colour
from ladder_cli.engine.fields import HAND
from ladder_cli.engine.game import Game
from ladder_cli.errors import nearest
from ladder_cli.games import all_games
from ladder_cli.words import look_alike

# A word that stands alone; or the owner in a Ladder that was copied from the board.
_WORD = r"\([\w ]+,[^)]*\)|(?<![\w+−.-])(?P<alone>[^\W\d_]+(?:'[a-z]+)?)(?![\w+'=-])"
_WEIGHTY = (
    r"no|not|non|never|none|nor|neither|cannot|\w+n't|(ca|do|does|is|are|wo)nt|without|except"
    r"|unless|instead|or|less|negative|till|until|needs|next|before|discard|frozen"
    r"|jokers?|deuce|trey|knave"
    r"|zero|eleven|twelve|\w+teen|twenty|twice|double|triple|both|another"
    r"|[^aeiouy]+|(?!a[mnt]|to)[ajqkt]."  # KX and AZ are slips
)
# Plain English, though each is nearly a word of ours.
_NO_SLIPS = "the to for then there had held will fine back card run runs start starts".split()
_POINTERS = "a an the my his her their".split()
# What may stand beside a card without being taken for one.
_NO_CARDS = _POINTERS + "i all plus can go goes start valid legal ok good right please".split()
_ALSO_CARDS = ("as", "at", "ah", "be", "hi", "one")

_Word = re.Match[str]


def in_plain_words(typed: str, game: Game) -> tuple[str, list[str]]:
    """Return a line as the game can read it, and the words that were passed over."""
    typed = typed.replace("’", "'")
    line = re.sub(r"[?!]+|(?<=\w)\.(?= )", ",", typed)
    # The words of the game's rewordings stay until those have been tried.
    line, passed = _pass_over(line, game, keep=_words_in(game.rewordings))
    for wording, plain in game.rewordings.items():
        line = re.sub(wording, plain, line.strip(" ,;:"), flags=re.IGNORECASE)
    line, more = _pass_over(line, game, keep=_words_in(game.rewordings.values()))
    if not re.search(r"\w", line):
        return typed, []  # with nothing left, the words are what to find fault with
    line = re.sub(r" [-–—]\W*$", "", line).strip(" ,;:")
    in_order = dict.fromkeys(re.findall(r"[\w']+", typed))
    return line, [word for word in in_order if word in passed + more]


@cache
def rule_words(game: Game) -> str:
    """Return a pattern for the name of any game's house rule, and for this game's choices."""
    words = [rule.name for each in all_games() for rule in each.house_rules]
    for rule in game.house_rules:
        words += map(str, rule.values) if isinstance(rule.default, str) else ()
    words = [word.replace("-", "[ -]") for word in words if not game.referee.is_card_word(word)]
    return rf"(?i)\b(?:{'|'.join(words)})\b(?! up)"  # "picked up" is not score-card=picked


def _words_in(patterns: Iterable[str]) -> list[str]:
    return re.findall("[a-z]{2,}", re.sub(r"\\\w", " ", " ".join(patterns)))


def _pass_over(line: str, game: Game, keep: Collection[str]) -> tuple[str, list[str]]:
    labels = [word for field in game.checked_fields for word in (*field.labels, field.name)]
    # "starter's a 3" has no spade in it.
    label = rf"\b({'|'.join(labels)})"
    line = re.sub(rf"(?i){label}(?:'s| is| was| are)\b", r"\1", line)
    line = re.sub(rf"(?i)(?:\b(?:to )?a )?{label} of\b", r"\1", line)
    phrases = [label for label in labels if " " in label]
    words = list(re.finditer("|".join([*phrases, _WORD, r"\w+"]), line, re.IGNORECASE))
    idle = {word for word in words if word["alone"] and not _is_known(word[0], labels, game)}
    kept = {word for word in idle if word[0].casefold() in keep}
    for before, word, after in zip([None, *words], words, words[1:], strict=False):
        if _is_english(before, word, after, idle, labels, game):
            idle.add(word)  # at once, since it bears on the next: as a run
    idle -= kept
    idle -= {word for word in idle if _might_count(word, labels, game)}
    if game.is_ordered:
        idle -= set(_among_cards(words, idle, game))
    for word in idle:
        line = line[: word.start()] + " " * len(word[0]) + line[word.end() :]
    return " ".join(line.split()) if idle else line, [word[0] for word in idle]


def _is_known(word: str, labels: Collection[str], game: Game) -> bool:
    return word.casefold() in labels or game.referee.is_card_word(word.casefold())


def _is_english(
    before: _Word | None,
    word: _Word,
    after: _Word,
    idle: set[_Word],
    labels: Collection[str],
    game: Game,
) -> bool:
    """Return whether a word such as `a`, `I` or `as` is English here, and no part of a card."""
    if word.string[word.end() : after.start()].strip():
        return False  # it ends a phrase
    previous = before[0].casefold() if before else ""
    following = after[0].casefold()
    follows_card = before is not None and before not in idle and previous not in labels
    opens_verb = after in idle or (following in labels and not following.startswith("on"))
    if word[0] in ("I", "i"):
        (verbs,) = (field.labels for field in game.checked_fields if field.name == HAND.name)
        return opens_verb and (not follows_card or after in idle or following in verbs)
    if word[0] == "a" and game.hand_field:  # whose size tells `a red 4` from an Ace
        is_wanted = previous in (*labels, "minus", "plus")
        return after in idle and not follows_card and not is_wanted
    if word[0] == "a":
        is_spelt_out = before is not None and len(following) > 2
        return (is_spelt_out or after in idle) and not is_colour(previous)
    if word[0] in _ALSO_CARDS:
        return before in idle and (opens_verb or following in ("a", "i"))
    return word[0] == "to" and opens_verb and following not in _POINTERS


def _might_count(word: _Word, labels: Collection[str], game: Game) -> bool:
    """Return whether a word that the game does not know could change the answer."""
    typed = word[0].casefold()
    if typed in (*_NO_SLIPS, *_ALSO_CARDS):
        return False
    if re.fullmatch(_WEIGHTY, typed) or look_alike(word[0]):
        return True
    rest = word.string[word.start() :]
    named = "|".join(field.name for field in game.checked_fields if field.name != HAND.name)
    names_card_before = named and word.start() and re.match(rf"(?i)is (the |my )?({named})\b", rest)
    if names_card_before or re.match(rule_words(game), rest):
        return True
    switches = [rule.name for rule in game.house_rules if isinstance(rule.default, bool)]
    known = [*game.referee.CARD_WORDS, *switches, *(each for each in labels if len(each) > 3)]
    same_initial = [each for each in known if each[0] == typed[0]]
    return bool(nearest(typed, same_initial) or nearest(typed, known, cutoff=0.88))


def _among_cards(words: list[_Word], idle: set[_Word], game: Game) -> Iterator[_Word]:
    """Yield the words that may say how two cards are related, or stand where a card would."""

    def is_card(word: _Word) -> bool:
        return game.referee.is_card_word(word[0].casefold())

    words = [word for word in words if word[0].casefold() not in (*_NO_CARDS, "and", "then")]
    groups = [[], *(list(group) for _, group in groupby(words, key=idle.__contains__)), []]
    for before, group, after in zip(groups, groups[1:], groups[2:], strict=False):
        follows_card = bool(before) and is_card(before[-1])
        leads_to_card = bool(after) and is_card(after[0])
        opens_list = leads_to_card and group[0].string[group[0].end() :].startswith(",")
        # Where a hand has a size, a card too few would show.
        could_be_card = len(group) == 1 and (follows_card or opens_list) and not game.hand_field
        if group[0] in idle and (could_be_card or (follows_card and leads_to_card)):
            yield from group
