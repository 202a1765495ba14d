"""Judges typed cards as a Ladder, and scores results."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.referee import Outcome, PossiblePoints, Reason, Referee, Verdict
from ladder_cli.errors import InputError, errors_at
from ladder_cli.games.ladders_up.ladder import Ladder, build_faults, explain, gazump_faults
from ladder_cli.games.ladders_up.pack import ANIMALS, MOST_PLAYERS, RUNG, all_cards, card_name
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.spellings import read_card, read_cards

_OWNER, _RIVAL = "its owner", "a rival"


class Result(TypedDict, total=False):
    winner: str | None


class LaddersUpReferee(Referee[Rules, Result]):
    def __init__(self, rules: Rules, players: int | None) -> None:
        super().__init__(rules, players)
        self.supply = Counter(all_cards(players or MOST_PLAYERS, rules))

    def judge(self, given: TypedCards) -> Verdict:
        ladder, misfits, gazump = self.read_ladder(given)
        reasons: list[Reason] = []
        if misfits:
            for code in build_faults(ladder, misfits[0], _OWNER, self.rules):
                message = f"Card {ladder.needs}: {explain(code, ladder, misfits[0])}."
                reasons.append({"code": code, "message": message})
        elif gazump:
            for code in gazump_faults(ladder, gazump, _RIVAL):
                message = f"No Gazump: {explain(code, ladder, gazump)}."
                reasons.append({"code": code, "message": message})
        return {"valid": not reasons, "reasons": reasons, "score": None, "held": None, "notes": []}

    def read_ladder(self, given: TypedCards) -> tuple[Ladder, list[str], str | None]:
        """The Ladder as far as it holds, the cards from the first misfit on, and the Gazumper."""
        typed = read_cards(given.get("hand") or [])
        if not 0 < len(typed) <= len(ANIMALS):
            raise InputError(
                f"a Ladder is 1 to {len(ANIMALS)} cards, not {len(typed)}. "
                "Type them from the Antelope up, such as red A, red B, U."
            )
        with errors_at("Gazump"):
            gazump = None if given.get("gazump") is None else read_card(given["gazump"]).card
        # A colourway matters to every card under the rule single, and to an Antelope in a Gazump.
        single = self.rules["colourways"] == "single"
        cards = [
            each.card if each.colourway or single or (gazump in RUNG and not at) else each.kind
            for at, each in enumerate(typed)
        ]
        for card, copies in Counter([*cards, gazump] if gazump else cards).items():
            if card not in ANIMALS and copies > self.supply[card]:
                raise InputError(
                    f"the packs hold {self.supply[card]} of {card_name(card)}, not {copies}."
                )
        ladder = Ladder(1, _OWNER, typed[0].colourway or "")
        if not ladder.colourway and (gazump in RUNG or (single and RUNG.keys() & cards)):
            raise InputError(
                f"the wild Antelope needs its colourway here. Type it like red-{cards[0]}."
            )
        while cards and not build_faults(ladder, cards[0], _OWNER, self.rules):
            ladder = ladder.holding((*ladder.cards, cards.pop(0)))
        return ladder, cards, gazump

    def held(self, hand: object) -> Verdict:
        raise InputError("a LaddersUp! hand has no points: the winner of a round scores 1.")

    def read_loosely(self, typed: object) -> list[str]:
        return [each.card if each.colourway else each.kind for each in read_cards(typed)]

    def could_be(self, typed: object, card: str) -> bool:
        return read_card(typed).fits(card)

    def settle(self, result: Result, seated: Sequence[str]) -> Outcome:
        winner = result.get("winner")
        return Outcome(dict.fromkeys(seated, 0) | ({winner: 1} if winner else {}), winner)

    def possible_points(self) -> PossiblePoints:
        return PossiblePoints(winner={1}, others={0})
