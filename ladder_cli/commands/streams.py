"""Logs into and out of a command: from files or a pipe, one at a time, and past a bad one."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from glob import glob
from itertools import groupby

from ladder_cli.display.screen import safe
from ladder_cli.display.terminal import print_blocks, print_error, print_json_bytes, print_note
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError
from ladder_cli.match.log import Log, Preview, SheetNight
from ladder_cli.match.names import find_player
from ladder_cli.sheets import sheet_reader
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found, dump_log, read_logs
from ladder_cli.storage.save import SaveFile
from ladder_cli.storage.text import STDIN, is_file, source_name


def source_of(name: str | None) -> str:
    if name is None and sys.stdin.isatty():
        raise InputError(
            "name a log, or pipe one in. ladder deal makes one, and ladder record keeps the "
            "score of a physical game."
        )
    return STDIN if name is None else name


def sources_of(names: list[str] | None) -> list[str]:
    """Return the sources named, with *.json filled in, which Windows' shells leave to us."""
    sources = []
    for name in names or [source_of(None)]:
        is_pattern = ("*" in name or "?" in name) and not os.path.lexists(name)
        matches = glob(name.replace("[", "[[]")) if is_pattern else []
        sources += sorted(matches) or [name]
    return sources


def logs_in(
    sources: Iterable[str],
    game: Game | None,
    sheets: SheetOptions | None = None,
    quiet: bool = False,
) -> Iterator[Found]:
    """Yield each log, printing its notes. A score sheet is read only if `sheets` is given."""
    for source in sources:
        for found in read_logs(source, game, sheet_reader(sheets) if sheets else None):
            if not quiet:
                print_notes(found)
            yield found


def only_log(logs: Iterable[Found], number: int | None) -> Iterator[Found]:
    """Yield log `number` of each source, or every log if that is None."""
    if number is None:
        yield from logs
        return
    for source, in_source in groupby(logs, key=lambda found: found.source):
        found = next((each for each in in_source if each.number == number), None)
        yield found or Found(source, number, InputError(f"it has no log {number}."))


def require_in_every_game(source: str, player: str | None, number: int | None) -> None:
    """Refuse a player or a round that only some games of a file have, before any is answered."""
    if not is_file(source) or (player is None and number is None):
        return
    fitting = []
    games = 0
    for found in read_logs(source, None, sheet_reader(SheetOptions())):
        if isinstance(log := found.read, Log):
            games += 1
            with suppress(LadderError):
                find_player(player or log.players[0], log.players)
                if (number or 1) <= max(1, len(log.rounds)):
                    fitting.append(found.number)
    if 0 < len(fitting) < games:
        raise InputError(
            f"not all of its {games} games have the round or player asked for. "
            f"Pick one, as with {shlex.quote(source)} --log {fitting[-1]}."
        ).at(source)


def each_log(logs: Iterable[Found], handle: Callable[[Found], Iterable[LadderError]]) -> int:
    """Go on past a bad log, and return the highest status met. `handle` returns a log's faults."""
    status = 0
    for found in logs:
        try:
            faults = handle(found)
        except LadderError as error:
            faults = [error]
        for fault in faults:
            status = max(status, print_error(fault.at(found.where)))
            if preview := getattr(fault, "preview", None):  # of a sheet that was refused
                _print_preview(preview)
    return status


def each_game_asked(
    logs: Iterable[Found], number: int | None, handle: Callable[[Found], Iterable[LadderError]]
) -> int:
    """Handle log `number`, or else each; and if one of several fails, say how to pick."""
    status = 0
    last = 0
    for found in only_log(logs, number):
        status = max(status, each_log([found], handle))
        last = found.number
    if status and number is None and last > 1:
        print_note("To ask about one game of several, add --log N.")
    return status


def output_file(name: str | None, *, force: bool) -> SaveFile | None:
    """Return the file that -o names, or None for stdout."""
    if name is None or name in ("-", "/dev/stdout"):
        return None
    return SaveFile.new(name, force=force)


def write_logs(logs: Iterable[Log], file: SaveFile | None) -> None:
    if file:
        file.save(map(dump_log, logs))
        return
    for log in logs:
        print_json_bytes(dump_log(log))


@contextmanager
def once_saved(name: str, advice: str = "") -> Iterator[None]:
    """Say that a file was saved, whatever becomes of the output, so that nobody does it twice."""
    try:
        yield
    except OSError:
        advice = " Only the output failed, so do not repeat the command."
        raise
    finally:
        print_note(f"Saved {name}.{advice}")


def print_notes(found: Found) -> None:
    if not isinstance(log := found.read, Log):
        return
    for text in log.notes:
        # The notes on a sheet of several games are about them all.
        where = source_name(found.source) if log.label else found.where
        print_note(f"ladder: {where}: {text}")
    if isinstance(log, SheetNight) and (preview := log.preview):
        print_note(f"ladder: {found.where}: please check this reading.")
        _print_preview(preview)


def _print_preview(preview: Preview) -> None:
    print_blocks([preview.first_rows], sys.stderr)
    if preview.options:
        print_note("As options, to copy and change:")
        print(f"  {safe(preview.options, sys.stderr)}", file=sys.stderr)  # unwrapped, to be pasted
    for text in preview.advice:
        print_note(text)
