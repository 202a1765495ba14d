"""What a replay shows of a round, at the deal and after each move."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.analysis.review import Mark
from ladder_cli.display import boards, replays, scores
from ladder_cli.display.pages.card_table import PlayerStatus, card_table
from ladder_cli.display.pages.endings import points_lines, result_table, who_won
from ladder_cli.display.pages.markup import Html, Whole, blocks, escaped, line, table, tag
from ladder_cli.display.replays import Seat
from ladder_cli.engine.blocks import Grid, Line, faint, joined, strong
from ladder_cli.engine.round import Round
from ladder_cli.engine.spreads import BACK, Spread
from ladder_cli.engine.view import Event
from ladder_cli.match.positions import steps
from ladder_cli.match.report import Report
from ladder_cli.match.standings import places_after


class Frame(NamedTuple):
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
    narrator = report.log.game.narrator
    standings_before = standings(report, number - 1)
    before: list[Spread] = []
    events_told = 0
    for move, round in enumerate(steps(report, number)):
        events = seat.sees(round.events[events_told:])
        events_told = len(round.events)
        sight = boards.in_sight(round, seat.player, reveal=seat.reveal)
        if narrator.spreads:
            spreads = narrator.spreads(*sight)
            moved = {event.card or BACK.card for event in events if event.card or event.secret}
            drawn = card_table(spreads, before, moved, _statuses(report, round, events))
            before = spreads
        else:
            drawn = tag("div.panel", blocks(narrator.board(*sight)))
        told_move = _told(round, events, marks.get(move))
        if round.turn is None:
            yield Frame(drawn, told_move, _ending(report, number), standings(report, number))
        elif move == len(entry.moves):
            pause = f"The game is unfinished. It stops here, with {round.turn} to move."
            yield Frame(drawn, told_move, tag("p.strong", pause), standings_before)
        else:
            yield Frame(drawn, told_move, "", standings_before)


def standings(report: Report, rounds: int) -> Html:
    """Return the places and totals after so many rounds."""
    totals = report.totals_before(rounds + 1)
    rows: list[list[Line]] = []
    for player, place in places_after(report, rounds).items():
        bot = faint(f" ({report.log.bots[player]} bot)" if player in report.log.bots else "")
        rows.append([faint(str(place)), [player, bot], strong(str(totals[player]))])
    return Whole(table(Grid((), rows, "llr")))


def _told(round: Round, events: Sequence[Event], mark: Mark | None) -> Html:
    if not events:
        return f"The deal of round {round.number}"
    told = line(joined(map(round.game.narrator.tell, events), "; "))
    if mark is None:
        return told
    return told, tag("span.remark", line(replays.remark(mark, events[0].player, round.game)))


def _statuses(report: Report, round: Round, events: Sequence[Event]) -> dict[str, PlayerStatus]:
    mover = events[0].player if events else round.turn
    statuses = {}
    for player in round.state.players:
        if round.turn is None:
            statuses[player] = _status_at_end(report, round.number, player, player == mover)
        elif player == mover:
            statuses[player] = PlayerStatus("moving" if events else "opens", is_active=True)
        else:
            statuses[player] = PlayerStatus("next" if player == round.turn else "")
    return statuses


def _status_at_end(report: Report, number: int, player: str, moved_last: bool) -> PlayerStatus:
    outcome = report.outcomes[number - 1]
    badge = f"scores {outcome.scores[player]}"
    if player == outcome.winner:
        badge = f"wins, and {badge}"
    return PlayerStatus(
        badge, moved_last, player != outcome.winner, points_lines(report, number, player)
    )


def _ending(report: Report, number: int) -> Html:
    lines = [who_won(report, number)]
    if number == len(report.entries):
        lines.append(scores.outcome_line(report))
    note = report.notes[number - 1]
    return blocks(lines), tag("p.note", tag("bdi", escaped(note))) if note else ""
