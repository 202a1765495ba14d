"""A question about cards, from its words to its verdict.

Arguments, batch lines, the prompt and the API each hand a `Question` to a `Checker`. Its line may
say more than the cards: options, the game's name, `can I lay down with`, `head 5`. Each reading is
put to the referee, and only one that can be judged counts. Two with different verdicts are refused.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from types import MappingProxyType
from typing import NamedTuple

from ladder_cli.cards.deck import begins_a_card
from ladder_cli.engine.fields import HAND, Field, Takes, TypedCards, is_given
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.engine.rules import read_pairs, read_rules
from ladder_cli.errors import InputError, NotACard, TwoReadings, abridged, option, quote, unknown
from ladder_cli.games import NAMES, all_games, find_game, game_at_start
from ladder_cli.sentences import in_plain_words, rule_words
from ladder_cli.words import LONGEST_LINE, count

LONGEST_CARDS = 2000  # characters for one field, which bounds the work of reading them
_MOST_REFEREES = 64
_MOST_WORDS = 4  # of one card: the five of hearts

# --head, --head= or -g, as a word of its own
_OPTION = r"(?<!\S)(--[a-z-]*(?=[=\s]|$)|-g(?=[=\s]|\w{3}|$))=?"
# in straight or curly quotes, or one word
_VALUE = r"""\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”|(\S+))"""
_COMMAND = r"(?i)^\s*(?:ladder\s+)?(?:check|validate-hand)\b"


class Question(NamedTuple):
    """What was typed. Anything else may still be said in words, among the cards of the hand."""

    given: TypedCards = MappingProxyType({})  # by field: the hand, the Head, the Ladder
    game: object = None
    rules: object = None
    players: int | None = None

    @property
    def line(self) -> str | None:
        """The hand, if it was given as text."""
        hand = self.given.get(HAND.name)
        return hand if isinstance(hand, str) else None

    @property
    def rule_pairs(self) -> Mapping[str, object]:
        return self.rules if isinstance(self.rules, Mapping) else {}

    def with_given(self, more: TypedCards) -> "Question":
        return self._replace(given={**self.given, **more})


class Understood(NamedTuple):
    """A question that is ready to be judged, with each card under the name of its field."""

    game: Game
    referee: Referee
    given: TypedCards
    passed_over: Sequence[str] = ()  # the words that meant nothing
    is_game_guessed: bool = False

    def verdict(self) -> Verdict:
        verdict = self.referee.judge(self.given)
        if not self.passed_over:
            return verdict
        # A word that was passed over may have asked something else.
        for field in self.game.still_to_ask(self.given):
            cards = self.referee.read(HAND.name, self.given[HAND.name], ended=False)
            if len(cards) == 1 or not verdict["valid"]:
                raise InputError(f"this is no whole question, with no {option(field.name)}.")
        return {**verdict, "notes": [*verdict["notes"], self.passed_over_note]}

    @property
    def passed_over_note(self) -> str:
        guess = f"Read as {self.game.title}. " if self.is_game_guessed else ""
        return f"{guess}Passed over: {', '.join(self.passed_over)}."

    def as_question(self) -> Question:
        return Question(self.given, self.game.name, self.referee.rules, self.referee.players)


class Checker:
    """Answers questions. In a batch, `defaults` supplies what a question lacks."""

    def __init__(self, defaults: Question | None = None) -> None:
        self.is_batch = defaults is not None
        self.defaults = defaults or Question()
        self._referees: dict[tuple[Game, str, int | None], Referee] = {}

    def answer(self, question: Question) -> tuple[Understood, Verdict]:
        with suppress(InputError):
            # For speed: most questions hold only cards. Any other fails here, and is read in full.
            plain = self.as_typed(question)
            return plain, plain.referee.judge(plain.given)
        understood = self.understand(question)
        try:
            return understood, understood.verdict()
        except TwoReadings:
            raise
        except InputError as error:
            if guessed := self._in_another_game(question, understood):
                return guessed
            if isinstance(error, NotACard) or not self.is_batch:
                error.message = abridged(error.message + _way_out(understood, question))
            raise

    def understand(self, question: Question) -> Understood:
        """Read the options, the game and the named cards that the hand's line may hold."""
        _check_length(question.given.get(HAND.name))
        question = _with_settings_read(question)
        if self._game_named(question) is None:
            game = _implied_game(question.given) or _implied_game(self.defaults.given)
            question = question._replace(game=game and game.name)
        passed: list[str] = []
        if question.line is not None and len(question.line) <= LONGEST_LINE:
            line, passed = in_plain_words(question.line, find_game(self._game_named(question)))
            question = question.with_given({HAND.name: line or None})
        understood = _with_labels_read(self.as_typed(question), question.given)
        given = understood.game.meant_by(understood.given, passed)
        return understood._replace(given=given, passed_over=passed)

    def as_typed(self, question: Question) -> Understood:
        """Take a question at its word: the hand is only cards, in the game named or the default."""
        game = find_game(self._game_named(question))
        if not self.is_batch:  # a batch line may have keys of the caller's own
            game.refuse_other_fields(question.given, game.checked_names)
        cards = {}
        for name in game.checked_names:
            own = question.given.get(name)
            cards[name] = self.defaults.given.get(name) if own is None else own
            _check_length(cards[name])
        return Understood(game, self._referee(game, question), cards)

    def _in_another_game(
        self, question: Question, refused: Understood
    ) -> tuple[Understood, Verdict] | None:
        """Answer a sentence that names no game, if it holds a whole hand of another."""
        if not refused.passed_over or self._game_named(question) is not None:
            return None
        for game in all_games():
            if game.hand_field and game is not refused.game:
                with suppress(InputError):
                    other = self.understand(question._replace(game=game.name))
                    other = other._replace(is_game_guessed=True)
                    return other, other.verdict()
        return None

    def _game_named(self, question: Question) -> object:
        return self.defaults.game if question.game is None else question.game

    def _referee(self, game: Game, question: Question) -> Referee:
        players = self.defaults.players if question.players is None else question.players
        key = (game, repr(question.rules), players)
        if key not in self._referees:
            if len(self._referees) == _MOST_REFEREES:
                self._referees.clear()
            defaults = self.defaults.rule_pairs  # of which some may be another game's
            rules = {name: value for name, value in defaults.items() if name in game.rules()}
            if question.rules is not None:
                rules |= read_rules(game.house_rules, question.rules)
            self._referees[key] = game.typed_referee(rules, players)
        return self._referees[key]


def count_players(typed: str | None) -> int | None:
    """Return how many `--players` means, whether it is a number or names."""
    if typed is None:
        return None
    if typed.isdecimal() and len(typed) < 10:
        return int(typed)
    from ladder_cli.match.names import read_players

    return len(read_players(typed))


def _check_length(cards: object) -> None:
    if len(str(cards)) > LONGEST_CARDS:
        raise InputError(
            f"{quote(cards)} is over the limit of {LONGEST_CARDS:,} characters for cards."
        )


def _with_settings_read(question: Question) -> Question:
    """Take the options and the game's name out of a line, as if they had been arguments."""
    if question.line is None:
        return question
    question, line = _with_options_read(question, re.sub(_COMMAND, "", question.line))
    game, line = _split_game(line)
    if game:
        question = _with_game(question, game.name)
    return question.with_given({HAND.name: line.strip() or None})


def _split_game(line: str) -> tuple[Game | None, str]:
    """Return the game that a line opens with, or names as in `in Ladders`, and the rest."""
    game, line = game_at_start(line)
    if game:
        return game, line
    for found in re.finditer(r"(?i)\b(?:in|playing) (?=broken|ladders)", line):
        game, rest = game_at_start(line[found.end() :].replace("?", ","))
        if game:
            return game, f"{line[: found.start()]} {rest}"
    return None, line


def _with_options_read(question: Question, line: str) -> tuple[Question, str]:
    """Return the question with a line's options, and the line without them."""
    kept = ""
    while "-" in line and (flag := re.search(_OPTION, line)):
        kept += line[: flag.start()]
        line = line[flag.end() :]
        name = "game" if flag[1] == "-g" else flag[1].removeprefix("--")
        if name in ("", "json"):
            continue
        known = _known_options()
        if name not in known:
            raise unknown("option of a line", flag[1], [f"--{each}" for each in known])
        value: str | bool = True
        if known[name] is not Takes.NOTHING:
            is_card = known[name] in (Takes.CARD, Takes.LADDER)
            value, line = _split_value(line, flag[1], is_card=is_card)
        question = _with_option(question, name, value)
    return question, kept + line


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


def _implied_game(cards: TypedCards) -> Game | None:
    """Return the first game whose own fields or words are among the cards."""
    line = str(cards.get(HAND.name) or "")
    given = {name for name, value in cards.items() if is_given(value)} - {HAND.name}
    for game in map(find_game, NAMES):  # so that a game is loaded only when it is reached
        if given.intersection(game.checked_names):
            return game
        if game.own_words and re.search(game.own_words, line, re.IGNORECASE):
            return game
    return None


def _way_out(asked: Understood, question: Question) -> str:
    """Return what a refused line was read as, and the command for its kind of question."""
    if question.line is None:
        return ""
    given = {name: cards for name, cards in asked.given.items() if is_given(cards)}
    read = ""
    if len(given) > 1:
        line = re.sub(
            r"\b(10|[2-9ajqk])[shdc]\b", lambda card: card[0].upper(), _as_clear_line(given)
        )
        read = f" It was read as: {' '.join(line.split())}."
    if asked.passed_over:
        read += f" {asked.passed_over_note}"
    if re.search(rule_words(asked.game), " ".join(map(str, given.values()))):
        read += " A house rule is given as --rule NAME=VALUE; ladder rules lists them."
    about = " ".join([question.line, *given]).casefold()
    examples = (each for kind, each in asked.game.examples.items() if re.search(kind, about))
    return f"{read} A whole question looks like: ladder check {next(examples, asked.game.example)}"


def _with_labels_read(asked: Understood, own: TypedCards) -> Understood:
    """Share out a line such as `head 5 starter 3 AS 3S 3C 4H 5D` among the fields that it names.

    Where a named card ends is not marked, so each place is tried, and the referee says which can be
    judged. `own` is what the question itself gave, without a batch's defaults.
    """
    line = asked.given.get(HAND.name)
    if not isinstance(line, str) or len(line) > LONGEST_LINE:
        return asked
    hand, named = _split_labels(asked.game, line)
    for field in named:
        if own.get(field.name) is not None:
            raise InputError(f"{quote(field.name)} is given twice.")
    readings = list(_readings(asked.referee, hand, named))
    judged = [pair for reading in readings for pair in _outcomes(asked, reading)]
    chosen = _agreed(judged) if judged else _plainest(asked.referee, readings)
    return asked._replace(given={**asked.given, **chosen})


def _split_labels(game: Game, line: str) -> tuple[str, dict[Field, str]]:
    """Return the words of the hand, and the words that follow each other field's name."""
    labels = {word: field for field in game.checked_fields for word in (field.name, *field.labels)}
    longest_first = "|".join(sorted(labels, key=len, reverse=True))
    hand, *rest = re.split(rf"\b({longest_first})\b\s*[:=]?", line.lower())
    if not rest:
        return line, {}
    named: dict[Field, str] = {}
    for label, words in zip(rest[::2], rest[1::2], strict=True):  # split gives each in turn
        field = labels[label]
        if field.name == HAND.name:
            hand += f" {words}"
        elif field in named:
            raise InputError(f"{quote(field.name)} is given twice.")
        else:
            named[field] = words
    return hand, named


def _readings(referee: Referee, hand: str, named: dict[Field, str]) -> Iterator[TypedCards]:
    """Yield each way to share the words between the named fields and the hand."""
    has_hand = bool(re.search(r"\w", hand))
    choices = [_cuts(referee, field, words, has_hand) for field, words in named.items()]
    for cuts in product(*choices):
        reading = {field.name: value for field, (value, _) in zip(named, cuts, strict=True)}
        whole_hand = " ".join([hand, *(left for _, left in cuts)])
        reading[HAND.name] = whole_hand.strip(" ,;") or None
        yield reading


def _cuts(
    referee: Referee, field: Field, text: str, has_hand: bool
) -> Iterator[tuple[object, str]]:
    """Yield a field's value and the words left for the hand, for each place where it could end."""
    if field.takes is Takes.NOTHING:
        yield True, text
    elif field.takes is Takes.LADDER:
        words = text.split()
        # If the hand came first, every word is the Ladder's.
        fewest = len(words) if has_hand or not words else 1
        for size in range(fewest, len(words) + 1):
            yield " ".join(words[:size]).strip(",;"), " ".join(words[size:])
    else:
        card, comma, after = text.replace(";", ",").partition(",")
        words = card.split()
        if not words or _can_read(referee, {field.name: card}):
            yield card.strip(), after
            return
        for size in range(1, min(len(words), _MOST_WORDS) + 1):
            yield " ".join(words[:size]), " ".join(words[size:]) + comma + after


def _outcomes(asked: Understood, reading: TypedCards) -> Iterator[tuple[TypedCards, str]]:
    """Yield a reading with its outcome: none if it cannot be judged, two if its hand is unclear."""
    try:
        yield reading, _outcome(asked.referee.judge({**asked.given, **reading}))
    except TwoReadings as unclear:
        if unclear.typed == reading[HAND.name]:
            for hand in unclear.hands:
                yield from _outcomes(asked, {**reading, HAND.name: hand})
    except InputError:
        pass


def _outcome(verdict: Verdict) -> str:
    """Return a verdict in a few words, which two readings must share."""
    validity = "valid" if verdict["valid"] else "not valid"
    if verdict["score"] is not None:
        return f"{validity} ({count(verdict['score'], 'point')})"
    if verdict["held"] is not None:
        return f"{validity} ({count(verdict['held'], 'point')} held)"
    return validity


def _agreed(judged: list[tuple[TypedCards, str]]) -> TypedCards:
    """Return the first reading. Raise if another has a different outcome."""
    first, outcome = judged[0]
    for other, other_outcome in judged:
        if other_outcome != outcome:
            raise InputError(
                f'this reads two ways. "{_as_clear_line(first)}" is {outcome}, but '
                f'"{_as_clear_line(other)}" is {other_outcome}. Type the one that you mean.'
            )
    return first


def _as_clear_line(reading: TypedCards) -> str:
    """Return a reading as a line that reads only one way."""
    given = {name: cards for name, cards in reading.items() if cards is not None}
    if list(given) == [HAND.name]:
        return str(given[HAND.name])
    return ", ".join(name if cards is True else f"{name} {cards}" for name, cards in given.items())


def _plainest(referee: Referee, readings: list[TypedCards]) -> TypedCards:
    """Return the reading to find fault with: the first whose named cards can all be read."""
    for reading in readings:
        named = {name: card for name, card in reading.items() if isinstance(card, str)}
        named.pop(HAND.name, None)
        if _can_read(referee, named):
            return reading
    return readings[-1]


def _can_read(referee: Referee, cards: TypedCards) -> bool:
    try:
        for name, typed in cards.items():
            referee.read(name, typed, ended=False)
    except InputError:
        return False
    return True
