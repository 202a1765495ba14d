"""The report on a simulation. It is drawn from the JSON, so the two cannot disagree."""

import shlex
from collections.abc import Mapping
from typing import Any

from ladder_cli.engine.blocks import Bars, Block, Grid, Line, Span, faint, strong
from ladder_cli.engine.game import Game
from ladder_cli.words import count, from_to

_Estimates = Mapping[str, Any]  # a simulation's JSON, or a part of it


def simulation_blocks(game: Game, title: Line, summary: _Estimates) -> list[Block]:
    bots = summary["bots"]
    most_points = max(abs(bot["mean_points"]) for bot in bots)
    points_spec = ".1f" if most_points >= 10 else ".2f"
    shares = [(_label(bot), bot["win_share"], _share(bot, "win_share")) for bot in bots]
    played = [count(summary[f"{noun}s"], noun) for noun in ("deal", "game", "round")]
    if summary["interrupted"]:
        played.append("stopped early")
    blocks: list[Block] = [
        title,
        ", ".join(played),
        "",
        _bots_grid(summary, points_spec),
        "",
        faint(f"Rounds won; an even share is {1 / len(bots):.1%}"),
        Bars(shares),
        "",
        _facts_grid(summary, points_spec),
    ]
    if "compare" in summary:
        rules = ", ".join(game.changed_rules(summary["compare"]["rules"], summary["rules"]))
        heading = strong(f"The same deals with {rules}")
        blocks += ["", heading, _comparison_grid(summary, points_spec), ""]
    blocks.append(
        faint("± and brackets are 95% intervals. Lead is points a round over the others'.")
    )
    return blocks


def _bots_grid(summary: _Estimates, points_spec: str) -> Grid:
    first = summary["bots"][0]
    # Bots that keep their seats are all of one kind, which then heads the column.
    header = [first["name"] if first["seat"] else "Bot", "Points a round", "Lead"]
    if _has_long_games(summary):
        header.append("Games won")
    rows: list[list[Line]] = []
    for bot in summary["bots"]:
        points = _mean(bot, "mean_points", points_spec)
        lead = _mean(bot, "lead", f"+{points_spec}")
        row: list[Line] = [strong(_label(bot)), points, lead]
        if _has_long_games(summary):
            row.append(_share(bot, "game_win_share"))
        rows.append(row)
    return Grid(header, rows, "lrrr", folds=True)


def _facts_grid(summary: _Estimates, points_spec: str) -> Grid:
    opener_wins = _share(summary["opening_seat"], "win_share")
    opener_lead = _mean(summary["opening_seat"], "lead", f"+{points_spec}")
    seeds = from_to(summary["seed"], summary["last_seed"])
    rows = [
        ["Opening seat", f"wins {opener_wins}, lead {opener_lead}"],
        ["Round length", f"{_mean(summary, 'mean_turns', '.1f')} turns"],
        ["Stalls", f"{summary['stalls']} ({summary['stall_share']:.1%})"],
        ["Seeds", f"{seeds}; for fresh deals, use --seed {shlex.quote(summary['next_seed'])}"],
    ]
    return Grid((), rows)


def _comparison_grid(summary: _Estimates, points_spec: str) -> Grid:
    sides = [summary, summary["compare"], summary["difference"]]
    opener_sides = [side["opening_seat"] for side in sides]
    rows = [
        _comparison_row("Turns a round", sides, "mean_turns", ".2f"),
        _comparison_row("Points a round", sides, "mean_points", points_spec),
        _comparison_row("Stalls", sides, "stall_share", ".1%"),
        _comparison_row("Opener wins", opener_sides, "win_share", ".1%"),
    ]
    for seat, usual in enumerate(summary["bots"]):
        label = _label(usual)
        bot_sides = [side["bots"][seat] for side in sides]
        rows.append(_comparison_row(f"{label} lead", bot_sides, "lead", points_spec))
        rows.append(_comparison_row(f"{label} wins", bot_sides, "win_share", ".1%"))
        if _has_long_games(summary):
            rows.append(_comparison_row(f"{label} games", bot_sides, "game_win_share", ".1%"))
    return Grid(("", "Without", "With", "Change", ""), rows, "lrrrl")


def _comparison_row(label: str, sides: list[_Estimates], name: str, spec: str) -> list[Line]:
    """Return a figure without the rule, with it, and the change. `sides` holds those three."""
    without, with_rule, change = sides
    low, high = change[f"{name}_interval"] or (0, 0)
    mark = Span("clear", "good") if low > 0 or high < 0 else ""
    return [
        label,
        format(without[name], spec),
        format(with_rule[name], spec),
        _mean(change, name, f"+{spec}"),
        mark,
    ]


def _has_long_games(summary: _Estimates) -> bool:
    """Return whether games have several rounds, so that games won and rounds won differ."""
    return bool(summary["rounds"] > summary["games"])


def _label(bot: _Estimates) -> str:
    return f"seat {bot['seat']}" if bot["seat"] else str(bot["player"])


def _mean(figures: _Estimates, name: str, spec: str) -> str:
    """Return a mean with its margin, such as `12.3 ±0.4`. `spec` is a format specification."""
    mean = format(figures[name], spec)
    interval = figures[f"{name}_interval"]
    if interval is None:
        return mean
    _, high = interval
    margin = format(high - figures[name], spec.lstrip("+")).removesuffix("%")
    if float(margin) == 0:
        return f"{mean} ±<{margin[:-1]}1"  # 0.00 becomes <0.01
    return f"{mean} ±{margin}"


def _share(figures: _Estimates, name: str) -> str:
    """Return a share with both ends of its interval, which is lopsided near 0% and 100%."""
    share = f"{figures[name]:.1%}"
    interval = figures[f"{name}_interval"]
    if interval is None:
        return share
    low, high = interval
    return f"{share} ({low * 100:.1f}-{high * 100:.1f})"
