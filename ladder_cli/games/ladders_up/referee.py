"""Judges typed cards as a play or as a whole Ladder, and scores results."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from ladder_cli.engine.fields import TypedCards, is_given
from ladder_cli.engine.referee import Outcome, PossiblePoints, Referee, Verdict
from ladder_cli.errors import InputError
from ladder_cli.games.ladders_up.colours import read_colourway
from ladder_cli.games.ladders_up.ladder_check import ladder_verdict, read_whole_ladder
from ladder_cli.games.ladders_up.pack import ANIMALS, MOST_PLAYERS, card_name, copies_of
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.spellings import only_card, read_card, read_cards
from ladder_cli.games.ladders_up.typed_ladder import read_ignoring_articles, read_ladder


def is_about_a_play(given: TypedCards) -> bool:
    """Return whether the question is about a play, and not about cards as a whole Ladder."""
    return is_given(given.get("on")) or is_given(given.get("swap"))


class Result(TypedDict, total=False):
    winner: str | None


class LaddersUpReferee(Referee[Rules, Result]):
    def judge(self, given: TypedCards) -> Verdict:
        """Return the verdict on a play, or on cards as a whole Ladder.

        >>> from ladder_cli.games.ladders_up import GAME
        >>> referee = LaddersUpReferee(GAME.rules(), 2)
        >>> referee.judge({"hand": "red antelope, unicorn, blue camel"})["valid"]
        True
        >>> referee.judge({"gazump": "red dolphin", "on": "blue camel"})["reasons"][0]["code"]
        'wrong-colourway'
        """
        if is_about_a_play(given):
            from ladder_cli.games.ladders_up.play_check import read_play
            from ladder_cli.games.ladders_up.play_notes import play_verdict

            asked = read_play(given)
            self._check_copies([card.name_as_typed for card in (*asked.ladder.cards, *asked.cards)])
            return play_verdict(asked, self.rules)
        whole = read_whole_ladder(given, self.rules)
        self._check_copies(whole.cards)
        return ladder_verdict(whole, self.rules)

    def _check_copies(self, cards: list[str]) -> None:
        """Refuse more copies of a card than the packs hold."""
        for card, copies in Counter(cards).items():
            supply = copies_of(card, self.players or MOST_PLAYERS, self.rules)
            if card not in ANIMALS and copies > supply:
                raise InputError(f"the packs hold {supply} of {card_name(card)}, not {copies}.")

    def read(self, field: str, typed: object, *, ended: bool) -> str | list[str]:
        if field == "on":
            return list(map(str, read_ladder(typed).cards))
        if field == "colourway":
            return read_colourway(typed)
        if field == "hand":
            return list(map(str, read_ignoring_articles(typed)))
        return str(only_card(read_ignoring_articles(typed), typed))

    def held(self, hand: object) -> Verdict:
        raise InputError("a LaddersUp! hand has no points: the winner of a round scores 1.")

    def read_loosely(self, typed: object) -> list[str]:
        return [card.name_as_typed for card in read_cards(typed)]

    def could_be(self, typed: object, card: str) -> bool:
        return read_card(typed).fits(card)

    def settle(self, result: Result, seated: Sequence[str]) -> Outcome:
        """Return 1 point for the winner, if there is one, and 0 for everyone else.

        >>> from ladder_cli.games.ladders_up import GAME
        >>> LaddersUpReferee(GAME.rules(), 2).settle({"winner": "Bo"}, ["Ann", "Bo"]).scores
        {'Ann': 0, 'Bo': 1}
        """
        winner = result.get("winner")
        scores = dict.fromkeys(seated, 0)
        if winner:
            scores[winner] = 1
        return Outcome(scores, winner)

    def possible_points(self) -> PossiblePoints:
        return PossiblePoints(winner={1}, others={0})
