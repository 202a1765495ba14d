"""Asks for what one seat can see of a deal at a real table."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import cast

from ladder_cli.display.terminal import print_note
from ladder_cli.engine.round import Slot, slots
from ladder_cli.errors import InputError
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import Lost, Quit, Restart, Undo
from ladder_cli.interactive.open_night import OpenNight
from ladder_cli.interactive.prompt import HELP, UNDO
from ladder_cli.match.log import OPENER, SEATS, Night
from ladder_cli.match.names import begun_player, find_players, join_names, match_player
from ladder_cli.match.standings import next_deal
from ladder_cli.words import count

_OPENS = "Who opens?"
_HELP = (
    "Type the names, or the cards that you can see with their suits. undo goes back, "
    "lost takes this round by its points, and follow off takes every round so."
)

Deal = dict[str, object]


def ask_deal(open_night: OpenNight, seat: str, outer: Interview) -> Deal:
    """Ask for the next round's deal. Commands that are not about it go to the `outer`."""

    def obey(typed: str, interview: Interview) -> None:
        _obey(open_night.log, typed, interview)
        outer.obey(typed)

    def questions() -> Deal:
        log = open_night.log
        seats = [player for player in log.present if player not in outer.absent]
        if len(seats) not in log.game.seats or seat not in seats:
            among = f"from {join_names(log.present)}"
            seats = interview.ask("Who plays?", partial(_read_seats, log, seat), among)
        deal = next_deal(open_night.report)
        interview.defaults[_OPENS] = deal.opener if deal and deal.opener in seats else ""
        return _ask_cards(log, interview, seat, seats)

    interview = Interview(obey, ("undo", "lost", "again", "quit"))
    print_note(f"Round {len(open_night.log.rounds) + 1}, as {seat} sees it.")
    return interview.run(questions)


def ask_deal_again(open_night: OpenNight, seat: str) -> Deal:
    """Go through the last round's deal, with Enter keeping each answer."""
    log = open_night.log
    old = log.rounds[-1].deal or {}
    seats = cast(list[str], old.get(SEATS, log.players))
    interview = Interview(partial(_obey, log))
    interview.defaults[_OPENS] = str(old.get(OPENER, ""))
    for slot, question in _slots_in_sight(log, seat, seats):
        interview.defaults[question] = _noted_cards(old, slot)
    return interview.run(lambda: _ask_cards(log, interview, seat, seats))


def _noted_cards(deal: Mapping[str, object], slot: Slot) -> str:
    """Return the cards that a deal has in a slot, as they would be typed."""
    cards = deal.get(slot.key)
    if isinstance(cards, Mapping):
        cards = cards.get(slot.player)
    if isinstance(cards, list):
        return " ".join(cards)
    return str(cards or "")


def _obey(log: Night, typed: str, interview: Interview) -> None:
    if match_player(typed, log.players):
        return
    word = typed.removeprefix("/").casefold()
    if word in ("quit", "exit"):
        raise Quit
    if word == "lost":
        raise Lost
    if word in UNDO:
        if not interview.answers:
            raise Undo
        interview.answers.popitem()
        raise Restart
    if word in ("hint", *HELP):
        print_note(_HELP)
        raise Restart


def _ask_cards(log: Night, interview: Interview, seat: str, seats: list[str]) -> Deal:
    interview.names = log.players
    opener = interview.ask(_OPENS, lambda typed: begun_player(typed, seats))
    deal: Deal = {SEATS: seats, OPENER: opener}
    by_player: dict[str, dict[str, object]] = {}
    seen: list[str] = []
    for slot, question in _slots_in_sight(log, seat, seats):
        cards = interview.ask(question, partial(_read_cards, log, slot, len(seats), seen))
        seen += cards
        value = cards if slot.is_list else cards[0]
        if slot.player is None:
            deal[slot.key] = value
        else:
            deal[slot.key] = by_player.setdefault(slot.key, {})
            by_player[slot.key][slot.player] = value
    return deal


def _slots_in_sight(log: Night, seat: str, seats: list[str]) -> Iterator[tuple[Slot, str]]:
    """Yield each place in the deal whose cards the seat can see, with the question for it."""
    questions: dict[str, str] = {field.key: field.question for field in log.game.result_fields}
    for slot in slots(log.game, tuple(seats), log.rules):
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
    deck = log.game.parts.state.deck(seat_count, log.rules)
    cards = log.game.referee(log.rules, seat_count).read_loosely(typed)
    if len(cards) != len(slot.positions):
        raise InputError(f"that should be {count(len(slot.positions), 'card')}, not {len(cards)}.")
    for card in cards:
        if card not in deck:
            raise InputError(f"{card} could be any of several cards. Give its suit too.")
        if [*seen, *cards].count(card) > deck.count(card):
            raise InputError(f"{card} is on the table already.")
    return cards
