"""The questions for one physical round, driven by the fields that its game declares."""

from ladder_cli.display.terminal import print_blocks
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.fields import Field
from ladder_cli.errors import InputError, LadderError, quote
from ladder_cli.interactive.interview import Interview, Restart
from ladder_cli.interactive.prompt import explain
from ladder_cli.match.draft import Draft
from ladder_cli.match.entries import Entry
from ladder_cli.match.log import Log
from ladder_cli.match.names import find_players, join_names, match_player
from ladder_cli.match.reading import read_points
from ladder_cli.words import looks_like_number, read_yes

POINTS_ONLY = "points"
SAT_OUT = ("out", "-", "sat out")


class RoundQuestions:
    def __init__(self, log: Log, interview: Interview, old: Entry | None) -> None:
        """`old` is the round being corrected; its values become the answers that Enter keeps."""
        self.log, self.interview, self.old = log, interview, old
        self.draft = Draft(log)
        self.draft.extra = old.extra if old else {}
        self.ender, self.hand = log.game.ender_field, log.game.hand_field
        self.details = [f for f in log.game.fields_in("table", "player") if f != self.hand]

    def ask(self) -> Entry:
        seated = self._ask_seats()
        self.draft.seated = seated.copy()
        enders: list[str] | None = []
        if self.ender:
            enders = self.interview.ask(self.ender.question, self._name, "or nobody, or points")
        if enders is None or not (self.ender or self.hand):
            for player in seated:
                self._ask(f"Points of {player}", player, None)
        elif self.hand:
            for player in enders:
                self._ask_lay_down(player, [self.hand, *self.details])
            for player in seated:
                if player not in enders:
                    self._ask_held(player, self.hand)
        try:
            return self.draft.entry()
        except LadderError as error:
            explain(error)
            self.interview.reopen(*self.interview.answers)
            raise Restart from None

    def _ask_seats(self) -> list[str]:
        log, most = self.log, self.log.game.seats[-1]
        seated = log.present
        if self.old:
            played = list(self.old.scores or log.players)
            seated = log.players if self.hand and len(log.players) <= most else played
            self._offer_old(self.old, seated)
        seated = [player for player in seated if player not in self.interview.absent]

        def read(typed: str) -> list[str]:
            players = find_players(typed, log.players)
            log.game.check_seats(len(players))
            return players

        return seated if len(seated) <= most else self.interview.ask("Who played?", read)

    def _offer_old(self, old: Entry, seated: list[str]) -> None:
        enders, offers = self.log.game.enders(old.result), {}
        if self.ender:
            names = join_names(enders) or "nobody"
            offers[self.ender.question] = names if old.result else POINTS_ONLY
        for player in seated:
            points = offers[f"Points of {player}"] = str(old.scores.get(player, SAT_OUT[0]))
            for field in self.log.game.fields_in("table", "player"):
                question = field.question.format(player=player)
                if (typed := field.cards_in(old.result, player)) is not None:
                    cards = self.log.referee().read(field.name, typed, ended=player in enders)
                    offers[question] = cards if isinstance(cards, str) else ", ".join(cards)
                elif field == self.hand:
                    offers[question] = points
        self.interview.defaults = offers | self.interview.defaults

    def _name(self, typed: str) -> list[str] | None:
        """Who laid down or won; None if only the points are known."""
        if typed.casefold() == POINTS_ONLY and not match_player(typed, self.log.players):
            return None
        players = find_players(typed, self.log.players)
        trial = self.draft.copy()
        if absent := [player for player in players if player not in trial.seated]:
            raise InputError(f"{absent[0]} is not in this round. Type join {absent[0]} first.")
        if self.ender:
            trial.set_named(self.ender, players)
        trial.so_far()
        self.draft = trial
        return players

    def _ask(self, question: str, player: str, field: Field | None, hint: str = "") -> None:
        """One answer about one player: cards for `field`, or their points, or that they sat out."""

        def read(typed: str) -> None:
            trial, ended = self.draft.copy(), player in self.draft.enders
            if typed.casefold() in SAT_OUT and not ended:
                trial.sit_out(player)
            elif field is None or (field == self.hand and looks_like_number(typed)):
                trial.points[player] = read_points(typed)
            else:
                trial.set_cards(field, player if field.scope == "player" else None, typed)
            if not ended:
                trial.so_far()
            self.draft = trial

        self.interview.ask(question, read, hint)

    def _ask_held(self, player: str, hand: Field) -> None:
        self._ask(hand.question.format(player=player), player, hand, "or points, or out")
        for field in self.details:
            if not field.enders_only and player in self.log.game.hands(self.draft.result):
                self._ask(field.question.format(player=player), player, field)

    def _ask_lay_down(self, player: str, asked: list[Field]) -> None:
        fields = {field.question.format(player=player): field for field in asked}
        for question, field in fields.items():
            self._ask(question, player, field, "or points" if field == self.hand else "")
            if player in self.draft.points:
                return
        referee, given = self.log.referee(), self.log.game.cards_in(self.draft.result, player)
        try:
            verdict = referee.judge(given)
            penalty = f"Score {verdict['score']} for {player}?"
            if self.interview.live and penalty not in self.interview.answers:
                blocks = verdict_blocks(self.log.game, referee, given)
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
