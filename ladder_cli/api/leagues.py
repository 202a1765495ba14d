"""Several games added up."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from ladder_cli.analysis.league import League, league_json
from ladder_cli.analysis.ranking import find_ranking
from ladder_cli.api.arguments import Path, expect, path_from
from ladder_cli.api.match import Match
from ladder_cli.errors import errors_at
from ladder_cli.match.audit import audit
from ladder_cli.sheets.lazy import sheet_reader
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found, read_logs
from ladder_cli.storage.text import STDIN


def league(
    games: Iterable[Match | Path] | Path, *, rank: str = "wins", finished: bool = False
) -> dict[str, Any]:
    """Return what `ladder score --combine --json` prints, for matches or the games in files.

    `rank` is wins, win-rate, points, average or rounds. With `finished`, a game that is short of
    its own rounds or target is left out.

    >>> from ladder_cli import night
    >>> friday = night(["Ann", "Bo"])
    >>> friday.record({"Ann": 160, "Bo": 54})
    >>> sunday = night(["Ann", "Bo"])
    >>> sunday.record({"Ann": 31, "Bo": 340})
    >>> players = league([friday, sunday], rank="points")["players"]
    >>> [(player["name"], player["wins"], player["points"]) for player in players]
    [('Bo', 1, {'broken-ladder': 394}), ('Ann', 1, {'broken-ladder': 191})]
    """
    expect("games", games, Iterable, os.PathLike)
    expect("rank", rank, str)
    expect("finished", finished, bool)
    season = League(find_ranking(rank))
    if isinstance(games, str | os.PathLike):
        games = [games]
    for found in _each_game(games):
        with errors_at(found.where):
            report = audit(found.log).require_playable()
            if not (finished and report.is_cut_short):
                season.add(report, found)
    season.check_ranking()
    return league_json(season)


def _each_game(games: Iterable[Match | Path]) -> Iterator[Found]:
    """Yield each match, and each game in each file."""
    for number, game in enumerate(games, start=1):
        expect("each of games", game, Match, str, os.PathLike)
        if isinstance(game, Match):
            yield Found(STDIN, number, game._report().log)
        else:
            yield from read_logs(path_from(game), None, sheet_reader(SheetOptions()))
