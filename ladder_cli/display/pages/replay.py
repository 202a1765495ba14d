"""The page of a game, move by move. Every position is drawn here; its script only picks one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import orjson

from ladder_cli.analysis.advice import Mark
from ladder_cli.display import games as boards
from ladder_cli.display import games as replays
from ladder_cli.display import scores
from ladder_cli.display.games import Seat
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
    names_in,
    opening_tag,
    panel,
    table,
    tag,
    wide_table,
)
from ladder_cli.display.pages.results import points_lines, result_table, who_won
from ladder_cli.display.scores import game_notice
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
    plain,
    strong,
)
from ladder_cli.engine.round import Round
from ladder_cli.engine.view import Event
from ladder_cli.match.audit import Report
from ladder_cli.match.session import steps
from ladder_cli.match.standings import places_after

# Many drawings that are much alike, stored so that each adds only what is new in it.


Piece = str | tuple[int, ...]  # markup, or the numbers of the pieces that it is made of


class Pieces:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._numbers: dict[Piece, int] = {}

    def number(self, part: Html) -> int:
        """Store a part of a drawing, and return its number."""
        piece: Piece
        if isinstance(part, Whole | str):
            piece = self._writer.written(part)
        else:
            piece = tuple(map(self.number, filter(None, part)))
        return self._numbers.setdefault(piece, len(self._numbers))

    def packed(self, wanted: Sequence[int]) -> tuple[list[Piece], dict[int, int]]:
        """Return the pieces, and each one's new number by its old.

        A list that is used once is merged into its parent, unless it is `wanted`. The commonest
        pieces get the shortest numbers.
        """
        pieces = list(self._numbers)
        kept = _worth_keeping(pieces, wanted)
        new_numbers = {old: new for new, old in enumerate(kept)}

        def kept_parts(piece: Piece) -> Iterator[int]:
            assert isinstance(piece, tuple)  # markup is always kept
            for part in piece:
                if part in new_numbers:
                    yield new_numbers[part]
                else:
                    yield from kept_parts(pieces[part])

        def renumbered(piece: Piece) -> Piece:
            return piece if isinstance(piece, str) else tuple(kept_parts(piece))

        return [renumbered(pieces[number]) for number in kept], new_numbers


def _worth_keeping(pieces: Sequence[Piece], wanted: Sequence[int]) -> list[int]:
    """Return the numbers of the pieces that are markup, wanted or reused, the commonest first."""
    uses: Counter[int] = Counter()
    must_stay = set(wanted)
    for number, piece in enumerate(pieces):
        if isinstance(piece, str):
            must_stay.add(number)
        else:
            uses.update(piece)
    uses.update(wanted)
    return [number for number, times in uses.most_common() if times > 1 or number in must_stay]


# The positions of a round, as cards on a table.


_Spot = tuple[str | None, str]  # where a spread lies: its player, if any, and its label


class PlayerStatus(NamedTuple):
    """What is said at one player's place."""

    badge: str = ""  # such as "moving"
    is_active: bool = False  # whether this frame is about them
    is_beaten: bool = False  # whether the round is over, and they did not win it
    working: Sequence[Line] = ()  # in place of the hand's caption, once the round is over


class _Look(NamedTuple):
    """All that decides how a spread is drawn."""

    spread: Spread
    fresh: list[str]  # the cards that the last move brought to it
    has_changed: bool


class CardTable:
    """Draws the positions of one round in order, and marks what each move has changed."""

    def __init__(self) -> None:
        self._before: dict[_Spot, Spread] = {}
        self._drawings: dict[_Spot, tuple[_Look, Html]] = {}

    def draw(
        self,
        spreads: Sequence[Spread],
        moved: Collection[str],
        statuses: Mapping[str, PlayerStatus],
    ) -> Html:
        """Return the next position. `moved` has the cards of the move that led to it."""
        drawn: defaultdict[str | None, list[Html]] = defaultdict(list)
        for spread in spreads:
            old = self._before.get(_spot(spread))
            fresh = _fresh_cards(spread, old, moved)
            has_changed = bool(fresh or spread.news) or _differs(spread, old)
            if spread.player and statuses[spread.player].working:
                spread = spread._replace(caption="")
            drawn[spread.player].append(self._drawing(_Look(spread, fresh, has_changed)))
        self._before = {_spot(spread): spread for spread in spreads}
        areas = [_player_area(player, status, drawn[player]) for player, status in statuses.items()]
        return (
            tag("div.middle", *drawn[None], tabindex=0, role="group", aria_label="The table"),
            tag("div.seats", *areas, tabindex=0, role="group", aria_label="The players"),
        )

    def _drawing(self, look: _Look) -> Html:
        """Return a spread's drawing. Most look as they did a move ago, and are not drawn again."""
        spot = _spot(look.spread)
        last_look, drawing = self._drawings.get(spot, (None, ""))
        if look != last_look:
            drawing = _spread(look.spread, look.fresh, look.has_changed)
            self._drawings[spot] = (look, drawing)
        return drawing


def _spot(spread: Spread) -> _Spot:
    return spread.player, spread.label


def _differs(spread: Spread, old: Spread | None) -> bool:
    # A spread that had news in the frame before only goes back to how it lies.
    return old is not None and not old.news and spread != old


def _fresh_cards(spread: Spread, old: Spread | None, moved: Collection[str]) -> list[str]:
    """Return the cards that the last move brought to a spread."""
    arrived = [card.card for card in spread.cards if card.card in moved and card != GAP]
    if old is not None:
        for card in old.cards:
            if card.card in arrived and card != GAP:
                arrived.remove(card.card)
    return arrived


def _player_area(player: str, status: PlayerStatus, spreads: list[Html]) -> Html:
    kind = "section.seat"
    if status.is_active:
        kind += ".active.beaten" if status.is_beaten else ".active"
    working: Html = ""
    if status.working:
        paragraphs = [tag("p", line(each)) for each in status.working]
        working = tag("div.working", *paragraphs)
    return tag(kind, _heading("h2", player, status.badge), *spreads, working)


@lru_cache(maxsize=1024)
def _heading(level: str, text: str, badge: str) -> Html:
    drawn_badge = tag("span.badge", badge) if badge else ""
    return Whole(tag(level, text, drawn_badge))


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


# What a replay shows of a round, at the deal and after each move.


class Frame(NamedTuple):
    """The parts of the page that change with each move."""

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
    card_table = CardTable()
    standings_before = standings(report, number - 1)
    events_told = 0
    for move, round in enumerate(steps(report, number)):
        events = seat.sees(round.events[events_told:])
        events_told = len(round.events)
        position = _position(card_table, round, seat, events, _statuses(report, round, events))
        told_move = _told(round, events, marks.get(move))
        if round.turn is None:
            yield Frame(position, told_move, _ending(report, number), standings(report, number))
        elif move == len(entry.moves):
            pause = f"The game is unfinished. It stops here, with {round.turn} to move."
            yield Frame(position, told_move, tag("p.strong", pause), standings_before)
        else:
            yield Frame(position, told_move, "", standings_before)


def _position(
    card_table: CardTable,
    round: Round,
    seat: Seat,
    events: Sequence[Event],
    statuses: Mapping[str, PlayerStatus],
) -> Html:
    """Return the cards as they lie after `events`; or the text board, if a game draws no cards."""
    narrator = round.game.narrator
    view, face_up = boards.in_sight(round, seat.player, reveal=seat.reveal)
    if narrator.spreads is None:
        return tag("div.panel", blocks(narrator.board(view, face_up)))
    moved = {event.card or BACK.card for event in events if event.card or event.secret}
    return card_table.draw(narrator.spreads(view, face_up), moved, statuses)


def standings(report: Report, rounds: int) -> Html:
    """Return the places and totals after so many rounds."""
    totals = report.totals_before(rounds + 1)
    rows: list[list[Line]] = []
    for player, place in places_after(report, rounds).items():
        kind = report.log.bots.get(player)
        bot = f" ({kind} bot)" if kind else ""
        rows.append([faint(str(place)), [player, faint(bot)], strong(str(totals[player]))])
    return Whole(table(Grid((), rows, "llr")))


def _told(round: Round, events: Sequence[Event], mark: Mark | None) -> Html:
    """Return a move in words, with the review's remark on it, if any."""
    if not events:
        return f"The deal of round {round.number}"
    told = line(joined(map(round.game.narrator.tell, events), "; "))
    if mark is None:
        return told
    remark = replays.remark(mark, events[0].player, round.game)
    return told, tag("span.remark", line(remark))


def _statuses(report: Report, round: Round, events: Sequence[Event]) -> dict[str, PlayerStatus]:
    mover = events[0].player if events else round.turn
    statuses = {}
    for player in round.state.players:
        if round.turn is None:
            statuses[player] = _status_at_end(report, round.number, player, player == mover)
        elif player == mover:
            badge = "moving" if events else "opens"
            statuses[player] = PlayerStatus(badge, is_active=True)
        elif player == round.turn:
            statuses[player] = PlayerStatus("next")
        else:
            statuses[player] = PlayerStatus()
    return statuses


def _status_at_end(report: Report, number: int, player: str, moved_last: bool) -> PlayerStatus:
    outcome = report.outcomes[number - 1]
    badge = f"scores {outcome.scores[player]}"
    if player == outcome.winner:
        badge = f"wins, and {badge}"
    return PlayerStatus(
        badge,
        is_active=moved_last,
        is_beaten=player != outcome.winner,
        working=points_lines(report, number, player),
    )


def _ending(report: Report, number: int) -> Html:
    """Return who won a round, and the game too if it was the last, with the round's note."""
    lines = [who_won(report, number)]
    if number == len(report.entries):
        lines.append(scores.outcome_line(report))
    note = report.notes[number - 1]
    drawn_note = tag("p.note", tag("bdi", escaped(note))) if note else ""
    return blocks(lines), drawn_note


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
