"""What is shown of a simulation."""

import shlex
from collections.abc import Mapping
from typing import Any

from ladder_cli.engine.blocks import Bars, Block, Grid, Line, Span, faint, strong
from ladder_cli.engine.game import Game
from ladder_cli.words import count

Estimates = Mapping[str, Any]


def _mean(figures: Estimates, name: str, form: str) -> str:
    text, interval = format(figures[name], form), figures[f"{name}_interval"]
    if interval is None:
        return text
    margin = format(interval[1] - figures[name], form.lstrip("+")).removesuffix("%")
    return f"{text} ±{margin}" if float(margin) else f"{text} ±<{margin[:-1]}1"


def _share(figures: Estimates, name: str) -> str:
    """Its interval is lopsided near either end."""
    ends = "-".join(f"{end * 100:.1f}" for end in figures[f"{name}_interval"] or ())
    return f"{figures[name]:.1%}" + (ends and f" ({ends})")


def _label(bot: Estimates) -> str:
    return f"seat {bot['seat']}" if bot["seat"] else str(bot["player"])


def simulation_blocks(game: Game, title: Line, summary: Estimates) -> list[Block]:
    bots, opener = summary["bots"], summary["opening_seat"]
    form = ".1f" if max(abs(bot["mean_points"]) for bot in bots) >= 10 else ".2f"
    header = [bots[0]["name"] if bots[0]["seat"] else "Bot", "Points a round", "Lead", "Games won"]
    header = header if summary["rounds"] > summary["games"] else header[:-1]
    rows: list[list[Line]] = []
    for bot in bots:
        points = _mean(bot, "mean_points", form), _mean(bot, "lead", f"+{form}")
        row: list[Line] = [strong(_label(bot)), *points, _share(bot, "game_win_share")]
        rows.append(row[: len(header)])
    seat = f"wins {_share(opener, 'win_share')}, lead {_mean(opener, 'lead', f'+{form}')}"
    seeds = " to ".join(dict.fromkeys([summary["seed"], summary["last_seed"]]))
    facts: list[list[Line]] = [
        ["Opening seat", seat],
        ["Round length", f"{_mean(summary, 'mean_turns', '.1f')} turns"],
        ["Stalls", f"{summary['stalls']} ({summary['stall_share']:.1%})"],
        ["Seeds", f"{seeds}; for fresh deals, use --seed {shlex.quote(summary['next_seed'])}"],
    ]
    played = [count(summary[f"{name}s"], name) for name in ("deal", "game", "round")]
    return [
        title,
        ", ".join(played) + (", stopped early" if summary["interrupted"] else ""),
        "",
        Grid(header, rows, "lrrr", folds=True),
        "",
        faint(f"Rounds won; an even share is {1 / len(bots):.1%}"),
        Bars([(_label(bot), bot["win_share"], _share(bot, "win_share")) for bot in bots]),
        "",
        Grid((), facts),
        *(_comparison(game, summary, form) if "compare" in summary else []),
        faint("± and brackets are 95% intervals. Lead is points a round over the others'."),
    ]


def _comparison(game: Game, summary: Estimates, form: str) -> list[Block]:
    sides = summary, summary["compare"], summary["difference"]
    figures = [
        ("Turns a round", sides, "mean_turns", ".2f"),
        ("Points a round", sides, "mean_points", form),
        ("Stalls", sides, "stall_share", ".1%"),
        ("Opener wins", tuple(side["opening_seat"] for side in sides), "win_share", ".1%"),
    ]
    for bot in zip(*(side["bots"] for side in sides), strict=True):
        figures.append((f"{_label(bot[0])} lead", bot, "lead", form))
        figures.append((f"{_label(bot[0])} wins", bot, "win_share", ".1%"))
        if summary["rounds"] > summary["games"]:
            figures.append((f"{_label(bot[0])} games", bot, "game_win_share", ".1%"))
    rows: list[list[Line]] = []
    for label, (usual, other, change), name, shape in figures:
        low, high = change[f"{name}_interval"] or (0, 0)
        clear = Span("clear", "good") if low > 0 or high < 0 else ""
        values = format(usual[name], shape), format(other[name], shape)
        rows.append([label, *values, _mean(change, name, f"+{shape}"), clear])
    rules = ", ".join(game.changed_rules(summary["compare"]["rules"], summary["rules"]))
    header = ("", "Without", "With", "Change", "")
    return ["", strong(f"The same deals with {rules}"), Grid(header, rows, "lrrrl"), ""]
