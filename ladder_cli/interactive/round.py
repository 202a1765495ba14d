"""The questions about one round at a real table, which follow from its game's fields.

They ask who ended the round, and for everyone's cards or points. The round is then tried in a copy
of the night, and its doubts are put to the table, which has the last word.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.fields import Field, Result
from ladder_cli.engine.referee import Verdict
from ladder_cli.errors import InputError, LadderError, NotACard, quote
from ladder_cli.interactive.open_night import OpenNight
from ladder_cli.interactive.prompt import (
    Interview,
    LeaveRound,
    Restart,
    as_typed,
    explain,
    hand_so_far,
    is_piped,
)
from ladder_cli.match.doubts import as_called, doubts_about
from ladder_cli.match.log import SEATS, Code, Doubt, Entry, Night, date_and_note
from ladder_cli.match.names import begun_player, find_players, join_names, match_player
from ladder_cli.match.points import (
    OUT,
    SAT_OUT,
    Called,
    Units,
    has_points,
    is_called,
    read_called,
    read_line,
)
from ladder_cli.match.recording import Draft, TypedRound, lacks_winner, remarks, with_round
from ladder_cli.match.session import after_moves
from ladder_cli.words import count, read_yes

_POINTS_ONLY = "points"
_KEEP = ("keep", "k")
_LATER = ("later", "no", "n", "nobody")
_YES = ("yes", "y")


def ask_round(log: Night, interview: Interview, number: int | None = None) -> TypedRound:
    """Ask about the next round, or about round `number` with Enter keeping each old answer."""
    return _Questions(log, interview, number or len(log.rounds) + 1).ask({})


def ask_lost_round(night: OpenNight, interview: Interview) -> TypedRound:
    """Ask about the last round as if it had not been followed. It keeps its date and its note."""
    number = len(night.log.rounds)
    print_note(f"Round {number} loses its moves once it is scored; undo goes back to them.")
    _offer_what_was_seen(night.log, interview)
    so_far = after_moves(night.report, number).result()
    for player in night.log.game.enders(so_far):
        print_note(f"The lay-down of {player} still counts.")

    def questions() -> TypedRound:
        if not night.has_unfinished_round:
            raise LeaveRound  # a command has deleted it
        log = night.log
        deal = log.rounds[-1].deal or {}
        dealt_in = cast(list[str], deal.get(SEATS, log.players))
        interview.absent |= set(log.players) - set(dealt_in)
        without_it = replace(log, rounds=log.rounds[:-1])
        return _Questions(without_it, interview, len(log.rounds)).ask(so_far)

    typed_round = interview.run(questions)
    noted_earlier = date_and_note(night.log.rounds[-1])
    return typed_round._replace(date_and_note={**noted_earlier, **typed_round.date_and_note})


def ask_about_doubts(
    log: Night, typed_round: TypedRound, number: int, interview: Interview
) -> TypedRound:
    """Return what was said of a round, with the table's answers to its doubts."""
    if is_piped():
        for doubt in doubts_about(with_round(log, typed_round, number), number):
            print_note(f"{doubt.text} Counted as given.")
        return typed_round
    asked = set()
    while True:
        trial = with_round(log, typed_round, number)
        doubts = _doubts_by_key(trial, number)
        key = next((key for key in doubts if key not in asked), None)
        if key is None:
            return typed_round
        asked.add(key)
        doubt = doubts[key]
        if key not in interview.answers:
            print_note(f"  ? {doubt.text}")
        read = partial(_read_answer, doubt, trial, number, typed_round)
        typed_round = interview.ask("Change it?", read, _choices(doubt), key=key)


class _Questions:
    """Asks about a round, and reads each answer into a draft of it."""

    def __init__(self, log: Night, interview: Interview, number: int) -> None:
        self.log = log
        self.interview = interview
        self.number = number
        self.draft = Draft(log, number)
        self.referee = log.referee(number)
        self.units = self.referee.UNITS
        self.ender_field = log.game.ender_field
        self.hand_field = log.game.hand_field
        self.other_card_fields = [f for f in log.game.card_fields if f != self.hand_field]
        self._asked: list[str] = []
        interview.names = log.players

    def ask(self, so_far: Result) -> TypedRound:
        """Ask about the round, less any lay-downs that `so_far` already has."""
        self._ask_seats()
        self._take_lay_downs(so_far)
        self._ask_scores()
        self._name_implied_enders()
        try:
            typed_round = self.draft.typed_round()
            typed_round = ask_about_doubts(self.log, typed_round, self.number, self.interview)
            for remark in remarks(self.draft):
                print_note(remark)
            return typed_round._replace(date_and_note=self.interview.date_and_note)
        except LadderError as error:
            explain(error)
        self.interview.reopen(*self.interview.answers)
        raise Restart

    def _ask_seats(self) -> None:
        """Seat those who are in the round, asking only if the game cannot take them all."""
        most_seats = self.log.game.seats[-1]
        seated = self.log.present
        if self.number <= len(self.log.rounds):
            old = self.log.rounds[self.number - 1]
            if self.hand_field and len(self.log.players) <= most_seats:
                seated = self.log.players  # so that someone who was left out can be put in
            else:
                seated = list(old.scores or self.log.players)
            self._offer_old(old, seated)
        seated = [player for player in seated if player not in self.interview.absent]
        if 0 < len(seated) <= most_seats:
            self.draft.seated = seated
        else:
            self.interview.ask("Who played?", self._seat)

    def _seat(self, typed: str) -> None:
        """Seat those who played, from their names or from a line of their points by name."""
        log = self.log
        called: Called = {}
        try:
            players = find_players(typed, log.players, begun=True)
        except InputError:
            if not has_points(typed, self.units) or is_called(typed, self.units):
                raise
            line = read_line(typed, log.present, log.players, self.units)
            called = {player: points for player, points in line.items() if points is not None}
            players = list(called)
        log.game.check_seats(len(players))
        self.draft.seated = players
        self.draft.call(called)

    def _take_lay_downs(self, result: Result) -> None:
        enders = self.log.game.enders(result)
        if not (self.ender_field and enders):
            return
        self.draft.set_named(self.ender_field, enders)
        for player in enders:
            for field in self.log.game.card_fields:
                self.draft.set_cards(field, field.owner(player), field.cards_in(result, player))

    def _offer_old(self, old: Entry, seated: list[str]) -> None:
        """Let Enter answer each question as the round stands."""
        enders = self.log.game.enders(old.result)
        offers = {}
        if self.ender_field:
            names = join_names(enders) or "nobody"
            offers[self.ender_field.question] = names if old.result else _POINTS_ONLY
            offers[f"after {names}"] = "nobody"
        for player in seated:
            points = str(old.scores.get(player, OUT))
            offers[f"Points of {player}"] = points
            for field in self.log.game.card_fields:
                question = field.question.format(player=player)
                typed = field.cards_in(old.result, player)
                if typed is not None:
                    cards = self.referee.cards(field.name, typed, ended=player in enders)
                    offers[question] = ", ".join(cards)
                elif field == self.hand_field:
                    offers[question] = points
        self.interview.defaults = offers | self.interview.defaults

    def _ask_scores(self) -> None:
        """Ask who ended the round, and then for the cards or points of everyone else."""
        has_cards = True
        if self.ender_field and self._waiting():
            has_cards = self._ask_enders(self.ender_field)
        while waiting := self._waiting():
            player = waiting[0]
            if has_cards and self.hand_field:
                self._ask_held(player, self.hand_field)
            else:
                self._ask_about(player, None, f"Points of {player}", self._whole_line_hint())

    def _name_implied_enders(self) -> None:
        """Add to those who were named whoever a line of points shows to have laid down too."""
        draft = self.draft
        if not (self.ender_field and draft.enders):
            return
        scores = draft.so_far().scores | draft.points
        for player, points in draft.points.items():
            is_won = any(scores.get(ender, 0) > 0 for ender in draft.enders)
            fits = self.referee.possible_for(player, draft.result).has(points)
            if fits or player in draft.enders or (is_won and points > 0):
                continue
            named = draft.copy()
            with suppress(LadderError):  # not every game has a second lay-down
                named.set_named(self.ender_field, [*draft.enders, player])
                named.so_far()
                if self.referee.possible_for(player, named.result).has(points):
                    draft.result = named.result

    def _ask_enders(self, field: Field) -> bool:
        """Ask who ended the round, and with what. Return False if only the points are known."""
        question = field.question
        key = question
        while True:
            has_enders = bool(self.draft.enders)
            waiting = self._waiting()
            hint = "or nobody" if has_enders else f"or points of {join_names(waiting)}"
            forms = f"A name, or nobody. Points go in seat order, or by name: {waiting[0]} 31, ..."
            below = as_typed(self._describe_line, forms)
            read = partial(self._take_enders, field)
            named = self.interview.ask(question, read, hint, below=below, key=key)
            if named is None:
                return has_enders
            if self.hand_field:
                for player in named:
                    self._ask_lay_down(player, self.hand_field)
            round_went_on = named and self._waiting() and lacks_winner(self.draft)
            if not round_went_on:
                return True
            if is_piped():
                both = join_names([*self.draft.enders, "NAME"])
                print_note(
                    f"A wrong lay-down does not end a round. If another followed, say {both}."
                )
                return True
            question = f"{field.question[:-1]} next?"
            key = f"after {join_names(self.draft.enders)}"

    def _whole_line_hint(self) -> str:
        waiting = self._waiting()
        return f"or points of {join_names(waiting)}" if len(waiting) > 1 else ""

    def _ask_about(self, player: str, field: Field | None, question: str, hint: str = "") -> None:
        """Ask for a player's cards in a field, or with no field for their points."""
        below = as_typed(partial(self._describe, player, field))
        read = partial(self._with_answer, player, field)
        key = question
        # A line may leave this player out, and then they are asked about again.
        if question in self._asked and field in (None, self.hand_field):
            key = f"{question} after {len(self._asked)}"
        self._asked.append(question)
        self.draft = self.interview.ask(question, read, hint, below=below, key=key)

    def _ask_held(self, player: str, hand_field: Field) -> None:
        """Ask for the cards that a player was left with."""
        hint = self._whole_line_hint() or "or points, or out"
        self._ask_about(player, hand_field, hand_field.question.format(player=player), hint)
        for field in self.other_card_fields:
            if not field.enders_only and player in self.log.game.hands(self.draft.result):
                self._ask_about(player, field, field.question.format(player=player))

    def _ask_lay_down(self, player: str, hand_field: Field) -> None:
        """Ask for the cards that a player ended with, and again until they can be scored."""
        fields = (hand_field, *self.other_card_fields)
        questions = {field.question.format(player=player): field for field in fields}
        for question, field in questions.items():
            hints = [field.advice] if field.advice else []
            if field == hand_field:
                hints.append("or points")
            self._ask_about(player, field, question, "; ".join(hints))
            if player in self.draft.points:
                return
        try:
            if self._lay_down_stands(player):
                return
        except LadderError as error:
            explain(error)
        self.interview.reopen(*questions)
        raise Restart

    def _lay_down_stands(self, player: str) -> bool:
        """Show the verdict, and return whether it is valid or the table accepts the penalty."""
        given = self.log.game.cards_in(self.draft.result, player)
        verdict = self.referee.judge(given)
        question = f"Score {verdict['score']} for {player}?"
        if self.interview.has_new_answer and question not in self.interview.answers:
            blocks = verdict_blocks(self.log.game, self.referee, given, mends=False)
            print_blocks(blocks[:1] if verdict["valid"] else blocks)
        self.draft.so_far()  # which refuses what cannot be
        if verdict["valid"] or self.interview.ask(question, _accepts, "yes, or retype"):
            return True
        del self.interview.answers[question]
        return False

    def _waiting(self) -> list[str]:
        """Return those in the round whose points are not yet known, in seat order."""
        draft = self.draft
        if draft.result and not self.hand_field:
            return []
        known = [*draft.points, *self.log.game.hands(draft.result), *draft.enders]
        return [player for player in draft.seated if player not in known]

    def _take_enders(self, field: Field, typed: str) -> list[str] | None:
        """Note who ended the round and return them; or return None if the answer is points."""
        players = self.log.players
        if typed.casefold() == _POINTS_ONLY and not match_player(typed, players):
            return None
        try:
            named = find_players(typed, players, begun=not is_called(typed, self.units))
        except InputError:
            if not has_points(typed, self.units):
                raise
            self.draft.call(self._read_line(typed))
            return None
        draft = self.draft.copy()
        for player in named:
            if player not in draft.seated:
                self._check_has_left(player)
                draft.seated.append(player)
            if player in draft.enders:
                raise InputError(f"{player} is out of this round already.")
        draft.set_named(field, [*draft.enders, *named])
        draft.so_far()  # which refuses what cannot be
        self.draft = draft
        return named

    def _read_line(self, typed: str) -> Called:
        """Return the points of a line, which must be for those who are waiting."""
        waiting = self._waiting()
        called = read_line(typed, waiting, self.log.players, self.units)
        for player, points in called.items():
            if player in self.draft.seated and player not in waiting:
                raise InputError(f"{player} is scored already. Type undo to go back.")
            if player not in self.draft.seated and points is not None:
                self._check_has_left(player)
        return called

    def _check_has_left(self, player: str) -> None:
        """Refuse someone who sits out. One who has left the night may be named for one round."""
        if player not in self.log.away:
            raise InputError(f"{player} is not in this round. Type undo to go back.")

    def _with_answer(self, player: str, field: Field | None, typed: str) -> Draft:
        """Return the draft with an answer about a player.

        It is cards for `field`, or points, or that they sat out; or a line for all who are waiting.
        """
        draft = self.draft.copy()
        ended = player in draft.enders
        takes_points = field in (None, self.hand_field)
        typed = re.sub(r"^([-+−]?\d+),0+$", r"\1", typed)  # a decimal comma, and not two scores
        if typed.casefold() in SAT_OUT and not ended:
            draft.sit_out(player)
        elif takes_points and is_called(typed, self.units) and not self._is_hand(typed):
            draft.points[player] = read_called(typed, self.units)
        elif field and (ended or not takes_points or not self._is_line_of_points(typed)):
            draft.set_cards(field, field.owner(player), typed)
        elif has_points(typed, self.units):
            draft.call(self._read_line(typed))
        else:
            draft.points[player] = read_called(typed, self.units)
        if not ended:
            draft.so_far()  # which refuses what cannot be
        return draft

    def _is_hand(self, typed: str) -> bool:
        """Return whether an answer is cards, as `10 9 8 7 6` is though it could be points."""
        is_one_number = typed.strip().lstrip("+-−").isdecimal()
        if is_one_number or not self.hand_field:
            return False
        try:
            cards = self.referee.read(self.hand_field.name, typed, ended=False)
        except InputError:
            return False
        return len(cards) <= len(typed.replace(",", " ").split())

    def _is_line_of_points(self, typed: str) -> bool:
        """Return whether an answer is a line of points and not a hand, or a slip for one."""
        if self._is_hand(typed) or not has_points(typed, self.units):
            return False
        with suppress(InputError):
            return bool(self._read_line(typed))
        try:
            hand_so_far(self.log.game, self.referee, typed)
        except NotACard:
            has_letters = any(char.isalpha() for char in typed)
            return self._opens_with_name(typed) or not has_letters
        except InputError:
            return self._opens_with_name(typed)
        return False

    def _opens_with_name(self, typed: str) -> bool:
        first = typed.split()[0].rstrip(",:=").casefold()
        return len(first) > 1 and any(p.casefold().startswith(first) for p in self.log.players)

    def _describe(self, player: str, field: Field | None, typed: str) -> str:
        """Return what is understood of an answer about a player, which may be half typed."""
        if field is None or field == self.hand_field:
            return self._describe_hand_or_points(player, field, typed)
        draft = self._with_answer(player, field, typed)
        given = self.log.game.cards_in(draft.result, player)
        with suppress(InputError):
            return _in_short(self.referee.judge(given))
        return str(given[field.name])

    def _describe_hand_or_points(self, player: str, field: Field | None, typed: str) -> str:
        ended = player in self.draft.enders
        if is_called(typed, self.units) and (ended or len(self._waiting()) <= 1):
            return f"{player} {read_called(typed, self.units)}"
        if not ended and (field is None or self._is_line_of_points(typed) or is_called(typed, {})):
            return self._describe_line(typed)
        return hand_so_far(self.log.game, self.referee, typed)

    def _describe_line(self, typed: str) -> str:
        """Return who gets what from a line of points, which may stop short of the last players."""
        if not has_points(typed, self.units):
            return ""
        waiting = self._waiting()
        for size in range(len(waiting), 0, -1):
            with suppress(InputError):
                called = read_line(typed, waiting[:size], self.log.players, self.units)
                return _who_gets_what(called, waiting)
        return str(self._read_line(typed))  # which raises


def _doubts_by_key(trial: Night, number: int) -> dict[str, Doubt]:
    """Return the doubts to ask about, each under a key that tells whether it has been asked.

    The key leaves out the guesses, which may change with another player's points.
    """
    scores = trial.rounds[number - 1].scores
    doubts = {}
    for doubt in doubts_about(trial, number):
        if doubt.code is not Code.NEAR_NAMES:  # which no change to this round would mend
            points = [(player, scores.get(player)) for player in doubt.players]
            doubts[str([doubt.code, *points])] = doubt
    return doubts


def _choices(doubt: Doubt) -> str:
    if len(doubt.guesses) == 1:
        return "yes, keep, later, or the points"
    if not doubt.players:
        return "undo, keep, or later"
    if len(doubt.players) == 1:
        return "keep, later, or the points"
    return "keep, later, or a name"


def _read_answer(
    doubt: Doubt, trial: Night, number: int, typed_round: TypedRound, typed: str
) -> TypedRound:
    """Return the round as the answer to a doubt leaves it. `trial` is the night with that round."""
    entry = trial.rounds[number - 1]
    word = "" if match_player(typed, doubt.players) else typed.casefold()
    if word in _KEEP:
        return typed_round._replace(kept=[*typed_round.kept, doubt])
    if word in _LATER:
        return typed_round
    if not doubt.players and word in _YES:
        raise InputError("type undo to take the round back, or keep if it is right.")
    changes = _read_changes(doubt, list(entry.scores), trial.game.referee.UNITS, typed)
    for player in changes:
        if trial.game.scores_by_result(entry.result, player):
            raise InputError(f"{player} is scored by their cards. Type undo to go back.")
    with_round(trial, TypedRound().with_points(changes), number)  # which may refuse
    return typed_round.with_points(changes)


def _read_changes(doubt: Doubt, played: list[str], units: Units, typed: str) -> Called:
    """Read yes, a name or points that pick out one guess, or else a line of points."""
    is_name = match_player(typed, doubt.players) is not None
    if not is_name and typed.casefold() in _YES:
        guesses = list(doubt.guesses)
    elif not is_name and is_called(typed, units):
        points = read_called(typed, units)
        if len(doubt.players) == 1:
            return {doubt.players[0]: points}
        guesses = [guess for guess in doubt.guesses if points in guess.values()]
    elif not is_name and has_points(typed, units):
        is_one_word = len(doubt.players) == 1 and " " not in typed  # such as out
        order = doubt.players if is_one_word else played
        return read_line(typed, order, played, units)
    else:
        player = begun_player(typed, doubt.players or played)
        guesses = [guess for guess in doubt.guesses if player in guess]
    if len(guesses) == 1:
        return dict(guesses[0])
    examples = guesses or doubt.guesses or [{played[0]: 34}]
    raise InputError(
        f"say whose points and how many, as in {as_called(examples[0])}; or undo, or keep."
    )


def _accepts(typed: str) -> bool:
    try:
        return typed.casefold() not in ("retype", "r") and read_yes(typed)
    except InputError:
        raise InputError(f"{quote(typed)} is neither yes nor retype.") from None


def _who_gets_what(called: Called, waiting: list[str]) -> str:
    parts = [f"{player} {OUT if points is None else points}" for player, points in called.items()]
    parts += [f"{player} ?" for player in waiting if player not in called]
    return ", ".join(parts)


def _in_short(verdict: Verdict) -> str:
    if verdict["reasons"]:
        return verdict["reasons"][0]["message"]
    if verdict["score"] is None:
        return "Valid"
    return f"Valid: {count(verdict['score'], 'point')}"


def _offer_what_was_seen(log: Night, interview: Interview) -> None:
    """Let Enter give the cards that have lain face up since the deal, such as the Head."""
    deal = log.rounds[-1].deal or {}
    for field in log.game.card_fields:
        for player in log.players:
            card = field.cards_in(deal, player)
            if field != log.game.hand_field and isinstance(card, str):
                interview.defaults[field.question.format(player=player)] = card
