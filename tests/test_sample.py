"""A sample is true to all that was seen, and to nothing else."""

import pickle
from collections import Counter

import pytest

import ladder_cli
from ladder_cli import sample


def wandering(players, seed, moves, **rules):
    """Broken Ladder in which nobody lays down, so that the pile runs out again and again."""
    match = ladder_cli.deal(seed, players=players, rules=rules)
    for number in range(moves):
        legal = [move for move in match.legal_moves() if move != "lay-down"]
        match.move(legal[number * number % 7 % len(legal)])
    return match


def test_a_card_that_a_rival_took_stays_in_their_hand():
    match = ladder_cli.deal(42)
    for move in ("take", "discard AC"):
        match.move(move)
    hands = [sample(match.view("P2"), seed).view("P1").hand for seed in range(300)]
    times = Counter(card for hand in hands for card in hand)
    # The 5S was taken. Of the 52 cards, P2 has seen it, the AC, their own five and three more.
    assert times.pop("5S") == 300
    assert len(times) == 42
    assert 10 < min(times.values()) < max(times.values()) < 50  # about 300 × 4 / 42


def test_a_sample_depends_on_the_view_and_the_seed_alone():
    view = wandering(2, 1, 9).view()
    again = pickle.loads(pickle.dumps(view))
    for player in view.players:
        assert sample(view, 7).view(player) == sample(again, 7).view(player)


def test_with_two_players_a_reshuffle_gives_the_rivals_hand_away():
    match = wandering(2, 1, 0)
    while not any(event.action == "reshuffle" for event in match.view().events):
        match.move(match.legal_moves()[0])
    mover = match.turn
    (rival,) = set(match.players) - {mover}
    for seed in range(5):
        assert sorted(sample(match.view(), seed).view(rival).hand) == sorted(match.view(rival).hand)


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("seed", range(3))
def test_a_sample_tells_a_history_that_could_have_happened(players, seed):
    """Every draw after a reshuffle is of a card in it, and nobody discards what they lack."""
    match = wandering(players, seed, 1200)
    position = sample(match.view(), seed)
    views = {player: position.view(player) for player in match.players}
    events = [views[e.player].events[at] for at, e in enumerate(match.view().events)]
    assert sum(event.action == "reshuffle" for event in events) > 1
    pile = None
    for event in events:
        if event.action == "reshuffle":
            assert not pile or set(pile.values()) == {0}
            pile = Counter(event.details["cards"])
        elif event.action == "draw" and pile is not None:
            pile[event.card] -= 1
            assert pile[event.card] >= 0
    hands = {player: view.hand for player, view in views.items()}
    for event in reversed(events):
        if event.action == "discard":
            hands[event.player].append(event.card)
        elif event.card:
            hands[event.player].remove(event.card)
    assert {len(hand) for hand in hands.values()} == {5}


@pytest.mark.parametrize("game", ["broken-ladder", "ladders", "ladders-up"])
def test_a_position_is_played_out_and_scored(game):
    match = ladder_cli.deal(1, game=game, rules={"turn-limit": 9})
    start = sample(match.view(), 1)
    position = start.copy()
    assert (position.scores(), position.legal_moves()) == (None, match.legal_moves())
    while position.turn:
        position.move(position.legal_moves()[0])
    assert list(position.scores()) == ["P1", "P2"]
    assert start.view() == match.view()
