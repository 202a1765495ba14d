"""`ladder play`: deals or opens games, plays them as far as they go, and keeps them.

People are asked for their moves only when there is one game, and it did not come down a pipe.
"""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Annotated, Any

from typer import Argument, Exit, Option

from ladder_cli import signals
from ladder_cli.commands import options as opt
from ladder_cli.commands.deal import first_deal
from ladder_cli.commands.streams import logs_in, once_saved, output_file
from ladder_cli.display.terminal import (
    print_blocks,
    print_error,
    print_json,
    print_json_bytes,
    print_note,
)
from ladder_cli.engine.bots import BOTS, HUMAN, OwnBot, read_kind
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.games import NAMES, game_called
from ladder_cli.match.log import Log, TooLargeError
from ladder_cli.match.names import find_player, name_key, read_bots, read_players
from ladder_cli.match.session import BotError, Session
from ladder_cli.storage.logs import Found, dump_log, read_logs, read_one, rounds_that_fit
from ladder_cli.storage.save import ChangedError, SaveFile
from ladder_cli.storage.text import STDIN, is_file
from ladder_cli.words import count, slug


def play(
    source: Annotated[
        str | None,
        Argument(metavar="[LOG | GAME]", help="A log, or a game to deal; - or a pipe is stdin."),
    ] = None,
    against: Annotated[
        str | None, Option(metavar="KIND", help="Your opponents: random, greedy or expert.")
    ] = None,
    bots: opt.Bots = None,
    bot: opt.BotCommands = None,
    move_time: opt.MoveTime = None,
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
    json: Annotated[
        bool,
        Option("--json", help="Print the new position, or just the log if that goes to stdout."),
    ] = False,
    **fields: Any,
) -> int:
    """Play a game, with people and bots in any seats.

    \b
    Examples:
      ladder play
      ladder play ladders --against expert
      ladder play game.json --bots Bo=greedy
      ladder play game.json --as Ann --move draw --move "discard 5H"
      ladder deal --seed 42 | ladder play --bots greedy | ladder score

    With no log it deals a new game against a bot. It updates the file that it read, and prints a
    log that came from a pipe. Type help at the prompt for the moves.

    In a script: --seed deals for itself, and reads no piped log. --json reads no moves from stdin.
    A bad move on stdin stops it, and the moves before that are kept.
    """
    rules = opt.typed_rules(rule, rounds, target)
    opt.refuse("cannot go with --bots", {"--against": bots is not None and against})
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    given = (source, against, bots, bot, player, move, game, seed, players, rules, output, json)
    sets_cards = any(fields.values())
    if sets_cards and source and not _game_named(source, game):
        raise InputError("a log's cards are dealt already, so none can be set. Leave the log out.")
    if on_terminal and not (any(given) or sets_cards):
        source = _game_to_resume()
    if on_terminal and not (player or move) and slug(bots or "") in BOTS:
        print_note(f"--bots {bots} takes every seat. To play it yourself, use --against {bots}.")
    if named := _game_named(source, game):
        source = None
        game = named
    with opt.own_bots(bot, move_time) as own:
        call = _Call(bots, against, player, move or [], seed, players, rules, json, own)
        deals_for_itself = named or sets_cards or seed is not None or sys.stdin.isatty()
        if source is None and deals_for_itself:
            log = first_deal(game, seed, players, bots, rules, fields, own)
            if bots is None and (players is None or players.strip().isdecimal()):
                log.seat_bots(_seats_against("greedy", log, player))
            return call.play_new(log, output, force)
        return call.play_source(source or STDIN, game, output, force)


@dataclass
class _Call:
    """One run of the command: its options, and what has happened so far."""

    bots: str | None
    against: str | None
    player: str | None
    moves: list[str]
    seed: str | None
    players: str | None
    rules: dict[str, object]
    json: bool
    own: dict[str, OwnBot]
    saver: "_Saver" = field(init=False)  # a new one for each try
    prompted: bool = False
    has_bot_failed: bool = False

    def play_new(self, log: Log, output: str | None, force: bool) -> int:
        self.saver = _Saver(_destination(output, force, log.game.name))
        self._play(iter([Found("", 1, log)]), prompts=True)
        return self.saver.status

    def play_source(self, source: str, game: str | None, output: str | None, force: bool) -> int:
        """Play the logs of a file or a pipe, and again if another command saves the file first."""
        while True:
            if output is None and is_file(source):
                file = SaveFile(source)
                file.check_writable()
                self.saver = _Saver(file, is_in_place=True)
            else:
                self.saver = _Saver(_destination(output, force, "game"))
            try:
                self._play(logs_in([source], opt.named_game(game)), prompts=source != STDIN)
                return self.saver.status
            except ChangedError:
                # A script's later moves were written for the position that has gone.
                from ladder_cli.interactive.prompt import is_piped

                is_scripted = self.prompted and is_piped()
                if not self.saver.is_in_place or self.saver.has_rescued or is_scripted:
                    raise
                if self.prompted:
                    print_note(
                        "Another command changed the game meanwhile, "
                        "so your last move was not made."
                    )

    def _play(self, logs: Iterator[Found], *, prompts: bool) -> None:
        """Play every log with no questions; or, if there is just one, with its people."""
        # A pipe is answered log by log, so it cannot be read ahead.
        ahead = list(islice(logs, 2 if prompts else 1))
        with signals.held():
            if len(ahead) > 1 or not prompts:
                # A file that is being rewritten must be read to its end, even after a stop.
                rest = logs if self.saver.is_in_place else signals.until_stopped(logs)
                self.saver.keep(self._stream(chain(ahead, rest)))
                self.saver.say_saved()
                return
            session, person = self._open(ahead[0])
            has_people = person or session.log.people
            if self.moves or not has_people or (self.json and self.saver.file):
                self._play_without_asking(ahead[0].where, session, person)
            else:
                self._play_with_people(session, person)

    def _open(self, found: Found) -> tuple[Session, str | None]:
        """Return a log's session with its bots seated, and the player of --as."""
        with errors_at(found.where):
            session = Session(found.log, self.own)
            log = session.log
            log.check_rules(self.rules)
            if self.seed not in (None, log.seed):
                raise InputError("--seed contradicts the log's seed. Leave it out.")
            if self.players is not None and not _same_players(self.players, log.players):
                raise InputError(f"--players contradicts the log's: {', '.join(log.players)}.")
            log.seat_bots({} if self.bots is None else read_bots(self.bots, log.players, self.own))
            if self.against is not None:
                kind = read_kind(self.against, self.own)
                log.seat_bots(_seats_against(kind, log, self.player))
            if idle := opt.unseated(self.own, log.bots.values()):
                print_note(f"ladder: {idle}")
            person = None if self.player is None else find_player(self.player, log.players)
            return session, person

    def _stream(self, logs: Iterator[Found]) -> Iterator[Session]:
        """Yield each log's session, played as far as it goes with no questions."""
        for found in logs:
            session, person = self._open(found)
            if not self.has_bot_failed:
                self._advance(found.where, session, person)
            if self.saver.file and self.json:
                print_json(_position(session, person))
            elif session.turn not in (None, *session.log.bots) and not self.moves:
                print_note(
                    f"ladder: {found.where}: {session.turn} is to move, and is no bot; see --bots."
                )
            yield session
            if self.has_bot_failed and not self.saver.is_in_place:
                return

    def _play_without_asking(self, where: str, session: Session, person: str | None) -> None:
        table = None
        if self.saver.file and self.moves and not self.json:
            from ladder_cli.interactive.play import PlayLoop

            table = PlayLoop(session, sys.stdout)
        self._advance(where, session, person)
        self.saver.keep_one(session)
        with self.saver.saying_saved():
            if table:
                table.finish()
            elif self.saver.file and self.json:
                print_json(_position(session, person))
            elif self.saver.file and not self.saver.status:
                from ladder_cli.display.scores import outcome_blocks, standings_grid

                report = session.report()
                print_blocks([standings_grid(report), *outcome_blocks(report)])

    def _advance(self, where: str, session: Session, person: str | None) -> None:
        """Make the moves of --move, and let the bots play until it is a person's turn."""
        # A game that has outgrown its log is cut when it is kept.
        with errors_at(where), suppress(TooLargeError):
            if self.moves:
                session.play_all(self.moves, person)  # all or none, so a stop waits
                return
            try:
                signals.unless_stopped(lambda: session.run(session.bots()))
            except BotError as error:
                self.saver.status = print_error(error.at(where))
                self.has_bot_failed = True

    def _play_with_people(self, session: Session, person: str | None) -> None:
        from ladder_cli.display.scores import title
        from ladder_cli.interactive.play import PlayLoop

        file = self.saver.file

        def save() -> None:
            if file:
                with signals.held():
                    self.saver.keep_one(session, is_irreplaceable=True)

        screen = sys.stdout if file else sys.stderr
        if not self.prompted:
            save()  # which settles the name of a new file
            print_blocks([title(session.log, seed=False), *session.log.game.narrator.goal], screen)
            saving_to = f"Saving to {file.name}. " if file else ""
            print_note(f"{saving_to}Type help, hint or rules.")
        self.prompted = True
        try:
            with suppress(TooLargeError):
                signals.unless_stopped(lambda: PlayLoop(session, screen, person).run(save))
        except BotError as error:
            self.saver.status = print_error(error)
        finally:
            if not self.saver.has_failed:
                self.saver.keep_one(session, is_irreplaceable=True)
        if file:
            resume = f" Resume with: ladder play {shlex.quote(file.name)}"
            self.saver.say_saved(resume if session.turn else "")


@dataclass
class _Saver:
    """Keeps the games, whatever happens to them or to their file."""

    file: SaveFile | None  # None for stdout
    is_in_place: bool = False  # whether the games were read from that same file
    status: int = 0  # for the command to exit with
    has_saved: bool = False
    has_failed: bool = False
    has_rescued: bool = False

    def keep(self, sessions: Iterable[Session]) -> None:
        """Save the games or print them. A file that would gain nothing is left alone."""
        if self.file is None:
            for text in self._texts(sessions):
                print_json_bytes(text)
            return
        with suppress(_NothingNew):
            self.file.save(self._texts(sessions))
            self.has_saved = True

    def keep_one(self, session: Session, *, is_irreplaceable: bool = False) -> None:
        """Save a game. If that fails, one with moves that people typed is saved elsewhere."""
        try:
            self.keep([session])
        except (LadderError, OSError) as error:
            self.has_failed = True
            is_taken_up = isinstance(error, ChangedError) and self._still_holds(session.log)
            if is_irreplaceable and session.has_moves and not is_taken_up:
                self._rescue(session)
            raise

    def saying_saved(self, advice: str = "") -> AbstractContextManager[None]:
        """Return a context for the last output, which says what became of the file."""
        if self.file and self.has_saved:
            return once_saved(self.file.name, advice)
        if self.file:
            print_note(f"No move was made, so {self.file.name} is as it was.")
        return nullcontext()

    def say_saved(self, advice: str = "") -> None:
        with self.saying_saved(advice):
            pass

    def _texts(self, sessions: Iterable[Session]) -> Iterator[bytes]:
        is_new = not self.is_in_place
        for session in sessions:
            log = session.log
            if session.has_moves and not session.has_moved:
                # Its seats say who made the moves that it has.
                log = replace(log, bots=session.first_bots)
            else:
                is_new = True
            yield self._fitted(log)
            if signals.stopping() and session.has_moved and session.turn:
                kept = count(len(session.outcomes), "finished round")
                print_note(f"Stopped early, and kept the game with its {kept}.")
        if not is_new and self.file and not self.file.is_lost:
            raise _NothingNew

    def _fitted(self, log: Log) -> bytes:
        """Return a log's text, less any rounds that take it over the size limit."""
        try:
            return dump_log(log)
        except TooLargeError:
            rounds = rounds_that_fit(log)
        kept = f"Kept its first {count(rounds, 'round')}."
        self.status = print_error(InputError(f"the game outgrew the limit of 16 MiB a log. {kept}"))
        return dump_log(replace(log, rounds=log.rounds[:rounds]))

    def _still_holds(self, log: Log) -> bool:
        """Return whether the file has this same game, which someone else has played on."""
        if not (self.file and self.is_in_place):
            return False
        now = next(read_logs(self.file.name)).read
        return isinstance(now, Log) and (now.game, now.seed) == (log.game, log.seed)

    def _rescue(self, session: Session) -> None:
        """Save a game under a new name, in this folder or else the temporary one."""
        from tempfile import gettempdir

        for folder in ("", gettempdir()):
            with suppress(LadderError, OSError):
                file = SaveFile.unused(os.path.join(folder, session.log.game.name))
                file.save([self._fitted(session.log)])
                self.has_rescued = True
                print_note(
                    f"The game could not be kept where it was, so it is saved in {file.name}."
                )
                return


class _NothingNew(Exception):
    """Abandons a save that would only rewrite what is there."""


def _game_named(source: str | None, game: str | None) -> str | None:
    """Return the game that `ladder play ladders` names, unless there is such a file."""
    if source is None or os.path.isfile(source) or not game_called(source):
        return None
    return opt.one_game(source, game)


def _seats_against(kind: str, log: Log, typed: str | None) -> dict[str, str]:
    """Return a bot for every seat but one: that of --as, or else the first that a person has."""
    people = log.people or log.players
    person = people[0] if typed is None else find_player(typed, log.players)
    return {player: HUMAN if player == person else kind for player in log.players}


def _game_to_resume() -> str | None:
    """Offer the latest unfinished game that `play` left in this folder, and return it if wanted."""
    from ladder_cli.interactive.prompt import Quit, confirm

    pattern = re.compile(rf"({'|'.join(NAMES)})-\d+\.json")
    try:
        names = [name for name in os.listdir() if pattern.fullmatch(name)]
        names.sort(key=os.path.getmtime, reverse=True)
    except OSError:
        return None
    for name in filter(os.path.isfile, names):
        with suppress(LadderError):
            session = Session(read_one(name).log)
            if session.turn and session.log.people:
                where = f"{session.log.game.title}, round {session.round.number}"
                try:
                    is_wanted = confirm(f"Resume {name} ({where})?", default=True)
                except Quit:
                    raise Exit from None
                return name if is_wanted else None
    return None


def _destination(output: str | None, force: bool, stem: str) -> SaveFile | None:
    """Return the file to save to, or None for stdout. A terminal gets a file with a new name."""
    if output is None and sys.stdout.isatty():
        return SaveFile.unused(stem)
    return output_file(output, force=force)


def _same_players(typed: str, players: list[str]) -> bool:
    names = read_players(typed)
    if typed.strip().isdecimal():
        return len(names) == len(players)
    return [name_key(name) for name in names] == [name_key(player) for player in players]


def _position(session: Session, player: str | None) -> dict[str, object]:
    """Return what --json prints, as a player sees it; by default, the last to move."""
    round = session.current
    player = player or session.last_mover
    return {
        "round": len(session.log.rounds),
        "turn": session.turn,
        "finished": round is None,
        "totals": session.totals,
        "legal": round.legal_moves() if round and round.turn == player else [],
        "view": round.view(player).as_json() if round else None,
    }
