"""The page of a game, move by move. Every position is drawn here; its script only picks one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import orjson

from ladder_cli.analysis.review import Mark
from ladder_cli.display import boards, replays, scores
from ladder_cli.display.doubts import game_notice
from ladder_cli.display.pages.card_table import card_table
from ladder_cli.display.pages.markup import (
    Html,
    Raw,
    asset,
    blocks,
    document,
    doubt_box,
    line,
    panel,
    table,
    tag,
    whole,
)
from ladder_cli.display.pages.pieces import Pieces
from ladder_cli.display.replays import Seat
from ladder_cli.engine.blocks import Block, Grid, Line, Span, faint, joined, plain, strong
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.round import Round
from ladder_cli.engine.spreads import Spread
from ladder_cli.match.entries import DealtRound
from ladder_cli.match.positions import steps
from ladder_cli.match.report import Report
from ladder_cli.match.standings import places_after

_BUTTONS = {
    "first": ("«", "The start", "Home"),
    "back": ("‹", "Back a move", "ArrowLeft"),
    "next": ("›", "Next move", "ArrowRight"),
    "last": ("»", "The end", "End"),
}
_KEYS = "Keys: ← and → a move, [ and ] a round, Home and End"


class _Frame(NamedTuple):
    table: Html
    told: Html  # the move that led here
    ending: Html
    standings: Html


def replay_page(
    report: Report,
    title: Line,
    seats: Mapping[int, Seat],
    marks: Mapping[int, Mapping[int, Mark]],
    review: Sequence[Block],
) -> bytes:
    """`seats` has the rounds to show, and from where each is watched."""
    log, numbers = report.log, list(seats)
    viewer = seats[numbers[0]].player
    about = " v ".join(log.players) + (f", as {viewer} saw it" if viewer else "")
    has_marks = any(marks.values())
    aside = [
        panel("Standings", tag("div", _standings(report, len(report.outcomes)), id="standings")),
        doubt_box(game_notice(report)),
        panel("Moves", tag("ol", id="moves")),
        panel("Review", blocks(review)) if review else "",
        tag("p.keys.faint", _KEYS + ", M for the next mark" * has_marks),
    ]
    no_script = tag("noscript", tag("p", "Open this page in a browser to step through the game."))
    body = (
        tag("header", tag("h1", line(title)), tag("p", about)),
        tag("div.play", tag("div", no_script, id="table"), _controls(numbers, has_marks)),
        tag("aside", *aside),
        tag("script", _positions(report, seats, marks), type="application/json", id="game"),
        tag("script", asset("replay.js")),
    )
    return document(plain(title), about, tag("main.replay", *body), "replay.css")


def _positions(
    report: Report, seats: Mapping[int, Seat], marks: Mapping[int, Mapping[int, Mark]]
) -> Raw:
    """For the script: the pieces, and for each round and move, those that its frame is made of."""
    pieces = Pieces()
    rounds = [
        [list(map(pieces.number, frame)) for frame in _frames(report, number, seat, marks[number])]
        for number, seat in seats.items()
    ]
    packed, new = pieces.packed([n for frames in rounds for frame in frames for n in frame])
    data = {
        "pieces": packed,
        "rounds": [[[new[n] for n in frame] for frame in frames] for frames in rounds],
        "marks": [list(marks[number]) for number in seats],
    }
    return Raw(orjson.dumps(data).decode().replace("</", "<\\/"))


def _controls(numbers: Sequence[int], has_marks: bool) -> Html:
    buttons = [
        tag("button", sign, id=name, title=words, aria_label=words, aria_keyshortcuts=key)
        for name, (sign, words, key) in _BUTTONS.items()
    ]
    if has_marks:
        buttons.append(tag("button", "?", id="mark", title="Next mark", aria_label="Next mark"))
    rounds = (tag("option", f"Round {number}") for number in numbers)
    return tag(
        "nav",
        tag("div", id="told", aria_live="polite"),
        tag("input", type="range", id="slider", min=0, value=0, aria_label="Position")[0],
        tag("div.buttons", tag("select", *rounds, id="round", aria_label="Round"), *buttons),
    )


def _standings(report: Report, rounds: int) -> Html:
    totals = report.totals_before(rounds + 1)
    rows: list[list[Line]] = [
        [faint(str(place)), [p, faint(f" {report.log.bots.get(p, '')}")], strong(str(totals[p]))]
        for p, place in places_after(report, rounds).items()
    ]
    return whole(table(Grid((), rows, "llr")))


def _frames(report: Report, number: int, seat: Seat, marks: Mapping[int, Mark]) -> Iterator[_Frame]:
    if not isinstance(report.entries[number - 1], DealtRound):
        result = tag("div.panel", table(replays.result_grid(report, number)))
        yield _Frame(result, "Only the result was noted", *_ending(report, number))
        return
    narrator, seen = report.log.game.narrator, 0
    before: list[Spread] = []
    in_play = "", _standings(report, number - 1)
    for move, round in enumerate(steps(report, number)):
        events, seen = seat.sees(round.events[seen:]), len(round.events)
        sight = boards.in_sight(round, seat.player, reveal=seat.reveal)
        if narrator.spreads:
            spreads, moved = (
                narrator.spreads(*sight),
                {event.card for event in events if event.card or event.secret},
            )
            drawn, before = card_table(spreads, before, moved, _roles(report, round)), spreads
        else:
            drawn = tag("div.panel", blocks(narrator.board(*sight)))
        told = [line(joined(map(narrator.tell, events), "; ") or "The deal")]
        if mark := marks.get(move):
            remark = replays.remark(mark, find_coach(report.log.game))
            told.append(tag("span.remark", line(joined([Span("?", "bad"), remark]))))
        yield _Frame(drawn, tuple(told), *(in_play if round.turn else _ending(report, number)))


def _roles(report: Report, round: Round) -> dict[str, str]:
    role = (
        {round.turn: "to move"}
        if round.turn
        else {report.outcomes[round.number - 1].winner: "wins"}
    )
    return {player: role.get(player, "") for player in round.state.players}


def _ending(report: Report, number: int) -> tuple[Html, Html]:
    lines = [scores.round_scores(number, report.outcomes[number - 1].scores)]
    if number == len(report.outcomes) and report.finished:
        lines.append(scores.outcome_line(report))
    return blocks(lines), _standings(report, number)
