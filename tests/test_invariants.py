"""What must hold of every registered game, under its default and its other house rules."""

import json
import random
from collections import Counter
from copy import deepcopy

import pytest

from ladder_cli import LadderError
from ladder_cli.engine.coach import BOTS, find_bot
from ladder_cli.games import NAMES, find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.names import read_players
from ladder_cli.match.reading import read_log
from ladder_cli.match.session import Session, new_game
from ladder_cli.shuffle import SeededChoice
from ladder_cli.storage.logs import dump_log


def tables():
    for game in map(find_game, NAMES):
        others = {r.name: r.values[-1] for r in game.house_rules if isinstance(r.values, tuple)}
        for seats, rules in ((2, {}), (min(3, game.seats[-1]), others), (game.seats[-1], {})):
            rules = {**rules, "rounds": 2, "turn-limit": 60}
            yield pytest.param(
                game, read_players(seats), rules, id=f"{game.name}-{seats}-{len(rules)}"
            )


every_table = pytest.mark.parametrize(("game", "players", "rules"), list(tables()))


def positions(game, players, rules, seeds=2):
    """Each position of some rounds, played by a mix of greedy and any legal move at all."""
    for seed in range(seeds):
        rng, greedy = random.Random(seed), find_bot(game, "greedy")
        state = new_game(game, players, rules, str(seed)).deal(seed + 1)
        while state.turn:
            yield state
            legal = state.legal_moves()
            sensible = greedy(state.view(state.turn), legal, SeededChoice("", 1, len(state.moves)))
            state.play(rng.choice(legal) if rng.random() < 0.3 else sensible)


def plain(line):
    parts = line if isinstance(line, list) else [line]
    return "".join(part if isinstance(part, str) else part.text for part in parts)


def clone(state):
    shared = [state.rules, *state.events]
    return deepcopy(state, {id(part): part for part in shared})


@every_table
def test_cards_are_conserved(game, players, rules):
    counts = [Counter(state.cards()) for state in positions(game, players, rules)]
    assert all(count == counts[0] for count in counts)


@every_table
def test_every_listed_move_applies_and_no_other_does(game, players, rules):
    known = {"", "pass", "draw 1"}
    known |= {move for state in positions(game, players, rules) for move in state.legal_moves()}
    for state in positions(game, players, rules, seeds=1):
        legal = state.legal_moves()
        assert len(set(legal)) == len(legal) > 0
        before = (state.cards(), state.view(state.turn))
        for move in sorted(known - set(legal)):
            with pytest.raises(LadderError):
                state.play(move)
        assert (state.cards(), state.view(state.turn)) == before
        for move in legal if len(state.moves) % 7 == 0 else ():
            assert state.read_move(move.upper()) == move
            clone(state).play(move)


@every_table
def test_a_view_shows_no_hidden_card(game, players, rules):
    """Blank out every card that the player should not know; the view must not change."""
    for state in positions(game, players, rules, seeds=1):
        if len(state.moves) % 5:
            continue
        twin, me = clone(state), players[0]
        piles = [*twin.hands[1:], twin.deck if game.name == "ladders" else twin.pile]
        for pile in piles:
            pile[:] = ["?"] * len(pile)
        for stack in twin.stacks if game.name == "ladders-up" else ():
            stack[:-1] = ["?"] * len(stack[:-1])
        view = state.view(me)
        assert twin.view(me) == view
        assert "seed" not in json.dumps(view.as_json())
        assert not [
            e for e in view.events if e.action in ("draw", "bonus") and e.player != me and e.card
        ]


@every_table
def test_every_event_can_be_told(game, players, rules):
    *_, state = positions(game, players, rules)
    assert all(plain(game.narrator().tell(event)) for event in state.events)


@every_table
@pytest.mark.parametrize("kind", BOTS)
def test_a_log_replays_to_itself_and_pausing_changes_nothing(game, players, rules, kind):
    def reopened(log):
        return read_log(json.loads(dump_log(log)))

    log = new_game(game, players, {**rules, "turn-limit": 24}, "pause")
    log.seat_bots(dict.fromkeys(players, kind))
    straight = Session(reopened(log))
    straight.run(straight.bots())
    report = audit(reopened(straight.log))
    assert (report.faults, report.finished) == ([], True)
    assert dump_log(report.corrected()) == dump_log(straight.log)

    while (paused := Session(reopened(log))).turn:
        paused.run({paused.turn: find_bot(game, kind)})
        log = paused.log
    assert dump_log(log) == dump_log(straight.log)


@every_table
def test_the_opening_seat_moves_on(game, players, rules):
    log = new_game(game, players, rules, "1")
    assert [log.deal(number + 1).turn for number in range(len(players) + 1)] == [
        *players,
        players[0],
    ]


@every_table
def test_the_coach_has_a_value_and_a_reason_for_every_move(game, players, rules):
    coach = game.coach()
    for state in positions(game, players, rules, seeds=1):
        if len(state.moves) % 5 < 2:
            view, legal = state.view(state.turn), state.legal_moves()
            assert len(coach.values(view, legal)) == len(legal)
            assert all(coach.reason(view, move) for move in legal)


@pytest.mark.parametrize(
    ("name", "seats"), [("ladders", 2), ("ladders-up", 2), ("ladders-up", 4), ("ladders-up", 8)]
)
def test_greedy_rounds_nearly_always_have_a_winner(name, seats):
    log = new_game(find_game(name), read_players(seats), {"rounds": 40}, "1")
    log.seat_bots(dict.fromkeys(log.players, "greedy"))
    session = Session(log)
    session.run(session.bots())
    assert sum(bool(outcome.winner) for outcome in session.audit.outcomes) >= 38
