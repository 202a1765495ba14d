"""What is shown of a simulation."""

from collections.abc import Mapping
from typing import Any

from ladder_cli.engine.blocks import Bars, Block, Grid, Line, faint, strong
from ladder_cli.words import count


def _figure(figures: Mapping[str, Any], name: str, form: str) -> str:
    interval = figures[f"{name}_interval"]
    text = format(figures[name], form)
    if interval is None:
        return text
    margin = max(figures[name] - interval[0], interval[1] - figures[name])
    return f"{text} ±{format(margin, form.lstrip('+')).removesuffix('%')}"


def simulation_blocks(title: Line, summary: Mapping[str, Any]) -> list[Block]:
    bots, opener = summary["bots"], summary["opening_seat"]
    form = ".1f" if max(abs(bot["mean_points"]) for bot in bots) >= 10 else ".2f"
    columns = {"Points a round": ("mean_points", form), "Lead": ("lead", f"+{form}")}
    if summary["rounds"] > summary["games"]:
        columns["Games won"] = ("game_win_share", ".1%")
    rows: list[list[Line]] = [
        [strong(bot["player"]), *(_figure(bot, *column) for column in columns.values())]
        for bot in bots
    ]
    shares = [(bot["player"], bot["win_share"], _figure(bot, "win_share", ".1%")) for bot in bots]
    seat = (
        f"wins {_figure(opener, 'win_share', '.1%')} (an even share is {1 / len(bots):.1%}), "
        f"lead {_figure(opener, 'lead', f'+{form}')}"
    )
    facts: list[list[Line]] = [
        ["Opening seat", seat],
        ["Round length", f"{_figure(summary, 'mean_turns', '.1f')} turns"],
        ["Stalls", f"{summary['stalls']} ({summary['stall_share']:.1%})"],
    ]
    played = [count(summary[f"{name}s"], name) for name in ("deal", "game", "round")]
    return [
        title,
        ", ".join(played) + (", stopped early" if summary["interrupted"] else ""),
        "",
        Grid(("Bot", *columns), rows, "lrrr", folds=True),
        "",
        faint("Rounds won"),
        Bars(shares),
        "",
        Grid((), facts),
        faint("± is a 95% interval. Lead is points a round over the others' average."),
    ]
