"""The page of a game, move by move. Every position is drawn here; its script only picks one."""

from collections.abc import Mapping, Sequence
from itertools import chain

import orjson

from ladder_cli.analysis.review import Mark
from ladder_cli.display.doubts import game_notice
from ladder_cli.display.pages.frames import frames, standings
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
from ladder_cli.match.report import Report

_KEYS = "Keys: ← and → a move, [ and ] a round, Home and End"


def replay_page(
    report: Report,
    title: Line,
    seats: Mapping[int, Seat],
    marks: Mapping[int, Mapping[int, Mark]],
    review: Sequence[Block],
) -> bytes:
    """Return the page that steps through the rounds in `seats`, each from its own seat."""
    writer = Writer(names_in([report]))
    viewer = next(iter(seats.values())).player
    caveats = [f"as {viewer} saw it"] if viewer else []
    if report.is_cut_short or len(report.entries) > len(report.outcomes):
        caveats.append("unfinished")
    heading = joined([title, *(faint(f", {caveat}") for caveat in caveats)], "")
    has_marks = any(marks.values())
    no_script = tag("noscript", tag("p", "Open this page in a browser to step through the game."))
    play = tag(
        "div.play",
        tag("h1", line(heading)),
        tag("div", no_script, id="table"),
        tag("div", id="told", aria_live="polite", tabindex=0, role="group", aria_label="The move"),
        _controls(list(seats), has_marks),
    )
    positions = _positions(Pieces(writer), report, seats, marks)
    body = (
        tag("main.replay", play, _side_panels(report, review, has_marks)),
        tag("script", positions, type="application/json", id="game"),
        tag("script", asset("replay.js")),
    )
    about = ", ".join([" v ".join(report.log.players), *caveats])
    return writer.document(plain(title), about, body, "replay.css")


def _side_panels(report: Report, review: Sequence[Block], has_marks: bool) -> Html:
    at_the_end = tag("div", standings(report, len(report.outcomes)), id="standings")
    keys = f"{_KEYS}, M for the next slip" if has_marks else _KEYS
    return tag(
        "div.side",
        panel("Standings", wide_table("Standings", at_the_end)),
        doubt_box(game_notice(report)),
        panel("Review", wide_table("Review", blocks(review))) if review else "",
        panel("Moves", tag("ol", id="moves")),
        tag("p.keys.faint", keys),
    )


def _positions(
    pieces: Pieces,
    report: Report,
    seats: Mapping[int, Seat],
    marks: Mapping[int, Mapping[int, Mark]],
) -> Raw:
    """Return the script's data: the pieces, and for each move, those that its frame is made of."""
    rounds: dict[int, list[list[int]]] = {}
    for number, seat in seats.items():
        drawn = frames(report, number, seat, marks[number])
        rounds[number] = [list(map(pieces.number, frame)) for frame in drawn]
    wanted = [piece for frame in chain(*rounds.values()) for piece in frame]
    packed, renumbered = pieces.packed(wanted)
    data = {
        "pieces": packed,
        "rounds": [
            {
                "number": number,
                "frames": [[renumbered[piece] for piece in frame] for frame in round_frames],
                "marks": list(marks[number]),
            }
            for number, round_frames in rounds.items()
        ],
    }
    return Raw(orjson.dumps(data).decode().replace("</", "<\\/"))


def _controls(numbers: Sequence[int], has_marks: bool) -> Html:
    rounds = (tag("option", escaped(f"Round {number}")) for number in numbers)
    return tag(
        "nav",
        tag(
            "div",
            tag("select", *rounds, id="round", aria_label="Round"),
            opening_tag("input", type="range", id="slider", min=0, value=0, aria_label="Position"),
            tag("button", "Next slip", id="mark") if has_marks else "",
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
