"""Asks for a hand to check, and for the cards that go with it."""

from contextlib import suppress
from functools import partial

from ladder_cli.checking import Checker, Question, Understood
from ladder_cli.display.terminal import print_note
from ladder_cli.engine.fields import HAND, Field, Takes
from ladder_cli.errors import InputError
from ladder_cli.games import all_games
from ladder_cli.interactive.prompt import (
    QUIT_IN_FULL,
    Quit,
    as_typed,
    ask,
    explain,
    explaining,
    hand_so_far,
)


def complete_question(checker: Checker, question: Question) -> Understood:
    """Ask for whatever a question lacks, until it can be judged."""
    start = checker.understand(question)
    _check_readable(start)  # no answer could mend a fault in these
    try:
        if not _lacks_hand(start):
            return _with_the_rest(start)
        if question.game is None and not any(question.given.values()):
            _print_examples()
            return _ask_until_judged(checker, question, "Cards:")
        return _ask_until_judged(checker, start.as_question(), start.game.hand_prompt)
    except Quit:
        raise InputError("no hand was given.") from None


def _ask_until_judged(checker: Checker, question: Question, prompt: str) -> Understood:
    while True:
        below = as_typed(partial(_so_far, checker, question))
        typed = ask(prompt, below=below, quits=QUIT_IN_FULL)
        if typed.casefold() in ("", "help", "?"):
            _print_examples()
            continue
        with suppress(InputError):
            asked, _ = checker.answer(question.with_given({HAND.name: typed}))
            if asked.is_game_guessed:
                return asked
        try:
            asked = checker.understand(question.with_given({HAND.name: typed}))
            _check_readable(asked)  # so that a slip is found before going on
            if _lacks_hand(asked):
                if asked.passed_over:
                    print_note(asked.passed_over_note)
                question = asked.as_question()
                prompt = asked.game.hand_prompt
                continue
            asked = _with_the_rest(asked)
            asked.verdict()
            return asked
        except InputError as error:
            explain(error)
            if question.game is None:
                print_note("    For another game, begin with its name; help shows how.")


def _print_examples() -> None:
    print_note("Ask about any of the games, as in:")
    for game in all_games():
        print_note(f"  {game.example}")


def _so_far(checker: Checker, question: Question, typed: str) -> str:
    game, referee, cards, *_ = checker.understand(question.with_given({HAND.name: typed}))
    return hand_so_far(game, referee, str(cards[HAND.name])) if cards[HAND.name] else ""


def _lacks_hand(asked: Understood) -> bool:
    return any(field.name == HAND.name for field in asked.game.still_to_ask(asked.given))


def _check_readable(asked: Understood) -> None:
    """Find fault with the cards so far, unless they are all there is and can be judged whole."""
    if not asked.game.still_to_ask(asked.given):
        return
    for field in asked.game.checked_fields:
        typed = asked.given[field.name]
        if typed is not None and field.takes is not Takes.NOTHING:
            asked.referee.read(field.name, typed, ended=True)


def _with_the_rest(asked: Understood) -> Understood:
    fields = asked.game.still_to_ask(asked.given)
    answers = {field.name: _ask_field(asked, field) for field in fields}
    return asked._replace(given={**asked.given, **answers})


def _ask_field(asked: Understood, field: Field) -> str | None:
    """Return cards that can be read, or None where Enter passes over a play's field."""
    prompt = field.question if field.is_about_a_play else f"{field.words.capitalize()}:"
    while True:
        typed = ask(prompt, quits=QUIT_IN_FULL)
        if not typed and field.is_about_a_play:
            return None
        with explaining():
            asked.referee.read(field.name, typed, ended=True)
            return typed
