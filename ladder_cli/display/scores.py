"""What is shown for scores and standings."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from ladder_cli.display.doubts import FEW, game_notice
from ladder_cli.engine.blocks import Block, Grid, Line, Span, Trends, faces, faint, joined, strong
from ladder_cli.engine.fields import STALLED
from ladder_cli.match import standings
from ladder_cli.match.log import Log
from ladder_cli.match.report import Report
from ladder_cli.words import count, series

NO_ROUNDS = "No round has been finished yet."


def title(log: Log, *, seed: bool = True, date: str | None = None) -> Line:
    """The game, its seed, and the house rules that are not at their defaults."""
    about = [f"seed {log.seed}"] if seed and log.seed else []
    about += log.game.changed_rules(log.rules, log.usual_rules())
    if log.order:
        about.append("dealt to order")
    about += filter(None, [log.label, date])
    return [strong(log.game.title), *(faint(f", {part}") for part in about)]


def score_blocks(
    report: Report, *, styled: bool, best_hand: bool = False, chart: bool = False
) -> list[Block]:
    is_one_day = len(set(report.dates)) == 1
    blocks: list[Block] = [title(report.log, date=report.date if is_one_day else None), ""]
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
    return [*blocks, *outcome_blocks(report)]


def best_hand_line(best: standings.BestHand, when: str) -> Line:
    cards = [", with ", *faces(best.cards)] if best.cards else []
    return [f"Best hand: {best.player}, {best.points} {when}", *cards]


def summary_blocks(report: Report) -> list[Block]:
    """For a group chat, whose type has no even columns."""
    heading = ", ".join(filter(None, [report.log.game.title, report.date or report.log.label]))
    if not report.outcomes:
        return [heading, NO_ROUNDS]
    places = standings.places_after(report).items()
    best = standings.best_hand(report)
    return [
        heading,
        outcome_line(report),
        *game_notice(report).blocks(FEW),
        *(f"{place}. {player}: {report.totals[player]}" for player, place in places),
        *([best_hand_line(best, f"in round {best.round}")] if best else []),
    ]


def _rounds(report: Report, *, styled: bool) -> Grid:
    header, align = ["Round"], "l"
    entries = enumerate(report.entries[: len(report.outcomes)], start=1)
    columns: list[Sequence[Line]] = [
        [
            f"{number} stalled" if entry.result.get(STALLED) else str(number)
            for number, entry in entries
        ]
    ]
    if len(set(dates := report.dates)) > 1:
        changes = [date if date != above else "" for above, date in pairwise(["", *dates])]
        header, align, columns = [*header, "Date"], "ll", [*columns, changes]
    players = report.log.players
    columns += [_player_column(report, player, styled=styled) for player in players]
    rows = list(zip(*columns, strict=True))
    return Grid([*header, *players], rows, align + "r" * len(players), folds=True)


def _player_column(report: Report, player: str, *, styled: bool) -> Sequence[Line]:
    """Each round's points, with the total so far. Plain text is far quicker to lay out."""
    points = [scores.get(player) for scores, _ in report.outcomes]
    totals = list(accumulate(each or 0 for each in points))
    width = max(len(f" ({total})") for total in (min(totals), max(totals)))
    so_far = {total: f"({total})".rjust(width) for total in set(totals)}
    shown = ["-" if each is None else str(each) for each in points]
    if not styled:
        return [text + so_far[total] for text, total in zip(shown, totals, strict=True)]
    return [
        [Span(text, "good" if outcome.winner == player else ""), faint(so_far[total])]
        for text, total, outcome in zip(shown, totals, report.outcomes, strict=True)
    ]


def _lead_chart(report: Report) -> list[Block]:
    """A line for each player who has led. There is none unless the lead has changed hands."""
    leads = []
    played: set[str] = set()
    for outcome, totals in zip(report.outcomes, report.running_totals, strict=True):
        played.update(outcome.scores)
        best, *others = sorted((totals[player] for player in played), reverse=True)
        ahead = best - max(others, default=best)
        leads.append({player: ahead for player in played if totals[player] == best})
    lines = {
        player: [lead.get(player) for lead in leads]
        for player in report.log.players
        if any(lead.get(player) for lead in leads)
    }
    if len(lines) < 2:
        return []
    most = max(margin for lead in leads for margin in lead.values())
    return [faint(f"Who led after each round, by up to {most}"), Trends(lines), ""]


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
    names, total, alone = series(leaders), report.totals[leaders[0]], len(leaders) == 1
    if report.finished:
        return Span(f"{names} {'wins' if alone else 'share the win'} with {total}.", "good")
    lead = f"{names} {'leads' if alone else 'share the lead'} with {total}"
    unfinished = "; the game is unfinished" if report.is_cut_short else ""
    return f"{lead} after {count(len(report.outcomes), 'round')}{unfinished}."


def outcome_blocks(report: Report) -> list[Block]:
    """Who has won or leads, and anything that is in doubt."""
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
    """What a scorekeeper reads out between rounds."""
    blocks: list[Block] = [standings_grid(report)] if report.outcomes else []
    if report.finished:
        blocks.append(
            joined([outcome_line(report), "The limit is reached; further rounds still count."])
        )
    blocks += game_notice(report).blocks(FEW)
    if len(report.entries) > len(report.outcomes):
        blocks.append(f"Round {len(report.entries)} is still being followed.")
    elif seats := standings.next_deal(report):
        blocks.append(f"Round {len(report.outcomes) + 1}: {seats[0]} deals and {seats[1]} opens.")
    return blocks


def score_table(report: Report) -> list[list[str | int]]:
    """The paper-style grid, for export."""
    players, places = report.log.players, standings.places_after(report)
    table: list[list[str | int]] = [
        ["Round", *players],
        *([n, *(o.scores.get(p, "") for p in players)] for n, o in enumerate(report.outcomes, 1)),
        ["Total", *(report.totals[player] for player in players)],
        ["Place", *(places.get(player, "") for player in players)],
    ]
    for heading, texts in (("Date", report.dates), ("Note", report.notes)):
        if any(texts):
            for row, text in zip(table, [heading, *texts, "", ""], strict=True):
                row.append(text)
    return table
