"""One game's scores: its rounds, its standings, who has won, and what is in doubt.

Wherever a winner is named, a `Notice` stands beside it, since a result gets sent on without stderr.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ladder_cli.engine.blocks import Block, Grid, Line, Span, Trends, faces, faint, joined, strong
from ladder_cli.engine.fields import STALLED
from ladder_cli.engine.referee import Outcome
from ladder_cli.engine.rules import RuleWording, as_typed
from ladder_cli.match import standings
from ladder_cli.match.audit import Report
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Adjustment, Code, Doubt, Log
from ladder_cli.words import count, series

NO_ROUNDS = "No round has been finished yet."
FEW = 3  # doubts that are shown in a chat, and between rounds
_MOST_SHOWN = 10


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

    def shown(self, most: int = _MOST_SHOWN) -> tuple[Sequence[Doubt], list[str]]:
        """Return the doubts to show, and a line that counts the rest if there are two or more."""
        left_over = len(self.doubts) - most
        if left_over <= 1:
            return self.doubts, []
        return self.doubts[:most], [f"And {left_over:,} more."]

    def lines(self, most: int = _MOST_SHOWN) -> list[str]:
        doubts, rest = self.shown(most)
        return [*map(str, doubts), *rest]

    def blocks(self, most: int = _MOST_SHOWN) -> list[Block]:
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
    if all(doubt.code is Code.OTHER_GAME for doubt in doubts):
        return Notice(doubts, "The totals would not change.")
    return Notice(doubts, f"{slips} would not change the winner.")


def title(
    log: Log, *, seed: bool = False, date: str | None = None, worded: RuleWording = as_typed
) -> Line:
    """Return the game, and the house rules that are not at their defaults.

    Ask for the `seed` only once the game has ended, or for its dealer: it gives away every card.
    """
    about = [f"seed {log.seed}"] if seed and log.seed else []
    about += log.game.changed_rules(log.rules, log.usual_rules(), worded)
    about += later_rules(log, worded)
    if log.order:
        about.append("dealt to order")
    about += filter(None, [log.label, date])
    return [strong(log.game.title), *(faint(f", {part}") for part in about)]


def later_rules(log: Log, worded: RuleWording = as_typed) -> list[str]:
    """Return each house rule that was adopted during the game, with its first round."""
    return [
        f"{worded(name, value)} from round {number}"
        for number, rules in log.later_rules().items()
        for name, value in rules.items()
    ]


def adjustment_line(adjustment: Adjustment) -> str:
    """Return such as `Adjustment before round 1: Eve +100 (handicap)`."""
    when = f"after round {adjustment.after_round}" if adjustment.after_round else "before round 1"
    note = " ".join(adjustment.note.split())
    reason = f" ({note})" if note else ""
    return f"Adjustment {when}: {adjustment.player} {adjustment.points:+}{reason}"


def adjustment_lines(report: Report) -> list[Block]:
    return [adjustment_line(each) for made in report.adjustments.values() for each in made]


def rescored_lines(before: Report, after: Report) -> list[Block]:
    """Return each round that new rules have changed, as it was and as it is."""
    lines: list[Block] = []
    for number, (old, new) in enumerate(zip(before.outcomes, after.outcomes, strict=False), 1):
        if old != new:
            was = old.scores
            changed = [f"{p} from {was[p]} to {n}" for p, n in new.scores.items() if was[p] != n]
            lines.append(f"Round {number} changes: {series(changed) or 'it has another winner'}.")
    return lines


def score_blocks(
    report: Report, notice: Notice, *, best_hand: bool = False, chart: bool = False
) -> list[Block]:
    """Return every round's points, the standings, and the result with its doubts."""
    is_one_day = len(set(report.dates)) == 1
    date = report.date if is_one_day else None
    blocks: list[Block] = [title(report.log, seed=report.finished, date=date), ""]
    if not report.outcomes:
        return [*blocks, *adjustment_lines(report), NO_ROUNDS]
    blocks += [_rounds_grid(report), ""]
    if adjustments := adjustment_lines(report):
        blocks += [*adjustments, ""]
    if any(notes := report.notes):
        rows = [[str(number), note] for number, note in enumerate(notes, start=1) if note]
        blocks += [Grid(("Round", "Note"), rows), ""]
    blocks += [standings_grid(report), ""]
    if chart:
        blocks += _lead_chart(report)
    if best_hand:
        blocks += best_hand_blocks(report, notice)
    return [*blocks, outcome_line(report), *notice.blocks()]


def summary_blocks(report: Report) -> list[Block]:
    """Return the result without a table, for a group chat, whose type has no even columns."""
    when = report.date or report.log.label
    heading = f"{report.log.game.title}, {when}" if when else report.log.game.title
    if not report.outcomes:
        return [heading, *adjustment_lines(report), NO_ROUNDS]
    notice = game_notice(report)
    blocks = [heading, outcome_line(report), *notice.blocks(FEW)]
    for player, place in standings.places_after(report).items():
        blocks.append(f"{place}. {player}: {report.totals[player]}")
    blocks += adjustment_lines(report)
    blocks += [f"House rule: {rule}" for rule in later_rules(report.log)]
    return blocks + best_hand_blocks(report, notice)


def table_status(report: Report) -> list[Block]:
    """Return what a scorekeeper reads out between rounds."""
    blocks: list[Block] = [standings_grid(report)] if report.outcomes or report.adjustments else []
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


def outcome_blocks(report: Report) -> list[Block]:
    return [outcome_line(report), *game_notice(report).blocks()]


def outcome_line(report: Report) -> Line:
    leaders = standings.leaders(report)
    total = points_in_words(report.totals[leaders[0]])
    is_alone = len(leaders) == 1
    if report.finished:
        verb = "wins" if is_alone else "share the win"
        return Span(f"{series(leaders)} {verb} with {total}.", "good")
    verb = "leads" if is_alone else "share the lead"
    lead = f"{series(leaders)} {verb} with {total}"
    unfinished = "; the game is unfinished" if report.is_cut_short else ""
    return f"{lead} after {count(len(report.outcomes), 'round')}{unfinished}."


def points_in_words(points: int) -> str:
    """Return points to follow "with", where a small number would not read as points alone."""
    return count(points, "point") if 0 <= points < 10 else str(points)


def best_hand_blocks(report: Report, notice: Notice) -> list[Block]:
    best = standings.best_hand(report, notice.doubts)
    return [best_hand_line(best)] if best else []


def best_hand_line(best: standings.BestHand, where: str = "") -> Line:
    where = where or f"round {best.round}"
    cards = [", with ", *faces(best.cards)] if best.cards else []
    return [f"Best hand: {best.player}, {best.points} in {where}", *cards]


def round_scores(number: int, scores: Mapping[str, int]) -> Line:
    each: list[Line] = [[f"{player} ", strong(str(points))] for player, points in scores.items()]
    return [f"Round {number}: ", *joined(each, ", ")]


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


def change_grid(before: Mapping[str, int], after: Mapping[str, int]) -> Grid:
    rows: list[list[Line]] = []
    for player, total in after.items():
        change = total - before.get(player, total)
        signed = f"{change:+}" if change else ""
        rows.append([player, str(before.get(player, "-")), strong(str(total)), signed])
    return Grid(("Total", "Before", "After", "Change"), rows, "lrrr")


def score_table(report: Report) -> list[list[str | int]]:
    """Return the paper-style grid, for export."""
    players = report.log.players
    places = standings.places_after(report)
    table: list[list[str | int]] = [["Round", *players]]
    dates = []
    notes = []
    for step in report.steps():
        if isinstance(step, Adjustment):
            table.append(
                ["Adjustment", *(step.points if p == step.player else "" for p in players)]
            )
            dates.append("")
            notes.append(" ".join(step.note.split()))
        else:
            scores = report.outcomes[step - 1].scores
            table.append([step, *(scores.get(player, "") for player in players)])
            dates.append(report.dates[step - 1])
            notes.append(report.notes[step - 1])
    table.append(["Total", *(report.totals[player] for player in players)])
    table.append(["Place", *(places.get(player, "") for player in players)])
    for heading, texts in (("Date", dates), ("Note", notes)):
        if any(texts):
            for row, text in zip(table, [heading, *texts, "", ""], strict=True):
                row.append(text)
    return table


def _rounds_grid(report: Report) -> Grid:
    steps = list(report.steps())
    labels = []
    dates = []
    above = ""
    for step in steps:
        if isinstance(step, Adjustment):
            labels.append("+/-")
            dates.append("")
            continue
        is_stalled = report.entries[step - 1].result.get(STALLED)
        labels.append(f"{step} stalled" if is_stalled else str(step))
        date = report.dates[step - 1]
        dates.append(date if date != above else "")
        above = date
    header = ["Round"]
    columns: list[Sequence[Line]] = [labels]
    if len(set(report.dates)) > 1:
        header.append("Date")
        columns.append(dates)
    players = report.log.players
    rows = [report.outcomes[step - 1] if isinstance(step, int) else step for step in steps]
    columns += [_points_column(rows, player) for player in players]
    align = "l" * len(header) + "r" * len(players)
    return Grid([*header, *players], list(zip(*columns, strict=True)), align, folds=True)


def _points_column(rows: Sequence[Outcome | Adjustment], player: str) -> list[Line]:
    """Return a player's points in each row, with their total so far: `35  (120)`."""
    points = [
        row.scores.get(player, 0)
        if isinstance(row, Outcome)
        else row.points * (row.player == player)
        for row in rows
    ]
    totals = list(accumulate(points))
    width = max(len(f" ({total})") for total in (min(totals), max(totals)))
    sat_out: Line = ["-", faint("(0)".rjust(width))]
    column: list[Line] = []
    for row, each, total in zip(rows, points, totals, strict=True):
        if isinstance(row, Outcome) and player in row.scores:
            shown = Span(str(each), "good" if player == row.winner else "")
        elif each:
            shown = Span(f"{each:+}", "")
        else:
            column.append(sat_out if isinstance(row, Outcome) else "")
            continue
        so_far = faint(f"({total})".rjust(width))
        column.append([shown, so_far])
        sat_out = ["-", so_far]
    return column


def _lead_chart(report: Report) -> list[Block]:
    """Return a chart of who led after each round, if the lead has changed hands."""
    leads = []  # for each round, those who led after it, and by how much
    played: set[str] = set()
    for outcome, totals in zip(report.outcomes, report.running_totals, strict=True):
        played.update(outcome.scores)
        best, *others = sorted((totals[player] for player in played), reverse=True)
        ahead = best - max(others, default=best)
        leads.append({player: ahead for player in played if totals[player] == best})
    lines = {player: [lead.get(player) for lead in leads] for player in report.log.players}
    lines = {player: line for player, line in lines.items() if any(line)}
    if len(lines) < 2:
        return []
    most = max(ahead for lead in leads for ahead in lead.values())
    return [faint(f"Who led after each round, by up to {most}"), Trends(lines), ""]
