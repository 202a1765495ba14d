"""Check hands, and deal, play and score games of Broken Ladder, Ladders and LaddersUp!.

The names in `__all__` are the whole public API. This file imports nothing until one is used, so
that the command starts quickly, and is ready for Ctrl-C before anything slow has begun.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ladder_cli.api.arena import simulate
    from ladder_cli.api.checks import check_hand
    from ladder_cli.api.functions import deal, hint, load, night, sample, score
    from ladder_cli.api.leagues import league
    from ladder_cli.api.match import Match
    from ladder_cli.api.position import Position
    from ladder_cli.api.views import View
    from ladder_cli.engine.referee import Verdict
    from ladder_cli.errors import IllegalError, InputError, LadderError
    from ladder_cli.match.standings import Score

    __version__: str
else:
    _HOMES = {
        "errors": "IllegalError InputError LadderError",
        "engine.referee": "Verdict",
        "match.standings": "Score",
        "api.arena": "simulate",
        "api.checks": "check_hand",
        "api.functions": "deal hint load night sample score",
        "api.leagues": "league",
        "api.match": "Match",
        "api.position": "Position",
        "api.views": "View",
        "version": "__version__",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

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
    "league",
    "load",
    "night",
    "sample",
    "score",
    "simulate",
]


def _main() -> None:
    """The `ladder` command."""
    try:
        from ladder_cli import signals

        signals.exit_at_once()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    import gc

    # We make many objects and few circles. Looking for them less often saves a tenth of a run.
    gc.set_threshold(100_000)
    from ladder_cli.commands.main import main

    main()
