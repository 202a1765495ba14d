"""Asks for a hand to check, and for the cards that go with it."""

from functools import partial

from ladder_cli.engine.fields import HAND, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.labels import with_labels_read
from ladder_cli.engine.referee import Referee
from ladder_cli.errors import InputError
from ladder_cli.interactive.feedback import as_typed, hand_so_far
from ladder_cli.interactive.prompt import Quit, ask, explain


def ask_cards(game: Game, referee: Referee, given: TypedCards) -> TypedCards:
    try:
        while True:
            try:
                referee.judge(cards := _ask(game, referee, given))
                return cards
            except InputError as error:
                explain(error)
    except Quit:
        raise InputError("no hand was given.") from None


def _ask(game: Game, referee: Referee, given: TypedCards) -> TypedCards:
    advice = f" ({game.hand_field.advice})" if game.hand_field and game.hand_field.advice else ""
    below = as_typed(partial(hand_so_far, game, referee))
    typed = _answer(ask(f"{game.title} cards{advice}:", below=below))
    cards = dict(with_labels_read(game, referee, {**given, HAND.name: typed}))
    hand_so_far(game, referee, str(cards[HAND.name]))  # so that a slip is found before going on
    for field in game.fields_in("table", "player"):
        while cards.get(field.name) is None:
            typed = _answer(ask(f"{field.words.capitalize()}:"))
            try:
                cards[field.name] = referee.read(field.name, typed, ended=True)
            except InputError as error:
                explain(error)
    return cards


def _answer(typed: str) -> str:
    if typed.casefold() in ("quit", "exit"):
        raise Quit
    return typed
