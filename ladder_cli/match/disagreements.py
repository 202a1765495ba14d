"""Words for where a round in a log disagrees with its deal or its moves."""

from collections.abc import Iterator

from ladder_cli.engine.fields import STALLED, Field, JsonObject, Result
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome
from ladder_cli.errors import InputError
from ladder_cli.match.log import Log
from ladder_cli.match.names import name_key
from ladder_cli.words import series


def differences(path: str, stored: object, true: object) -> Iterator[tuple[str, str, str]]:
    """Yield the path, the stored text and the true text of each value that differs."""
    if isinstance(stored, dict) and isinstance(true, dict):
        by_key = {name_key(key): value for key, value in stored.items()}
        for key, value in true.items():
            yield from differences(f"{path}.{key}", by_key.get(name_key(key)), value)
    elif name_key(_shown(stored)) != name_key(_shown(true)):
        yield path, _shown(stored), _shown(true)


def faults_against_moves(stored: Result, true: Result, log: Log) -> Iterator[str]:
    """Yield what is wrong with the result of a round that was followed at a real table."""
    yield from _changed_fixed_cards(stored, true, log)
    field = log.game.ender_field
    if field and field.key in stored:
        said = field.players_in(stored)
        enders = field.players_in(true)
        if set(said) != set(enders):
            path = f"result.{field.key}"
            yield f"{path} is {_shown(said)} in the log, but the moves give {_shown(enders)}."
    if stored.get(STALLED) and not true.get(STALLED):
        yield "the result says that it stalled, but its moves do not."


def faults_against_deal(
    result: Result, outcome: Outcome, deal: JsonObject, log: Log
) -> Iterator[str]:
    """Yield what can be held against a seeded round that has lost its moves."""
    yield from _changed_fixed_cards(result, deal, log)
    referee = log.referee()
    if result:
        fixed = {field.key: deal[field.key] for field in _fixed_fields(deal, log.game)}
        try:
            referee.settle({**result, **fixed}, log.players)
        except InputError as error:
            yield f"its result does not fit its deal: {error}"
    if not referee.possible_points().allows(outcome.scores.values()):
        given = series(f"{player} {points}" for player, points in outcome.scores.items())
        yield f"no round of {log.game.title} can give {given}."


def _fixed_fields(deal: Result | JsonObject, game: Game) -> list[Field]:
    """Return the fields whose cards stay as they were dealt, such as the Head."""
    return [field for field in game.card_fields if field.key in deal and field != game.hand_field]


def _changed_fixed_cards(result: Result, deal: Result | JsonObject, log: Log) -> Iterator[str]:
    referee = log.referee()
    for field in _fixed_fields(deal, log.game):
        owners = log.players if field.is_per_player else [""]
        for owner in owners:
            typed = field.cards_in(result, owner)
            dealt = field.cards_in(deal, owner)
            if typed is None or (dealt and referee.could_be(typed, str(dealt))):
                continue
            path = f"result.{field.key}.{owner}".removesuffix(".")
            yield f"{path} is {typed} in the log, but the deal has {dealt or 'none'}."


def _shown(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value)) or "empty"
    return "missing" if value is None else str(value)
