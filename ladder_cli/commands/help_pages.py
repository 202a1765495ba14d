"""A --help page whose options are grouped by their job."""

from collections.abc import Mapping, Sequence
from typing import Any

from typer.core import TyperCommand

GAME_OPTIONS = "*"  # in a group, every option that no group names: --head, --hand and their like


def grouped_command(groups: Mapping[str, Sequence[str]]) -> type[TyperCommand]:
    """Return a class of command whose --help lists each group's flags under its heading."""
    named = {flag for flags in groups.values() for flag in flags}

    def group_of(flags: Sequence[str]) -> str:
        flag = next((flag for flag in flags if flag in named), GAME_OPTIONS)
        return next(heading for heading, members in groups.items() if flag in members)

    class GroupedCommand(TyperCommand):
        def format_options(self, ctx: Any, formatter: Any) -> None:
            headings = ("Arguments", *groups)
            sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in headings}
            for param in self.get_params(ctx):
                is_argument = param.param_type_name == "argument"
                if row := param.get_help_record(ctx):
                    heading = "Arguments" if is_argument else group_of(param.opts)
                    sections[heading].append(row)
            for heading, rows in sections.items():
                with formatter.section(heading):
                    formatter.write_dl(rows)

    return GroupedCommand
