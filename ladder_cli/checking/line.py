"""What a line may say beside its cards: options, the game's name, and the words of a question."""

import re

from ladder_cli.cards.deck import begins_a_card
from ladder_cli.checking.question import Question, count_players
from ladder_cli.engine.fields import HAND, Takes, TypedCards, is_given
from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import InputError, quote, unknown
from ladder_cli.games import NAMES, all_games, find_game, game_at_start
from ladder_cli.words import LONGEST_LINE

# --head, --head= or -g, as a word of its own
_OPTION = r"(?<!\S)(--[a-z-]*(?=[=\s]|$)|-g(?=[=\s]|\w{3}|$))=?"
# in straight or curly quotes, or one word
_VALUE = r"""\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”|(\S+))"""
_TAKES_CARDS = (Takes.CARD, Takes.LADDER)
_COMMAND = r"(?i)^\s*(?:ladder\s+)?(?:check|validate-hand)\b"
# words of a question that say nothing of its cards
_PADDING = (
    r"\?+\s*$",
    r"^\s*is (?:this|it)\b",
    r"\b(?:can|may|could) (?:i|you|we)\b",
    r"\bhow many (?:strays|points)(?: (?:in|for|is|are))?\b",
    r"\bwhat do i (?:score|get) for\b",
    r"\b(?:go|lay) down(?: with)?\b",
    r"\bi (?:have|hold)\b",
    r"\b(?:my|if|holding|strays|valid)\b",
    r"\bthe(?= (?:head|starter))",
    r"\bwith(?= (?:head|starter))",
)


def with_settings_read(question: Question) -> Question:
    """Take the options and the game's name out of a line, as if they had been arguments."""
    if question.line is None:
        return question
    line = re.sub(_COMMAND, "", question.line)
    line, options = _split_options(line)
    for name, value in options:
        question = _with_option(question, name, value)
    game, line = game_at_start(line)
    if game:
        question = _with_game(question, game.name)
    return question.with_given({HAND.name: line.strip() or None})


def _split_options(line: str) -> tuple[str, list[tuple[str, str | bool]]]:
    """Return a line without its options, and each option's name and value."""
    options: list[tuple[str, str | bool]] = []
    kept = ""
    while "-" in line:
        flag = re.search(_OPTION, line)
        if flag is None:
            break
        kept += line[: flag.start()]
        line = line[flag.end() :]
        name = "game" if flag[1] == "-g" else flag[1].removeprefix("--")
        if name in ("", "json"):
            continue
        known = _known_options()
        if name not in known:
            raise unknown("option of a line", flag[1], [f"--{each}" for each in known])
        if known[name] is Takes.NOTHING:
            options.append((name, True))
        else:
            value, line = _split_value(line, flag[1], is_card=known[name] in _TAKES_CARDS)
            options.append((name, value))
    return kept + line, options


def _split_value(line: str, flag: str, *, is_card: bool) -> tuple[str, str]:
    """Return the option's value with which a line begins, and the rest of the line."""
    found = re.match(_VALUE, line)
    if found is None:
        raise InputError(f"{flag} needs a value after it.")
    value = "".join(found.groups(""))
    rest = line[found.end() :]
    # A card may come without its quotes: --gazump red fox.
    while is_card and begins_a_card(value) and rest.strip():
        word, _, rest = rest.lstrip().partition(" ")
        value += f" {word}"
    return value, rest


def _known_options() -> dict[str, Takes | None]:
    """Return the options that a line may hold, with what each field among them takes."""
    fields = [field for game in all_games() for field in game.checked_fields]
    cards = {field.name: field.takes for field in fields if field.name != HAND.name}
    return {**cards, "game": None, "rule": None, "players": None}


def _with_option(question: Question, name: str, value: str | bool) -> Question:
    if name == "game":
        return _with_game(question, value)
    if name == "players":
        return question._replace(players=count_players(str(value)))
    if name == "rule":
        return question._replace(rules={**question.rule_pairs, **read_pairs([str(value)])})
    if question.given.get(name) is not None:
        raise InputError(f"--{name} is given twice.")
    return question.with_given({name: value})


def _with_game(question: Question, name: object) -> Question:
    if question.game is not None and find_game(question.game) is not find_game(name):
        raise InputError(f"two games are named: {quote(question.game)} and {quote(name)}.")
    return question._replace(game=name)


def implied_game(cards: TypedCards) -> Game | None:
    """Return the first game whose own fields or words are among the cards."""
    line = str(cards.get(HAND.name) or "")
    given = {name for name, value in cards.items() if is_given(value)} - {HAND.name}
    for game in map(find_game, NAMES):  # so that a game is loaded only when it is reached
        if given.intersection(game.checked_names):
            return game
        if game.own_words and re.search(game.own_words, line, re.IGNORECASE):
            return game
    return None


def in_plain_words(question: Question, game: Game) -> Question:
    """Drop words that say nothing of the cards, such as `can I`, and reword what the game knows."""
    if question.line is None or len(question.line) > LONGEST_LINE:
        return question
    line = re.sub("|".join(_PADDING), " ", question.line, flags=re.IGNORECASE)
    for wording, plain in game.rewordings.items():
        line = re.sub(wording, plain, line, flags=re.IGNORECASE)
    return question.with_given({HAND.name: line.strip(" ,;:?") or None})
