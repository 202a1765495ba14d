"""Asks for what one seat can see of a deal at a real table."""

from functools import partial

from ladder_cli.display.terminal import print_note
from ladder_cli.engine.slots import Slot, slots
from ladder_cli.errors import InputError
from ladder_cli.interactive.interview import Interview, Restart
from ladder_cli.interactive.prompt import HELP, Quit
from ladder_cli.match.entries import OPENER, SEATS
from ladder_cli.match.names import begun_player, find_players, match_player
from ladder_cli.match.report import Report
from ladder_cli.match.standings import next_deal
from ladder_cli.words import count

_OPENS = "Who opens?"


def ask_deal(report: Report, player: str, undo: type[Exception]) -> dict[str, object]:
    """`undo` is raised when there is no answer left to take back."""
    log, game = report.log, report.log.game

    def obey(typed: str, interview: Interview) -> None:
        word = "" if match_player(typed, log.players) else typed.casefold()
        if word in ("quit", "exit"):
            raise Quit
        if word == "undo":
            if not interview.answers:
                raise undo
            interview.answers.popitem()
            raise Restart
        if word in ("hint", *HELP):
            raise InputError("type the cards that you can see, each with its suit; undo goes back.")

    def read_seats(typed: str) -> list[str]:
        seats = find_players(typed, log.players, begun=True)
        game.check_seats(len(seats))
        if player not in seats:
            raise InputError(f"{player} must be one of them.")
        return seats

    def read_cards(slot: Slot, seats: int, seen: list[str], typed: str) -> list[str]:
        deck = game.parts.state.deck(seats, log.rules)
        cards = game.referee(log.rules, seats).read_loosely(typed)
        if len(cards) != len(slot.positions):
            raise InputError(
                f"that should be {count(len(slot.positions), 'card')}, not {len(cards)}."
            )
        for card in cards:
            if card not in deck:
                raise InputError(f"{card} could be any of several cards. Give its suit too.")
            if [*seen, *cards].count(card) > deck.count(card):
                raise InputError(f"{card} is on the table already.")
        return cards

    def questions() -> dict[str, object]:
        seats = log.present
        if len(seats) not in game.seats:
            seats = interview.ask("Who plays?", read_seats)
        opener = interview.ask(_OPENS, lambda typed: begun_player(typed, seats))
        deal: dict[str, object] = {SEATS: seats, OPENER: opener}
        by_player: dict[str, dict[str, object]] = {}
        seen: list[str] = []
        asked = {field.key: field.question for field in game.result_fields}
        for slot in (s for s in slots(game, tuple(seats), log.rules) if player in s.seen_by):
            question = asked.get(slot.key, f"Face-up {slot.key}").format(player=slot.player)
            seen += (cards := interview.ask(question, partial(read_cards, slot, len(seats), seen)))
            value = cards if slot.is_list else cards[0]
            if slot.player is None:
                deal[slot.key] = value
            else:
                deal[slot.key] = by_player.setdefault(slot.key, {})
                by_player[slot.key][slot.player] = value
        return deal

    interview = Interview(obey, ("undo", "quit"))
    interview.names = log.players
    if turn := next_deal(report):
        interview.defaults[_OPENS] = turn[1]
    print_note(f"Round {len(log.rounds) + 1}, as {player} sees it.")
    return interview.run(questions)
