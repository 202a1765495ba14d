"""What is shown with a verdict: the cards as they were read, and how far they fit."""

from ladder_cli.engine.blocks import Face, Line, Span, faint, joined
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.narrator import Working, validity
from ladder_cli.engine.referee import Verdict
from ladder_cli.games.ladders_up.ladder import what_it_needs
from ladder_cli.games.ladders_up.ladder_check import read_whole_ladder
from ladder_cli.games.ladders_up.pack import WILDS, animal, card_name
from ladder_cli.games.ladders_up.play_check import AskedPlay, read_play
from ladder_cli.games.ladders_up.referee import is_about_a_play
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.spellings import TypedAnimal


def working(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    """Return the rows that go with the verdict on a play, or on a whole Ladder."""
    if is_about_a_play(given):
        return _of_a_play(read_play(given), verdict)
    return _of_a_ladder(given, verdict, rules)


def _of_a_play(asked: AskedPlay, verdict: Verdict) -> Working:
    ladder = asked.ladder
    cards = _faces(ladder.cards)
    top = ladder.cards[-1]
    if top.kind in WILDS and not top.stands_for:
        cards.append(f" as {animal(ladder.height)}")
    cards.append(faint(" on top" if ladder.unseen else ""))
    rows: list[list[Line]] = [["Ladder", cards]]
    colourway = ladder.likely_colourway
    if colourway:
        remark = "" if ladder.colourway else " (assumed)"
        rows.append(["Colourway", [Span(colourway, colourway), faint(remark)]])
    if ladder.is_locked:
        lock = f"until it holds the {animal(ladder.peak)}" if ladder.peak else "yes"
        rows.append(["Locked", lock])
    rows.append([asked.verb.title(), _faces(asked.cards)])
    if not verdict["valid"]:
        return Working(rows)
    outcomes = {
        "build": "they build, in that order" if len(asked.cards) > 1 else "it builds",
        "gazump": "it Gazumps",
        "swap": "it swaps from your hand, and you take the wild",
    }
    return Working(rows, headline=[validity(verdict), f": {outcomes[asked.verb]}"])


def _of_a_ladder(given: TypedCards, verdict: Verdict, rules: Rules) -> Working:
    whole = read_whole_ladder(given, rules)
    ladder = whole.ladder
    held = len(ladder.cards)
    rows: list[list[Line]] = [["Ladder", _faces(whole.typed[:held]) or "not started"]]
    if ladder.cards and ladder.colourway:
        rows.append(["Colourway", Span(ladder.colourway, ladder.colourway)])
    if whole.misfits:
        rows.append(["Misfit", _faces(whole.typed[held : held + 1])])
    if len(whole.misfits) > 1:
        rows.append(["Then", _faces(whole.typed[held + 1 :])])
    rows.append(["Needs", what_it_needs(ladder, rules)])
    if whole.gazump:
        outcome = "Gazumps it back to its Antelope" if verdict["valid"] else "does not Gazump it"
        rows.append(["Gazump", f"{card_name(whole.gazump)} {outcome}"])
    return Working(rows, notes_first=True)


def _faces(cards: list[TypedAnimal]) -> list[str | Span]:
    return joined((Face(str(card), card.colourway or "strong") for card in cards), ", ")
