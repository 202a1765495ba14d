"""The one way to a verdict, for arguments, batch lines, the prompt and the API."""

from contextlib import suppress

from ladder_cli.checking.question import Question, Understood
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import read_rules
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.errors import InputError
from ladder_cli.games import find_game

_MOST_REFEREES = 64


class Checker:
    """Answers questions. In a batch, `defaults` supplies what a question lacks."""

    def __init__(self, defaults: Question | None = None) -> None:
        self.is_batch = defaults is not None
        self.defaults = defaults or Question()
        self._referees: dict[tuple[Game, str, int | None], Referee] = {}

    def answer(self, question: Question) -> tuple[Understood, Verdict]:
        with suppress(InputError):
            # Most questions hold only cards. Any other fails here, and is read with more care.
            plain = self.as_typed(question)
            return plain, plain.referee.judge(plain.cards)
        understood = self.understand(question)
        return understood, understood.referee.judge(understood.cards)

    def understand(self, question: Question) -> Understood:
        """Read the options, the game and the named cards that the hand's line may hold."""
        from ladder_cli.checking.labels import with_labels_read
        from ladder_cli.checking.wording import implied_game, with_settings_read, without_padding

        question = with_settings_read(question)
        if self._game_named(question) is None:
            game = implied_game(question.cards) or implied_game(self.defaults.cards)
            question = question._replace(game=game and game.name)
        question = without_padding(question)
        return with_labels_read(self.as_typed(question), question.cards)

    def _game_named(self, question: Question) -> object:
        return self.defaults.game if question.game is None else question.game

    def as_typed(self, question: Question) -> Understood:
        """Take a question at its word: the hand is only cards, in the game named or the default."""
        game = find_game(self._game_named(question))
        if not self.is_batch:  # a batch line may have keys of the caller's own
            game.check_fields(question.cards, game.card_fields)
        cards = {}
        for name in game.card_fields:
            own = question.cards.get(name)
            cards[name] = self.defaults.cards.get(name) if own is None else own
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
        """A default rule that belongs to another game is passed over."""
        defaults = self.defaults.rule_pairs
        rules = {name: value for name, value in defaults.items() if name in game.rules()}
        if question.rules is None:
            return rules
        return rules | read_rules(game.house_rules, question.rules)
