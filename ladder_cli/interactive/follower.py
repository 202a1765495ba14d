"""Follows a game at a real table from one seat, and saves it after every move."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import partial

from ladder_cli import signals
from ladder_cli.analysis.advice import advise
from ladder_cli.deck import UNKNOWN
from ladder_cli.display import boards
from ladder_cli.display.hints import hint_blocks
from ladder_cli.display.scores import round_scores, table_status, title
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.followed import HandMissing
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.games import find_game
from ladder_cli.interactive.noted_deal import ask_deal
from ladder_cli.interactive.prompt import HELP, QUIT, Quit, ask, explain, on_terminal
from ladder_cli.interactive.setting_up import set_up
from ladder_cli.match.audit import audit
from ladder_cli.match.called import is_called, read_called
from ladder_cli.match.entries import DealtRound, Entry
from ladder_cli.match.log import Night
from ladder_cli.match.names import find_player, match_player, read_players
from ladder_cli.match.positions import cut, steps
from ladder_cli.match.recording import check_hidden_cards
from ladder_cli.match.report import Report
from ladder_cli.storage.nights import change_night, open_night

_COMMANDS = (
    ("hint", "", "rank your moves, with reasons"),
    ("undo", "", "take back the last move"),
    ("board", "", "show the table again"),
    ("quit", "", "stop; every move is saved"),
)


class _Undo(Exception):
    """Leave what is being asked, and go back."""


def follow(
    name: str, game: Game | None, rules: Mapping[str, object], players: str | None, seat: str | None
) -> None:
    if seat is None:
        raise InputError("say whose cards you can see, with --as.")
    log = open_night(name, game)[1]
    with suppress(Quit):
        seated = None if players is None else read_players(players)
        # As elsewhere, naming the players takes the default game.
        log = log or set_up(game or (find_game() if seated else None), rules, seated)
        with errors_at(name):
            log.check_rules(rules)
            if seated and not all(match_player(each, log.players) for each in seated):
                raise InputError("--players contradicts the night's. Use --join first.")
            if not log.game.allows_unknown:
                raise InputError(
                    f"{log.game.title} needs every card stated, so one seat cannot follow it. "
                    "Write its deal and moves in the log."
                )
            follower = _Follower(name, log, find_player(seat, log.present))
        print_blocks([title(log)])
        follower.run()
    print_note(f"{name} is saved." if log and log.rounds else "Nothing was recorded.")


class _Follower:
    def __init__(self, name: str, log: Night, player: str) -> None:
        self.name, self.log, self.player = name, log, player
        self.report = audit(log).require_sound()

    def run(self) -> None:
        while True:
            try:
                if len(self.report.outcomes) == len(self.log.rounds):
                    self._begin()
                else:
                    self._ask_move()
            except _Undo:
                self._undo()

    def _begin(self) -> None:
        deal = ask_deal(self.report, self.player, undo=_Undo)
        dated = {"date": str(date.today())} if on_terminal() else {}
        self._save([*self.log.rounds, DealtRound([], deal, extra=dated)])

    def _ask_move(self) -> None:
        *_, round = steps(self.report, len(self.log.rounds))
        narrator = self.log.game.narrator
        board = boards.position_blocks(round, self.player, {})
        if round.turn == self.player:
            print_blocks(board)
        asks = narrator.prompt(round.view(round.turn)) if narrator.prompt else "which move?"
        while True:
            typed = self._answer(f"{round.turn}: {asks}", round)
            try:
                if typed.casefold() in HELP:
                    print_blocks([Grid(("Type", "Or", "To"), [*narrator.moves, *_COMMANDS])])
                elif typed.casefold() == "board":
                    print_blocks(board)
                elif typed and self._make(typed, round):
                    return
            except LadderError as error:
                explain(error)

    def _answer(self, question: str, round: Round) -> str:
        while True:
            typed = ask(question, openings=[command for command, _, _ in _COMMANDS])
            word = typed.casefold()
            if word in QUIT and word != "q":  # which is a Queen
                raise Quit
            if word == "undo":
                raise _Undo
            if word != "hint":
                return typed
            if round.turn == self.player:
                advice = advise(self.log.game, round.view(self.player), round.legal())
                print_blocks(hint_blocks(advice, find_coach(self.log.game)))
            else:
                print_note(f"{round.turn} is to move, so there is nothing to hint at yet.")

    def _make(self, typed: str, round: Round) -> bool:
        """False if the move was taken back before it was complete."""
        entry = self.log.rounds[-1]
        assert isinstance(entry, DealtRound)
        try:
            report = self._completed(entry._replace(moves=[*entry.moves, typed]), round)
            while self._has_unknown(report):
                card = self._answer("Which card did you draw?", round)
                try:
                    report = self._tried(entry._replace(moves=[*entry.moves, f"draw {card}"]))
                except LadderError as error:
                    explain(error)
        except _Undo:
            return False
        self._save([*self.log.rounds[:-1], report.entries[-1]])
        if len(report.outcomes) == len(report.entries):
            scores = round_scores(len(report.outcomes), report.outcomes[-1].scores)
            print_blocks(["", scores, *table_status(report)])
        return True

    def _has_unknown(self, report: Report) -> bool:
        *_, round = steps(report, len(report.entries))
        hand = round.view(self.player).hand
        return UNKNOWN in hand[-1:] and round.turn == self.player and round.events[-1].secret

    def _completed(self, entry: DealtRound, round: Round) -> Report:
        """Asks for each hand that the move, or the end of the round, turns out to need."""
        try:
            return self._tried(entry)
        except HandMissing as missing:
            player, ended = missing.player, missing.is_laid_down
        game, units = self.log.game, self.log.game.referee.UNITS
        assert game.hand_field
        hint = game.hand_field.advice if ended else "or points"
        while True:
            typed = self._answer(f"Cards of {player}{f' ({hint})' if hint else ''}:", round)
            try:
                if not ended and is_called(typed, units):
                    more = entry._replace(
                        scores={**entry.scores, player: read_called(typed, units)}
                    )
                else:
                    hands = {**game.hands(entry.result), player: typed}
                    more = entry._replace(result={game.hand_field.key: hands})
                return self._completed(more, round)
            except LadderError as error:
                explain(error)

    def _tried(self, entry: Entry) -> Report:
        trial = self.log.copy()
        trial.rounds[-1] = entry
        report = audit(trial).require_sound()
        check_hidden_cards(trial, len(trial.rounds), report.entries[-1])
        return report

    def _undo(self) -> None:
        last = self.log.rounds[-1] if self.log.rounds else None
        if not isinstance(last, DealtRound):
            print_note("There is no move to take back.")
        elif last.moves:
            self._save(cut(self.log, len(self.log.rounds), len(last.moves) - 1).rounds)
            print_note(f"Took back {last.moves[-1]}.")
        else:
            self._save(self.log.rounds[:-1])
            print_note("Took back the deal.")

    def _save(self, rounds: list[Entry]) -> None:
        with signals.held():
            change = change_night(
                self.name, self.log.game, self.log.copy, partial(self._put, rounds)
            )
        self.report, self.log.rounds = change.after, change.night.rounds

    def _put(self, rounds: list[Entry], log: Night) -> None:
        if log.as_json() != self.log.as_json():
            raise InputError("another command has changed the night meanwhile. Run this again.")
        log.rounds = rounds
