"""The questions for one physical round, driven by the fields that its game declares."""

from functools import partial

from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.fields import Field, Result
from ladder_cli.errors import InputError, LadderError, quote
from ladder_cli.interactive.doubt_questions import Trial, ask_about_doubts
from ladder_cli.interactive.feedback import as_typed
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import Restart
from ladder_cli.interactive.prompt import explain, on_terminal
from ladder_cli.interactive.round_answers import POINTS_ONLY, RoundAnswers
from ladder_cli.match.called import SAT_OUT, Called, has_points, is_called, read_line
from ladder_cli.match.draft import Draft
from ladder_cli.match.entries import Entry
from ladder_cli.match.log import Night
from ladder_cli.match.names import find_players, join_names
from ladder_cli.match.remarks import lacks_winner, remarks
from ladder_cli.match.said import Said
from ladder_cli.words import read_yes


class RoundQuestions:
    def __init__(self, log: Night, interview: Interview, number: int) -> None:
        """If round `number` is being corrected, its values become the answers that Enter keeps."""
        old = log.rounds[number - 1] if number <= len(log.rounds) else None
        self.log, self.interview, self.number, self.old = log, interview, number, old
        self.referee, self.answers = log.referee(), RoundAnswers(log)
        self.ender, self.hand = log.game.ender_field, log.game.hand_field
        self.details = [f for f in log.game.card_fields if f != self.hand]
        self._asked: list[str] = []
        interview.names = log.players

    @property
    def draft(self) -> Draft:
        return self.answers.draft

    def ask(self, so_far: Result | None = None) -> Said:
        """Ask about the round, less any lay-downs that `so_far` already has."""
        self._ask_seats()
        self._take_lay_downs(so_far or {})
        has_cards = True
        if self.ender and self.answers.waiting():
            has_cards = self._ask_enders(self.ender)
        while waiting := self.answers.waiting():
            if has_cards and self.hand:
                self._ask_held(waiting[0], self.hand)
            else:
                self._ask(f"Points of {waiting[0]}", waiting[0], None, self._all_of(waiting))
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
        log, most = self.log, self.log.game.seats[-1]
        seated = log.present
        if self.old:
            played = list(self.old.scores or log.players)
            seated = log.players if self.hand and len(log.players) <= most else played
            self._offer_old(self.old, seated)
        seated = [player for player in seated if player not in self.interview.absent]
        if len(seated) <= most:
            self.draft.seated = seated
        else:
            self.interview.ask("Who played?", self._seat)

    def _seat(self, typed: str) -> None:
        """Seat those who played, from their names or from a line of their points by name."""
        log, units = self.log, self.referee.UNITS
        called: Called = {}
        try:
            players = find_players(typed, log.players, begun=True)
        except InputError:
            if not has_points(typed, units) or is_called(typed, units):
                raise
            called = read_line(typed, log.present, log.players, units)
            players = [player for player, points in called.items() if points is not None]
        log.game.check_seats(len(players))
        self.draft.seated = players
        self.draft.call({player: called[player] for player in players if called})

    def _take_lay_downs(self, result: Result) -> None:
        enders = self.log.game.enders(result)
        if not (self.ender and enders):
            return
        self.draft.set_named(self.ender, enders)
        for player in enders:
            for field in self.log.game.card_fields:
                owner = field.owner(player)
                self.draft.set_cards(field, owner, field.cards_in(result, player))

    def _offer_old(self, old: Entry, seated: list[str]) -> None:
        enders, offers = self.log.game.enders(old.result), {}
        if self.ender:
            names = join_names(enders) or "nobody"
            offers[self.ender.question] = names if old.result else POINTS_ONLY
            offers[f"after {names}"] = "nobody"
        for player in seated:
            points = offers[f"Points of {player}"] = str(old.scores.get(player, SAT_OUT[0]))
            for field in self.log.game.card_fields:
                question = field.question.format(player=player)
                if (typed := field.cards_in(old.result, player)) is not None:
                    cards = self.log.referee().cards(field.name, typed, ended=player in enders)
                    offers[question] = ", ".join(cards)
                elif field == self.hand:
                    offers[question] = points
        self.interview.defaults = offers | self.interview.defaults

    def _ask_enders(self, field: Field) -> bool:
        """Who ended the round, and with what. False if only the points are known."""
        question, key = field.question, field.question
        while True:
            before, waiting = self.draft.enders, self.answers.waiting()
            hint = "or nobody" if before else f"or points of {join_names(waiting)}"
            forms = f"A name, or nobody. Points go in seat order, or by name: {waiting[0]} 31, ..."
            below = as_typed(self.answers.describe_line, forms)
            read = partial(self.answers.read_enders, field)
            named = self.interview.ask(question, read, hint, below=below, key=key)
            if named is None:
                return bool(before)
            for player in named if self.hand else ():
                self._ask_lay_down(player)
            if not (named and self.answers.waiting() and lacks_winner(self.draft)):
                return True
            if not on_terminal():
                both = join_names([*self.draft.enders, "NAME"])
                print_note(
                    f"A wrong lay-down does not end a round. If another followed, say {both}."
                )
                return True
            question, key = f"{field.question[:-1]} next?", f"after {join_names(self.draft.enders)}"

    def _all_of(self, waiting: list[str], otherwise: str = "") -> str:
        return f"or points of {join_names(waiting)}" if len(waiting) > 1 else otherwise

    def _ask(self, question: str, player: str, field: Field | None, hint: str = "") -> None:
        below = as_typed(partial(self.answers.describe, player, field))
        read = partial(self.answers.with_answer, player, field)
        # A line may leave this player out, and then they are asked about again.
        again = question in self._asked
        key = f"{question} after {len(self._asked)}" if again and field in (None, self.hand) else ""
        self._asked.append(question)
        self.answers.draft = self.interview.ask(question, read, hint, below=below, key=key)

    def _ask_held(self, player: str, hand: Field) -> None:
        hint = self._all_of(self.answers.waiting(), "or points, or out")
        self._ask(hand.question.format(player=player), player, hand, hint)
        for field in self.details:
            if not field.enders_only and player in self.log.game.hands(self.draft.result):
                self._ask(field.question.format(player=player), player, field)

    def _ask_lay_down(self, player: str) -> None:
        fields = {f.question.format(player=player): f for f in (self.hand, *self.details) if f}
        for question, field in fields.items():
            hints = [field.advice, "or points" if field == self.hand else ""]
            self._ask(question, player, field, "; ".join(filter(None, hints)))
            if player in self.draft.points:
                return
        given = self.log.game.cards_in(self.draft.result, player)
        try:
            verdict = self.referee.judge(given)
            penalty = f"Score {verdict['score']} for {player}?"
            if self.interview.live and penalty not in self.interview.answers:
                blocks = verdict_blocks(self.log.game, self.referee, given, mends=False)
                print_blocks(blocks[:1] if verdict["valid"] else blocks)
            self.draft.so_far()
            if verdict["valid"] or self.interview.ask(penalty, _accepts, "yes, or retype"):
                return
            del self.interview.answers[penalty]
        except LadderError as error:
            explain(error)
        self.interview.reopen(*fields)
        raise Restart


def _accepts(typed: str) -> bool:
    try:
        return typed.casefold() not in ("retype", "r") and read_yes(typed)
    except InputError:
        raise InputError(f"{quote(typed)} is neither yes nor retype.") from None
