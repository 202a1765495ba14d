"""A question as a table words it, less the words that mean nothing to us.

There is no list of words to drop. Any word is passed over unless the game knows it, or it might
change the answer: it looks like a mistyped card, a number, a house rule or a negation.
"""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from ladder_cli.engine.fields import HAND
from ladder_cli.engine.game import Game
from ladder_cli.errors import nearest
from ladder_cli.games import all_games
from ladder_cli.words import look_alike

# A word that stands alone; or the owner in a Ladder that was copied from the board.
_WORD = r"\([\w ]+,[^)]*\)|(?<![\w+−-])[^\W\d_]+(?:'[a-z]+)?(?![\w+'-])"
_WEIGHTY = (
    r"no|not|non|never|none|nor|neither|cannot|cant|dont|isnt|\w+n't|without|except|unless"
    r"|instead|or|zero|eleven|twelve|\w+teen|twenty|twice|double|triple|both|another|jokers?"
    r"|[^aeiouy]+|(?!a[mnt]|to)[ajqkt]."  # KX and AZ are slips
)
_NO_SLIPS = "the to card for then there had held will fine back start starts".split()

_Word = re.Match[str]


def in_plain_words(typed: str, game: Game) -> tuple[str, list[str]]:
    """Return a line as the game can read it, and the words that were passed over."""
    line = re.sub(r"[?!]+|(?<=\w)\.(?= )", ",", typed.replace("’", "'"))
    # The words of the game's rewordings stay until those have been tried.
    wordings = re.sub(r"\\\w", " ", " ".join(game.rewordings))
    line, passed = _pass_over(line, game, keep=re.findall("[a-z]{2,}", wordings))
    for wording, plain in game.rewordings.items():
        line = re.sub(wording, plain, line.strip(" ,;:"), flags=re.IGNORECASE)
    line, more = _pass_over(line, game, keep=())
    if not re.search(r"\w", line):
        return typed, []  # with nothing left, the words are what to find fault with
    in_order = re.findall(r"[\w']+", typed.replace("’", "'"))
    return line.strip(" ,;:"), [word for word in dict.fromkeys(in_order) if word in passed + more]


def _pass_over(line: str, game: Game, keep: Collection[str]) -> tuple[str, list[str]]:
    labels = [word for field in game.checked_fields for word in (*field.labels, field.name)]
    # "starter's a 3" has no spade in it.
    line = re.sub(rf"(?i)\b({'|'.join(labels)})(?:'s| is| was| are)\b", r"\1", line)
    phrases = [label for label in labels if " " in label]
    words = list(re.finditer("|".join([*phrases, _WORD]), line, re.IGNORECASE))
    idle = {word for word in words if not _is_known(word[0].casefold(), labels, game)}
    idle.update(list(_small_words(words, idle, labels, game)))
    idle = {word for word in idle if word[0].casefold() not in keep}
    idle -= {word for word in idle if _might_count(word, labels, game)}
    if not game.hand_field:  # where a hand has a size, a card too few would show
        idle -= set(_between_cards(words, idle, game))
    for word in idle:
        line = line[: word.start()] + " " * len(word[0]) + line[word.end() :]
    return " ".join(line.split()) if idle else line, [word[0] for word in idle]


def _is_known(word: str, labels: Collection[str], game: Game) -> bool:
    return word in labels or word.startswith("(") or game.referee.is_card_word(word)


def _small_words(
    words: list[_Word], idle: set[_Word], labels: Collection[str], game: Game
) -> Iterator[_Word]:
    """Yield each `a`, `I` and `to` that is English, and no Ace, Antelope, Iguana or range."""
    starts = {word.start(): word for word in words}
    ends = {word.end(): word for word in words}
    (hand_labels,) = (field.labels for field in game.checked_fields if field.name == HAND.name)
    for word in words:
        before = ends.get(word.start() - 1)
        after = starts.get(word.end() + 1) if word.string[word.end() :].startswith(" ") else None
        following = after[0].casefold() if after else ""
        opens_verb = after in idle or (following in labels and not following.startswith("on"))
        follows_word = before in idle or (before and before[0].casefold() in hand_labels)
        follows_card = word.string[: word.start()][-2:-1].isalnum() and not follows_word
        # Where a hand has a size, that tells `a red 4` from an Ace.
        opens_card = follows_word and len(following) > 2 and not game.hand_field
        is_english = {
            "to": opens_verb,
            "i": opens_verb and (not follows_card or after in idle or following in hand_labels),
            "a": word[0] == "a" and not follows_card and (after in idle or opens_card),
        }
        if is_english.get(word[0].casefold()):
            yield word


def _might_count(word: _Word, labels: Collection[str], game: Game) -> bool:
    """Return whether a word that the game does not know could change the answer."""
    typed = word[0].casefold()
    if re.fullmatch(_WEIGHTY, typed) or look_alike(word[0]):
        return True
    choices = (rule.values for rule in game.house_rules if isinstance(rule.default, str))
    if any(typed in values for values in choices):
        return True
    if re.match(rule_names(), word.string[word.start() :]):
        return True
    known = [*game.referee.CARD_WORDS, *(label for label in labels if len(label) > 2)]
    same_initial = [each for each in known if each[0] == typed[0]]
    is_near = nearest(typed, same_initial) or nearest(typed, known, cutoff=0.88)
    return bool(is_near) and typed not in _NO_SLIPS


def rule_names() -> str:
    """Return a pattern for the name of any game's house rule, but those that are also cards."""
    names = [
        rule.name.replace("-", "[ -]")
        for game in all_games()
        for rule in game.house_rules
        if not game.referee.is_card_word(rule.name)
    ]
    return rf"(?i)\b(?:{'|'.join(names)})\b"


def _between_cards(words: list[_Word], idle: set[_Word], game: Game) -> Iterator[_Word]:
    """Yield the words that stand where a card would, or say how two cards are related."""
    groups = [list(group) for _, group in groupby(words, key=idle.__contains__)]
    for before, group, after in zip(groups, groups[1:], groups[2:], strict=False):
        neighbours = {before[-1][0].casefold(), after[0][0].casefold()}
        are_cards = all(map(game.referee.is_card_word, neighbours))
        if group[0] in idle and are_cards and neighbours.isdisjoint(("and", "then")):
            yield from group
