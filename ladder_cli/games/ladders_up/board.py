"""The LaddersUp! table for a terminal. Every colourway is named, for screens with no colour."""

from collections import Counter
from collections.abc import Iterable

from ladder_cli.engine.blocks import Block, Columns, Face, Grid, Line, Span, faint, joined, strong
from ladder_cli.engine.narrator import Hands
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import COLOURWAY, card_name, in_order, letter
from ladder_cli.games.ladders_up.plays import Play, PlayVerb, plays
from ladder_cli.games.ladders_up.view import View, ladders_of, last_move_events, situation_of


def face(card: str) -> Span:
    """Return a card's name, in its colour."""
    return Face(card_name(card), COLOURWAY.get(card, "strong"))


def board(view: View, face_up: Hands) -> list[Block]:
    """Return the Ladders, the other players, and the viewer's cards with where each can go."""
    ladders = ladders_of(view)
    blocks: list[Block] = []
    if ladders:
        blocks.append(Columns([ladder_line(ladder) for ladder in ladders]))
    else:
        blocks.append(faint("No Ladders."))
    if any(ladder.locked for ladder in ladders):
        blocks.append(faint("Until its dots are filled, a Ladder takes only its owner and colour."))
    others = [player for player in view.players if player != view.player]
    seats = [_seat(view, player, face_up) for player in others]
    if any(player in face_up for player in others):
        blocks.append(Grid((), [[seat] for seat in seats]))
    else:
        blocks.append(Columns(seats))
    if view.player is None:
        blocks.append(faint(f"Draw Stack {view.table['draw_stack']}"))
    else:
        blocks.append(Grid((), _own_cards(view, view.player)))
    return blocks


def ladder_line(ladder: Ladder) -> Line:
    """Return a Ladder as in `2 AB*.. (red, Ann)`, with a dot for each card to be rebuilt."""
    letters = "".join(map(letter, ladder.cards))
    rungs = letters.ljust(ladder.peak, ".")
    about = Span(f"({ladder.colourway}, {ladder.owner})", ladder.colourway)
    return [strong(str(ladder.number)), f" {rungs} ", about]


def _seat(view: View, player: str, face_up: Hands) -> Line:
    """Return another player's stack and hand."""
    name = strong(f"▸ {player}") if player == view.turn else player
    stack = view.table["stacks"][player]
    top: Line = "gone"
    if stack["top"]:
        top = [f"{stack['size']}, top ", face(stack["top"])]
    hand: Line = f"; {view.table['hand_sizes'][player]} held"
    if player in face_up:
        cards = joined(map(face, in_order(face_up[player])), ", ")
        hand = ["; ", *joined(["holds", cards or "none"])]
    return joined([[name, ": stack "], top, hand], "")


def _own_cards(view: View, player: str) -> list[list[Line]]:
    """Return a row for each different card of the viewer's, with its letter and where it can go."""
    open_plays = list(plays(situation_of(view), view.rules)) if view.turn == player else []
    rows: list[list[Line]] = []
    stack = view.table["stacks"][player]
    top = stack["top"]
    if top:
        places = _places(play for play in open_plays if play.from_stack)
        rows.append([f"Your stack ({stack['size']})", strong(letter(top)), face(top), places])
    if not view.hand:
        rows.append(["Your hand", "", "empty", ""])
    just_drawn = [event.card for event in last_move_events(view) if event.secret]
    label = "Your hand"
    for card, copies in Counter(in_order(view.hand)).items():
        marks = f" ×{copies}" if copies > 1 else ""
        if card in just_drawn:
            marks += " new"
        places = _places(play for play in open_plays if play.card == card and not play.from_stack)
        rows.append([label, strong(letter(card)), [face(card), faint(marks)], places])
        label = ""
    return rows


def _places(open_plays: Iterable[Play]) -> Line:
    """Return where one card can go, as in `on 1 3; gazump 3; new`."""
    numbers: dict[PlayVerb, list[str]] = {"build": [], "swap": [], "gazump": [], "start": []}
    for play in open_plays:
        numbers[play.verb].append(str(play.ladder.number))
    words: dict[PlayVerb, str] = {"build": "on", "swap": "swap in", "gazump": "gazump"}
    places = [" ".join([word, *numbers[verb]]) for verb, word in words.items() if numbers[verb]]
    if numbers["start"]:
        places.append("new")
    return Span("; ".join(places), "good")
