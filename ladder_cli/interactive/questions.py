"""The questions for one physical round, driven by the fields that its game declares."""

from ladder_cli.display.terminal import print_blocks
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.referee import HAND, Field
from ladder_cli.errors import InputError, LadderError, quote
from ladder_cli.interactive.interview import Interview, Restart
from ladder_cli.interactive.prompt import explain
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Entry, Log, without_ending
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
        self.named = next(field for field in log.game.fields if field.names_players)
        self.details = [f for f in log.game.result_fields if f not in (self.named, HAND)]
        self.has_hands = HAND in log.game.fields

    def ask(self) -> Entry:
        seated = self._ask_seats()
        self.draft.seated = seated.copy()
        named = self.interview.ask(self.named.question, self._name, "or nobody, or points")
        for player in named or () if self.has_hands else ():
            self._ask_lay_down(player)
        for player in seated:
            if named is None:
                self._ask(f"Points of {player}", player, None)
            elif self.has_hands and player not in named:
                self._ask(HAND.question.format(player=player), player, HAND, "or points, or out")
        try:
            return without_ending(self.old or {}) | self.draft.entry()
        except LadderError as error:
            explain(error)
            self.interview.reopen(*self.interview.answers)
            raise Restart from None

    def _ask_seats(self) -> list[str]:
        log, most = self.log, self.log.game.seats[-1]
        seated = log.present
        if self.old:
            played = list(self.old.get("scores") or log.players)
            seated = log.players if self.has_hands and len(log.players) <= most else played
            self._offer_old(self.old, seated)
        seated = [player for player in seated if player not in self.interview.absent]

        def read(typed: str) -> list[str]:
            players = find_players(typed, log.players)
            log.game.check_seats(len(players))
            return players

        return seated if len(seated) <= most else self.interview.ask("Who played?", read)

    def _offer_old(self, old: Entry, seated: list[str]) -> None:
        result, scores = old.get("result", {}), old.get("scores", {})
        named = result.get(self.named.key) or []
        names = join_names([named] if isinstance(named, str) else named) or "nobody"
        offers = {self.named.question: names if result else POINTS_ONLY}
        for player in seated:
            points = str(scores.get(player, SAT_OUT[0]))
            offers[f"Points of {player}"] = offers[HAND.question.format(player=player)] = points
            given = self.log.game.cards_in(result, player)
            for field in (*self.details, HAND):
                if (typed := given.get(field.name)) is not None:
                    cards = self.log.referee().read(field.name, typed, laid_down=player in named)
                    text = cards if isinstance(cards, str) else ", ".join(cards)
                    offers[field.question.format(player=player)] = text
        self.interview.defaults = offers | self.interview.defaults

    def _name(self, typed: str) -> list[str] | None:
        """Who laid down or won; None if only the points are known."""
        if typed.casefold() == POINTS_ONLY and not match_player(typed, self.log.players):
            return None
        players = find_players(typed, self.log.players)
        trial = self.draft.copy()
        if absent := [player for player in players if player not in trial.seated]:
            raise InputError(f"{absent[0]} is not in this round. Type join {absent[0]} first.")
        trial.set_named(self.named, players)
        trial.so_far()
        self.draft = trial
        return players

    def _ask(self, question: str, player: str, field: Field | None, hint: str = "") -> None:
        """One answer about one player: cards for `field`, or their points, or that they sat out."""

        def read(typed: str) -> None:
            trial, laid_down = self.draft.copy(), self.draft.laid_down(player)
            if typed.casefold() in SAT_OUT and not laid_down:
                trial.sit_out(player)
            elif field is None or (field == HAND and looks_like_number(typed)):
                trial.points[player] = read_points(typed)
            else:
                trial.set_cards(field, player if field.scope == "player" else None, typed)
            if not laid_down:
                trial.so_far()
            self.draft = trial

        self.interview.ask(question, read, hint)

    def _ask_lay_down(self, player: str) -> None:
        fields = {field.question.format(player=player): field for field in (HAND, *self.details)}
        for question, field in fields.items():
            self._ask(question, player, field, "or points" * (field == HAND))
            if player in self.draft.points:
                return
        referee, given = self.log.referee(), self.log.game.cards_in(self.draft.result, player)
        try:
            verdict = referee.judge(given)
            penalty = f"Score {verdict['score']} for {player}?"
            if self.interview.live and penalty not in self.interview.answers:
                print_blocks(verdict_blocks(referee, given)[: 1 if verdict["valid"] else None])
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
