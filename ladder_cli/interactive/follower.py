"""Follows a round at a real table from one seat, and saves it after every turn."""

import sys
from contextlib import suppress
from datetime import date

from ladder_cli.analysis.advice import advise
from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.display import games as boards
from ladder_cli.display.games import hint_blocks, verdict_blocks
from ladder_cli.display.scores import round_scores, table_status
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Block, Grid
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.followed import HandMissing
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, LadderError
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import Lost, Restart, Undo
from ladder_cli.interactive.move_fixes import fixed_round
from ladder_cli.interactive.noted_deal import ask_deal
from ladder_cli.interactive.open_night import OpenNight
from ladder_cli.interactive.prompt import HELP, UNDO, ask, confirm, explain, on_terminal
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.log import DealtRound, Entry, Night
from ladder_cli.match.names import begun_player
from ladder_cli.match.points import is_called, read_called
from ladder_cli.match.recording import check_hidden_cards
from ladder_cli.match.session import after_moves, cut
from ladder_cli.match.turns import read_turn

_COMMANDS = (
    ("hint", "", "rank your moves, with reasons"),
    ("undo", "", "take back the last move"),
    ("fix", "", "correct an earlier move, or the deal"),
    ("lost", "", "stop following this round, and give its result or points"),
    ("board", "", "show the table again"),
    ("quit", "", "stop; every move is saved"),
)
_OTHER_COMMANDS = "The scorekeeper's commands work too: again, join, fix round 2 Bo 34, follow off."


def find_seat(log: Night, typed: str) -> str:
    """Return the player from whose seat a game is to be followed, if it can be."""
    if not log.game.allows_unknown:
        raise InputError(
            f"{log.game.title} needs every card stated, so one seat cannot follow it. "
            "Write its deal and moves in the log."
        )
    return begun_player(typed, log.present)


class Follower:
    def __init__(self, open_night: OpenNight, interview: Interview, seat: str) -> None:
        self.open_night = open_night
        self.interview = interview  # through which the scorekeeper's commands are obeyed
        self.seat = seat

    @property
    def log(self) -> Night:
        return self.open_night.log

    def follow_round(self) -> None:
        """Follow the round in hand, or else the next, to its end. Raise `Lost` to give it up."""
        while True:
            report = self.open_night.report.require_sound()
            try:
                if len(report.outcomes) == len(report.entries):
                    self._begin()
                elif self._follow_turn(report):
                    return
            except Undo:
                self._undo()
            except Restart:
                continue

    def _begin(self) -> None:
        """Ask for the next round's deal, and save it."""
        deal = ask_deal(self.open_night, self.seat, self.interview)
        dated = {"date": str(date.today())} if on_terminal() else {}
        self._save_round(self.log.rounds, DealtRound([], deal, extra=dated))
        print_blocks(self._turn_forms(), sys.stderr)

    def _turn_forms(self) -> list[Block]:
        forms = self.log.game.narrator.turn_forms
        return [Grid(("A turn", "Means"), forms)] if forms else []

    def _follow_turn(self, report: Report) -> bool:
        """Ask for a turn or a part of one, and return whether it ended the round."""
        round = _position(report)
        entry = report.entries[-1]
        assert entry.is_replayable
        if round.turn == self.seat:
            print_blocks(boards.position_blocks(round, self.seat, {}))
        narrator = self.log.game.narrator
        asks = narrator.prompt(round.view(round.turn)) if narrator.prompt else "which move?"
        after = None
        while after is None:
            typed = self._answer(f"{round.turn}: {asks}", round)
            try:
                after = self._apply_turn_or_fix(typed, entry, round)
            except LadderError as error:
                explain(error)
        self._save_round(self.log.rounds[:-1], after.entries[-1])
        if after.stops_within_round:
            self._say_who_went_out(round, after)
            return False
        scores = round_scores(len(after.outcomes), after.outcomes[-1].scores)
        print_blocks(["", scores, *table_status(after)])
        return True

    def _say_who_went_out(self, before: Round, after: Report) -> None:
        game = self.log.game
        round = _position(after)
        for player in game.enders(round.result()):
            if player not in game.enders(before.result()):
                cards = game.cards_in(round.result(), player)
                verdict = verdict_blocks(game, self.log.referee(), cards, player, mends=False)
                print_blocks([*verdict[:2], f"{player} is out of the round."])

    def _apply_turn_or_fix(self, typed: str, entry: DealtRound, round: Round) -> Report | None:
        """Return the night with a turn or a fix made, or None if it was called off half way."""
        word, _, rest = typed.removeprefix("/").partition(" ")
        with suppress(Undo):
            if word.casefold() == "fix":
                fixed = fixed_round(self.open_night, entry, self.seat, rest)
                return self._with_missing_hands(fixed, round)
            return self._with_moves(read_turn(round, typed, self.seat), entry, round)
        return None

    def _answer(self, question: str, round: Round) -> str:
        """Return the first answer that is no command."""
        while True:
            typed = ask(question, openings=[command for command, _, _ in _COMMANDS])
            try:
                if typed and not self._run_if_command(typed, round):
                    return typed
            except LadderError as error:
                explain(error)

    def _run_if_command(self, typed: str, round: Round) -> bool:
        """Carry out a command, and return whether the line was one."""
        word = typed.removeprefix("/").casefold()
        if word in UNDO:
            raise Undo
        if word == "lost":
            raise Lost
        if word in HELP:
            commands = Grid(("Type", "Or", "To"), [*self.log.game.narrator.moves, *_COMMANDS])
            print_blocks([commands, *self._turn_forms(), _OTHER_COMMANDS])
        elif word == "board":
            print_blocks(boards.position_blocks(round, self.seat, {}))
        elif word == "hint":
            self._hint(round)
        else:
            if not _is_move_fix(word):
                self.interview.obey(typed)
            return False
        return True

    def _hint(self, round: Round) -> None:
        if round.turn == self.seat:
            advice = advise(self.log.game, round.view(self.seat), round.legal())
            print_blocks(hint_blocks(advice, find_coach(self.log.game)))
        else:
            print_note(f"{round.turn} is to move, so there is nothing to hint at yet.")

    def _with_moves(self, moves: list[str], entry: DealtRound, round: Round) -> Report:
        """Return the night with these moves made, asking for any card that they need."""
        first, *others = moves
        self._confirm_lay_down(first, round)
        report = self._with_missing_hands(entry._replace(moves=[*entry.moves, first]), round)
        while self._drew_unnamed_card(report):
            card = self._answer("Which card did you draw?", round)
            try:
                report = self._tried(entry._replace(moves=[*entry.moves, f"draw {card}"]))
            except LadderError as error:
                explain(error)
        if not others:
            return report
        so_far = report.entries[-1]
        assert so_far.is_replayable
        return self._with_moves(others, so_far, _position(report))

    def _confirm_lay_down(self, typed: str, round: Round) -> None:
        """Show the arithmetic of one's own lay-down if it is not valid, and ask first."""
        if not on_terminal() or round.turn != self.seat or UNKNOWN in round.view(self.seat).hand:
            return
        question = round.state.warning(round.read_move(typed))
        if question:
            cards = round.state.cards_of(self.seat)
            print_blocks(verdict_blocks(self.log.game, self.log.referee(), cards))
            if not confirm(question):
                raise Undo

    def _drew_unnamed_card(self, report: Report) -> bool:
        round = _position(report)
        hand = round.view(self.seat).hand
        return UNKNOWN in hand[-1:] and round.turn == self.seat and round.events[-1].secret

    def _with_missing_hands(self, entry: DealtRound, round: Round) -> Report:
        """Return the night with this last round, asking for each hand that it turns out to need."""
        try:
            return self._tried(entry)
        except HandMissing as error:
            missing = error
        field = self.log.game.hand_field
        assert field
        hint = field.advice if missing.is_laid_down else "or points"
        aside = f" ({hint})" if hint else ""
        while True:
            typed = self._answer(f"Cards of {missing.player}{aside}:", round)
            try:
                return self._with_missing_hands(self._with_hand(entry, missing, typed), round)
            except LadderError as error:
                explain(error)

    def _with_hand(self, entry: DealtRound, missing: HandMissing, typed: str) -> DealtRound:
        """Return a round with a missing hand, or with the points of one that was not laid down."""
        game = self.log.game
        if not missing.is_laid_down and is_called(typed, game.referee.UNITS):
            points = read_called(typed, game.referee.UNITS)
            return entry._replace(scores={**entry.scores, missing.player: points})
        assert game.hand_field
        hands = {**game.hands(entry.result), missing.player: typed}
        return entry._replace(result={game.hand_field.key: hands})

    def _tried(self, entry: Entry) -> Report:
        """Return the night with this as its last round, or refuse it. Nothing is saved."""
        trial = self.log.copy()
        trial.rounds[-1] = entry
        report = audit(trial).require_sound()
        check_hidden_cards(trial, len(trial.rounds), report.entries[-1])
        return report

    def _undo(self) -> None:
        last = self.log.rounds[-1] if self.log.rounds else None
        if self.open_night.steps or (last is None and self.open_night.file.follows_a_night):
            self.interview.obey("/undo")
        elif last is None or not last.is_replayable:
            explain(IllegalError("there is no move to take back."))
        elif last.moves:
            one_move_back = cut(self.log, len(self.log.rounds), len(last.moves) - 1)
            self._save(one_move_back.rounds)
            print_note(f"Took back {last.moves[-1]}.")
        else:
            self._save(self.log.rounds[:-1])
            self.interview.date_and_note.clear()
            print_note("Took back the deal.")

    def _save_round(self, earlier: list[Entry], entry: Entry) -> None:
        """Save the round in hand, with any date or note that has been typed for it."""
        extra = {**entry.extra, **self.interview.date_and_note}
        self._save([*earlier, entry._replace(extra=extra)])
        self.interview.date_and_note.clear()

    def _save(self, rounds: list[Entry]) -> None:
        expected = self.log.as_json()

        def put(log: Night) -> None:
            if log.as_json() != expected:
                raise InputError("another command has changed the night meanwhile. Run this again.")
            log.rounds = rounds

        self.open_night.change(None, put)
        self.open_night.steps.clear()
        self.interview.absent.clear()


def _position(report: Report) -> Round:
    """Return the last round as it stands after its moves."""
    return after_moves(report, len(report.entries))


def _is_move_fix(typed: str) -> bool:
    """Return whether a line corrects this round, as `fix 4` does and `fix round 4` does not."""
    words = typed.split()
    return words[:1] == ["fix"] and words[:2] != ["fix", "round"]
