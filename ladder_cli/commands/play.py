import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Annotated

from typer import Option

from ladder_cli.commands import options as opt
from ladder_cli.commands.deal import first_deal
from ladder_cli.commands.streams import logs_in, output_file, write_logs
from ladder_cli.display.terminal import emit, note, show
from ladder_cli.errors import InputError, LadderError, place
from ladder_cli.match.log import Log
from ladder_cli.match.names import find_player, name_key, read_bots, read_players
from ladder_cli.match.session import Session
from ladder_cli.storage.logs import is_file, usable
from ladder_cli.storage.save import ChangedError, SaveFile
from ladder_cli.storage.text import STDIN


def play(
    source: opt.LogFile = None,
    bots: opt.Bots = None,
    player: opt.Player = None,
    move: Annotated[
        list[str] | None,
        Option(
            "--move", metavar="MOVE", help="Make this move, with no prompt. All or none are made."
        ),
    ] = None,
    game: opt.GameName = None,
    seed: opt.Seed = None,
    players: opt.Players = None,
    rounds: opt.Rounds = None,
    target: opt.Target = None,
    rule: opt.RulePairs = None,
    output: opt.Output = None,
    force: opt.Force = False,
    json: Annotated[bool, Option("--json", help="Print the new position as JSON.")] = False,
) -> None:
    """Play a game, with people and bots in any seats.

    \b
    Examples:
      ladder play
      ladder play game.json --bots Bo=greedy
      ladder play game.json --as Ann --move draw --move "discard 5H"
      ladder deal --seed 42 | ladder play --bots greedy | ladder score

    With no log it deals a new game against a bot. It updates the file that it read, and prints a
    log that came from a pipe. Type help at the prompt for the moves.
    """
    rules = opt.typed_rules(rule, rounds, target)
    call = _Call(bots, player, move or [], game, seed, players, rules, json)
    if source is None and (seed is not None or sys.stdin.isatty()):
        log = first_deal(game, seed, players, bots, rules)
        if bots is None and (players is None or players.strip().isdecimal()):
            person = find_player(player, log.players) if player else log.players[0]
            log.seat_bots({seat: "greedy" for seat in log.players if seat != person})
        call.play(iter([("", log)]), _destination(output, force, log.game.name), prompts=True)
        return
    source = source or STDIN
    if output is not None or not is_file(source):
        file = _destination(output, force, "game")
        call.play(logs_in(source, opt.named_game(game)), file, prompts=source != STDIN)
        return
    while True:
        file = SaveFile(source)
        file.check_writable()
        try:
            call.play(logs_in(source, opt.named_game(game)), file, prompts=True)
            return
        except ChangedError:
            if call.prompted:
                note("Another command changed the game meanwhile, so your last move was not made.")


def _destination(output: str | None, force: bool, stem: str) -> SaveFile | None:
    if output is None and sys.stdout.isatty():
        return SaveFile.unused(stem)
    return output_file(output, force=force)


@dataclass
class _Call:
    bots: str | None
    player: str | None
    moves: list[str]
    game: str | None
    seed: str | None
    players: str | None
    rules: dict[str, object]
    json: bool
    prompted: bool = False

    def play(
        self, logs: Iterator[tuple[str, Log | LadderError]], file: SaveFile | None, *, prompts: bool
    ) -> None:
        # A pipe is answered log by log, so it cannot be read ahead.
        ahead = list(islice(logs, 2 if prompts else 1))
        if len(ahead) > 1 or not prompts:
            write_logs(self._stream(chain(ahead, logs), file), file)
            if file:
                note(f"Saved {file.name}.")
            return
        session, person = self._open(*ahead[0])
        has_people = person or len(session.log.bots) < len(session.log.players)
        if self.moves or not has_people or (self.json and file):
            self._answer(ahead[0][0], session, person, file)
        else:
            self._converse(session, person, file)
        if file:
            resume = f" Resume with: ladder play {shlex.quote(file.name)}" * bool(session.turn)
            note(f"Saved {file.name}.{resume if self.prompted else ''}")

    def _open(self, where: str, log: Log | LadderError) -> tuple[Session, str | None]:
        with place(where):
            session = Session(usable(log))
            log = session.log
            log.check_rules(self.rules)
            if self.seed not in (None, log.seed):
                raise InputError("--seed contradicts the log's seed. Leave it out.")
            if self.players is not None and not _same_players(self.players, log.players):
                raise InputError(f"--players contradicts the log's: {', '.join(log.players)}.")
            log.seat_bots({} if self.bots is None else read_bots(self.bots, log.players))
            return session, None if self.player is None else find_player(self.player, log.players)

    def _stream(
        self, logs: Iterator[tuple[str, Log | LadderError]], file: SaveFile | None
    ) -> Iterator[Log]:
        for where, log in logs:
            session, person = self._open(where, log)
            with place(where):
                session.play_all(self.moves, person)
            if file and self.json:
                emit(_position(session, person))
            elif session.turn and not self.moves:
                note(f"ladder: {where}: {session.turn} is to move, and is no bot; see --bots.")
            yield session.log

    def _answer(
        self, where: str, session: Session, person: str | None, file: SaveFile | None
    ) -> None:
        """Make the given moves and let the bots reply, with no questions."""
        table = None
        if file and self.moves and not self.json:
            from ladder_cli.interactive.table import Table

            table = Table(session, sys.stdout)
        with place(where):
            session.play_all(self.moves, person)
        write_logs([session.log], file)
        if table:
            table.finish()
        elif file and self.json:
            emit(_position(session, person))
        elif file:
            from ladder_cli.display.scores import outcome_line, standings_grid

            show([standings_grid(session.audit), outcome_line(session.audit)])

    def _converse(self, session: Session, person: str | None, file: SaveFile | None) -> None:
        from ladder_cli.display.scores import title
        from ladder_cli.interactive.table import Table

        def save() -> None:
            if file:
                write_logs([session.log], file)

        screen = sys.stdout if file else sys.stderr
        if not self.prompted:
            show([title(session.log, seed=False)], screen)
            note(f"{f'Saving to {file.name}. ' if file else ''}Type help for the moves.")
        self.prompted = True
        try:
            Table(session, screen, person).run(save)
        finally:
            write_logs([session.log], file)


def _same_players(typed: str, players: list[str]) -> bool:
    if typed.strip().isdecimal():
        return len(read_players(typed)) == len(players)
    return list(map(name_key, read_players(typed))) == list(map(name_key, players))


def _position(session: Session, player: str | None) -> dict[str, object]:
    state, player = session.audit.current, player or session.last_mover
    return {
        "round": len(session.log.rounds),
        "turn": session.turn,
        "finished": state is None,
        "totals": session.audit.totals,
        "legal": state.legal_moves() if state and state.turn == player else [],
        "view": state.view(player).as_json() if state else None,
    }
