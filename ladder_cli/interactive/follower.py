"""Follows a round at a real table from one seat, and saves it after every turn.

It asks for what the seat can see of the deal, and then for each turn as one line, such as
`draw 5d discard 9d`. `fix` corrects a move or the deal, and plays the later moves again.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.display.games import position_blocks
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.blocks import Block, Columns, Grid, Line, faint
from ladder_cli.engine.followed import HandMissing
from ladder_cli.engine.round import Round, Slot, slots
from ladder_cli.errors import IllegalError, InputError, LadderError
from ladder_cli.interactive.open_night import OpenNight, dated_today
from ladder_cli.interactive.play import hints, means_it
from ladder_cli.interactive.prompt import (
    HELP,
    QUIT_IN_FULL,
    UNDO,
    GoBack,
    Interview,
    Quit,
    Restart,
    ask,
    explain,
    explaining,
)
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.changes import last_adjustment
from ladder_cli.match.log import OPENER, SEATS, DealtRound, Entry, Night
from ladder_cli.match.names import begun_player, find_players, join_names, match_player
from ladder_cli.match.points import is_called, read_called
from ladder_cli.match.recording import check_hidden_cards
from ladder_cli.match.session import after_moves, cut, steps
from ladder_cli.match.standings import next_deal
from ladder_cli.words import count, read_whole

_Deal = dict[str, Any]

_COMMANDS = (
    ("hint", "", "rank your moves, with reasons"),
    ("undo", "", "take back the last move"),
    ("fix", "", "correct an earlier move, or the deal"),
    ("lost", "", "stop following this round, and give its result or points"),
    ("board", "", "show the table again"),
    ("check", "", "judge the cards typed after it"),
    ("quit", "", "stop; every move is saved"),
)
_OTHER_COMMANDS = "The scorekeeper's commands work too: again, join, fix round 2 Bo 34, follow off."
_OPENS = "Who opens?"
_DEAL_HELP = (
    "Type the names, or the cards that you can see with their suits. undo goes back, "
    "lost takes this round by its points, and follow off takes every round so."
)
_MOST_WORDS = 16
# How a table tells a turn, and what a move calls it.
_PLAIN_WORDS = {
    r"^(d|drew|draws)\b": "draw",
    r"^(took|takes)\b": "take",
    r"^t(?=[123] )": "take ",
    r"\b(discarded|discards|dropped|drops|puts? down)\b": "discard",
    r",|\b(and|then)\b": " ",
}


class Lost(Exception):
    """Stop following this round. The scorekeeper catches it, and asks for the result."""


def find_seat(log: Night, typed: str) -> str:
    """Return the player from whose seat a game is to be followed, if it can be."""
    if not log.game.allows_unknown:
        raise InputError(
            f"{log.game.title} needs every card stated, so one seat cannot follow it. "
            "Write its deal and moves in the log."
        )
    return begun_player(typed, log.present)


class Follower:
    def __init__(self, night: OpenNight, interview: Interview, seat: str) -> None:
        self.night = night
        self.interview = interview  # through which the scorekeeper's commands are obeyed
        self.seat = seat

    @property
    def log(self) -> Night:
        return self.night.log

    def follow_round(self) -> None:
        """Follow the round in hand, or else the next, to its end. Raise `Lost` to give it up."""
        while True:
            report = self.night.report.require_sound()
            try:
                if len(report.outcomes) == len(report.entries):
                    deal = _ask_deal(self.night, self.seat, self.interview)
                    self._save_round(self.log.rounds, DealtRound([], deal, extra=dated_today()))
                    print_blocks(self._turn_forms(), sys.stderr)
                elif self._follow_turn(report):
                    return
            except GoBack:
                with suppress(Restart):  # which the scorekeeper's own undo ends with
                    self._undo()
            except Restart:
                continue

    def _turn_forms(self) -> list[Block]:
        forms = self.log.game.narrator.turn_forms
        return [Grid(("A turn", "Means"), forms)] if forms else []

    def _follow_turn(self, report: Report) -> bool:
        """Ask for a turn or a part of one, and return whether it ended the round."""
        round = _position(report)
        entry = report.entries[-1]
        assert entry.has_moves
        if round.turn == self.seat:
            print_blocks(position_blocks(round, self.seat, {}))
        narrator = self.log.game.narrator
        asks = narrator.prompt(round.view(round.turn)) if narrator.prompt else "which move?"
        after = None
        while after is None:
            typed = self._answer(f"{round.turn}: {asks}", round)
            with suppress(GoBack), explaining():  # undo calls off a turn that is half way
                after = self._with_line(typed, entry, round)
        self._save_round(self.log.rounds[:-1], after.entries[-1])
        if after.stops_within_round:
            self._say_who_went_out(round, after)
        return not after.stops_within_round

    def _say_who_went_out(self, before: Round, after: Report) -> None:
        game = self.log.game
        round = _position(after)
        for player in game.enders(round.result()):
            if player not in game.enders(before.result()):
                cards = game.cards_in(round.result(), player)
                referee = self.log.referee(round.number)
                verdict = verdict_blocks(game, referee, cards, player, mends=False)
                print_blocks([*verdict[:2], f"{player} is out of the round."])

    def _with_line(self, typed: str, entry: DealtRound, round: Round) -> Report:
        """Return the night with a turn or a fix made."""
        word, _, rest = typed.removeprefix("/").partition(" ")
        if word.casefold() == "fix":
            return self._with_missing_hands(_fixed_round(self.log, entry, self.seat, rest), round)
        return self._with_moves(_read_turn(round, typed, self.seat), entry, round)

    def _answer(self, question: str, round: Round) -> str:
        """Return the first answer that is no command."""
        while True:
            typed = ask(question, openings=[command for command, _, _ in _COMMANDS])
            with explaining():
                if typed and not self._run_if_command(typed, round):
                    return typed

    def _run_if_command(self, typed: str, round: Round) -> bool:
        """Carry out a command, and return whether the line was one."""
        word = typed.removeprefix("/").casefold()
        if word in UNDO:
            raise GoBack
        if word == "lost":
            raise Lost
        if word in HELP:
            commands = Grid(("Type", "Or", "To"), [*self.log.game.narrator.moves, *_COMMANDS])
            print_blocks([commands, *self._turn_forms(), _OTHER_COMMANDS])
        elif word == "board":
            print_blocks(position_blocks(round, self.seat, {}))
        elif word == "hint" and round.turn == self.seat:
            print_blocks(hints(round, self.seat))
        elif word == "hint":
            print_note(f"{round.turn} is to move, so there is nothing to hint at yet.")
        else:
            words = word.split()
            # `fix 4` is about a move of this round, and `fix round 4` is for the scorekeeper.
            if words[:1] != ["fix"] or words[:2] == ["fix", "round"]:
                self.interview.obey(typed)
            return False
        return True

    def _with_moves(self, moves: list[str], entry: DealtRound, round: Round) -> Report:
        """Return the night with these moves made, asking for any card that they need."""
        first, *others = moves
        is_hand_known = round.turn == self.seat and UNKNOWN not in round.view(self.seat).hand
        if is_hand_known and not means_it(self.log, round, self.seat, first, sys.stdout):
            raise GoBack
        report = self._with_missing_hands(entry._replace(moves=[*entry.moves, first]), round)
        while self._drew_unnamed_card(report):
            card = self._answer("Which card did you draw?", round)
            with explaining():
                report = self._tried(entry._replace(moves=[*entry.moves, f"draw {card}"]))
        if not others:
            return report
        so_far = report.entries[-1]
        assert so_far.has_moves
        return self._with_moves(others, so_far, _position(report))

    def _drew_unnamed_card(self, report: Report) -> bool:
        round = _position(report)
        hand = round.view(self.seat).hand
        return UNKNOWN in hand[-1:] and round.turn == self.seat and round.events[-1].secret

    def _with_missing_hands(self, entry: DealtRound, round: Round) -> Report:
        """Return the night with this last round, asking for each hand that it turns out to need."""
        try:
            return self._tried(entry)
        except HandMissing as error:
            missing = error
        game = self.log.game
        assert game.hand_field
        hint = game.hand_field.advice if missing.is_laid_down else "or points"
        aside = f" ({hint})" if hint else ""
        while True:
            typed = self._answer(f"Cards of {missing.player}{aside}:", round)
            with explaining():
                if not missing.is_laid_down and is_called(typed, game.referee.UNITS):
                    points = read_called(typed, game.referee.UNITS)
                    told = entry._replace(scores={**entry.scores, missing.player: points})
                else:
                    hands = {**game.hands(entry.result), missing.player: typed}
                    told = entry._replace(result={game.hand_field.key: hands})
                return self._with_missing_hands(told, round)

    def _tried(self, entry: Entry) -> Report:
        """Return the night with this as its last round, or refuse it. Nothing is saved."""
        trial = self.log.copy()
        trial.rounds[-1] = entry
        report = audit(trial).require_sound()
        check_hidden_cards(trial, len(trial.rounds), report.entries[-1])
        return report

    def _undo(self) -> None:
        last = self.log.rounds[-1] if self.log.rounds else None
        if self.night.steps or self.night.can_take_back_game or last_adjustment(self.log):
            self.interview.obey("/undo")
        elif last is None or not last.has_moves:
            explain(IllegalError("there is no move to take back."))
        elif last.moves:
            one_move_back = cut(self.log, len(self.log.rounds), len(last.moves) - 1)
            self._save(one_move_back.rounds)
            print_note(f"Took back {last.moves[-1]}.")
        else:
            self._save(self.log.rounds[:-1])
            self.interview.date_and_note.clear()
            print_note("Took back the deal.")

    def _save_round(self, earlier: list[Entry], entry: Entry) -> None:
        """Save the round in hand, with any date or note that has been typed for it."""
        extra = {**entry.extra, **self.interview.date_and_note}
        self._save([*earlier, entry._replace(extra=extra)])
        self.interview.date_and_note.clear()

    def _save(self, rounds: list[Entry]) -> None:
        self.night.save_moves(rounds)
        self.interview.absent.clear()


def _position(report: Report) -> Round:
    """Return the last round as it stands after its moves."""
    return after_moves(report, len(report.entries))


def _ask_deal(night: OpenNight, seat: str, outer: Interview) -> _Deal:
    """Ask for the next round's deal. Commands that are not about it go to the `outer`."""

    def obey(typed: str) -> None:
        _obey_in_deal(night.log, typed, interview)
        outer.obey(typed)

    def questions() -> _Deal:
        log = night.log
        seats = [player for player in log.present if player not in outer.absent]
        if len(seats) not in log.game.seats or seat not in seats:
            among = f"from {join_names(log.present)}"
            seats = interview.ask("Who plays?", partial(_read_seats, log, seat), among)
        deal = next_deal(night.report)
        opener = deal.opener if deal else seats[0]
        interview.defaults[_OPENS] = opener if opener in seats else ""
        return _ask_cards(log, interview, seat, seats)

    interview = Interview(obey, ("undo", "lost", "again", "quit"))
    print_note(f"Round {len(night.log.rounds) + 1}, as {seat} sees it.")
    return interview.run(questions)


def _ask_deal_again(log: Night, seat: str) -> _Deal:
    """Go through the last round's deal, with Enter keeping each answer."""
    old: Mapping[str, Any] = log.rounds[-1].deal or {}
    seats = old.get(SEATS, log.players)
    interview: Interview = Interview(lambda typed: _obey_in_deal(log, typed, interview))
    interview.defaults[_OPENS] = str(old.get(OPENER, ""))
    for slot, question in _slots_in_sight(log, seat, seats):
        cards = old.get(slot.key)
        if isinstance(cards, Mapping):
            cards = cards.get(slot.player)
        interview.defaults[question] = " ".join(cards) if isinstance(cards, list) else cards or ""
    return interview.run(lambda: _ask_cards(log, interview, seat, seats))


def _obey_in_deal(log: Night, typed: str, interview: Interview) -> None:
    if match_player(typed, log.players):
        return
    word = typed.removeprefix("/").casefold()
    if word in QUIT_IN_FULL:
        raise Quit
    if word == "lost":
        raise Lost
    if word in UNDO:
        if not interview.answers:
            raise GoBack
        interview.answers.popitem()
        raise Restart
    if word in ("hint", *HELP):
        print_note(_DEAL_HELP)
        raise Restart


def _ask_cards(log: Night, interview: Interview, seat: str, seats: list[str]) -> _Deal:
    interview.names = log.players
    opener = interview.ask(_OPENS, lambda typed: begun_player(typed, seats))
    deal: _Deal = {SEATS: seats, OPENER: opener}
    seen: list[str] = []
    for slot, question in _slots_in_sight(log, seat, seats):
        cards = interview.ask(question, partial(_read_cards, log, slot, len(seats), seen))
        seen += cards
        value = cards if slot.is_list else cards[0]
        if slot.player is None:
            deal[slot.key] = value
        else:
            deal.setdefault(slot.key, {})[slot.player] = value
    return deal


def _slots_in_sight(log: Night, seat: str, seats: list[str]) -> Iterator[tuple[Slot, str]]:
    """Yield each place in the deal whose cards the seat can see, with the question for it."""
    questions: dict[str, str] = {field.key: field.question for field in log.game.result_fields}
    for slot in slots(log.game, tuple(seats), log.rules_in()):
        if seat in slot.seen_by:
            question = questions.get(slot.key, f"Face-up {slot.key}")
            yield slot, question.format(player=slot.player)


def _read_seats(log: Night, seat: str, typed: str) -> list[str]:
    seats = find_players(typed, log.players, begun=True)
    log.game.check_seats(len(seats))
    if seat not in seats:
        raise InputError(f"{seat} must be one of them; or type lost, to give only the points.")
    return seats


def _read_cards(log: Night, slot: Slot, seat_count: int, seen: list[str], typed: str) -> list[str]:
    deck = log.game.state.deck(seat_count, log.rules_in())
    cards = log.game.referee(log.rules_in(), seat_count).read_loosely(typed)
    if len(cards) != len(slot.positions):
        raise InputError(f"that should be {count(len(slot.positions), 'card')}, not {len(cards)}.")
    for card in cards:
        if card not in deck:
            raise InputError(f"{card} could be any of several cards. Give its suit too.")
        if [*seen, *cards].count(card) > deck.count(card):
            raise InputError(f"{card} is on the table already.")
    return cards


def _read_turn(round: Round, typed: str, seat: str) -> list[str]:
    """Return the one or two moves that a line holds. One that reads as a single move is one."""
    faults: dict[tuple[bool, int], LadderError] = {}
    for moves in _ways_to_split(typed, round.turn or "", is_own=round.turn == seat):
        made, fault = _try(round, moves)
        if fault is None:
            return moves
        faults.setdefault((isinstance(fault, IllegalError), made), fault)
    # Prefer a reading that was understood but illegal, and then the one that got furthest.
    raise faults[max(faults)]


def _ways_to_split(typed: str, mover: str, *, is_own: bool) -> Iterator[list[str]]:
    """Yield each way to read a line as one move or two, the likeliest first."""
    yield [typed]
    typed = re.sub(rf"(?i)^{re.escape(mover)}:? +(?=[a-z])", "", typed)
    for pattern, plain in _PLAIN_WORDS.items():
        typed = re.sub(pattern, plain, typed, flags=re.IGNORECASE)
    words = typed.split()
    if len(words) > _MOST_WORDS:
        return
    sizes = range(1, len(words) + 1)
    # In `d 5d`, one's own card is the card drawn, and another player's the card put down.
    if is_own:
        sizes = sizes[::-1]
    for size in sizes:
        moves = [" ".join(words[:size]), " ".join(words[size:])]
        yield [move for move in moves if move]


def _try(round: Round, moves: list[str]) -> tuple[int, LadderError | None]:
    """Return how many of the moves can be made, and why the next cannot."""
    trial = round.copy()
    for made, move in enumerate(moves):
        if made and trial.turn != round.turn:
            return 0, InputError(f"{round.turn}'s turn ends with {moves[0]}. Type one turn a line.")
        try:
            trial.play_typed(move)
        except HandMissing:
            break  # which is asked for next
        except LadderError as fault:
            return made, fault
    return len(moves), None


def _fixed_round(log: Night, entry: DealtRound, seat: str, typed: str) -> DealtRound:
    """Return the last round after `fix 3 draw 6d`, asking for whatever of that is left out."""
    typed = typed.strip().removeprefix("move ")
    if not typed:
        lines: list[Line] = []
        positions = steps(audit(log), len(log.rounds))
        for number, move in enumerate(entry.moves, start=1):
            lines.append([faint(f"{number} "), f"{next(positions).turn}: {move}"])
        print_blocks([Columns(lines or ["No move has been made."])])
        typed = _ask_in_fix("Fix which move? (its number, or deal)")
    which, _, new = typed.partition(" ")
    if which.casefold() == "deal":
        entry = entry._replace(deal=_ask_deal_again(log, seat))
        return _played_again(log, entry, seat, None, "")
    number = read_whole(which)
    if not 1 <= number <= len(entry.moves):
        raise InputError(
            f"there is no move {number}; this round has {count(len(entry.moves), 'move')}. "
            f"For an earlier round, type it like this: fix round {number} Bo 34."
        )
    return _played_again(log, entry, seat, number, new.strip())


def _played_again(
    log: Night, entry: DealtRound, seat: str, number: int | None, new: str
) -> DealtRound:
    """Play a round from its deal with one move changed, and ask about any that no longer fits."""
    round: Round = log.start(len(log.rounds), dict.fromkeys(log.players, 0), entry)
    for at, old in enumerate(entry.moves, start=1):
        if round.turn is None:
            raise InputError(f"the round would then end before move {at}, so nothing was changed.")
        if at == number and new:
            round = _after_turn(round, new, seat)
        elif at == number:
            round = _ask_in_place(round, f"Move {at} was {round.turn}: {old}. It should be", seat)
        else:
            try:
                round.play_typed(old)
            except LadderError as fault:
                print_note(f"  ! {fault.message}")
                question = f"Move {at}, {round.turn}: {old}, no longer fits. It was"
                round = _ask_in_place(round, question, seat)
    print_note("Fixed, and the later moves are played again.")
    return entry._replace(moves=round.moves)


def _ask_in_place(round: Round, question: str, seat: str) -> Round:
    """Ask for a move in place of an old one, and return the round after it."""
    while True:
        with explaining():
            return _after_turn(round, _ask_in_fix(f"{question} (a move, delete or undo):"), seat)


def _after_turn(round: Round, typed: str, seat: str) -> Round:
    """Return the round after a typed turn, which may say to leave the move out."""
    if typed.casefold() in ("delete", "none"):
        return round
    after = round.copy()
    try:
        after.play_typed(*_read_turn(round, typed, seat))
    except HandMissing:
        raise InputError(
            "a lay-down cannot be put in here. Undo back to it, or type lost."
        ) from None
    if UNKNOWN in after.view(seat).hand:
        raise InputError("say which card you drew, as in draw 5d.")
    return after


def _ask_in_fix(question: str) -> str:
    typed = ""
    while not typed:
        typed = ask(question, quits=QUIT_IN_FULL)
    word = typed.casefold()
    if word in UNDO:
        print_note("Nothing was changed.")
        raise GoBack
    if word == "lost":
        raise Lost
    return typed
