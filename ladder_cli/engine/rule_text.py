"""A game's rule page: its own text, the rulings that all games share, and its house rules."""

from collections.abc import Iterable
from importlib.resources import files

from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import HouseRule, show_value


def rule_text(game: Game) -> str:
    house = "## House rules\n\nSet one with `--rule NAME=VALUE`. Each is shown with its default.\n"
    title, mark, rest = own_text(game).partition("\n## ")
    rules = house_rule_list(game.house_rules)
    return "\n".join([title, _how_to_play(game), mark[1:] + rest, shared_text(), house, rules])


def rules_json(game: Game) -> dict[str, object]:
    return {
        "game": game.name,
        "title": game.title,
        "players": {"min": game.seats[0], "max": game.seats[-1]},
        "house_rules": [_rule_json(rule) for rule in game.house_rules],
        "text": rule_text(game),
    }


def own_text(game: Game) -> str:
    return files(type(game).__module__).joinpath("rules.md").read_text("utf-8")


def shared_text() -> str:
    return files("ladder_cli.engine").joinpath("rulings.md").read_text("utf-8")


def house_rule_list(rules: Iterable[HouseRule]) -> str:
    lines = [f"- `{r.name}={show_value(r.default)}` ({r.choices}). {r.about}\n" for r in rules]
    return "".join(lines)


def _how_to_play(game: Game) -> str:
    narrator = game.narrator
    goal = " ".join(narrator.goal).replace("*", r"\*")
    moves = ""
    for move, short, does in narrator.moves:
        forms = f"`{move}` or `{short}`" if short else f"`{move}`"
        moves += f"- {forms}: {does}\n"
    start = f"`ladder play {game.name}` deals you a game. At its prompt, type:"
    return f"## How to play\n\n{goal}\n\n{start}\n\n{moves}"


def _rule_json(rule: HouseRule) -> dict[str, object]:
    about: dict[str, object] = {"name": rule.name, "default": rule.default, "about": rule.about}
    if isinstance(rule.values, range):
        return about | {"min": rule.values[0], "max": rule.values[-1]}
    return about | {"values": rule.values}
