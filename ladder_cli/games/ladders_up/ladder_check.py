"""Judges typed cards as a whole Ladder, from its Antelope up."""

from typing import NamedTuple

from ladder_cli.engine.fields import TypedCards, is_given
from ladder_cli.engine.referee import Reason, Verdict
from ladder_cli.errors import InputError, errors_at
from ladder_cli.games.ladders_up.colours import read_colourway
from ladder_cli.games.ladders_up.ladder import Ladder, build_faults, explain, gazump_faults
from ladder_cli.games.ladders_up.pack import ANIMALS, WILDS, animal, card_name
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.spellings import TypedAnimal, only_card, read_cards_of_any_pack
from ladder_cli.games.ladders_up.typed_ladder import OWNER, RIVAL, read_ignoring_articles


class WholeLadder(NamedTuple):
    """Typed cards, built up from the Antelope for as long as they fit."""

    typed: list[TypedAnimal]
    ladder: Ladder  # as far as it holds
    misfits: list[str]  # the cards from the first that does not fit
    gazump: str | None
    named_colourway: str | None  # by --colourway
    is_locked: bool

    @property
    def cards(self) -> list[str]:
        gazump = [self.gazump] if self.gazump else []
        return [*self.ladder.cards, *self.misfits, *gazump]


def begins_a_ladder(typed: object) -> bool:
    """Return whether typed cards are an Antelope and more, and so need no Ladder to go on."""
    cards = read_cards_of_any_pack(typed or [])
    return len(cards) > 1 and cards[0].rung == 1


def read_whole_ladder(given: TypedCards, rules: Rules) -> WholeLadder:
    """Return the Ladder that the cards of a question make, and any card that would Gazump it."""
    typed = read_cards_of_any_pack(given.get("hand") or [])
    if not 0 < len(typed) <= len(ANIMALS):
        raise InputError(
            f"a Ladder is 1 to {len(ANIMALS)} cards, not {len(typed)}. Type them from the "
            'Antelope up, such as red A, red B, U; or give its top card, as in --on "blue camel".'
        )
    gazump = None
    if is_given(given.get("gazump")):
        with errors_at("Gazump"):
            card = only_card(read_ignoring_articles(given["gazump"]), given["gazump"])
            card.check_colourway()
            gazump = card.counted_at(min(len(typed) + 1, len(ANIMALS)))
    named_colourway = None
    if is_given(given.get("colourway")):
        named_colourway = read_colourway(given["colourway"])
    colourway = named_colourway or typed[0].colourway
    _check_colourways(typed, colourway, gazump, rules)
    cards = [card.counted_at(rung) for rung, card in enumerate(typed, start=1)]
    ladder = Ladder(1, OWNER, colourway or "")
    while cards and not build_faults(ladder, cards[0], OWNER, rules):
        ladder = ladder.holding((*ladder.cards, cards.pop(0)))
    return WholeLadder(typed, ladder, cards, gazump, named_colourway, given.get("locked") is True)


def _check_colourways(
    typed: list[TypedAnimal], colourway: str | None, gazump: str | None, rules: Rules
) -> None:
    """Refuse a Ladder that lacks a colourway which the verdict needs."""
    is_single = rules["colourways"] == "single"
    animals = [card for card in typed if card.kind not in WILDS]
    first = typed[0]
    if is_single:
        for card in animals:
            card.check_colourway()
    is_gazumped_by_animal = gazump is not None and gazump not in WILDS
    if colourway is None and (is_gazumped_by_animal or (is_single and animals)):
        first.check_colourway()
        raise InputError(
            f"the wild Antelope needs its colourway here. Type it like red-{first.kind}."
        )


def ladder_verdict(whole: WholeLadder, rules: Rules) -> Verdict:
    """Return whether the cards make a Ladder, and whether any Gazump of it holds."""
    ladder = whole.ladder
    reasons: list[Reason] = []
    if whole.misfits:
        for code in build_faults(ladder, whole.misfits[0], OWNER, rules):
            message = f"Card {ladder.needs}: {explain(code, ladder, whole.misfits[0])}."
            reasons.append({"code": code, "message": message})
    elif whole.gazump:
        for code in gazump_faults(ladder, whole.gazump, RIVAL):
            message = f"No Gazump: {explain(code, ladder, whole.gazump)}."
            reasons.append({"code": code, "message": message})
    notes = []
    if _lacks_antelope(whole):
        notes.append("Read as a whole Ladder, from its Antelope up. To ask about a play, type:")
        notes.append(_command_for_play(whole, rules))
    elif whole.is_locked:
        notes.append("Read as a whole Ladder. A lock counts only for a play, asked with --on.")
    return {"valid": not reasons, "reasons": reasons, "score": None, "held": None, "notes": notes}


def _lacks_antelope(whole: WholeLadder) -> bool:
    """Return whether the cards begin higher up, as those of someone who meant a play would."""
    return bool(whole.misfits) and all(card in WILDS for card in whole.ladder.cards)


def _command_for_play(whole: WholeLadder, rules: Rules) -> str:
    """Return the command that takes the first card for the top of a Ladder."""
    first, *others = whole.typed
    wilds = len(whole.ladder.cards)
    first_animal_rung = whole.typed[wilds].rung or 1
    rung = max(1, first_animal_rung - wilds)  # of the first card
    if first.rung is None:
        first = first._replace(stands_for=ANIMALS[rung - 1])
    if whole.gazump and not others and whole.gazump.endswith(ANIMALS[rung - 2]):
        question = f'--on "{card_name(whole.gazump)}" --gazump "{first}"'  # fox gazump elephant
    elif whole.gazump:
        question = f'--on "{_listed([first, *others])}" --gazump "{card_name(whole.gazump)}"'
    elif others:
        question = f'--on "{first}" {_listed(others)}'
    else:
        question = f"--on {animal(rung - 1)} {first}"
    if whole.named_colourway:
        question += f' --colourway "{whole.named_colourway}"'
    if whole.is_locked:
        question += " --locked"
    if rules["colourways"] == "single":
        question += " --rule colourways=single"
    return f"ladder check {question.lower()}"


def _listed(cards: list[TypedAnimal]) -> str:
    return ", ".join(map(str, cards))
