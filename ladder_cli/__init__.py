"""Check hands, and deal, play and score games of Broken Ladder, Ladders and LaddersUp!.

The names in `__all__` are the whole public API. This file imports nothing until one is used, so
that the command starts quickly, and is ready for Ctrl-C before anything slow has begun.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ladder_cli.api.functions import check_hand, deal, hint, load, night, sample, score
    from ladder_cli.api.match import Match
    from ladder_cli.api.position import Position
    from ladder_cli.api.views import View
    from ladder_cli.engine.referee import Verdict
    from ladder_cli.errors import IllegalError, InputError, LadderError
    from ladder_cli.match.standings import Score

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name not in (*__all__, "__version__"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ladder_cli import api

        globals()[name] = getattr(api, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "IllegalError",
    "InputError",
    "LadderError",
    "Match",
    "Position",
    "Score",
    "Verdict",
    "View",
    "check_hand",
    "deal",
    "hint",
    "load",
    "night",
    "sample",
    "score",
]


def _main() -> None:
    """The `ladder` command."""
    try:
        from ladder_cli import signals

        signals.exit_at_once()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    from ladder_cli.commands.main import main

    main()
