"""The play loop: people at one keyboard, with any bots between them.

Nobody may see another's cards, so the screen is cleared when the keyboard changes hands, and undo
stops at the last moment when someone else saw any.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from ladder_cli.analysis.advice import advise
from ladder_cli.display.games import Seat, ending, event_lines, position_blocks, recent
from ladder_cli.display.scores import outcome_blocks, round_scores, standings_grid
from ladder_cli.display.terminal import clear, fits_screen, print_blocks, print_paged
from ladder_cli.display.verdicts import hint_blocks, verdict_blocks
from ladder_cli.engine.blocks import Block, Columns, Grid, Markdown, faint
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.fields import AnyMove
from ladder_cli.engine.round import Round
from ladder_cli.engine.rule_text import rule_text
from ladder_cli.engine.state import UnfinishedMoveError
from ladder_cli.errors import IllegalError, InputError, LadderError
from ladder_cli.interactive.prompt import (
    HELP,
    QUIT,
    UNDO,
    Quit,
    Restart,
    ask,
    confirm,
    explain,
    explaining,
    is_piped,
    put_back,
)
from ladder_cli.match.log import Log
from ladder_cli.match.session import Session

_COMMANDS = (
    ("hint", "", "rank the moves, with reasons"),
    ("undo", "", "take back your last move, and the bots' answers"),
    ("board", "", "show the table again"),
    ("score", "", "show the standings"),
    ("rules", "", "read how to play"),
    ("help", "?", "show this"),
    ("quit", "q", "save and stop"),
)


def hints(round: Round, player: str) -> list[Block]:
    advice = advise(round.game, round.view(player), round.legal())
    return hint_blocks(advice, find_coach(round.game))


def means_it(log: Log, round: Round, player: str, move: str, screen: TextIO) -> bool:
    """Return whether to make a move. On a terminal, one with a warning is asked about first."""
    question = None if is_piped() else round.state.warning(round.read_move(move))
    if not question:
        return True
    cards = round.state.cards_of(player)
    print_blocks(verdict_blocks(log.game, log.referee(round.number), cards), screen)
    return confirm(question)


class PlayLoop:
    def __init__(self, session: Session, screen: TextIO, only: str | None = None) -> None:
        """With `only`, the loop plays for that one person and stops at anyone else's turn."""
        self.session = session
        self.log = session.log
        self.screen = screen
        self.only = only
        self.narrator = self.log.game.narrator
        self.people = [only] if only else self.log.people
        self._news: list[Block] = []  # how rounds have ended since the screen was last drawn
        self._shown_to: str | None = self._watching  # whose cards the screen has
        self._undo_limit = session.reach()  # since someone else has seen cards up to here
        self._taught: set[tuple[str, str]] = set()  # who has had which lesson
        session.on_round_end = self._round_ended

    def run(self, save: Callable[[], None]) -> None:
        """Play until the game ends or someone quits, calling `save` before each person's move."""
        session = self.session
        bots = session.bots(but=self.only)
        with suppress(Quit):
            session.run(bots)
            while (player := session.turn) in self.people:
                save()
                with suppress(Restart):
                    self._take_turn(player)
                    session.run(bots)
            self.finish()

    def finish(self) -> None:
        """Show how things stand to whoever moved last."""
        self._show_news()
        if self.session.turn is None:
            report = self.session.report()
            print_blocks([standings_grid(report), *outcome_blocks(report)], self.screen)
        else:
            blocks = position_blocks(self.session.round, self._watching, self.log.bots)
            print_blocks([*blocks, f"{self.session.turn} is to move."], self.screen)

    @property
    def _watching(self) -> str | None:
        """The person who has the keyboard, if that is known."""
        only_person = self.people[0] if len(self.people) == 1 else None
        return self.session.last_mover or only_person

    @property
    def _is_numbered(self) -> bool:
        """Whether a move is picked from a numbered list."""
        return not self.narrator.prompt or (bool(self.narrator.spell_out) and is_piped())

    def _take_turn(self, player: str) -> None:
        has_news_for_all = self._news and len(self.people) > 1
        if player != self._shown_to or has_news_for_all:
            self._hand_over(player)
        position = [*self._position(), *self._new_lessons(player)]
        would_scroll = self._news and not is_piped() and not fits_screen(self._news + position)
        self._show_news()
        if would_scroll and (typed := ask("Press Enter for the next round.")):
            put_back(typed)
        print_blocks(position, self.screen)
        self.session.play(self._ask_move(player))

    def _new_lessons(self, player: str) -> list[Block]:
        if is_piped():
            return []
        blocks: list[Block] = []
        for topic, lesson in self.narrator.lessons(self.session.round.view(player)).items():
            if (player, topic) not in self._taught:
                self._taught.add((player, topic))
                blocks.append(lesson)
        return blocks

    def _round_ended(self, round: Round) -> None:
        # The news may be read by the next person, so it holds nothing secret.
        lately = recent(round.view(self._watching)) if self._watching else ()
        self._news += event_lines(round, Seat(None).sees(lately), None)
        self._news += [*ending(round, self.session.outcomes[-1].scores), ""]

    def _show_news(self) -> None:
        print_blocks(self._news, self.screen)
        self._news = []

    def _hand_over(self, player: str) -> None:
        """Clear the screen of hands, and wait until the next person has the keyboard."""
        if not is_piped():
            if self._shown_to:
                clear(self.screen)
            has_news = bool(self._news)
            if has_news:  # everyone sees the hands that ended the round
                self._undo_limit = self.session.reach()
            self._show_news()
            self._wait_for(player)
            if has_news:
                clear(self.screen)
                outcomes = self.session.outcomes
                print_blocks([round_scores(len(outcomes), outcomes[-1].scores)], self.screen)
        self._shown_to = player
        self._undo_limit = self.session.reach()

    def _wait_for(self, player: str) -> None:
        question = f"Pass the keyboard to {player}, then press Enter."
        while ask(question, quits=QUIT).casefold() == "undo":
            with explaining():
                self._undo(self._shown_to)

    def _undo(self, player: str | None) -> None:
        """Take back a person's last move and all that came after it, and raise `Restart`."""
        trial = self.session.copy()
        moves = 0
        while not moves or trial.turn != player:
            try:
                trial.undo()
            except IllegalError:
                raise IllegalError("you have no move to take back.") from None
            moves += 1
            is_shared = len(self.people) > 1 or trial.turn not in (player, *self.log.bots)
            if is_shared and trial.reach() < self._undo_limit:
                raise IllegalError("someone else has seen cards since then, so it must stand.")
        for _ in range(moves):
            self.session.undo()
        print_blocks(["Your last move is taken back."], self.screen)
        raise Restart

    def _position(self) -> list[Block]:
        round = self.session.round
        blocks = position_blocks(round, round.turn, self.log.bots)
        if self._is_numbered:
            moves = enumerate(round.legal_moves(), start=1)
            blocks += ["", Columns([[faint(f"{number:>2} "), move] for number, move in moves])]
        return blocks

    def _ask_move(self, player: str) -> str:
        round = self.session.round
        question = "which play?"
        if self.narrator.prompt and not self._is_numbered:
            question = self.narrator.prompt(round.view(player))
        openings = [*round.legal_moves(), *(command for command, _, _ in _COMMANDS)]
        while True:
            typed = ask(f"{player}: {question}", openings=openings, quits=QUIT)
            try:
                if typed and not self._run_if_command(typed.casefold(), player):
                    move = str(self._read_move(typed, player))
                    if means_it(self.log, round, player, move, self.screen):
                        return move
            except UnfinishedMoveError as error:
                if is_piped():
                    explain(error)
                # Any other answer is a fresh move or command.
                answer = ask(f"{player}: {error.question}")
                put_back(error.moves.get(answer.casefold(), answer))
            except LadderError as error:
                explain(error)

    def _read_move(self, typed: str, player: str) -> AnyMove:
        round = self.session.round
        if self._is_numbered and typed.isdecimal():
            legal = round.legal()
            if len(typed) > 4 or not 1 <= int(typed) <= len(legal):
                raise InputError(f"the plays are numbered 1 to {len(legal)}.")
            return legal[int(typed) - 1]
        if self.narrator.spell_out and not is_piped():
            typed = self.narrator.spell_out(typed, round.view(player))
        return round.read_move(typed)

    def _run_if_command(self, word: str, player: str) -> bool:
        """Carry out a command, and return whether the word was one."""
        is_letter_of_card = word == "h" and self.narrator.spell_out and not is_piped()
        if word in HELP and not is_letter_of_card:
            rows = [*self.narrator.moves, *_COMMANDS]
            print_blocks([Grid(("Type", "Or", "To"), rows)], self.screen)
        elif word == "hint":
            print_blocks(hints(self.session.round, player), self.screen)
        elif word in UNDO:
            self._undo(player)
        elif word == "rules":
            print_paged([Markdown(rule_text(self.log.game))], self.screen)
            print_blocks(self._position(), self.screen)
        elif word in ("score", "scores"):
            print_blocks([standings_grid(self.session.report())], self.screen)
        elif word == "board":
            print_blocks(self._position(), self.screen)
        else:
            return False
        return True
