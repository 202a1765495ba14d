"""What a replay shows of a round, at the deal and after each move."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.analysis.advice import Mark
from ladder_cli.display import boards, replays, scores
from ladder_cli.display.pages.card_table import CardTable, PlayerStatus
from ladder_cli.display.pages.endings import points_lines, result_table, who_won
from ladder_cli.display.pages.markup import Html, Whole, blocks, escaped, line, table, tag
from ladder_cli.display.replays import Seat
from ladder_cli.engine.blocks import BACK, Grid, Line, faint, joined, strong
from ladder_cli.engine.round import Round
from ladder_cli.engine.view import Event
from ladder_cli.match.audit import Report
from ladder_cli.match.session import steps
from ladder_cli.match.standings import places_after


class Frame(NamedTuple):
    """The parts of the page that change with each move."""

    table: Html
    told: Html  # the move that led here
    ending: Html
    standings: Html


def frames(report: Report, number: int, seat: Seat, marks: Mapping[int, Mark]) -> Iterator[Frame]:
    """Yield a frame for the deal, and one for each move."""
    entry = report.entries[number - 1]
    if not entry.is_replayable:
        result = tag("div.panel", result_table(report, number))
        told = "Only the result of this round was noted."
        yield Frame(result, told, _ending(report, number), standings(report, number))
        return
    card_table = CardTable()
    standings_before = standings(report, number - 1)
    events_told = 0
    for move, round in enumerate(steps(report, number)):
        events = seat.sees(round.events[events_told:])
        events_told = len(round.events)
        position = _position(card_table, round, seat, events, _statuses(report, round, events))
        told_move = _told(round, events, marks.get(move))
        if round.turn is None:
            yield Frame(position, told_move, _ending(report, number), standings(report, number))
        elif move == len(entry.moves):
            pause = f"The game is unfinished. It stops here, with {round.turn} to move."
            yield Frame(position, told_move, tag("p.strong", pause), standings_before)
        else:
            yield Frame(position, told_move, "", standings_before)


def _position(
    card_table: CardTable,
    round: Round,
    seat: Seat,
    events: Sequence[Event],
    statuses: Mapping[str, PlayerStatus],
) -> Html:
    """Return the cards as they lie after `events`; or the text board, if a game draws no cards."""
    narrator = round.game.narrator
    view, face_up = boards.in_sight(round, seat.player, reveal=seat.reveal)
    if narrator.spreads is None:
        return tag("div.panel", blocks(narrator.board(view, face_up)))
    moved = {event.card or BACK.card for event in events if event.card or event.secret}
    return card_table.draw(narrator.spreads(view, face_up), moved, statuses)


def standings(report: Report, rounds: int) -> Html:
    """Return the places and totals after so many rounds."""
    totals = report.totals_before(rounds + 1)
    rows: list[list[Line]] = []
    for player, place in places_after(report, rounds).items():
        kind = report.log.bots.get(player)
        bot = f" ({kind} bot)" if kind else ""
        rows.append([faint(str(place)), [player, faint(bot)], strong(str(totals[player]))])
    return Whole(table(Grid((), rows, "llr")))


def _told(round: Round, events: Sequence[Event], mark: Mark | None) -> Html:
    """Return a move in words, with the review's remark on it, if any."""
    if not events:
        return f"The deal of round {round.number}"
    told = line(joined(map(round.game.narrator.tell, events), "; "))
    if mark is None:
        return told
    remark = replays.remark(mark, events[0].player, round.game)
    return told, tag("span.remark", line(remark))


def _statuses(report: Report, round: Round, events: Sequence[Event]) -> dict[str, PlayerStatus]:
    mover = events[0].player if events else round.turn
    statuses = {}
    for player in round.state.players:
        if round.turn is None:
            statuses[player] = _status_at_end(report, round.number, player, player == mover)
        elif player == mover:
            badge = "moving" if events else "opens"
            statuses[player] = PlayerStatus(badge, is_active=True)
        elif player == round.turn:
            statuses[player] = PlayerStatus("next")
        else:
            statuses[player] = PlayerStatus()
    return statuses


def _status_at_end(report: Report, number: int, player: str, moved_last: bool) -> PlayerStatus:
    outcome = report.outcomes[number - 1]
    badge = f"scores {outcome.scores[player]}"
    if player == outcome.winner:
        badge = f"wins, and {badge}"
    return PlayerStatus(
        badge,
        is_active=moved_last,
        is_beaten=player != outcome.winner,
        working=points_lines(report, number, player),
    )


def _ending(report: Report, number: int) -> Html:
    """Return who won a round, and the game too if it was the last, with the round's note."""
    lines = [who_won(report, number)]
    if number == len(report.entries):
        lines.append(scores.outcome_line(report))
    note = report.notes[number - 1]
    drawn_note = tag("p.note", tag("bdi", escaped(note))) if note else ""
    return blocks(lines), drawn_note
