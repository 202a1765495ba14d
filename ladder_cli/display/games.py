"""A game as it is played or replayed: the table, the moves, and how each round ended.

The game's narrator has the words and the board. This module decides what may be seen from a seat.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ladder_cli.analysis.advice import MARKS_A_ROUND, Mark, Review
from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.display.scores import round_scores
from ladder_cli.engine.blocks import Block, Grid, Line, Span, face, faces, faint, joined, strong
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.coach import Coach
from ladder_cli.engine.fields import STALLED
from ladder_cli.engine.game import Game
from ladder_cli.engine.narrator import Hands
from ladder_cli.engine.round import Round
from ladder_cli.engine.rules import SharedRules
from ladder_cli.engine.view import Event, View
from ladder_cli.match.audit import Report
from ladder_cli.match.log import Log
from ladder_cli.match.session import steps
from ladder_cli.words import count


class Seat(NamedTuple):
    """From where a round is watched: a player's seat or an onlooker's, or with every card shown."""

    player: str | None
    reveal: bool = False

    def sees(self, events: Sequence[Event]) -> Sequence[Event]:
        """Return events without the cards that are hidden from here."""
        if self.reveal:
            return events
        return [event.seen_by(self.player) for event in events]


class NotedCards(NamedTuple):
    label: str  # such as Head, laid down or held
    faces: list[str | Span]
    is_hand: bool


def in_sight(round: Round, player: str | None, *, reveal: bool) -> tuple[View, Hands]:
    """Return a player's or an onlooker's view, and the hands that lie face up for them."""
    view = round.view(player)
    is_over = round.turn is None
    if is_over or UNKNOWN in view.hand or player not in view.players:
        view = view._replace(player=None)
    shown_players = {player}
    if is_over:
        shown_players.update(round.game.hands(round.result()))  # those that were scored
    hands = round.state.named_hands()
    return view, {owner: hand for owner, hand in hands.items() if reveal or owner in shown_players}


def board(round: Round, player: str | None, *, reveal: bool = False) -> list[Block]:
    """Return the table as a player or an onlooker sees it. `reveal` shows every hand."""
    return round.game.narrator.board(*in_sight(round, player, reveal=reveal))


def heading(rules: SharedRules, number: int) -> Span:
    if rules["rounds"] and not rules["target"]:
        return strong(f"Round {number} of {rules['rounds']}")
    return strong(f"Round {number}")


def position_blocks(round: Round, player: str | None, bots: Mapping[str, str]) -> list[Block]:
    """Return what a player needs for their move: what has happened, the totals and the board."""
    lately = event_lines(round, recent(round.view(player)), player) if player else []
    seats: list[Line] = []
    for name, total in round.totals.items():
        kind = f" ({bots[name]})" if name in bots else ""
        seats.append([name, faint(kind), f" {total}"])
    top = [heading(round.state.rules, round.number), "   ", *joined(seats, ", ")]
    return [*lately, "", top, *board(round, player)]


def recent(view: View) -> Sequence[Event]:
    """Return the events from this player's last move on."""
    events = view.events
    for at in reversed(range(len(events))):
        # A move's first event is its maker's; the rest may be other players'.
        begins_move = at == 0 or events[at - 1].move != events[at].move
        if begins_move and events[at].player == view.player:
            return events[at:]
    return events


def event_lines(round: Round, events: Sequence[Event], viewer: str | None) -> list[Block]:
    """Return the events in words: a line for each rival's turn, if the game can sum one up."""
    narrator = round.game.narrator
    turns = [list(turn) for _, turn in groupby(events, key=lambda event: event.player)]
    is_own_turn = len(turns) == 1 and turns[0][0].player == viewer
    if is_own_turn or narrator.tell_turn is None:
        return [narrator.tell(event) for event in events]
    # The viewer knows how their own turn ended, and the board marks what they drew.
    lines = [narrator.tell_turn(turn) for turn in turns if turn[0].player != viewer]
    return [line for line in lines if line]


def ending(round: Round, scores: Mapping[str, int], *, reveal: bool = False) -> list[Block]:
    """Return the table as a round ended, and its scores."""
    blocks: list[Block] = ["", *board(round, None, reveal=reveal)]
    if round.state.stalled:
        blocks.append(stall_line(round.game, round.state.rules))
    return [*blocks, round_scores(round.number, scores)]


def stall_line(game: Game, rules: SharedRules) -> str:
    limit = count(rules["turn-limit"], "turn")
    held = ", and every hand scores as it was held" if game.hand_field else ""
    return f"The round stalled: it reached the limit of {limit}. Nobody wins it{held}."


def round_blocks(report: Report, number: int, seat: Seat, marks: Mapping[int, Mark]) -> list[Block]:
    """Return a round's deal, its moves, and how it ended or where it stands."""
    log = report.log
    blocks: list[Block] = ["", heading(log.rules, number)]
    if not report.entries[number - 1].has_moves:
        return [*blocks, _result_grid(report, number)]
    positions = steps(report, number)
    round = next(positions)
    blocks += board(round, seat.player, reveal=seat.reveal)
    list(positions)  # plays the moves, which change `round` in place
    if round.moves:
        blocks += ["", moves_grid(log, seat.sees(round.events), marks)]
    if round.turn is None:
        return blocks + ending(round, report.outcomes[number - 1].scores, reveal=seat.reveal)
    if round.moves:
        blocks += ["", *board(round, seat.player, reveal=seat.reveal)]
    return [*blocks, f"{round.turn} is to move."]


def moves_grid(log: Log, events: Sequence[Event], marks: Mapping[int, Mark]) -> Grid:
    """Return a row for each event. A move's first has its number, and any remark below it."""
    narrator = log.game.narrator
    rows: list[list[Line]] = []
    for move, (first, *rest) in groupby(events, key=lambda event: event.move):
        rows.append([faint(str(move)), narrator.tell(first)])
        if move in marks:
            rows.append([Span("?", "bad"), remark(marks[move], first.player, log.game)])
        rows += [["", narrator.tell(event)] for event in rest]
    return Grid((), rows, "rl")


def remark(mark: Mark, player: str, game: Game) -> Line:
    """Return what would have been better than a move, why, and what the move cost."""
    kind = "A missed lay-down" if mark.missed_lay_down else "A slip"
    cost = f" by {player}, which cost {find_coach(game).cost_in_words(mark.cost)}."
    better = game.narrator.move_in_words(mark.better)
    why = with_faces(mark.reason)
    return joined([Span(kind, "bad"), cost, " It was better to ", better, ", which ", why, "."], "")


def with_faces(text: str) -> list[str | Span]:
    """Return a text with each card code in it, such as 5H, drawn as a card."""
    parts = re.split(r"\b((?:10|[2-9AJQK])[SHDC])\b", text)  # the codes are at the odd places
    return [face(part) if at % 2 else part for at, part in enumerate(parts)]


def review_blocks(records: Review, log: Log) -> list[Block]:
    """Return the summary of a review: each player's moves and slips, and what those cost."""
    coach = find_coach(log.game)
    rows: list[list[Line]] = []
    for player in log.players:
        if player in records.moves:
            costs = records.slips[player]
            moves = records.moves[player]
            rows.append([player, str(moves), str(len(costs)), _total_cost(costs, coach)])
    slips = sum(map(len, records.slips.values()))
    worse = "clearly" if coach.grades else f"at least {coach.cost_text(coach.slip)} {coach.unit}"
    basis = "Costs are estimates, from what each player could see at the time."
    blocks: list[Block] = [
        faint(f"A slip is a move that is {worse} worse than the best. {basis}"),
        Grid(("Player", "Moves", "Slips", "Cost"), rows, "lrrl"),
    ]
    if records.marked < slips:
        which = f"the {MARKS_A_ROUND} costliest of each round"
        if records.has_missed_lay_down:
            which += ", and every missed lay-down"
        blocks.append(f"{records.marked} of these {slips} slips are marked: {which}.")
    return blocks


def noted_cards(report: Report, number: int, player: str) -> Iterator[NotedCards]:
    """Yield each set of cards that a round's result gives for a player."""
    game = report.log.game
    referee = report.log.referee(number)
    result = report.entries[number - 1].result
    ended = player in game.enders(result)
    for field in game.card_fields:
        typed = field.cards_in(result, player)
        if typed is None or (field.enders_only and not ended):
            continue
        is_hand = field == game.hand_field
        if not is_hand:
            label = field.words.title()
        elif ended and game.ender_field:
            label = game.ender_field.words
        else:
            label = "held"
        yield NotedCards(label, faces(referee.cards(field.name, typed, ended=ended)), is_hand)


def round_events(
    report: Report, number: int, player: str | None, marks: Mapping[int, Mark]
) -> Iterator[dict[str, object]]:
    """Yield a round's deal, events and result for programs. With no player, no card is hidden."""
    entry = report.entries[number - 1]
    last_move = 0
    if entry.has_moves:
        positions = steps(report, number)
        round = next(positions)
        hands = round.state.named_hands()
        yield {
            "round": number,
            "move": 0,
            "player": None,
            "action": "deal",
            "table": round.view(player).table,
            "hands": {holder: hand for holder, hand in hands.items() if player in (None, holder)},
        }
        list(positions)  # plays the moves, which change `round` in place
        for event in Seat(player, reveal=player is None).sees(round.events):
            data = {"round": number, **event.as_json()}
            if event.move != last_move and event.move in marks:
                data["review"] = marks[event.move]._asdict()
            yield data
            last_move = event.move
    if number <= len(report.outcomes):
        scores, winner = report.outcomes[number - 1]
        keys = [field.key for field in report.log.game.result_fields] + [STALLED]
        yield {
            "round": number,
            "move": last_move,
            "player": winner,
            "action": "result",
            "result": {key: entry.result[key] for key in keys if key in entry.result},
            "scores": scores,
        }


def _result_grid(report: Report, number: int) -> Grid:
    """Return how a round ended, which is all that a physical one may have to tell."""
    outcome = report.outcomes[number - 1]
    rows: list[list[Line]] = []
    for player, points in outcome.scores.items():
        noted = noted_cards(report, number, player)
        cards = joined(([f"{each.label} ", *each.faces] for each in noted), "; ")
        won = "won" if player == outcome.winner else ""
        rows.append([player, strong(str(points)), cards or won])
    return Grid((), rows, "lrl")


def _total_cost(costs: list[float], coach: Coach) -> str:
    """Return what a player's slips cost: their sum, or how many there were of each grade."""
    if not costs:
        return "nothing"
    worst_first = sorted(costs, reverse=True)
    if not coach.grades:
        return coach.cost_in_words(sum(worst_first))
    grades = Counter(map(coach.cost_text, worst_first))
    parts = [f"{grade} ×{times}" if times > 1 else grade for grade, times in grades.items()]
    return ", ".join(parts)
