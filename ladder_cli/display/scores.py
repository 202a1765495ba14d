"""What is shown for scores and standings."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ladder_cli.engine.blocks import Block, Grid, Line, Span, Trends, faces, faint, joined, strong
from ladder_cli.engine.fields import STALLED
from ladder_cli.match import standings
from ladder_cli.match.audit import Report
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Log
from ladder_cli.words import count, series

# What is said beside a winner when something is in doubt.


MOST_SHOWN = 10
FEW = 3  # for a chat, and between rounds


class Notice(NamedTuple):
    """Doubts, as they are shown together."""

    doubts: Sequence[Doubt]
    at_stake: str  # a sentence on whether they could change the winner

    @property
    def heading(self) -> str:
        """How many doubts there are and what is at stake, or nothing if there are none."""
        if not self.doubts:
            return ""
        return f"{count(len(self.doubts), 'doubt')}. {self.at_stake}"

    def lines(self, most: int = MOST_SHOWN) -> list[str]:
        """Return a line for each doubt. Two or more beyond the first `most` are only counted."""
        left_over = len(self.doubts) - most
        if left_over <= 1:
            return [str(doubt) for doubt in self.doubts]
        shown = [str(doubt) for doubt in self.doubts[:most]]
        return [*shown, f"And {left_over:,} more."]

    def blocks(self, most: int = MOST_SHOWN) -> list[Block]:
        rows: list[list[Line]] = [[Span("?", "bad"), line] for line in self.lines(most)]
        return [Span(self.heading, "bad"), Grid((), rows)] if rows else []


def game_notice(report: Report, doubts: Sequence[Doubt] | None = None) -> Notice:
    """Return a game's doubts, found here unless given, with what they could mean for its winner."""
    if doubts is None:
        doubts = find_doubts(report)
    slips = "The likely slip" if len(doubts) == 1 else "The likely slips"
    if standings.could_slips_change_winner(report, doubts):
        challengers = series(standings.challengers(report, doubts), "or")
        to_whom = f", to {challengers}" if challengers else ""
        return Notice(doubts, f"{slips} could change the winner{to_whom}.")
    if standings.is_winner_in_doubt(report, doubts):
        return Notice(doubts, "With no likely slip to go by, the winner could change.")
    return Notice(doubts, f"{slips} would not change the winner.")


NO_ROUNDS = "No round has been finished yet."


def title(log: Log, *, seed: bool = False, date: str | None = None) -> Line:
    """Return the game, and the house rules that are not at their defaults.

    Ask for the `seed` only once the game has ended, or for its dealer: it gives away every card.
    """
    about = [f"seed {log.seed}"] if seed and log.seed else []
    about += log.game.changed_rules(log.rules, log.usual_rules())
    if log.order:
        about.append("dealt to order")
    about += filter(None, [log.label, date])
    return [strong(log.game.title), *(faint(f", {part}") for part in about)]


def score_blocks(
    report: Report, notice: Notice, *, styled: bool, best_hand: bool = False, chart: bool = False
) -> list[Block]:
    """Return every round's points, the standings, and the result with its doubts."""
    is_one_day = len(set(report.dates)) == 1
    date = report.date if is_one_day else None
    blocks: list[Block] = [title(report.log, seed=report.finished, date=date), ""]
    if not report.outcomes:
        return [*blocks, NO_ROUNDS]
    blocks += [_rounds(report, styled=styled), ""]
    if any(notes := report.notes):
        rows = [[str(number), note] for number, note in enumerate(notes, start=1) if note]
        blocks += [Grid(("Round", "Note"), rows), ""]
    blocks += [standings_grid(report), ""]
    if chart:
        blocks += _lead_chart(report)
    if best_hand and (best := standings.best_hand(report)):
        blocks.append(best_hand_line(best, f"in round {best.round}"))
    return [*blocks, outcome_line(report), *notice.blocks()]


def best_hand_line(best: standings.BestHand, when: str) -> Line:
    cards = [", with ", *faces(best.cards)] if best.cards else []
    return [f"Best hand: {best.player}, {best.points} {when}", *cards]


def summary_blocks(report: Report) -> list[Block]:
    """Return the result without a table, for a group chat, whose type has no even columns."""
    when = report.date or report.log.label
    heading = f"{report.log.game.title}, {when}" if when else report.log.game.title
    if not report.outcomes:
        return [heading, NO_ROUNDS]
    blocks = [heading, outcome_line(report), *game_notice(report).blocks(FEW)]
    for player, place in standings.places_after(report).items():
        blocks.append(f"{place}. {player}: {report.totals[player]}")
    if best := standings.best_hand(report):
        blocks.append(best_hand_line(best, f"in round {best.round}"))
    return blocks


def _rounds(report: Report, *, styled: bool) -> Grid:
    header = ["Round"]
    columns: list[Sequence[Line]] = [_round_labels(report)]
    if len(set(report.dates)) > 1:
        header.append("Date")
        columns.append([d if d != above else "" for above, d in pairwise(["", *report.dates])])
    players = report.log.players
    align = "l" * len(header) + "r" * len(players)
    for player, points in _points_by_round(report).items():
        column = _styled_column(points, report, player) if styled else _plain_column(points, report)
        columns.append(column)
    rows = list(zip(*columns, strict=True))
    return Grid([*header, *players], rows, align, folds=True)


def _round_labels(report: Report) -> list[str]:
    finished = report.entries[: len(report.outcomes)]
    return [
        f"{number} stalled" if entry.result.get(STALLED) else str(number)
        for number, entry in enumerate(finished, start=1)
    ]


def _points_by_round(report: Report) -> dict[str, dict[int, int]]:
    """Return each player's points in the rounds that they played, which are counted from 0."""
    points: dict[str, dict[int, int]] = {player: {} for player in report.log.players}
    for at, outcome in enumerate(report.outcomes):
        for player, scored in outcome.scores.items():
            points[player][at] = scored
    return points


_Cell = tuple[str, str, int]  # points, the total so far, and how many rounds in a row show them


def _cells(points: dict[int, int], rounds: int) -> Iterator[_Cell]:
    """Yield the cells down a player's column. One stands for each stretch that they sat out."""
    totals = list(accumulate(points.values()))
    played_first_round = 0 in points
    shown = totals if played_first_round else [0, *totals]
    width = max(len(f" ({total})") for total in (min(shown), max(shown)))
    so_far = "(0)".rjust(width)
    next_round = 0
    for (at, scored), total in zip(points.items(), totals, strict=True):
        if at > next_round:
            yield "-", so_far, at - next_round
        so_far = f"({total})".rjust(width)
        yield str(scored), so_far, 1
        next_round = at + 1
    yield "-", so_far, rounds - next_round


def _plain_column(points: dict[int, int], report: Report) -> Sequence[Line]:
    """Return a player's column as plain text, which is far quicker to lay out."""
    column = []
    for scored, so_far, times in _cells(points, len(report.outcomes)):
        column += [scored + so_far] * times
    return column


def _styled_column(points: dict[int, int], report: Report, player: str) -> Sequence[Line]:
    column: list[Line] = []
    for scored, so_far, times in _cells(points, len(report.outcomes)):
        at = len(column)
        has_won = times == 1 and report.outcomes[at].winner == player
        column += [[Span(scored, "good" if has_won else ""), faint(so_far)]] * times
    return column


def _lead_chart(report: Report) -> list[Block]:
    """Return a chart of who led after each round, if the lead has changed hands."""
    leads = list(_leads(report))
    lines = {}
    for player in report.log.players:
        line = [lead.get(player) for lead in leads]
        if any(line):
            lines[player] = line
    if len(lines) < 2:
        return []
    most = max(ahead for lead in leads for ahead in lead.values())
    return [faint(f"Who led after each round, by up to {most}"), Trends(lines), ""]


def _leads(report: Report) -> Iterator[dict[str, int]]:
    """Yield for each round those who led after it, and by how much."""
    played: set[str] = set()
    for outcome, totals in zip(report.outcomes, report.running_totals, strict=True):
        played.update(outcome.scores)
        best, *others = sorted((totals[player] for player in played), reverse=True)
        ahead = best - max(others, default=best)
        yield {player: ahead for player in played if totals[player] == best}


def standings_grid(report: Report) -> Grid:
    won = standings.rounds_won(report)
    places = standings.places_after(report)
    unplaced = [player for player in report.log.players if player not in places]
    rows: list[list[Line]] = [
        [
            str(places.get(player, "-")),
            [player, faint(" (left)" if player in report.log.away else "")],
            strong(str(report.totals[player])),
            str(won[player]),
        ]
        for player in (*places, *unplaced)
    ]
    return Grid(("Place", "Player", "Total", "Rounds won"), rows, "llrr")


def outcome_line(report: Report) -> Line:
    leaders = standings.leaders(report)
    total = report.totals[leaders[0]]
    is_alone = len(leaders) == 1
    if report.finished:
        verb = "wins" if is_alone else "share the win"
        return Span(f"{series(leaders)} {verb} with {total}.", "good")
    verb = "leads" if is_alone else "share the lead"
    lead = f"{series(leaders)} {verb} with {total}"
    unfinished = "; the game is unfinished" if report.is_cut_short else ""
    return f"{lead} after {count(len(report.outcomes), 'round')}{unfinished}."


def outcome_blocks(report: Report) -> list[Block]:
    """Return who has won or leads, and anything that is in doubt."""
    return [outcome_line(report), *game_notice(report).blocks()]


def round_scores(number: int, scores: Mapping[str, int]) -> Line:
    each: list[Line] = [[f"{player} ", strong(str(points))] for player, points in scores.items()]
    return [f"Round {number}: ", *joined(each, ", ")]


def change_grid(before: Mapping[str, int], after: Mapping[str, int]) -> Grid:
    rows: list[list[Line]] = []
    for player, total in after.items():
        change = total - before.get(player, total)
        rows.append(
            [
                player,
                str(before.get(player, "-")),
                strong(str(total)),
                f"{change:+}" if change else "",
            ]
        )
    return Grid(("Total", "Before", "After", "Change"), rows, "lrrr")


def table_status(report: Report) -> list[Block]:
    """Return what a scorekeeper reads out between rounds."""
    blocks: list[Block] = [standings_grid(report)] if report.outcomes else []
    if report.finished:
        blocks.append(
            joined([outcome_line(report), "The limit is reached; further rounds still count."])
        )
    blocks += game_notice(report).blocks(FEW)
    if report.stops_within_round:
        blocks.append(f"Round {len(report.entries)} is still being followed.")
    elif deal := standings.next_deal(report):
        number = len(report.outcomes) + 1
        blocks.append(f"Round {number}: {deal.dealer} deals and {deal.opener} opens.")
    return blocks


def score_table(report: Report) -> list[list[str | int]]:
    """Return the paper-style grid, for export."""
    players = report.log.players
    places = standings.places_after(report)
    table: list[list[str | int]] = [["Round", *players]]
    for number, outcome in enumerate(report.outcomes, start=1):
        table.append([number, *(outcome.scores.get(player, "") for player in players)])
    table.append(["Total", *(report.totals[player] for player in players)])
    table.append(["Place", *(places.get(player, "") for player in players)])
    for heading, texts in (("Date", report.dates), ("Note", report.notes)):
        if any(texts):
            for row, text in zip(table, [heading, *texts, "", ""], strict=True):
                row.append(text)
    return table
