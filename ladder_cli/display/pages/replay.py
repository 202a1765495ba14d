"""The page of a game, move by move. Every position is drawn here; its script only picks one."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import orjson

from ladder_cli.analysis.advice import Mark
from ladder_cli.display.doubts import game_notice
from ladder_cli.display.pages.frames import Frame, frames, standings
from ladder_cli.display.pages.markup import (
    Html,
    Raw,
    blocks,
    doubt_box,
    escaped,
    line,
    opening_tag,
    panel,
    tag,
    wide_table,
)
from ladder_cli.display.pages.pieces import Pieces
from ladder_cli.display.pages.writer import Writer, asset, names_in
from ladder_cli.display.replays import Seat
from ladder_cli.engine.blocks import Block, Line, faint, joined, plain
from ladder_cli.match.audit import Report

_KEYS = "Keys: ← and → a move, [ and ] a round, Home and End"

_StoredFrame = list[int]  # the number of the piece for each part of a frame


def replay_page(
    report: Report,
    title: Line,
    seats: Mapping[int, Seat],
    marks: Mapping[int, Mapping[int, Mark]],
    review: Sequence[Block],
    on_round: Callable[[int], None],
) -> bytes:
    """Return the page that steps through the rounds in `seats`, each from its own seat.

    `on_round` is called with each round's number as its drawing begins.
    """
    writer = Writer(names_in([report]))
    caveats = _caveats(report, seats[min(seats)])
    faint_caveats = [faint(f", {caveat}") for caveat in caveats]
    heading = joined([title, *faint_caveats], "")
    has_marks = any(marks.values())
    no_script = tag("noscript", tag("p", "Open this page in a browser to step through the game."))
    play = tag(
        "div.play",
        tag("h1", line(heading)),
        tag("div", no_script, id="table"),
        tag("div", id="told", aria_live="polite", tabindex=0, role="group", aria_label="The move"),
        _controls(list(seats), has_marks),
    )
    pieces = _FramePieces(writer)
    rounds = {}
    for number, seat in seats.items():
        on_round(number)
        rounds[number] = pieces.store_round(frames(report, number, seat, marks[number]))
    positions = _script_data(pieces, rounds, marks)
    body = (
        tag("main.replay", play, _side_panels(report, review, has_marks)),
        tag("script", positions, type="application/json", id="game"),
        tag("script", asset("replay.js")),
    )
    about = ", ".join([" v ".join(report.log.players), *caveats])
    return writer.document(plain(title), about, body, "replay.css")


def _caveats(report: Report, seat: Seat) -> list[str]:
    """Return the ways in which the page shows less than a whole game."""
    caveats = []
    if seat.player:
        caveats.append(f"as {seat.player} saw it")
    if report.is_cut_short or report.stops_within_round:
        caveats.append("unfinished")
    return caveats


def _side_panels(report: Report, review: Sequence[Block], has_marks: bool) -> Html:
    at_the_end = tag("div", standings(report, len(report.outcomes)), id="standings")
    review_panel = panel("Review", wide_table("Review", blocks(review))) if review else ""
    keys = f"{_KEYS}, M for the next slip" if has_marks else _KEYS
    return tag(
        "div.side",
        panel("Standings", wide_table("Standings", at_the_end)),
        doubt_box(game_notice(report)),
        review_panel,
        panel("Moves", tag("ol", id="moves")),
        tag("p.keys.faint", keys),
    )


class _FramePieces(Pieces):
    """Stores frames, which share most of their parts. A shared part is gone through only once."""

    def __init__(self, writer: Writer) -> None:
        super().__init__(writer)
        # By `id`. The part is kept too, so that its `id` cannot pass to another.
        self._met: dict[int, tuple[Html, int]] = {}

    def store_round(self, drawn: Iterable[Frame]) -> list[_StoredFrame]:
        self._met.clear()
        return [[self.number(part) for part in frame] for frame in drawn]

    def number(self, part: Html) -> int:
        if id(part) not in self._met:
            self._met[id(part)] = (part, super().number(part))
        return self._met[id(part)][1]


def _script_data(
    pieces: Pieces,
    rounds: Mapping[int, list[_StoredFrame]],
    marks: Mapping[int, Mapping[int, Mark]],
) -> Raw:
    """Return the script's JSON: the pieces, and for each move, those that its frame is made of."""
    wanted = []
    for stored in rounds.values():
        for frame in stored:
            wanted += frame
    packed, renumbered = pieces.packed(wanted)
    round_data = []
    for number, stored in rounds.items():
        new_frames = [[renumbered[piece] for piece in frame] for frame in stored]
        round_data.append({"number": number, "frames": new_frames, "marks": list(marks[number])})
    text = orjson.dumps({"pieces": packed, "rounds": round_data}).decode()
    return Raw(text.replace("</", "<\\/"))  # or a closing tag in it could end the script


def _controls(numbers: Sequence[int], has_marks: bool) -> Html:
    rounds = (tag("option", escaped(f"Round {number}")) for number in numbers)
    next_slip = tag("button", "Next slip", id="mark") if has_marks else ""
    return tag(
        "nav",
        tag(
            "div",
            tag("select", *rounds, id="round", aria_label="Round"),
            opening_tag("input", type="range", id="slider", min=0, value=0, aria_label="Position"),
            next_slip,
        ),
        tag(
            "div",
            tag("button", "Deal", id="deal", title="The deal of this round, or of the one before"),
            tag("button", "Back", id="back", aria_keyshortcuts="ArrowLeft"),
            tag("button", "Next", id="next", aria_keyshortcuts="ArrowRight"),
            tag("button", "Result", id="result", title="The end of this round, or of the next"),
        ),
        aria_label="Replay",
    )
