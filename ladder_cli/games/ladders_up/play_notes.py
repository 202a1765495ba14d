"""The verdict on a play: its faults, what else the card can do, and what had to be assumed."""

from collections.abc import Iterator

from ladder_cli.engine.referee import Reason, Verdict
from ladder_cli.games.ladders_up.ladder import Fault, Ladder, explain, what_it_needs
from ladder_cli.games.ladders_up.pack import WILDS, animal, card_name
from ladder_cli.games.ladders_up.play_check import (
    COLOUR_UNKNOWN,
    AskedPlay,
    Ruling,
    card_played,
    faults_of,
    may_hide_wild,
    rule_on,
)
from ladder_cli.games.ladders_up.plays import PlayVerb
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.words import series

_NOUNS = {"build": "build", "gazump": "Gazump", "swap": "swap"}
_DOING: dict[PlayVerb, str] = {
    "build": "build on it",
    "gazump": "Gazump it",
    "swap": "be swapped for its wild",
}
# With one of these faults, a play is so far off that nobody needs to hear of it.
_FAR_MISSES: frozenset[Fault] = frozenset({"wrong-animal", "no-wild", "complete"})


def play_verdict(asked: AskedPlay, rules: Rules) -> Verdict:
    """Return whether a play is legal, with notes for someone at the table."""
    ruling = rule_on(asked, rules)
    notes = [
        *_other_plays(asked, ruling, rules),
        _what_next(asked, ruling, rules),
        *_assumptions(asked, ruling, rules),
    ]
    reasons = [_reason(fault, asked, ruling) for fault in ruling.faults]
    return {"valid": not reasons, "reasons": reasons, "score": None, "held": None, "notes": notes}


def _reason(fault: Fault, asked: AskedPlay, ruling: Ruling) -> Reason:
    card = card_played(asked.verb, asked.cards[ruling.played], ruling.ladder)
    place = f"Card {ruling.played + 1}" if len(asked.cards) > 1 else f"No {_NOUNS[asked.verb]}"
    return {"code": fault, "message": f"{place}: {explain(fault, ruling.ladder, card)}."}


def _other_plays(asked: AskedPlay, ruling: Ruling, rules: Rules) -> Iterator[str]:
    """Yield what else the first card could do on the Ladder as it lies."""
    card = asked.cards[0]
    ladder = asked.ladder.as_ladder()
    open_plays = []
    near_misses = []
    for verb, doing in _DOING.items():
        if verb == asked.verb:
            continue
        faults = faults_of(verb, card, ladder, rules)
        if faults == [COLOUR_UNKNOWN]:
            open_plays.append(f"{doing} (if it is in the Ladder's colourway)")
        elif not faults:
            open_plays.append(doing)
        elif _FAR_MISSES.isdisjoint(faults):
            why = explain(faults[0], ladder, card.name_as_typed)
            near_misses.append(f"A {_NOUNS[verb]} would fail: {why}.")
    if may_hide_wild(asked.ladder, card):
        open_plays.append(f"be swapped in (if a wild stands for the {animal(card.rung or 1)})")
    if card.kind in WILDS or card.rung == 1:
        open_plays.append("start a new Ladder")
    if open_plays:
        could = "could also" if ruling.played else "could instead"
        yield f"The {card_name(card.name_as_typed)} {could} {series(open_plays, 'or')}."
    yield from near_misses


def _what_next(asked: AskedPlay, ruling: Ruling, rules: Rules) -> str:
    """Return what the Ladder needs, after as much of the play as is legal."""
    ladder = ruling.ladder
    if ladder.complete:
        return "The Ladder is complete, and goes to the Discard Stack."
    needs = what_it_needs(ladder, rules)
    if not ruling.played:
        return f"The Ladder needs {needs}."
    if asked.verb == "gazump":
        return f"The Ladder goes back to its Antelope, locked. Its owner needs {needs}."
    return f"After the {asked.cards[ruling.played - 1]}, the Ladder needs {needs}."


def _assumptions(asked: AskedPlay, ruling: Ruling, rules: Rules) -> Iterator[str]:
    """Yield what the question left unsaid and the verdict took for granted."""
    typed = asked.ladder
    ladder = typed.as_ladder()
    if typed.colourway is None and ladder.colourway and _colour_matters(asked, ladder, rules):
        yield (
            f"Assumed: the Ladder is {ladder.colourway}, like the card given. "
            "If its Antelope is not, say so with --colourway."
        )
    if asked.verb == "gazump":
        yield "Assumed: it is another player's Ladder, since nobody may Gazump their own."
    elif ladder.locked:
        yield "Assumed: it is your Ladder, since only its owner plays on a locked one."
    elif rules["ladders"] == "own":
        yield "Assumed: it is your Ladder, since only its owner plays on it with ladders=own."
    has_grown = asked.verb == "build" and ruling.played > 0
    if typed.is_locked and not typed.peak and has_grown and ruling.ladder.locked:
        yield "Assumed: it stays locked. It opens once it is as tall as it has ever been."


def _colour_matters(asked: AskedPlay, ladder: Ladder, rules: Rules) -> bool:
    """Return whether the verdict or a note rests on the Ladder's colourway."""
    card = asked.cards[0]
    might_gazump = card.kind not in WILDS and card.rung == ladder.needs
    return asked.verb == "gazump" or might_gazump or ladder.limit(rules) is not None
