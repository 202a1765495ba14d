"""A dealt game or a physical night, as a program holds it."""

import os
from collections.abc import Iterable, Mapping
from copy import copy
from json import loads
from typing import Any
from warnings import warn

from ladder_cli.api.arguments import Path, expect, path_from
from ladder_cli.api.position import view_of
from ladder_cli.api.views import BotFunction, View, private
from ladder_cli.engine.bots import HUMAN, read_kind
from ladder_cli.engine.fields import Field
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, unknown
from ladder_cli.match.audit import audit
from ladder_cli.match.log import DealtGame, Log, Night
from ladder_cli.match.names import find_player
from ladder_cli.match.positions import round_at
from ladder_cli.match.recording import keep_round, record_round
from ladder_cli.match.report import Report
from ladder_cli.match.said import Cards, Said, typed_date_and_note
from ladder_cli.match.session import Session
from ladder_cli.match.sheet_night import SheetNight
from ladder_cli.sheets.lazy import sheet_reader
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import dump_log, is_sheet
from ladder_cli.storage.night_file import holds_night, holds_only_dealt_games
from ladder_cli.storage.save import SaveFile


class Match:
    """Get one from `deal`, `night` or `load`."""

    def __init__(self, log: Log, file: SaveFile | None = None) -> None:
        self._session = Session(log) if isinstance(log, DealtGame) else None
        self._log = self._session.log if self._session else audit(log).require_sound().log
        self._files = {os.path.realpath(file.name): file} if file else {}

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._log.players)

    @property
    def notes(self) -> tuple[str, ...]:
        """What `load` had to judge, as the commands would say it on stderr."""
        preview = self._log.preview if isinstance(self._log, SheetNight) else None
        return (*self._log.notes, *(preview.advice if preview else ()))

    @property
    def turn(self) -> str | None:
        """Who is to move; None once the game is over, and for a physical night."""
        return self._session.turn if self._session else None

    def legal_moves(self) -> list[str]:
        return self._in_play().round.legal_moves() if self.turn else []

    def view(self, player: str | None = None) -> View:
        """What a player can see; by default the one to move, and after the game an onlooker."""
        return view_of(self._in_play().latest_round(), player)

    def move(self, move: str) -> None:
        """Make one move for whoever's turn it is. No bot answers."""
        expect("move", move, str)
        self._in_play().play(move)

    def play(self, bots: Mapping[str, str | BotFunction] | None = None) -> None:
        """Let bots move until the game ends or a player has none.

        A bot is a kind's name, or a function from a view and the legal moves to a move. A player
        who is not named keeps the bot that the log gives them.
        """
        expect("bots", bots, Mapping, optional=True)
        session = self._in_play()
        seats = {find_player(name, self.players): bot for name, bot in (bots or {}).items()}
        own = {
            player: session.as_bot(private(bot)) for player, bot in seats.items() if callable(bot)
        }
        self._log.seat_bots({p: HUMAN if p in own else read_kind(bot) for p, bot in seats.items()})
        session.run(session.bots() | own)

    def record(
        self,
        points: Mapping[str, int | str] | None = None,
        *,
        sit_out: str | Iterable[str] = (),
        round: int | None = None,
        date: str | None = None,
        note: str | None = None,
        keep: bool = False,
        **fields: object,
    ) -> None:
        """Add a round to a night, or change what is given in an earlier `round`.

        `fields` are the keys of a result in the log, such as `hands={"Ann": "K Q Q 9 8"}`.
        `keep` settles the doubts about the round.
        """
        if not isinstance(log := self._log, Night):
            raise InputError("this is a dealt game, whose rounds are played and not recorded.")
        expect("points", points, Mapping, optional=True)
        expect("round", round, int, optional=True)
        expect("date", date, str, optional=True)
        expect("note", note, str, optional=True)
        expect("keep", keep, bool)
        cards, named = _read_fields(fields, log.game)
        said = Said(
            points=list((points or {}).items()),
            cards=cards,
            named=named,
            sat_out=_names("sit_out", sit_out),
            date_and_note=typed_date_and_note(date, note),
        )
        number = record_round(log, said, round)
        if keep:
            keep_round(log, number)

    def undo(self) -> None:
        """Take back the last move, whoever made it; or a night's last round."""
        if self._session:
            self._session.undo()
        elif self._log.rounds:
            self._log.rounds.pop()
        else:
            raise IllegalError("there is no round to take back.")

    def copy(self) -> "Match":
        """Another match that stands where this one does, and goes its own way."""
        twin = object.__new__(Match)
        twin._session = self._session.copy() if self._session else None
        twin._log = twin._session.log if twin._session else self._log.copy()
        twin._files = {path: copy(file) for path, file in self._files.items()}
        return twin

    __copy__ = copy

    def to_dict(self) -> dict[str, Any]:
        """The log, as `save` would write it and `load` takes it."""
        data: dict[str, Any] = loads(dump_log(self._log))
        return data

    def save(self, path: Path, *, force: bool = False) -> None:
        """Write the log whole or not at all.

        Without `force`, it replaces neither a change made since `load`, nor a night with a deal;
        and any other night or sheet that it replaces is kept beside it, with a warning.
        """
        name = path_from(path)
        real = os.path.realpath(name)
        own_file = None if force else self._files.get(real)
        file = own_file or SaveFile(name)
        backup = None
        if file.has_content and not force and not file.is_lost:
            if self._session and not own_file and holds_night(real, sheet_reader(SheetOptions())):
                error = InputError("it holds a physical night. Pass force=True to replace it.")
                raise error.at(name)
            if is_sheet(real) or not (own_file or holds_only_dealt_games(real)):
                backup = file.backup_name()
        file.save([dump_log(self._log)], backup=backup)
        self._files[real] = file
        if backup:
            warn(f"{name} is replaced, and what it held is kept in {backup}.", stacklevel=2)

    def _round(self) -> Round:
        """The one in play, which in a night is one that is being followed."""
        if not self._session and len(self._log.rounds) > len(self._report().outcomes):
            return round_at(self._log, None, None)
        return self._in_play().round

    def _report(self) -> Report:
        return self._session.report() if self._session else audit(self._log)

    def _in_play(self) -> Session:
        if self._session is None:
            raise InputError("a physical night has no moves.")
        return self._session


def _read_fields(
    fields: Mapping[str, Any], game: Game
) -> tuple[list[Cards], list[tuple[Field, list[str]]]]:
    """Sort keyword arguments into those that give cards, and those that name players."""
    known = {name: field for field in game.result_fields for name in (field.key, field.name)}
    cards, named = [], []
    for name, value in fields.items():
        if (field := known.get(name)) is None:
            raise unknown(f"field of {game.title}", name, ["points", *known])
        if field.names_players:
            named.append((field, _names(name, () if value is None else value)))
        elif not field.is_per_player:
            cards.append(Cards(field, None, value))
        else:
            expect(name, value, Mapping)
            cards += [Cards(field, owner, typed) for owner, typed in value.items()]
    return cards, named


def _names(argument: str, names: str | Iterable[str]) -> list[str]:
    expect(argument, names, str, Iterable)
    return [names] if isinstance(names, str) else list(names)
