"""The JSON Schema of a log, from what the games declare."""

from ladder_cli.engine.bots import KINDS
from ladder_cli.engine.rules import ENDING_RULES, MAX_ROUNDS
from ladder_cli.games import DEFAULT, NAMES, all_games
from ladder_cli.match.log import VERSION
from ladder_cli.match.names import MAX_PLAYERS, read_players
from ladder_cli.match.reading import MAX_POINTS
from ladder_cli.match.session import new_game
from ladder_cli.words import MAX_LENGTH


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def listed(items, **limits):
    return {"type": "array", "items": items, **limits}


def by_player(value):
    return {"type": "object", "propertyNames": ref("name"), "additionalProperties": value}


def rule_shape(rule):
    if isinstance(rule.values, range):
        kind = ["integer", "null"] if rule.default is None else "integer"
        return {"type": kind, "minimum": rule.values[0], "maximum": rule.values[-1]}
    return {"type": "boolean"} if isinstance(rule.default, bool) else {"enum": list(rule.values)}


def dealt_shape(value, card):
    if isinstance(value, dict):
        return by_player(dealt_shape(next(iter(value.values())), card))
    return listed(dealt_shape(value[0], card)) if isinstance(value, list) else card


POINTS = {"type": "integer", "minimum": -MAX_POINTS, "maximum": MAX_POINTS}
IS_LATEST = {"properties": {"version": {"const": 3}}}  # or it has no version
FIELD_SHAPES = {
    "table": ref("cards"),
    "player": by_player(ref("cards")),
    "some": ref("names"),
    "one": {"anyOf": [ref("name"), {"type": "null"}]},
}


def game_branch(game):
    deal = new_game(game, read_players(game.seats[0]), None, "1").rounds[0].deal
    card = ref(f"{game.name}-card")
    layers = {
        "deal": {
            "properties": {key: dealt_shape(value, card) for key, value in deal.items()}
            | {"players": ref("names"), "opener": ref("name"), "pile": listed(card)}
        },
        "moves": {"items": {"pattern": f"^({game.state.MOVE_PATTERN})$"}},
        "result": {"properties": {f.key: FIELD_SHAPES[f.scope] for f in game.result_fields}},
    }
    rules = {rule.name: rule_shape(rule) for rule in game.house_rules}
    later = {name: shape for name, shape in rules.items() if name not in ENDING_RULES}
    later = {"type": "object", "properties": later, "additionalProperties": False}
    changes = {"items": {"properties": {"rules": later}}}
    whole_deals = {"rounds": {"items": {"properties": {"deal": {"required": list(deal)}}}}}
    is_ordered = {"required": ["seed", "version"], "properties": {"version": {"const": 2}}}
    settable = {f.key: FIELD_SHAPES.get(f.scope, ref("cards")) for f in game.order_fields}
    order = {"type": "object", "properties": settable, "additionalProperties": False}
    required = {} if game.name == DEFAULT else {"required": ["game"]}
    return {
        "if": {"properties": {"game": {"const": game.name}}, **required},
        "then": {
            "properties": {
                "rules": {"properties": rules, "additionalProperties": False},
                "rounds": {"items": {"properties": layers}},
            },
            "allOf": [
                {"if": IS_LATEST, "then": {"properties": {"rule_changes": changes}}},
                {"if": {"required": ["seed"]}, "then": {"properties": whole_deals}},
                {"if": is_ordered, "then": {"properties": {"set": order}}},
            ],
        },
    }


def card_shape(game):
    cards = dict.fromkeys(game.state.deck(game.seats[0], game.rules()))
    return {"type": "string", "pattern": "^(" + "|".join(cards).replace("+", r"\+") + r"|\?\?)$"}


def version_3_keys():
    round = {"type": "integer", "maximum": MAX_ROUNDS}
    adjustment = {
        "type": "object",
        "required": ["player", "points"],
        "properties": {
            "after_round": {**round, "minimum": 0},
            "player": ref("name"),
            "points": POINTS,
            "note": {"description": "The reason."},
        },
    }
    change = {
        "type": "object",
        "required": ["from_round", "rules"],
        "properties": {"from_round": {**round, "minimum": 2}, "rules": {"type": "object"}},
        "additionalProperties": False,
    }
    return {"properties": {"adjustments": listed(adjustment), "rule_changes": listed(change)}}


def schema():
    label = {"type": "string", "minLength": 1, "maxLength": MAX_LENGTH}
    kept = "Text is shown; anything else is only kept."
    layers = {
        "date": {"description": f"When it was played. {kept}"},
        "note": {"description": f"A remark. {kept}"},
        "kept_doubts": {
            "description": "Doubts that the table has settled: a list of objects, each with a "
            "`code` and the `scores` that it was about. Anything else is only kept."
        },
        "deal": {"type": "object"},
        "moves": listed({"type": "string"}),
        "result": {"type": "object", "properties": {"stalled": {"type": "boolean"}}},
        "scores": by_player(POINTS),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"ladder game log, up to version {VERSION}",
        "description": "A dealt game or a physical night. Unknown keys are allowed and kept. The "
        "program also reads looser spellings, and checks what a schema cannot: names, legal moves "
        "and scores.",
        "type": "object",
        "required": ["players"],
        "properties": {
            "version": {"enum": list(range(1, VERSION + 1))},
            "game": {"enum": list(NAMES)},
            "players": listed(ref("name"), minItems=2, maxItems=MAX_PLAYERS, uniqueItems=True),
            "bots": by_player({**label, "examples": list(KINDS)}),
            "away": ref("names"),
            "rules": {"type": "object"},
            "seed": label,
            "rounds": listed({"type": "object", "properties": layers}, maxItems=MAX_ROUNDS),
        },
        "if": IS_LATEST,
        "then": version_3_keys(),
        "allOf": [game_branch(game) for game in all_games()],
        "$defs": {
            "name": label,
            "names": listed(ref("name"), uniqueItems=True),
            "cards": {
                "description": "One card or several, in any spelling.",
                "type": ["string", "integer", "array"],
                "items": {"type": ["string", "integer"]},
            },
            **{f"{game.name}-card": card_shape(game) for game in all_games()},
        },
    }
