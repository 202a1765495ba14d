"""Ladders in words and pictures."""

from collections.abc import Sequence

from ladder_cli.cards.deck import SUITS, UNKNOWN, Card
from ladder_cli.engine.blocks import (
    Block,
    Grid,
    Line,
    Span,
    Spread,
    discards,
    face,
    face_down,
    faces,
    faint,
    picture,
    pile,
    strong,
)
from ladder_cli.engine.narrator import Hands, Narrator, PointsWorking
from ladder_cli.games.ladders import hands, working
from ladder_cli.games.ladders.hands import HAND_SIZE, SUIT, VALUE
from ladder_cli.games.ladders.moves import DRAW, LOGGED
from ladder_cli.games.ladders.view import Event, View

GOAL = (
    "Put six cards in runs of three or more in a suit, such as 4 5 6 or Q K A.",
    "Then pick up a seventh and lay down to score it; each stray costs the loser 5.",
)
TURN_FORMS = (
    ("d 5H 9C 2", "you draw 5H and drop 9C on stack 2"),
    ("d 9C 2", "the other player draws, and drops 9C on stack 2"),
    ("t 1 9C 2", "either takes from stack 1, and drops 9C on stack 2"),
)
MOVES = (
    ("draw", "d", "pick up the top of the deck"),
    ("take 2", "2", "pick up the top of stack 2"),
    ("drop 5H 2", "5H 2", "put a card on stack 2"),
    ("lay-down", "l", "end the round with your seven cards"),
)
BURIED_SHOWN = 5  # of each stack, on a terminal
FANNED = 2  # of each stack, on a page


def prompt(view: View) -> str:
    """Return what the player can do now, in a few words."""
    if len(view.hand) == HAND_SIZE:
        if view.table["deck"]:
            return "(d)raw, or take 1, 2 or 3?"
        return "take 1, 2 or 3?"
    if UNKNOWN in view.hand or hands.is_valid(view.hand, view.rules):
        return "(l)ay-down, or drop CARD STACK?"
    return "drop CARD STACK?"


def board(view: View, face_up: Hands) -> list[Block]:
    """Return the table for a terminal: the stacks, the hands, and the parts of the viewer's."""
    stacks = view.table["stacks"]
    stack_rows = [_stack_row(number, stack) for number, stack in enumerate(stacks, start=1)]
    stack_rows.append(["Deck", str(view.table["deck"]), ""])
    player_rows = [_player_row(view, player, face_up) for player in view.players]
    blocks: list[Block] = [Grid((), stack_rows), Grid(("  Player", "Hand"), player_rows)]
    if view.player:
        blocks.append(Grid((), working.parts_in_play(view.hand, view.rules)))
    if view.player and len(view.hand) > HAND_SIZE:
        score = hands.ending_score(view.hand, view.rules)
        if score:
            blocks.append(Span(f"These cards can end the round for {score}.", "good"))
    return blocks


def _stack_row(number: int, stack: list[Card]) -> list[Line]:
    top = face(stack[-1]) if stack else faint("empty")
    buried = [face(card).text for card in reversed(stack[:-1])]
    about = ""
    if buried:
        about = "over " + " ".join(buried[:BURIED_SHOWN])
    if len(buried) > BURIED_SHOWN:
        about += f" +{len(buried) - BURIED_SHOWN}"
    return [f"Stack {number}", top, faint(about)]


def _player_row(view: View, player: str, face_up: Hands) -> list[Line]:
    name: Line = ["▸ ", strong(player)] if player == view.turn else f"  {player}"
    if player not in face_up:
        return [name, face_down(view.table["hand_sizes"][player])]
    cards = _in_order(face_up[player])
    hand = faces(cards[:HAND_SIZE])
    if len(cards) > HAND_SIZE:
        hand += [" + ", face(cards[-1]), faint(" new")]
    return [name, hand]


def spreads(view: View, face_up: Hands) -> list[Spread]:
    """Return the table for a page."""
    laid = [pile("Deck", view.table["deck"])]
    for number, stack in enumerate(view.table["stacks"], start=1):
        laid.append(discards(f"Stack {number}", stack, FANNED))
    for player in view.players:
        cards = face_up.get(player) or [UNKNOWN] * view.table["hand_sizes"][player]
        pictures = [picture(card) for card in _in_order(cards)]
        caption = "" if UNKNOWN in cards else working.parts_in_words(cards, view.rules)
        laid.append(Spread("Hand", pictures, caption, player))
    return laid


def _in_order(cards: Sequence[Card]) -> list[Card]:
    """Return six cards by suit and value, and then any that was just picked up."""
    six = sorted(cards[:HAND_SIZE], key=_place_in_hand)
    return [*six, *cards[HAND_SIZE:]]


def _place_in_hand(card: Card) -> tuple[int, int]:
    if card not in SUIT:
        return len(SUITS), 0  # an unknown card goes last
    return SUIT[card], VALUE[card]


def tell(event: Event) -> Line:
    """Return an event as a sentence."""
    who = event.player
    details = event.details or {}
    if event.action == "lay-down":
        return [f"{who} laid down ", *faces(details["cards"])]
    card = face(event.card) if event.card else "a card"
    if event.action == "draw":
        return [f"{who} drew ", card]
    if event.action == "take":
        return [f"{who} took ", card, f" from stack {details['stack']}"]
    return [f"{who} dropped ", card, f" on stack {details['stack']}"]


def move_in_words(logged: str) -> Line:
    """Return a logged move as words that can follow "to"."""
    move = LOGGED[logged]
    if move.card:
        return ["drop ", face(move.card), f" on stack {move.stack}"]
    if move.stack:
        return f"take from stack {move.stack}"
    return "draw a card" if move == DRAW else "lay down"


NARRATOR = Narrator(
    moves=MOVES,
    board=board,
    tell=tell,
    prompt=prompt,
    working=working.working,
    so_far=working.so_far,
    goal=GOAL,
    turn_forms=TURN_FORMS,
    spreads=spreads,
    points_working=PointsWorking(working.laid_down_working, working.held_working),
    move_in_words=move_in_words,
)
