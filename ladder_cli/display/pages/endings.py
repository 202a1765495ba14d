"""How a round ended: who won it, and the working behind each player's points."""

from ladder_cli.display.boards import stall_line
from ladder_cli.display.pages.markup import Html, Whole, line, table_row, tag, wide_table
from ladder_cli.display.replays import noted_cards, with_faces
from ladder_cli.engine.blocks import Line, Span, faint, joined, strong
from ladder_cli.engine.fields import STALLED
from ladder_cli.match.audit import Report


def who_won(report: Report, number: int) -> Line:
    scores, winner = report.outcomes[number - 1]
    if report.entries[number - 1].result.get(STALLED):
        return stall_line(report.log.game, report.log.rules)
    if winner is None:
        return f"Nobody won round {number}."
    points = f" with {scores[winner]}" if report.log.game.hand_field else ""
    return Span(f"{winner} won round {number}{points}.", "good")


def points_lines(report: Report, number: int, player: str) -> list[Line]:
    """Return the referee's arithmetic for a player's hand, or nothing if it was not noted."""
    game = report.log.game
    result = report.entries[number - 1].result
    hands = game.hands(result)
    working = game.narrator.points_working
    if player not in hands or working is None:
        return []
    referee = report.log.referee()
    if player not in game.enders(result):
        hand = hands[player]
        return working.held(hand, referee.held(hand), referee.rules)
    cards = game.cards_in(result, player)
    verdict = referee.judge(cards)
    lines = working.laid_down(cards, verdict, referee.rules)
    if verdict["valid"]:
        return lines
    reasons = " ".join(reason["message"] for reason in verdict["reasons"])
    return [[Span("Not valid. ", "bad"), *with_faces(reasons)], *lines]


def result_table(report: Report, number: int) -> Html:
    """Return each player's points and total so far, with their cards and the working below."""
    totals = report.running_totals[number - 1]
    groups = []
    for player, points in report.outcomes[number - 1].scores.items():
        figures = table_row("td", [player, strong(str(points)), faint(str(totals[player]))], "lrr")
        lines = [*_card_lines(report, number, player), *points_lines(report, number, player)]
        groups.append(Whole(tag("tbody", figures, _working_row(lines))))
    head = tag("thead", table_row("th", ("Player", "Points", "Total"), "lrr"))
    return wide_table(f"Round {number}", tag("table.result", head, *groups))


def _working_row(lines: list[Line]) -> Html:
    if not lines:
        return ""
    paragraphs = [tag("p", line(each)) for each in lines]
    return tag("tr", tag("td.working", *paragraphs, colspan=3))


def _card_lines(report: Report, number: int, player: str) -> list[Line]:
    """Return a line for the player's hand, and one for any other cards that went with it."""
    hand: list[Line] = []
    others: list[Line] = []
    for noted in noted_cards(report.log, report.entries[number - 1].result, player):
        if noted.is_hand:
            hand.append([f"{noted.label.capitalize()} ", *noted.faces])
        else:
            others.append([f"{noted.label} ", *noted.faces])
    if not others:
        return hand
    return [*hand, joined(others, ", ")]
