"""The one way to a verdict, for arguments, batch lines, the prompt and the API."""

from contextlib import suppress

from ladder_cli.checking.question import Question, Understood
from ladder_cli.engine.fields import HAND
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.engine.rules import read_rules
from ladder_cli.errors import InputError, NotACard, quote
from ladder_cli.games import find_game

LONGEST_CARDS = 2000  # characters for one field, which bounds the work of reading them
_MOST_REFEREES = 64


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
            return understood, understood.referee.judge(understood.given)
        except NotACard as error:
            error.message += f" A whole question looks like: {understood.game.example}"
            raise

    def understand(self, question: Question) -> Understood:
        """Read the options, the game and the named cards that the hand's line may hold."""
        from ladder_cli.checking.labels import with_labels_read
        from ladder_cli.checking.line import implied_game, in_plain_words, with_settings_read

        _check_length(question.given.get(HAND.name))
        question = with_settings_read(question)
        if self._game_named(question) is None:
            game = implied_game(question.given) or implied_game(self.defaults.given)
            question = question._replace(game=game and game.name)
        question = in_plain_words(question, find_game(self._game_named(question)))
        return with_labels_read(self.as_typed(question), question.given)

    def _game_named(self, question: Question) -> object:
        return self.defaults.game if question.game is None else question.game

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

    def _referee(self, game: Game, question: Question) -> Referee:
        players = self.defaults.players if question.players is None else question.players
        key = (game, repr(question.rules), players)
        if key not in self._referees:
            if len(self._referees) == _MOST_REFEREES:
                self._referees.clear()
            self._referees[key] = game.typed_referee(self._rules(game, question), players)
        return self._referees[key]

    def _rules(self, game: Game, question: Question) -> dict[str, object]:
        """Return the question's rules, over those defaults that this game has."""
        defaults = self.defaults.rule_pairs
        rules = {name: value for name, value in defaults.items() if name in game.rules()}
        if question.rules is None:
            return rules
        return rules | read_rules(game.house_rules, question.rules)


def _check_length(cards: object) -> None:
    if len(str(cards)) > LONGEST_CARDS:
        raise InputError(
            f"{quote(cards)} is over the limit of {LONGEST_CARDS:,} characters for cards."
        )
