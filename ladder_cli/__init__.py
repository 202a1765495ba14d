"""Check hands, and deal, play and score games of Broken Ladder, Ladders and LaddersUp!.

The names in `__all__` are the whole public API. This file imports nothing until one is used, so
that the command starts quickly, and is ready for Ctrl-C before anything slow has begun.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ladder_cli.api import Match, check_hand, deal, load, score
    from ladder_cli.errors import IllegalError, InputError, LadderError
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ladder_cli import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


__version__ = "0.1.0"
__all__ = [
    "IllegalError",
    "InputError",
    "LadderError",
    "Match",
    "check_hand",
    "deal",
    "load",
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
