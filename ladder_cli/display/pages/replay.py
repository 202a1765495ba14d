"""The page of a game, move by move. Every position is drawn here; its script only picks one.

A frame is what changes with a move. Frames are much alike, so they are stored as numbered pieces,
and each adds only what is new in it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, cast

import orjson

from ladder_cli.analysis.advice import Mark
from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.display import scores
from ladder_cli.display.games import Seat, in_sight, remark
from ladder_cli.display.pages.markup import (
    Html,
    Raw,
    Whole,
    Writer,
    asset,
    blocks,
    doubt_box,
    escaped,
    line,
    opening_tag,
    panel,
    table,
    tag,
    typed_in,
    wide_table,
)
from ladder_cli.display.pages.results import Doubted, points_lines, result_table, who_won
from ladder_cli.display.scores import game_notice
from ladder_cli.display.terminal import progress
from ladder_cli.engine.blocks import (
    BACK,
    GAP,
    Block,
    Grid,
    Line,
    Picture,
    Spread,
    faint,
    joined,
    strong,
)
from ladder_cli.engine.round import Round
from ladder_cli.engine.view import TAKE, Event
from ladder_cli.match.audit import Report
from ladder_cli.match.session import steps
from ladder_cli.match.standings import doubted_scores, places_after

_KEYS = "Keys: ← and → a move, [ and ] a round, Home and End"

_Spot = tuple[str | None, str]  # where a spread lies: its player, if any, and its label
_Frame = tuple[Html, Html, Html, Html]  # the table, the move to it, any ending, and the standings
_Piece = str | tuple[int, ...]  # markup, or the numbers of the pieces that it is made of


def replay_page(
    report: Report,
    title: Line,
    seats: Mapping[int, Seat],
    marks: Mapping[int, Mapping[int, Mark]],
    review: Sequence[Block],
) -> bytes:
    """Return the page that steps through the rounds in `seats`, each from its own seat."""
    caveats = []  # the ways in which the page shows less than a whole game
    if viewer := seats[min(seats)].player:
        caveats.append(f"as {viewer} saw it")
    if report.is_cut_short or report.stops_within_round:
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

    notice = game_notice(report)
    doubted = doubted_scores(report, notice.doubts)
    doubts = doubt_box(notice, lambda d: f"round-{d.round}-end" if d.round in seats else None)
    writer = Writer(typed_in(report))
    pieces = _Pieces(writer)
    rounds = []
    for number, seat in seats.items():
        progress(f"Drawing round {number} of {len(report.entries)}")
        frames = pieces.store(_frames(report, number, seat, marks[number], doubted))
        marked = list(marks[number])
        rounds.append({"number": number, "isOpen": seat.reveal, "marks": marked, "frames": frames})
    data = orjson.dumps({"pieces": pieces.pack(), "rounds": rounds}).decode()
    data = data.replace("</", "<\\/")  # or a closing tag in it could end the script
    body = (
        tag("main.replay", play, _side_panels(report, doubts, review, has_marks)),
        tag("script", Raw(data), type="application/json", id="game"),
        tag("script", asset("replay.js")),
    )
    about = ", ".join([" v ".join(report.log.players), *caveats])
    return writer.document(title, about, body, "replay.css")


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


def _side_panels(report: Report, doubts: Html, review: Sequence[Block], has_marks: bool) -> Html:
    at_the_end = tag("div", _standings(report, len(report.outcomes)), id="standings")
    review_panel = panel("Review", wide_table("Review", blocks(review))) if review else ""
    keys = f"{_KEYS}, M for the next slip" if has_marks else _KEYS
    return tag(
        "div.side",
        panel("Standings", wide_table("Standings", at_the_end)),
        doubts,
        review_panel,
        panel("Moves", tag("ol", id="moves")),
        tag("p.keys.faint", keys),
    )


def _frames(
    report: Report, number: int, seat: Seat, marks: Mapping[int, Mark], doubted: Doubted
) -> Iterator[_Frame]:
    """Yield a frame for the deal, and one for each move."""
    entry = report.entries[number - 1]
    if not entry.has_moves:
        result = tag("div.panel", result_table(report, number, doubted))
        only_result = "Only the result of this round was noted."
        yield result, only_result, _ending(report, number), _standings(report, number)
        return
    card_table = _CardTable(report, seat, doubted)
    standings_before = _standings(report, number - 1)
    events_told = 0
    for move, round in enumerate(steps(report, number)):
        events = seat.sees(round.events[events_told:])
        events_told = len(round.events)
        position = card_table.draw(round, events)
        told = _told(round, events, marks.get(move))
        if round.turn is None:
            yield position, told, _ending(report, number), _standings(report, number)
        elif move == len(entry.moves):
            pause = f"The game is unfinished. It stops here, with {round.turn} to move."
            yield position, told, tag("p.strong", pause), standings_before
        else:
            yield position, told, "", standings_before


def _told(round: Round, events: Sequence[Event], mark: Mark | None) -> Html:
    """Return a move in words, with the review's remark on it, if any."""
    if not events:
        return f"The deal of round {round.number}"
    told = line(joined(map(round.game.narrator.tell, events), "; "))
    if mark is None:
        return told
    return told, tag("span.remark", line(remark(mark, events[0].player, round.game)))


def _ending(report: Report, number: int) -> Html:
    """Return who won a round, and the game too if it was the last, with the round's note."""
    lines = [who_won(report, number)]
    if number == len(report.entries):
        lines.append(scores.outcome_line(report))
    note = report.notes[number - 1]
    drawn_note = tag("p.note", tag("bdi", escaped(note))) if note else ""
    return blocks(lines), drawn_note


def _standings(report: Report, rounds: int) -> Html:
    """Return the places and totals after so many rounds."""
    totals = report.totals_before(rounds + 1)
    rows: list[list[Line]] = []
    for player, place in places_after(report, rounds).items():
        kind = report.log.bots.get(player)
        bot = f" ({kind} bot)" if kind else ""
        rows.append([faint(str(place)), [player, faint(bot)], strong(str(totals[player]))])
    return Whole(table(Grid((), rows, "llr")))


class _Status(NamedTuple):
    """What is said at one player's place."""

    badge: str = ""  # such as "moving"
    classes: str = ""  # active if this frame is about them, and beaten if they then lost the round
    working: Sequence[Line] = ()  # in place of the hand's caption, once the round is over


class _CardTable:
    """Draws the positions of one round in order, and marks what each move has changed."""

    def __init__(self, report: Report, seat: Seat, doubted: Doubted) -> None:
        self._report = report
        self._seat = seat
        self._doubted = doubted
        self._taken: defaultdict[str, list[str]] = defaultdict(list)  # and still held, by player
        self._before: dict[_Spot, Spread] = {}
        self._drawings: dict[_Spot, tuple[object, Html]] = {}  # each with all that decided it

    def draw(self, round: Round, events: Sequence[Event]) -> Html:
        """Return the cards as they lie after `events`; or the text board, if a game draws none."""
        narrator = round.game.narrator
        view, face_up = in_sight(round, self._seat.player, reveal=self._seat.reveal)
        if narrator.spreads is None:
            return tag("div.panel", blocks(narrator.board(view, face_up)))
        if not self._seat.reveal:
            face_up = {**self._partly_seen(round, events), **face_up}
        spreads = narrator.spreads(view, face_up)
        moved = {event.card or BACK.card for event in events if event.card or event.secret}
        statuses = self._statuses(round, events, spreads)
        drawn: defaultdict[str | None, list[Html]] = defaultdict(list)
        for spread in spreads:
            has_working = bool(spread.player and statuses[spread.player].working)
            drawn[spread.player].append(self._drawing(spread, moved, has_working))
        self._before = {(spread.player, spread.label): spread for spread in spreads}
        areas = []
        for player, (badge, classes, working) in statuses.items():
            below = tag("div.working", blocks(working)) if working else ""
            name = _heading("h2", player, badge)
            areas.append(tag(f"section.seat.{classes}", name, *drawn[player], below))
        return (
            tag("div.middle", *drawn[None], tabindex=0, role="group", aria_label="The table"),
            tag("div.seats", *areas, tabindex=0, role="group", aria_label="The players"),
        )

    def _partly_seen(self, round: Round, events: Sequence[Event]) -> dict[str, list[str]]:
        """Return each hand that holds a card which everyone saw taken, with the rest unknown."""
        for event in events:
            taken = self._taken[event.player]
            if event.card and event.action == TAKE:
                taken.append(event.card)
            elif event.card and event.card in taken and not event.secret:
                taken.remove(event.card)
        return {
            player: [UNKNOWN] * (len(round.state.hand_of(player)) - len(taken)) + taken
            for player, taken in self._taken.items()
            if taken
        }

    def _statuses(
        self, round: Round, events: Sequence[Event], spreads: Sequence[Spread]
    ) -> dict[str, _Status]:
        mover = events[0].player if events else round.turn
        statuses = dict.fromkeys(round.state.players, _Status())
        if round.turn is not None:
            statuses[round.turn] = _Status("next")
            statuses[mover or round.turn] = _Status("moving" if events else "opens", "active")
            return statuses
        points, winner = self._report.outcomes[round.number - 1]
        hands = {spread.player: spread.cards for spread in spreads}  # a player's last is their hand
        for player in statuses:
            query = "?" if (round.number, player) in self._doubted else ""
            badge = f"scores {points[player]}{query}"
            shown = [] if BACK in hands[player] else [each.card for each in hands[player]]
            working = points_lines(self._report, round.number, player, shown)
            if player == winner:
                badge = f"wins, and {badge}"
            classes = "active" if player == winner else "active.beaten"
            statuses[player] = _Status(badge, classes if player == mover else "", working)
        return statuses

    def _drawing(self, spread: Spread, moved: Collection[str], has_working: bool) -> Html:
        """Return a spread's drawing. Most look as they did a move ago, and are not drawn again."""
        spot = (spread.player, spread.label)
        old = self._before.get(spot)
        fresh = [each.card for each in spread.cards if each.card in moved and each != GAP]
        for each in old.cards if old else ():
            if each.card in fresh and each != GAP:
                fresh.remove(each.card)
        # A spread that had news in the frame before only goes back to how it lies.
        differs = old is not None and not old.news and spread != old
        if has_working:
            spread = spread._replace(caption="")
        look = (spread, fresh, bool(fresh or spread.news or differs))
        last_look, drawing = self._drawings.get(spot, (None, ""))
        if look != last_look:
            drawing = _spread(*look)
            self._drawings[spot] = (look, drawing)
        return drawing


def _spread(spread: Spread, fresh: list[str], has_changed: bool) -> Html:
    cards: list[Html] = []
    unmarked = fresh.copy()
    for card in reversed(spread.cards):  # of two alike, the later is the one that came
        is_fresh = card.card in unmarked and card != GAP
        if is_fresh:
            unmarked.remove(card.card)
        cards.insert(0, _card(card, is_fresh))
    kind = f"div.spread.{spread.shape}"
    if has_changed:
        kind += ".changed"
    level = "h2" if spread.player is None else "h3"
    caption = tag("p", line(spread.caption)) if spread.caption else ""
    return tag(kind, _heading(level, spread.label, spread.news), tag("div.cards", *cards), caption)


@lru_cache(maxsize=1024)
def _heading(level: str, text: str, badge: str) -> Html:
    drawn_badge = tag("span.badge", badge) if badge else ""
    return Whole(tag(level, text, drawn_badge))


@cache
def _card(card: Picture, is_fresh: bool) -> Html:
    kind = f"span.card.{card.colour}"
    name = card.name
    if is_fresh:
        kind += ".fresh"
        name += ", just moved"
    if card.is_leaving:
        kind += ".leaving"
        name += ", leaving"
    marks = {"b": card.corner, "i": card.pip, "small": card.foot}
    drawn = [tag(mark, escaped(text)) for mark, text in marks.items() if text]
    return Whole(tag(kind, *drawn, role="img", aria_label=name))


class _Pieces:
    """Every different part of the frames, each under a number."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._numbers: dict[_Piece, int] = {}
        self._frames: list[list[int]] = []
        # By `id`, so that a shared part is gone through once. It is kept, so that its `id` is too.
        self._met: dict[int, tuple[Html, int]] = {}

    def store(self, frames: Iterable[_Frame]) -> list[list[int]]:
        """Return a round's frames, with a number in place of each part."""
        self._met.clear()
        stored = [[self._number(part) for part in frame] for frame in frames]
        self._frames += stored
        return stored

    def _number(self, part: Html) -> int:
        if id(part) not in self._met:
            piece: _Piece
            if isinstance(part, Whole | str):
                piece = self._writer.written(part)
            else:
                piece = tuple(map(self._number, filter(None, part)))
            self._met[id(part)] = (part, self._numbers.setdefault(piece, len(self._numbers)))
        return self._met[id(part)][1]

    def pack(self) -> list[str | list[int]]:
        """Return the pieces under new numbers, and give those to the stored frames.

        A list that only one other uses is merged into it. The commonest get the shortest numbers.
        """
        pieces = list(self._numbers)
        uses = Counter(part for piece in pieces if isinstance(piece, tuple) for part in piece)
        uses.update(part for frame in self._frames for part in frame)
        must_stay = {part for frame in self._frames for part in frame}
        must_stay.update(at for at, piece in enumerate(pieces) if isinstance(piece, str))
        kept = [number for number, times in uses.most_common() if times > 1 or number in must_stay]
        new_numbers = {old: new for new, old in enumerate(kept)}

        def renumbered(parts: Iterable[int]) -> Iterator[int]:
            for part in parts:
                if part in new_numbers:
                    yield new_numbers[part]
                else:
                    yield from renumbered(cast(tuple[int, ...], pieces[part]))

        for frame in self._frames:
            frame[:] = renumbered(frame)
        packed = (pieces[number] for number in kept)
        return [piece if isinstance(piece, str) else list(renumbered(piece)) for piece in packed]
