"""The play loop: people at one keyboard, with any bots between them."""

from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from ladder_cli.display import replays
from ladder_cli.display.scores import outcome_line, standings_grid
from ladder_cli.display.terminal import clear, print_blocks
from ladder_cli.display.verdicts import hint_blocks, verdict_blocks
from ladder_cli.engine.blocks import Block, Columns, Grid, Line, faint
from ladder_cli.engine.round import LAY_DOWN, Round
from ladder_cli.errors import InputError, LadderError
from ladder_cli.interactive.prompt import HELP, QUIT, Quit, ask, confirm, explain, on_terminal
from ladder_cli.match.session import Session

HINTS_SHOWN = 5
_COMMANDS = (
    ("hint", "", "rank the moves, with reasons"),
    ("board", "", "show the table again"),
    ("score", "", "show the standings"),
    ("help", "?", "show this"),
    ("quit", "q", "save and stop"),
)


class Table:
    def __init__(self, session: Session, screen: TextIO, only: str | None = None) -> None:
        """With `only`, the loop plays for that one person and stops at anyone else's turn."""
        self.session, self.log, self.screen, self.only = session, session.log, screen, only
        self.narrator = self.log.game.narrator()
        self.people = [only] if only else [p for p in self.log.players if p not in self.log.bots]
        self._news: list[Block] = []
        session.on_round_end = self._round_ended

    @property
    def watching(self) -> str | None:
        """Who has the keyboard."""
        return self.session.last_mover or (self.people[0] if len(self.people) == 1 else None)

    def run(self, save: Callable[[], None]) -> None:
        session, bots = self.session, self.session.bots(but=self.only)
        with suppress(Quit):
            session.run(bots)
            while (player := session.turn) in self.people:
                save()
                if player != self.watching and on_terminal():
                    self._hand_over(player)
                self._show_news()
                self._show_position()
                session.play(self._ask_move(player))
                session.run(bots)
            self.finish()

    def finish(self) -> None:
        """Show how things stand to whoever moved last."""
        self._show_news()
        if self.session.turn is None:
            print_blocks([outcome_line(self.session.audit)], self.screen)
        else:
            blocks = replays.position_blocks(self.log, self.session.round, self.watching)
            print_blocks([*blocks, f"{self.session.turn} is to move."], self.screen)

    def _round_ended(self, state: Round) -> None:
        report = self.session.audit
        # The news may be read by the next person, so it holds nothing secret.
        lately = replays.recent(state.view(self.watching)) if self.watching else ()
        self._news += replays.told(self.log, replays.seen(lately, ""))
        self._news += replays.ending(self.log, state, report.outcomes[-1].scores)
        self._news += ["", standings_grid(report), ""]

    def _show_news(self) -> None:
        news, self._news = self._news, []
        print_blocks(news, self.screen)

    def _hand_over(self, player: str) -> None:
        if self.watching:
            clear(self.screen)
        self._show_news()
        if ask(f"Pass the keyboard to {player}, then press Enter.").casefold() in QUIT:
            raise Quit

    def _show_position(self) -> None:
        state = self.session.round
        blocks = replays.position_blocks(self.log, state, state.turn)
        if self.narrator.NUMBERED:
            moves = enumerate(state.legal_moves(), start=1)
            blocks += ["", Columns([[faint(f"{number:>2} "), move] for number, move in moves])]
        print_blocks(blocks, self.screen)

    def _ask_move(self, player: str) -> str:
        state = self.session.round
        while True:
            typed = ask(f"{player}: {self.narrator.prompt(state.view(player))}")
            try:
                if typed and not self._obey(typed.casefold(), player):
                    move = self._read_move(typed)
                    if move != LAY_DOWN or self._means_it(player):
                        return move
            except LadderError as error:
                explain(error)

    def _read_move(self, typed: str) -> str:
        state = self.session.round
        legal = state.legal_moves()
        if self.narrator.NUMBERED and typed.isdecimal():
            if len(typed) > 4 or not 1 <= int(typed) <= len(legal):
                raise InputError(f"the plays are numbered 1 to {len(legal)}.")
            return legal[int(typed) - 1]
        move = state.read_move(typed)
        if move not in legal:
            state.play(move)  # refused, with the round's own reason
        return move

    def _means_it(self, player: str) -> bool:
        referee, given = self.log.referee(), self.session.round.cards_of(player)
        if referee.judge(given)["valid"] or not on_terminal():
            return True
        print_blocks(verdict_blocks(referee, given), self.screen)
        return confirm("Lay it down anyway, and be out of the round?")

    def _obey(self, word: str, player: str) -> bool:
        state = self.session.round
        if word in QUIT:
            raise Quit
        if word in HELP:
            rows: list[list[Line]] = [[*row] for row in (*self.narrator.MOVES, *_COMMANDS)]
            print_blocks([Grid(("Type", "Or", "To"), rows)], self.screen)
        elif word == "hint":
            from ladder_cli.analysis.advice import advise

            advice = advise(self.log.game, state.view(player), state.legal_moves())
            print_blocks(hint_blocks(advice, HINTS_SHOWN), self.screen)
        elif word in ("score", "scores"):
            print_blocks([standings_grid(self.session.audit)], self.screen)
        elif word == "board":
            self._show_position()
        else:
            return False
        return True
