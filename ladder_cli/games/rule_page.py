"""A game's rule page: its own text, the rulings that all games share, and its house rules."""

from importlib.resources import files
from typing import Any

from ladder_cli.games.game import Game
from ladder_cli.games.house_rules import show_value


def rule_page(game: Game) -> str:
    own = files(type(game).__module__).joinpath("rules.md").read_text("utf-8")
    shared = files("ladder_cli.games").joinpath("rulings.md").read_text("utf-8")
    house = [
        f"- `{rule.name}={show_value(rule.default)}` ({rule.choices}). {rule.about}\n"
        for rule in game.house_rules
    ]
    intro = "Set one with `--rule NAME=VALUE`. Each is shown with its default."
    return f"{own}\n{shared}\n## House rules\n\n{intro}\n\n{''.join(house)}"


def rules_json(game: Game) -> dict[str, Any]:
    house = [
        {"name": rule.name, "default": rule.default, "about": rule.about}
        | (
            {"min": rule.values[0], "max": rule.values[-1]}
            if isinstance(rule.values, range)
            else {"values": rule.values}
        )
        for rule in game.house_rules
    ]
    players = {"min": game.seats[0], "max": game.seats[-1]}
    about = {"game": game.name, "title": game.title, "players": players}
    return {**about, "house_rules": house, "text": rule_page(game)}
