"""The play loop: people at one keyboard, with any bots between them."""

from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from ladder_cli.display import story
from ladder_cli.display.scores import outcome_line, standings_grid
from ladder_cli.display.terminal import clear, show
from ladder_cli.display.verdicts import hint_page, verdict_page
from ladder_cli.errors import InputError, LadderError
from ladder_cli.games.page import Block, Columns, Grid, Line, faint
from ladder_cli.games.round import LAY_DOWN, Round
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
            show([outcome_line(self.session.audit)], self.screen)
        else:
            page = story.position_page(self.log, self.session.round, self.watching)
            show([*page, f"{self.session.turn} is to move."], self.screen)

    def _round_ended(self, state: Round) -> None:
        report = self.session.audit
        # The news may be read by the next person, so it holds nothing secret.
        lately = story.recent(state.view(self.watching)) if self.watching else ()
        self._news += story.told(self.log, story.seen(lately, ""))
        self._news += story.ending(self.log, state, report.outcomes[-1].scores)
        self._news += ["", standings_grid(report), ""]

    def _show_news(self) -> None:
        news, self._news = self._news, []
        show(news, self.screen)

    def _hand_over(self, player: str) -> None:
        if self.watching:
            clear(self.screen)
        self._show_news()
        if ask(f"Pass the keyboard to {player}, then press Enter.").casefold() in QUIT:
            raise Quit

    def _show_position(self) -> None:
        state = self.session.round
        page = story.position_page(self.log, state, state.turn)
        if self.narrator.NUMBERED:
            moves = enumerate(state.legal_moves(), start=1)
            page += ["", Columns([[faint(f"{number:>2} "), move] for number, move in moves])]
        show(page, self.screen)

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
        referee, claim = self.log.referee(), self.session.round.claim(player)
        if referee.judge(claim)["valid"] or not on_terminal():
            return True
        show(verdict_page(referee, claim), self.screen)
        return confirm("Lay it down anyway, and be out of the round?")

    def _obey(self, word: str, player: str) -> bool:
        state = self.session.round
        if word in QUIT:
            raise Quit
        if word in HELP:
            rows: list[list[Line]] = [[*row] for row in (*self.narrator.MOVES, *_COMMANDS)]
            show([Grid(("Type", "Or", "To"), rows)], self.screen)
        elif word == "hint":
            from ladder_cli.analysis.advice import advise

            advice = advise(self.log.game, state.view(player), state.legal_moves())
            show(hint_page(advice, HINTS_SHOWN), self.screen)
        elif word in ("score", "scores"):
            show([standings_grid(self.session.audit)], self.screen)
        elif word == "board":
            self._show_position()
        else:
            return False
        return True
