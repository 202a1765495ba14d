"""Check hands, and deal, play and score games of Broken Ladder, Ladders and LaddersUp!.

>>> import ladder_cli
>>> ladder_cli.check_hand("AS 3S 3C 4H 5D", head=5, starter=3)["score"]
160

The names in `__all__` are the whole public API. This file imports nothing until one is used, so
that the command starts quickly, and is ready for Ctrl-C before anything slow has begun.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ladder_cli.api.checks import check_hand
    from ladder_cli.api.functions import deal, hint, league, load, night, sample, score, simulate
    from ladder_cli.api.match import Match, Position, View
    from ladder_cli.engine.referee import Verdict
    from ladder_cli.errors import IllegalError, InputError, LadderError
    from ladder_cli.match.standings import Score

    __version__: str
else:
    _NAMES_IN = {
        "api.checks": "check_hand",
        "api.functions": "deal hint league load night sample score simulate",
        "api.match": "Match Position View",
        "engine.referee": "Verdict",
        "errors": "IllegalError InputError LadderError",
        "match.standings": "Score",
        "version": "__version__",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _NAMES_IN.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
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
    """Run the `ladder` command."""
    try:
        from ladder_cli import signals

        signals.exit_at_once()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    import gc

    # We make many objects and few cycles, so collecting less often saves a tenth of a run.
    gc.set_threshold(100_000)
    from ladder_cli.commands.main import main

    main()
