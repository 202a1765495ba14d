"""The play loop: people at one keyboard, with any bots between them."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TextIO

from ladder_cli.analysis.advice import advise
from ladder_cli.display import boards, replays
from ladder_cli.display.scores import outcome_line, standings_grid
from ladder_cli.display.terminal import clear, print_blocks
from ladder_cli.display.verdicts import hint_blocks, verdict_blocks
from ladder_cli.engine.blocks import Block, Columns, Grid, Line, faint
from ladder_cli.engine.round import Round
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
        self.narrator = self.log.game.parts.narrator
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
            print_blocks([outcome_line(self.session.report())], self.screen)
        else:
            blocks = boards.position_blocks(self.session.round, self.watching)
            print_blocks([*blocks, f"{self.session.turn} is to move."], self.screen)

    def _round_ended(self, round: Round) -> None:
        report = self.session.report()
        # The news may be read by the next person, so it holds nothing secret.
        lately = boards.recent(round.view(self.watching)) if self.watching else ()
        self._news += boards.told(round, replays.seen(lately, ""))
        self._news += boards.ending(round, report.outcomes[-1].scores)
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
        round = self.session.round
        blocks = boards.position_blocks(round, round.turn)
        if self.narrator.prompt is None:
            moves = enumerate(round.legal_moves(), start=1)
            blocks += ["", Columns([[faint(f"{number:>2} "), move] for number, move in moves])]
        print_blocks(blocks, self.screen)

    def _ask_move(self, player: str) -> str:
        round, prompt = self.session.round, self.narrator.prompt
        while True:
            question = f"{player}: {prompt(round.view(player)) if prompt else 'which play?'}"
            commands = [command for command, _, _ in _COMMANDS]
            typed = ask(question, openings=[*round.legal_moves(), *commands])
            try:
                if typed and not self._obey(typed.casefold(), player):
                    move = self._read_move(typed)
                    if self._means_it(player, move):
                        return str(move)
            except LadderError as error:
                explain(error)

    def _read_move(self, typed: str) -> Hashable:
        round = self.session.round
        if self.narrator.prompt is None and typed.isdecimal():
            legal = round.legal()
            if len(typed) > 4 or not 1 <= int(typed) <= len(legal):
                raise InputError(f"the plays are numbered 1 to {len(legal)}.")
            return legal[int(typed) - 1]
        return round.read_move(typed)

    def _means_it(self, player: str, move: Hashable) -> bool:
        log, state = self.log, self.session.round.state
        if not on_terminal() or not (question := state.warning(move)):
            return True
        print_blocks(verdict_blocks(log.game, log.referee(), state.cards_of(player)), self.screen)
        return confirm(question)

    def _obey(self, word: str, player: str) -> bool:
        round = self.session.round
        if word in QUIT:
            raise Quit
        if word in HELP:
            rows: list[list[Line]] = [[*row] for row in (*self.narrator.moves, *_COMMANDS)]
            print_blocks([Grid(("Type", "Or", "To"), rows)], self.screen)
        elif word == "hint":
            advice = advise(self.log.game, round.view(player), round.legal())
            print_blocks(hint_blocks(advice, HINTS_SHOWN), self.screen)
        elif word in ("score", "scores"):
            print_blocks([standings_grid(self.session.report())], self.screen)
        elif word == "board":
            self._show_position()
        else:
            return False
        return True
