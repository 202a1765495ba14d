"""The questions for one physical round, driven by the fields that its game declares."""

from contextlib import suppress
from functools import partial

from ladder_cli.display.games import verdict_blocks
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.fields import Field, Result
from ladder_cli.errors import InputError, LadderError, quote
from ladder_cli.interactive.doubt_questions import Trial, ask_about_doubts
from ladder_cli.interactive.feedback import as_typed
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import Restart
from ladder_cli.interactive.prompt import explain, on_terminal
from ladder_cli.interactive.round_answers import POINTS_ONLY, RoundAnswers
from ladder_cli.match.log import Entry, Night
from ladder_cli.match.names import find_players, join_names
from ladder_cli.match.points import OUT, Called, has_points, is_called, read_line
from ladder_cli.match.recording import Draft, Said, lacks_winner, remarks
from ladder_cli.words import read_yes


class RoundQuestions:
    def __init__(self, log: Night, interview: Interview, number: int) -> None:
        """If round `number` is being corrected, its values become the answers that Enter keeps."""
        self.log = log
        self.interview = interview
        self.number = number
        self.old = log.rounds[number - 1] if number <= len(log.rounds) else None
        self.answers = RoundAnswers(log)
        self.referee = self.answers.referee
        self.ender_field = log.game.ender_field
        self.hand_field = log.game.hand_field
        self.other_card_fields = [f for f in log.game.card_fields if f != self.hand_field]
        self._asked: list[str] = []
        interview.names = log.players

    @property
    def draft(self) -> Draft:
        return self.answers.draft

    def ask(self, so_far: Result | None = None) -> Said:
        """Ask about the round, less any lay-downs that `so_far` already has."""
        self._ask_seats()
        self._take_lay_downs(so_far or {})
        self._ask_scores()
        self._name_implied_enders()
        try:
            trial = Trial(self.log, self.draft.said(), self.number)
        except LadderError as error:
            explain(error)
            self.interview.reopen(*self.interview.answers)
            raise Restart from None
        said = ask_about_doubts(trial, self.interview)
        for remark in remarks(self.draft.result, self.log):
            print_note(remark)
        return said._replace(date_and_note=self.interview.date_and_note)

    def _ask_seats(self) -> None:
        """Seat those who are in the round, asking only if the game cannot take them all."""
        most_seats = self.log.game.seats[-1]
        seated = self.log.present
        if self.old:
            if self.hand_field and len(self.log.players) <= most_seats:
                seated = self.log.players  # so that someone who was left out can be put in
            else:
                seated = list(self.old.scores or self.log.players)
            self._offer_old(self.old, seated)
        seated = [player for player in seated if player not in self.interview.absent]
        if len(seated) <= most_seats:
            self.draft.seated = seated
        else:
            self.interview.ask("Who played?", self._seat)

    def _seat(self, typed: str) -> None:
        """Seat those who played, from their names or from a line of their points by name."""
        log = self.log
        units = self.referee.UNITS
        called: Called = {}
        try:
            players = find_players(typed, log.players, begun=True)
        except InputError:
            if not has_points(typed, units) or is_called(typed, units):
                raise
            line = read_line(typed, log.present, log.players, units)
            called = {player: points for player, points in line.items() if points is not None}
            players = list(called)
        log.game.check_seats(len(players))
        self.draft.seated = players
        self.draft.call(called)

    def _take_lay_downs(self, result: Result) -> None:
        enders = self.log.game.enders(result)
        if not (self.ender_field and enders):
            return
        self.draft.set_named(self.ender_field, enders)
        for player in enders:
            for field in self.log.game.card_fields:
                self.draft.set_cards(field, field.owner(player), field.cards_in(result, player))

    def _offer_old(self, old: Entry, seated: list[str]) -> None:
        """Let Enter answer each question as the round stands."""
        enders = self.log.game.enders(old.result)
        offers = {}
        if self.ender_field:
            names = join_names(enders) or "nobody"
            offers[self.ender_field.question] = names if old.result else POINTS_ONLY
            offers[f"after {names}"] = "nobody"
        for player in seated:
            points = str(old.scores.get(player, OUT))
            offers[f"Points of {player}"] = points
            for field in self.log.game.card_fields:
                question = field.question.format(player=player)
                typed = field.cards_in(old.result, player)
                if typed is not None:
                    cards = self.referee.cards(field.name, typed, ended=player in enders)
                    offers[question] = ", ".join(cards)
                elif field == self.hand_field:
                    offers[question] = points
        self.interview.defaults = offers | self.interview.defaults

    def _ask_scores(self) -> None:
        """Ask who ended the round, and then for the cards or points of everyone else."""
        has_cards = True
        if self.ender_field and self.answers.waiting():
            has_cards = self._ask_enders(self.ender_field)
        while waiting := self.answers.waiting():
            player = waiting[0]
            if has_cards and self.hand_field:
                self._ask_held(player, self.hand_field)
            else:
                self._ask_about(player, None, f"Points of {player}", self._whole_line_hint())

    def _name_implied_enders(self) -> None:
        """Add to those who were named whoever a line of points shows to have laid down too."""
        draft = self.draft
        if not (self.ender_field and draft.enders):
            return
        scores = draft.so_far().scores | draft.points
        for player, points in draft.points.items():
            is_won = any(scores.get(ender, 0) > 0 for ender in draft.enders)
            fits = self.referee.possible_for(player, draft.result).has(points)
            if fits or player in draft.enders or (is_won and points > 0):
                continue
            named = draft.copy()
            with suppress(LadderError):  # not every game has a second lay-down
                named.set_named(self.ender_field, [*draft.enders, player])
                named.so_far()
                if self.referee.possible_for(player, named.result).has(points):
                    draft.result = named.result

    def _ask_enders(self, field: Field) -> bool:
        """Ask who ended the round, and with what. Return False if only the points are known."""
        question = field.question
        key = question
        while True:
            has_enders = bool(self.draft.enders)
            named = self._ask_who_ended(field, question, key)
            if named is None:
                return has_enders
            if self.hand_field:
                for player in named:
                    self._ask_lay_down(player, self.hand_field)
            round_went_on = named and self.answers.waiting() and lacks_winner(self.draft)
            if not round_went_on:
                return True
            if not on_terminal():
                both = join_names([*self.draft.enders, "NAME"])
                print_note(
                    f"A wrong lay-down does not end a round. If another followed, say {both}."
                )
                return True
            question = f"{field.question[:-1]} next?"
            key = f"after {join_names(self.draft.enders)}"

    def _ask_who_ended(self, field: Field, question: str, key: str) -> list[str] | None:
        waiting = self.answers.waiting()
        hint = "or nobody" if self.draft.enders else f"or points of {join_names(waiting)}"
        forms = f"A name, or nobody. Points go in seat order, or by name: {waiting[0]} 31, ..."
        below = as_typed(self.answers.describe_line, forms)
        read = partial(self.answers.take_enders, field)
        return self.interview.ask(question, read, hint, below=below, key=key)

    def _whole_line_hint(self) -> str:
        waiting = self.answers.waiting()
        return f"or points of {join_names(waiting)}" if len(waiting) > 1 else ""

    def _ask_about(self, player: str, field: Field | None, question: str, hint: str = "") -> None:
        """Ask for a player's cards in a field, or with no field for their points."""
        below = as_typed(partial(self.answers.describe, player, field))
        read = partial(self.answers.with_answer, player, field)
        key = question
        # A line may leave this player out, and then they are asked about again.
        if question in self._asked and field in (None, self.hand_field):
            key = f"{question} after {len(self._asked)}"
        self._asked.append(question)
        self.answers.draft = self.interview.ask(question, read, hint, below=below, key=key)

    def _ask_held(self, player: str, hand_field: Field) -> None:
        """Ask for the cards that a player was left with."""
        hint = self._whole_line_hint() or "or points, or out"
        self._ask_about(player, hand_field, hand_field.question.format(player=player), hint)
        for field in self.other_card_fields:
            if not field.enders_only and player in self.log.game.hands(self.draft.result):
                self._ask_about(player, field, field.question.format(player=player))

    def _ask_lay_down(self, player: str, hand_field: Field) -> None:
        """Ask for the cards that a player ended with, and again until they can be scored."""
        fields = (hand_field, *self.other_card_fields)
        questions = {field.question.format(player=player): field for field in fields}
        for question, field in questions.items():
            hints = [field.advice] if field.advice else []
            if field == hand_field:
                hints.append("or points")
            self._ask_about(player, field, question, "; ".join(hints))
            if player in self.draft.points:
                return
        try:
            if self._lay_down_stands(player):
                return
        except LadderError as error:
            explain(error)
        self.interview.reopen(*questions)
        raise Restart

    def _lay_down_stands(self, player: str) -> bool:
        """Show the verdict, and return whether it is valid or the table accepts the penalty."""
        given = self.log.game.cards_in(self.draft.result, player)
        verdict = self.referee.judge(given)
        question = f"Score {verdict['score']} for {player}?"
        if self.interview.has_new_answer and question not in self.interview.answers:
            blocks = verdict_blocks(self.log.game, self.referee, given, mends=False)
            print_blocks(blocks[:1] if verdict["valid"] else blocks)
        self.draft.so_far()  # which refuses what cannot be
        if verdict["valid"] or self.interview.ask(question, _accepts, "yes, or retype"):
            return True
        del self.interview.answers[question]
        return False


def _accepts(typed: str) -> bool:
    try:
        return typed.casefold() not in ("retype", "r") and read_yes(typed)
    except InputError:
        raise InputError(f"{quote(typed)} is neither yes nor retype.") from None
