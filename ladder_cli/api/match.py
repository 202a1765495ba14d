"""What a program holds: a `Match` of several rounds, and a `Position` for a bot to search.

Either gives a `View`, which is all that one player knows:

>>> from ladder_cli import deal
>>> view = deal(1, players=["Ann", "Bo"], head="5H").view("Bo")
>>> view.player, view.turn, view.table["head"]
('Bo', 'Ann', '5H')
"""

import os
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from json import loads
from typing import TYPE_CHECKING, Any, TypedDict, cast

from ladder_cli.api.arguments import Path, expect, path_from, read_names
from ladder_cli.engine import view as engine
from ladder_cli.engine.bots import HUMAN, OwnBot, read_kind
from ladder_cli.engine.fields import Field
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, unknown
from ladder_cli.match import changes
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.log import DealtGame, Log, Night, SheetNight
from ladder_cli.match.names import find_player
from ladder_cli.match.recording import (
    Cards,
    TypedRound,
    keep_round,
    record_round,
    typed_date_and_note,
)
from ladder_cli.match.session import Session, round_at
from ladder_cli.storage.logs import dump_log
from ladder_cli.storage.save import ChangedError, SaveFile

# At run time a `View` is the engine's. A type checker sees the keys of every game, and no others.
if TYPE_CHECKING:
    from ladder_cli.games.broken_ladder import rules as broken_ladder_rules
    from ladder_cli.games.broken_ladder import state as broken_ladder
    from ladder_cli.games.ladders import rules as ladders_rules
    from ladder_cli.games.ladders import state as ladders
    from ladder_cli.games.ladders_up import rules as ladders_up_rules
    from ladder_cli.games.ladders_up import state as ladders_up

    class Rules(broken_ladder_rules.Rules, ladders_rules.Rules, ladders_up_rules.Rules): ...

    class Details(broken_ladder.Details, ladders.Details, ladders_up.Details): ...

    class _Stacks(TypedDict):
        stacks: Any  # a list in Ladders, and by player in LaddersUp!

    class Table(_Stacks, broken_ladder.Table, ladders.Table, ladders_up.Table): ...

    View = engine.View[Rules, Table, Details]
else:
    View = engine.View

BotFunction = Callable[[View, list[str]], str]


class Match:
    """A game of several rounds, dealt or physical. `deal`, `night` and `load` each return one.

    >>> from ladder_cli import deal
    >>> match = deal(42, players=["Ann", "Bo"])
    >>> match.players, match.turn
    (('Ann', 'Bo'), 'Ann')
    """

    def __init__(self, log: Log, file: SaveFile | None = None) -> None:
        self._session = Session(log) if isinstance(log, DealtGame) else None
        self._log = self._session.log if self._session else audit(log).require_sound().log
        # Each log file that it was loaded from or saved to, by its real path.
        self._files = {os.path.realpath(file.name): file} if file else {}

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple(self._log.players)

    @property
    def notes(self) -> tuple[str, ...]:
        """What `load` had to judge, as the commands would say it on stderr."""
        notes = tuple(self._log.notes)
        if isinstance(self._log, SheetNight) and self._log.preview:
            return (*notes, *self._log.preview.advice)
        return notes

    @property
    def turn(self) -> str | None:
        """The player who is to move, or None once the game is over and for a physical night."""
        return self._session.turn if self._session else None

    def legal_moves(self) -> list[str]:
        """Return the moves that can be made now.

        >>> from ladder_cli import deal
        >>> deal(42).legal_moves()
        ['draw', 'take', 'lay-down']
        """
        return self._require_session().round.legal_moves() if self.turn else []

    def view(self, player: str | None = None) -> View:
        """Return what a player knows: by default the mover, and after the game an onlooker.

        >>> from ladder_cli import deal
        >>> deal(42, hands={"P2": "KH QS QD 9C 8H"}).view("P2").hand
        ['KH', 'QS', 'QD', '9C', '8H']
        """
        return _view_of(self._require_session().latest_round(), player)

    def move(self, move: str) -> None:
        """Make one move for whoever's turn it is, in any spelling. No bot answers.

        >>> from ladder_cli import deal
        >>> match = deal(42, players=["Ann", "Bo"], hands={"Ann": "AS"})
        >>> match.move("draw")
        >>> match.move("discard ace of spades")
        >>> match.turn
        'Bo'
        """
        expect("move", move, str)
        self._require_session().play(move)

    def play(self, bots: Mapping[str, str | BotFunction] | None = None) -> None:
        """Let bots move until the game ends or a player has none.

        A bot is a kind's name, or a function from a view and the legal moves to a move. A player
        who is not named keeps the bot that the log gives them.

        >>> from ladder_cli import deal, score
        >>> match = deal(42, players=["Ann", "Bo"])
        >>> match.play({"Ann": "greedy", "Bo": lambda view, legal: "lay-down"})
        >>> score(match)["finished"]
        True
        """
        expect("bots", bots, Mapping, optional=True)
        session = self._require_session()
        seats = {find_player(name, self.players): bot for name, bot in (bots or {}).items()}
        kinds = {}
        functions = {}
        for player, bot in seats.items():
            if callable(bot):
                kinds[player] = HUMAN  # a log cannot hold a function
                functions[player] = session.as_bot(cast(OwnBot, bot))
            else:
                kinds[player] = read_kind(bot)
        self._log.seat_bots(kinds)
        session.run(session.bots() | functions)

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

        >>> from ladder_cli import night, score
        >>> friday = night(["Ann", "Bo"])
        >>> hands = {"Ann": "bA b3 b3 r4 r5", "Bo": "K Q Q 9 8"}
        >>> friday.record(laid_down="Ann", head=5, starters={"Ann": 3}, hands=hands)
        >>> score(friday)["totals"]
        {'Ann': 160, 'Bo': 54}
        """
        log = self._require_night()
        expect("points", points, Mapping, optional=True)
        expect("round", round, int, optional=True)
        expect("date", date, str, optional=True)
        expect("note", note, str, optional=True)
        expect("keep", keep, bool)
        cards, named = _read_fields(fields, log.game)
        typed_round = TypedRound(
            points=list((points or {}).items()),
            cards=cards,
            named=named,
            sat_out=read_names("sit_out", sit_out),
            date_and_note=typed_date_and_note(date, note),
        )
        number = record_round(log, typed_round, round)
        if keep:
            keep_round(log, number)

    def adjust(self, player: str, points: int | str, note: str | None = None) -> None:
        """Give a player of a night a bonus or a handicap, or with negative points a penalty.

        >>> from ladder_cli import night, score
        >>> friday = night(["Ann", "Bo"])
        >>> friday.adjust("Bo", 100, note="handicap")
        >>> score(friday)["totals"]
        {'Ann': 0, 'Bo': 100}
        """
        expect("note", note, str, optional=True)
        changes.adjust(self._require_night(), player, points, note or "")

    def undo(self) -> None:
        """Take back the last move, whoever made it, or a night's last round or adjustment.

        >>> from ladder_cli import deal
        >>> match = deal(42)
        >>> match.move("draw")
        >>> match.undo()
        >>> len(match.view().hand)
        5
        """
        if self._session:
            self._session.undo()
        else:
            changes.take_back_last(self._require_night())

    def copy(self) -> "Match":
        """Return the same match, in which a change leaves this one as it is.

        >>> from ladder_cli import deal
        >>> match = deal(42)
        >>> match.copy().move("draw")
        >>> len(match.view().hand)
        5
        """
        twin = object.__new__(Match)
        twin._session = self._session.copy() if self._session else None
        twin._log = twin._session.log if twin._session else self._log.copy()
        twin._files = {path: copy(file) for path, file in self._files.items()}
        return twin

    __copy__ = copy

    def to_dict(self) -> dict[str, Any]:
        """Return the log, as `save` would write it and `load` takes it.

        >>> from ladder_cli import deal
        >>> log = deal(42).to_dict()
        >>> log["game"], log["seed"]
        ('broken-ladder', '42')
        """
        return cast(dict[str, Any], loads(dump_log(self._log)))

    def save(self, path: Path, *, force: bool = False) -> None:
        """Write the log whole or not at all.

        Without `force`, it replaces only a file that this match has loaded as a log or written,
        and that has not changed since. A file that holds these very bytes is left as it is.

        >>> import tempfile
        >>> from ladder_cli import deal, load
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     deal(42, players=["Ann", "Bo"]).save(f"{folder}/game.json")
        ...     load(f"{folder}/game.json").players
        ('Ann', 'Bo')
        """
        expect("force", force, bool)
        name = path_from(path)
        real_path = os.path.realpath(name)
        text = dump_log(self._log)
        file = SaveFile(name)
        if force:
            file.save([text])
        elif not file.holds(text):
            file = self._files.get(real_path) or SaveFile.new(name, force=False)
            try:
                file.save([text])
            except ChangedError as error:
                error.message += " Load it again, or pass force=True to replace it."
                raise
        self._files[real_path] = file

    def _round_in_play(self) -> Round:
        """Return the unfinished round. A night has one only while its moves are being followed."""
        if not self._session and len(self._log.rounds) > len(self._report().outcomes):
            return round_at(self._log, None, None)
        return self._require_session().round

    def _report(self) -> Report:
        return self._session.report() if self._session else audit(self._log)

    def _require_night(self) -> Night:
        if not isinstance(self._log, Night):
            raise InputError("this is a dealt game, whose points are played for and not recorded.")
        return self._log

    def _require_session(self) -> Session:
        if self._session is None:
            raise InputError("a physical night has no moves.")
        return self._session


class Position:
    """One round with every card in its place, which `sample` makes from a view.

    >>> from ladder_cli import deal, sample
    >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
    >>> position.turn
    'Ann'
    """

    def __init__(self, round: Round) -> None:
        self._round = round

    @property
    def turn(self) -> str | None:
        """The player who is to move, or None once the round is over."""
        return self._round.turn

    def legal_moves(self) -> list[str]:
        """Return the moves that can be made now.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.legal_moves()
        ['draw', 'take', 'lay-down']
        """
        return self._round.legal_moves()

    def move(self, move: str) -> None:
        """Make one move for whoever's turn it is.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.move("draw")
        >>> len(position.view().hand)
        6
        """
        expect("move", move, str)
        self._round.play_typed(move)

    def view(self, player: str | None = None) -> View:
        """Return what a player knows: by default the mover, and after the round an onlooker.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.view().player, position.view("Bo").player
        ('Ann', 'Bo')
        """
        return _view_of(self._round, player)

    def scores(self) -> dict[str, int] | None:
        """Return each player's points for this round, or None until it is over.

        >>> from ladder_cli import deal, sample
        >>> match = deal(1, head=5, starters={"P1": 3}, hands={"P1": "AS 3S 3C 4H 5D"})
        >>> position = sample(match.view())
        >>> position.move("lay-down")
        >>> position.scores()["P1"]
        160
        """
        state = self._round.state
        if not state.is_over:
            return None
        referee = self._round.game.referee(state.rules, len(state.players))
        scores = referee.settle(self._round.result(), state.players).scores
        return {player: scores[player] for player in state.players}

    def copy(self) -> "Position":
        """Return the same position, in which a move leaves this one as it is.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.copy().move("draw")
        >>> len(position.view().hand)
        5
        """
        return Position(self._round.copy())

    __copy__ = copy


def _view_of(round: Round, player: str | None) -> View:
    viewer = round.turn if player is None else find_player(player, round.state.players)
    return cast(View, round.view(viewer))


def _read_fields(
    arguments: Mapping[str, Any], game: Game
) -> tuple[list[Cards], list[tuple[Field, list[str]]]]:
    """Return the cards among `Match.record`'s fields, and the players that each other one names."""
    known = {name: field for field in game.result_fields for name in (field.key, field.name)}
    cards = []
    named = []
    for name, value in arguments.items():
        if name not in known:
            raise unknown(f"field of {game.title}", name, ["points", *known])
        field = known[name]
        if field.names_players:
            players = [] if value is None else read_names(name, value)
            named.append((field, players))
        elif field.is_per_player:
            expect(name, value, Mapping)
            cards += [Cards(field, owner, typed) for owner, typed in value.items()]
        else:
            cards.append(Cards(field, None, value))
    return cards, named
