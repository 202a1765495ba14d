"""The public API, which docs/scripting.md describes."""

import os
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from ladder_cli.engine.coach import HUMAN, Bot, read_kind
from ladder_cli.engine.referee import Verdict
from ladder_cli.engine.round import View
from ladder_cli.errors import IllegalError as IllegalError
from ladder_cli.errors import InputError as InputError
from ladder_cli.errors import LadderError as LadderError
from ladder_cli.errors import errors_at
from ladder_cli.games import find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.log import Log
from ladder_cli.match.names import find_player, read_players
from ladder_cli.match.seeds import seed_or_new
from ladder_cli.match.session import Session, new_game
from ladder_cli.match.standings import score_json
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import dump_log, read_one
from ladder_cli.storage.nights import holds_night
from ladder_cli.storage.save import SaveFile


def check_hand(
    hand: str | Sequence[str | int],
    *,
    game: str = "broken-ladder",
    head: str | int | None = None,
    starter: str | int | None = None,
    gazump: str | None = None,
    rules: Mapping[str, object] | None = None,
    players: int | None = None,
) -> Verdict:
    """The verdict that `ladder validate-hand --json` prints."""
    chosen = find_game(game)
    given = {"hand": hand, "head": head, "starter": starter, "gazump": gazump}
    chosen.check_fields(given, chosen.card_fields)
    return chosen.typed_referee(rules, players).judge(given)


class Match:
    """A dealt game or a physical night. Get one from `deal` or `load`."""

    def __init__(self, log: Log) -> None:

        self._session = None if log.seed is None else Session(log)
        self._log = self._session.log if self._session else log
        self._files: dict[str, SaveFile] = {}

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._log.players)

    @property
    def notes(self) -> tuple[str, ...]:
        """What `load` had to judge, as the commands would say it on stderr."""
        return tuple(self._log.notes)

    @property
    def turn(self) -> str | None:
        """Who is to move; None once the game is over, and for a physical night."""
        return self._session.turn if self._session else None

    def legal_moves(self) -> list[str]:
        return self._in_play().round.legal_moves() if self.turn else []

    def view(self, player: str | None = None) -> View:
        """What a player can see; by default, the one to move."""
        state = self._in_play().round
        return state.view(state.turn if player is None else find_player(player, state.players))

    def move(self, move: str) -> None:
        """Make one move for whoever's turn it is. No bot answers."""
        self._in_play().play(move)

    def play(
        self, bots: Mapping[str, str | Callable[[View, list[str]], str]] | None = None
    ) -> None:
        """Let bots move until the game ends or a player has none.

        A bot is a kind's name, or a function from a view and the legal moves to a move. A player
        who is not named keeps the bot that the log gives them.
        """
        session = self._in_play()
        seats = {find_player(name, self.players): bot for name, bot in (bots or {}).items()}
        own = {player: _as_bot(bot) for player, bot in seats.items() if callable(bot)}
        self._log.seat_bots({p: HUMAN if p in own else read_kind(bot) for p, bot in seats.items()})
        session.run(session.bots() | own)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the log whole or not at all.

        Without `force`, it replaces neither a change made since `load`, nor a night with a deal.
        """
        name, real = os.fspath(path), os.path.realpath(path)
        file = None if force else self._files.get(real)
        if file is None:
            file = SaveFile(name)
            is_guarded = self._session and file.has_content and not force
            if is_guarded and holds_night(real, SheetOptions().read):
                raise InputError("it holds a physical night. Pass force=True to replace it.").at(
                    name
                )
        file.save([dump_log(self._log)])
        self._files[real] = file

    def _in_play(self) -> Session:
        if self._session is None:
            raise InputError("a physical night has no moves.")
        return self._session


def _as_bot(bot: Callable[[View, list[str]], str]) -> Bot:
    return lambda view, legal, _: str(bot(view, legal))


def deal(
    seed: str | int | None = None,
    *,
    game: str = "broken-ladder",
    players: int | Sequence[str] = 2,
    rules: Mapping[str, object] | None = None,
) -> Match:
    """A new game, the same as `ladder deal` gives."""
    chosen = seed_or_new(seed)
    return Match(new_game(find_game(game), read_players(players), rules, chosen))


def load(
    path: str | os.PathLike[str],
    *,
    game: str | None = None,
    rules: Mapping[str, object] | None = None,
    players: Sequence[str] | None = None,
    sheet: str | None = None,
    running_totals: bool | None = None,
) -> Match:
    """The one game in a log or a score sheet. The options say what a sheet cannot."""
    file = SaveFile(os.fspath(path))
    chosen = None if game is None else find_game(game)
    seated = None if players is None else read_players(players)
    sheets = SheetOptions(chosen, rules or {}, seated, sheet, running_totals)
    found = read_one(file.name, chosen, sheets.read)
    with errors_at(found.where):
        log = found.log
        log.check_rules(rules or {})
        if log.seed is None:
            audit(log).require_sound()
        match = Match(log)
    match._files[os.path.realpath(path)] = file
    return match


def score(match: Match) -> dict[str, Any]:
    """The score that `ladder score --json` prints."""

    return deepcopy(score_json(match._session.audit if match._session else audit(match._log)))
