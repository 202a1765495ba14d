"""The referee of LaddersUp!: answers a question about typed cards, and scores a round's result.

A question is an `AskedPlay`, whether cards may build, Gazump or swap on a Ladder as it lies; or
else a `WholeLadder`, whether they make one from the Antelope up. Whoever asks is taken to be a
player who may make that kind of play, and the notes say what was assumed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from ladder_cli.engine.fields import TypedCards, is_given
from ladder_cli.engine.referee import Outcome, PossiblePoints, Reason, Referee, Verdict, verdict_of
from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.games.ladders_up.rules import (
    ANIMALS,
    COLOURWAYS,
    MOST_PLAYERS,
    UNICORN,
    WILDS,
    Fault,
    Ladder,
    Play,
    PlayVerb,
    Rules,
    animal,
    build_faults,
    card_name,
    copies_of,
    explain,
    gazump_faults,
    ladder_after,
    what_it_needs,
)
from ladder_cli.games.ladders_up.spellings import (
    OWNER,
    TALLEST,
    TypedAnimal,
    TypedLadder,
    is_card_word,
    only_card,
    read_card,
    read_cards,
    read_cards_of_any_pack,
    read_colourway,
    read_ignoring_articles,
    read_ladder,
)
from ladder_cli.words import read_yes, series

IS_A_START = "start"  # among a question's cards, if its words ask about starting a Ladder

_RIVAL = "a rival"  # who asks about a Gazump
_VERB_OF_FIELD: dict[str, PlayVerb] = {"hand": "build", "gazump": "gazump", "swap": "swap"}
_NOUNS = {"build": "build", "gazump": "Gazump", "swap": "swap"}
_DOING: dict[PlayVerb, str] = {
    "build": "build on it",
    "gazump": "Gazump it",
    "swap": "be swapped for its wild",
}
# With one of these faults, a play is so far off that nobody needs to hear of it.
_FAR_MISSES: frozenset[Fault] = frozenset({"wrong-animal", "no-wild", "complete"})


class Result(TypedDict, total=False):
    winner: str | None


class LaddersUpReferee(Referee[Rules, Result]):
    CARD_WORDS = (*ANIMALS, *COLOURWAYS, UNICORN, "wild")
    is_card_word = staticmethod(is_card_word)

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
            asked = read_play(given)
            self._check_copies([card.name_as_typed for card in (*asked.ladder.cards, *asked.cards)])
            return _play_verdict(asked, self.rules)
        whole = read_whole_ladder(given, self.rules)
        gazump = [whole.gazump] if whole.gazump else []
        self._check_copies([*whole.ladder.cards, *whole.misfits, *gazump])
        verdict = _ladder_verdict(whole, self.rules)
        if IS_A_START in given:
            verdict["notes"] = ["A Ladder starts with an Antelope or a wild."]
        return verdict

    def held(self, hand: object) -> Verdict:
        raise InputError("a LaddersUp! hand has no points: the winner of a round scores 1.")

    def read(self, field: str, typed: object, *, ended: bool) -> str | list[str]:
        if field == "on":
            return list(map(str, read_ladder(typed).cards))
        if field == "colourway":
            return read_colourway(typed)
        if field == "hand":
            return list(map(str, read_ignoring_articles(typed)))
        return str(only_card(read_ignoring_articles(typed), typed))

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

    def _check_copies(self, cards: list[str]) -> None:
        """Refuse more copies of a card than the packs hold."""
        for card, copies in Counter(cards).items():
            supply = copies_of(card, self.players or MOST_PLAYERS, self.rules)
            if card not in ANIMALS and copies > supply:
                raise InputError(f"the packs hold {supply} of {card_name(card)}, not {copies}.")


class AskedPlay(NamedTuple):
    """A question: may these cards be played so, on this Ladder?"""

    ladder: TypedLadder
    verb: PlayVerb
    cards: list[TypedAnimal]  # several only in a build


class WholeLadder(NamedTuple):
    """Typed cards, built up from the Antelope for as long as they fit."""

    typed: list[TypedAnimal]
    ladder: Ladder  # as far as it holds
    misfits: list[str]  # the cards from the first that does not fit
    gazump: str | None
    named_colourway: str | None  # by --colourway
    is_locked: bool


def is_about_a_play(given: TypedCards) -> bool:
    """Return whether the question is about a play, and not about cards as a whole Ladder."""
    return is_given(given.get("on")) or is_given(given.get("swap"))


def begins_a_ladder(typed: object) -> bool:
    """Return whether typed cards are an Antelope and more, and so need no Ladder to go on."""
    cards = read_cards_of_any_pack(typed or [])
    return len(cards) > 1 and cards[0].rung == 1


def read_play(given: TypedCards) -> AskedPlay:
    """Return the one play that the fields of a question ask about."""
    if not is_given(given.get("on")):
        given = {**given, "on": given.get("hand"), "hand": None}  # as a Gazump may be asked
    ladder = _told_ladder(given)
    asked = [field for field in _VERB_OF_FIELD if given.get(field)]
    if len(asked) > 1:
        raise InputError(
            f"ask about one play at a time: cards to build, {option('gazump')} or "
            f'{option("swap")}. A Ladder or card of several words needs quotes: "red A, B".'
        )
    field = asked[0] if asked else "hand"
    cards = read_ignoring_articles(given.get(field) or [])
    if field != "hand":
        cards = [only_card(cards, given[field])]
    if not cards:
        needed = "no card" if ladder.height == len(ANIMALS) else f"the {animal(ladder.height + 1)}"
        raise InputError(
            f"name a card to build, or give one as {option('gazump')} or {option('swap')}. "
            f"That Ladder needs {needed} next."
        )
    return AskedPlay(ladder, _VERB_OF_FIELD[field], cards)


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


def _told_ladder(given: TypedCards) -> TypedLadder:
    """Return the Ladder of --on, with what --colourway and --locked add."""
    if given.get("on") is None:
        raise InputError(f'say which Ladder, by its top card: {option("on")} "blue camel".')
    with errors_at("the Ladder"):
        ladder = read_ladder(given["on"])
    if given.get("colourway") is not None:
        with errors_at("colourway"):
            ladder = ladder._replace(colourway=read_colourway(given["colourway"]))
    with errors_at("locked"):
        if not read_yes(given.get("locked") or False):
            return ladder
        if ladder.height >= TALLEST:
            raise InputError(
                f"a Ladder of {ladder.height} cards cannot be locked: it has never been taller."
            )
    return ladder._replace(is_locked=True)


def _check_colourways(
    typed: list[TypedAnimal], colourway: str | None, gazump: str | None, rules: Rules
) -> None:
    """Refuse a Ladder that lacks a colourway which the verdict needs."""
    animals = [card for card in typed if card.kind not in WILDS]
    must_match = animals if rules["colourways"] == "single" else []
    for card in must_match:
        card.check_colourway()
    if colourway is None and (must_match or gazump not in (None, *WILDS)):
        first = typed[0]
        first.check_colourway()
        raise InputError(
            f"the wild Antelope needs its colourway here. Type it like red-{first.kind}."
        )


class _Ruling(NamedTuple):
    """How far the cards of a play got."""

    ladder: Ladder  # after those that fit
    played: int  # how many fit
    faults: list[Fault]  # of the next one


def _play_verdict(asked: AskedPlay, rules: Rules) -> Verdict:
    """Return whether a play is legal, with notes for someone at the table."""
    ruling = _rule_on(asked, rules)
    notes = [
        *_other_plays(asked, ruling, rules),
        _what_next(asked, ruling, rules),
        *_assumptions(asked, ruling, rules),
    ]
    if not ruling.faults:
        return verdict_of([], notes)
    card = _card_played(asked.verb, asked.cards[ruling.played], ruling.ladder)
    place = f"Card {ruling.played + 1}" if len(asked.cards) > 1 else f"No {_NOUNS[asked.verb]}"
    return verdict_of(_reasons(place, ruling.faults, ruling.ladder, card), notes)


def _rule_on(asked: AskedPlay, rules: Rules) -> _Ruling:
    """Play the cards in order until one does not fit. Refuse where the answer cannot be known."""
    ladder = asked.ladder.as_ladder()
    if asked.verb == "swap" and _may_hide_wild(asked.ladder, asked.cards[0]):
        raise InputError(
            f"a swap needs the wild's place, and the {animal(asked.cards[0].rung or 1)} of this "
            f'Ladder was not given. Type it whole, as in {option("on")} "red A, unicorn, blue C".'
        )
    for played, card in enumerate(asked.cards):
        faults = _faults_of(asked.verb, card, ladder, rules)
        if faults is None:
            raise _no_colour(card, ladder)
        if faults:
            return _Ruling(ladder, played, faults)
        ladder = ladder_after(Play(asked.verb, card.name_as_typed, ladder))
    return _Ruling(ladder, len(asked.cards), [])


def _faults_of(
    verb: PlayVerb, card: TypedAnimal, ladder: Ladder, rules: Rules
) -> list[Fault] | None:
    """Return a play's faults, or None if it hangs on a colour that was not typed."""
    if ladder.complete:
        return ["complete"]
    name = _card_played(verb, card, ladder)
    asker = _RIVAL if verb == "gazump" else OWNER  # whoever may make that kind of play
    faults = Play(verb, name, ladder).faults(asker, rules)
    is_colour_known = name not in ANIMALS and bool(ladder.colourway)
    if "wrong-colourway" in faults and not is_colour_known:
        faults.remove("wrong-colourway")
        return faults or None
    return faults


def _card_played(verb: PlayVerb, card: TypedAnimal, ladder: Ladder) -> str:
    """Return the card that a typed one counts as in a play."""
    return card.name_as_typed if verb == "swap" else card.counted_at(ladder.needs)


def _may_hide_wild(ladder: TypedLadder, card: TypedAnimal) -> bool:
    """Return whether an animal's place in the Ladder is among the cards that were not typed."""
    return card.kind not in WILDS and (card.rung or 0) <= ladder.unseen


def _no_colour(card: TypedAnimal, ladder: Ladder) -> InputError:
    """Return the refusal of a play that cannot be judged without a colourway."""
    fixes = []
    if not ladder.colourway:
        fixes.append(f"the Ladder's, as in {option('colourway', card.colourway or 'red')}")
    if not card.colourway:
        fixes.append(f"the card's, as in {ladder.colourway or 'red'} {card.kind}")
    return InputError(
        f"the {card.kind.title()} fits only if it is in the Ladder's colourway. "
        f"Give {', and '.join(fixes)}."
    )


def _other_plays(asked: AskedPlay, ruling: _Ruling, rules: Rules) -> Iterator[str]:
    """Yield what else the first card could do on the Ladder as it lies."""
    card = asked.cards[0]
    ladder = asked.ladder.as_ladder()
    open_plays = []
    near_misses = []
    for verb, doing in _DOING.items():
        if verb == asked.verb:
            continue
        faults = _faults_of(verb, card, ladder, rules)
        if faults is None:
            open_plays.append(f"{doing} (if it is in the Ladder's colourway)")
        elif not faults:
            open_plays.append(doing)
        elif _FAR_MISSES.isdisjoint(faults):
            why = explain(faults[0], ladder, card.name_as_typed)
            near_misses.append(f"A {_NOUNS[verb]} would fail: {why}.")
    if _may_hide_wild(asked.ladder, card):
        open_plays.append(f"be swapped in (if a wild stands for the {animal(card.rung or 1)})")
    if card.kind in WILDS or card.rung == 1:
        open_plays.append("start a new Ladder")
    if open_plays:
        could = "could also" if ruling.played else "could instead"
        yield f"The {card_name(card.name_as_typed)} {could} {series(open_plays, 'or')}."
    yield from near_misses


def _what_next(asked: AskedPlay, ruling: _Ruling, rules: Rules) -> str:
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


def _assumptions(asked: AskedPlay, ruling: _Ruling, rules: Rules) -> Iterator[str]:
    """Yield what the question left unsaid and the verdict took for granted."""
    typed = asked.ladder
    ladder = typed.as_ladder()
    card = asked.cards[0]
    might_gazump = card.kind not in WILDS and card.rung == ladder.needs
    colour_matters = asked.verb == "gazump" or might_gazump or ladder.limit(rules) is not None
    if typed.colourway is None and ladder.colourway and colour_matters:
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


def _ladder_verdict(whole: WholeLadder, rules: Rules) -> Verdict:
    """Return whether the cards make a Ladder, and whether any Gazump of it holds."""
    ladder = whole.ladder
    reasons: list[Reason] = []
    if whole.misfits:
        faults = build_faults(ladder, whole.misfits[0], OWNER, rules)
        reasons = _reasons(f"Card {ladder.needs}", faults, ladder, whole.misfits[0])
    elif whole.gazump:
        faults = gazump_faults(ladder, whole.gazump, _RIVAL)
        reasons = _reasons("No Gazump", faults, ladder, whole.gazump)
    notes = []
    # Someone who meant a play would begin higher up than the Antelope.
    if whole.misfits and all(card in WILDS for card in ladder.cards):
        notes.append("Read as a whole Ladder, from its Antelope up. To ask about a play, type:")
        notes.append(_command_for_play(whole, rules))
    elif whole.is_locked:
        notes.append("Read as a whole Ladder. A lock counts only for a play, asked with --on.")
    return verdict_of(reasons, notes)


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


def _reasons(place: str, faults: list[Fault], ladder: Ladder, card: str) -> list[Reason]:
    return [
        {"code": code, "message": f"{place}: {explain(code, ladder, card)}."} for code in faults
    ]
