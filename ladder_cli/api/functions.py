"""What the commands do, as functions: each checks its arguments and makes the command's own calls.

A result is the plain data that the command prints with `--json`.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from datetime import date
from typing import Any, cast
from warnings import warn

from ladder_cli.analysis.advice import Hint, advise, advise_on_cards
from ladder_cli.analysis.league import Aliases, League, Selection, league_json
from ladder_cli.analysis.ranking import find_ranking
from ladder_cli.analysis.simulation import Plan, Statistics, label_seats
from ladder_cli.api.arguments import Path, expect, path_from, read_names
from ladder_cli.api.match import BotFunction, Match, Position, View
from ladder_cli.engine import view as engine
from ladder_cli.engine.bots import KINDS, OWN_NAME, OwnBot, read_kind
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, errors_at
from ladder_cli.games import DEFAULT, find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Night, SheetNight, seed_or_new
from ladder_cli.match.names import read_players
from ladder_cli.match.session import new_game
from ladder_cli.match.standings import Score, score_json
from ladder_cli.sheets import sheet_reader
from ladder_cli.sheets.options import SheetOptions, ToldColumn, read_lines, read_role
from ladder_cli.storage.logs import Found, read_logs, read_one, read_text
from ladder_cli.storage.save import SaveFile
from ladder_cli.storage.text import STDIN
from ladder_cli.words import slug


def deal(
    seed: str | int | None = None,
    *,
    game: str = DEFAULT,
    players: int | Sequence[str] = 2,
    rules: Mapping[str, object] | None = None,
    **cards: object,
) -> Match:
    """Return a new game, with the cards that `ladder deal` gives for the same seed.

    `cards` set some of them, with the keys of a deal in the log:

    >>> match = deal(42, players=["Ann", "Bo"], head="5H", hands={"Ann": "AS 3S 3C 4H 5D"})
    >>> match.view("Ann").hand
    ['AS', '3S', '3C', '4H', '5D']
    """
    log = new_game(find_game(game), _read_players(players), rules, seed_or_new(seed), cards)
    return Match(log)


def night(
    players: int | Sequence[str], *, game: str = DEFAULT, rules: Mapping[str, object] | None = None
) -> Match:
    """Return a game that is played with real cards, ready for its first round to be recorded.

    >>> friday = night(["Ann", "Bo"])
    >>> friday.record({"Ann": 160, "Bo": 54})
    >>> score(friday)["winners"]
    ['Ann']
    """
    chosen = find_game(game)
    return Match(Night(chosen, _read_players(players), chosen.rules(rules)))


def load(
    path: Path | Mapping[str, object],
    *,
    game: str | None = None,
    rules: Mapping[str, object] | None = None,
    players: Sequence[str] | None = None,
    sheet: str | None = None,
    running_totals: bool | None = None,
    columns: Mapping[str, str | Iterable[str]] | None = None,
    skip_lines: Iterable[int | str | range] | None = None,
) -> Match:
    """Return the one game in a log, a score sheet or a dict.

    The other arguments say what a sheet does not make plain, as the options of `ladder score` do.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "friday.csv")
    ...     _ = path.write_text("Ann,Bo\\n160,54\\n31,340\\n")
    ...     friday = load(path)
    >>> score(friday)["totals"]
    {'Ann': 191, 'Bo': 394}
    >>> load(friday.to_dict()).players
    ('Ann', 'Bo')
    """
    expect("path", path, str, os.PathLike, Mapping)
    expect("rules", rules, Mapping, optional=True)
    expect("sheet", sheet, str, optional=True)
    expect("running_totals", running_totals, bool, optional=True)
    expect("columns", columns, Mapping, optional=True)
    expect("skip_lines", skip_lines, Iterable, optional=True)
    chosen = None if game is None else find_game(game)
    if isinstance(path, Mapping):
        file = None
        found = read_text(_as_json(path), chosen)
    else:
        file = SaveFile(path_from(path))
        sheets = SheetOptions(
            game=chosen,
            rules=rules or {},
            players=None if players is None else _read_players(players),
            tab=sheet,
            running_totals=running_totals,
            columns=_told_columns(columns or {}),
            skipped_lines=_skipped_lines(skip_lines or ()),
        )
        found = read_one(file.name, chosen, sheet_reader(sheets))
    with errors_at(found.where):
        found.log.check_rules(rules or {})
        return Match(found.log, None if isinstance(found.log, SheetNight) else file)


def score(match: Match) -> Score:
    """Return a game's rounds, totals, winners and doubts, as `ladder score --json` prints them.

    >>> friday = night(["Ann", "Bo"])
    >>> friday.record({"Ann": 160, "Bo": 54})
    >>> friday.record({"Ann": 31, "Bo": 340})
    >>> result = score(friday)
    >>> result["totals"], result["winners"], result["doubts"]
    ({'Ann': 191, 'Bo': 394}, ['Bo'], [])
    """
    expect("match", match, Match)
    report = match._report()
    return deepcopy(score_json(report, find_doubts(report)))


def hint(
    match: Match | str | Sequence[str],
    *,
    game: str | None = None,
    rules: Mapping[str, object] | None = None,
    players: int | None = None,
    **cards: str | Sequence[str] | None,
) -> Hint:
    """Return the legal moves, best first, from what the player to move can see.

    >>> match = deal(1, head=5, starters={"P1": 3}, hands={"P1": "AS 3S 3C 4H 5D"})
    >>> sorted(ranked["move"] for ranked in hint(match)["moves"])
    ['draw', 'lay-down', 'take']

    In place of a match it takes a hand at a real table, with the `cards` that are in sight:

    >>> hint("AS 3S 3C 4H 9D", head="5H", starter="3D", top="5D")["moves"][0]["move"]
    'take'
    """
    expect("match", match, Match, str, Sequence)
    expect("players", players, int, optional=True)
    if not isinstance(match, Match):
        advice, notes = advise_on_cards(find_game(game), {**cards, "hand": match}, players, rules)
        for note in notes:
            warn(note, stacklevel=2)
        return advice
    if cards or game or rules or players:
        raise InputError("a match has its own game, rules and cards. Give only the match.")
    round = match._round_in_play()
    return advise(round.game, round.view(round.turn), round.legal())


def sample(view: View, seed: str | int | None = None) -> Position:
    """Return a position that could have given this view, with the hidden cards dealt afresh.

    >>> view = deal(42, players=["Ann", "Bo"]).view("Ann")
    >>> position = sample(view, seed=1)
    >>> position.view("Ann").hand == view.hand
    True
    """
    expect("view", view, engine.View)
    if view.turn is None:
        raise InputError("the round is over, so there is no position to search.")
    round = Round.sample(find_game(view.game), cast(engine.View, view), seed_or_new(seed))
    return Position(round)


def simulate(
    bots: Sequence[str | BotFunction] | Mapping[str, str | BotFunction],
    *,
    games: int = 200,
    game: str = DEFAULT,
    seed: str | int | None = None,
    rules: Mapping[str, object] | None = None,
    compare: Mapping[str, object] | None = None,
    **cards: object,
) -> dict[str, Any]:
    """Play bots against each other, and return what `ladder simulate --json` prints.

    `bots` is a list by seat, or a dict by player. Each is a kind's name, or a function from a view
    and the legal moves to a move. `compare` plays the same deals again with these rules changed.

    >>> def hasty(view, legal):
    ...     return "lay-down"
    >>> summary = simulate(["greedy", hasty], games=4, seed=1)
    >>> summary["games"], [bot["name"] for bot in summary["bots"]]
    (4, ['greedy', 'hasty'])
    """
    expect("bots", bots, Iterable)
    expect("games", games, int)
    expect("rules", rules, Mapping, optional=True)
    expect("compare", compare, Mapping, optional=True)
    if games < 1:
        raise InputError("games should be at least 1.")
    if isinstance(bots, str):
        bots = bots.split(",")
    kinds, own = _name_kinds(list(bots.values() if isinstance(bots, Mapping) else bots))
    players = read_players(bots if isinstance(bots, Mapping) else label_seats(kinds))
    plan = Plan(
        game=find_game(game),
        kinds=dict(zip(players, kinds, strict=True)),
        own=cast(dict[str, OwnBot], own),
        seed=seed_or_new(seed),
        games=games,
        rules=rules or {},
        compare=compare or {},
        order=cards,
    )
    statistics = Statistics(plan)
    for deal in plan.play(jobs=1):
        statistics.add(deal)
    return statistics.as_json()


def league(
    games: Iterable[Match | Path] | Path,
    *,
    rank: str = "wins",
    finished: bool = False,
    only: str | None = None,
    since: str | date | None = None,
    until: str | date | None = None,
    aliases: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """Return what `ladder score --combine --json` prints, for matches or the games in files.

    `rank` is wins, win-rate, points, average or rounds. With `finished`, a game that is short of
    its own rounds or target is left out. `only` picks one kind of game, and `since` and `until`
    the first and last day, month or year. `aliases` joins names, as in `{"Annie": "Ann"}`.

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
    expect("only", only, str, optional=True)
    expect("since", since, str, date, optional=True)
    expect("until", until, str, date, optional=True)
    expect("aliases", aliases, Mapping, optional=True)
    selection = Selection(only, since, until)
    new_names = Aliases((aliases or {}).items())
    season = League(find_ranking(rank), selection)
    if isinstance(games, str | os.PathLike):
        games = [games]
    for found in _each_game(games):
        with errors_at(found.where):
            if not selection.takes(found):
                continue
            report = audit(found.log).require_playable()
            if not (finished and report.is_cut_short):
                season.add(new_names.applied(report), found)
    selection.check_any_taken()
    season.check_ranking()
    for note in new_names.notes():
        warn(note, stacklevel=2)
    return league_json(season)


def _read_players(players: int | Iterable[str]) -> list[str]:
    expect("players", players, int, Iterable)
    return read_players(players)


def _as_json(log: Mapping[str, object]) -> str:
    """Return a dict as JSON, so that it is checked like a file and the match shares none of it."""
    try:
        return json.dumps(dict(log))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"a log holds only what JSON can: {error}.") from None


def _told_columns(columns: Mapping[str, str | Iterable[str]]) -> list[ToldColumn]:
    return [
        (read_role(role), name.strip())
        for role, names in columns.items()
        for name in read_names(f"columns[{role!r}]", names)
    ]


def _skipped_lines(lines: Iterable[int | str | range]) -> list[range]:
    if isinstance(lines, str | range):
        lines = [lines]
    ranges = []
    for each in lines:
        expect("a line in skip_lines", each, int, str, range)
        if isinstance(each, range):
            ranges.append(each)
        else:
            with errors_at("skip_lines"):
                ranges += read_lines(str(each))
    return ranges


def _name_kinds(seats: list[str | BotFunction]) -> tuple[list[str], dict[str, BotFunction]]:
    """Return the kind in each seat, and the functions among them by the kinds made up for them."""
    kinds = []
    functions: dict[str, BotFunction] = {}
    for bot in seats:
        if callable(bot):
            kind = _kind_for(bot, functions)
            functions.setdefault(kind, bot)
        else:
            kind = read_kind(bot)
        kinds.append(kind)
    return kinds, functions


def _kind_for(bot: BotFunction, functions: Mapping[str, BotFunction]) -> str:
    """Return the kind that a function has already, or else its name, numbered if that is taken."""
    for kind, function in functions.items():
        if function == bot:
            return kind
    name = getattr(bot, "__name__", "")
    if not re.fullmatch(OWN_NAME, name):
        name = "bot"
    taken = {slug(kind) for kind in (*KINDS, *functions)}
    while slug(name) in taken:
        name += f"-{len(functions) + 1}"
    return name


def _each_game(games: Iterable[Match | Path]) -> Iterator[Found]:
    for number, game in enumerate(games, start=1):
        expect("each of games", game, Match, str, os.PathLike)
        if isinstance(game, Match):
            yield Found(STDIN, number, game._report().log)
        else:
            yield from read_logs(path_from(game), None, sheet_reader(SheetOptions()))
