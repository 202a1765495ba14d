"""What must hold of every registered game, under its default and its other house rules."""

import json
import random
from copy import deepcopy

import pytest
from support import every_card

from ladder_cli import IllegalError
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.blocks import plain
from ladder_cli.engine.bots import BOTS, find_bot
from ladder_cli.engine.round import Round
from ladder_cli.games import NAMES, find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.names import read_players
from ladder_cli.match.reading import read_log
from ladder_cli.match.session import Session, new_game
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


def dealt(game, players, rules, seed, number):
    return new_game(game, players, rules, str(seed)).deal(number, dict.fromkeys(players, 0))


def positions(game, players, rules, seeds=2):
    """Each position of some rounds, played by a mix of greedy and any legal move at all."""
    for seed in range(seeds):
        rng, greedy = random.Random(seed), find_bot(game, "greedy")
        round = dealt(game, players, rules, seed, seed + 1)
        while round.turn:
            yield round
            legal, chance = round.legal(), SeededChoice("", 1, len(round.moves))
            sensible = greedy(round.view(round.turn), legal, chance)
            round.play(rng.choice(legal) if rng.random() < 0.3 else sensible)


@every_table
def test_cards_are_conserved(game, players, rules):
    deck = sorted(game.state.deck(len(players), game.rules(rules)))
    for round in positions(game, players, rules):
        assert sorted(every_card(round.state).elements()) == deck


@every_table
def test_every_listed_move_is_allowed_and_no_other(game, players, rules):
    known = {move for round in positions(game, players, rules) for move in round.legal()}
    for round in positions(game, players, rules, seeds=1):
        legal, state = round.legal(), round.state
        assert len(set(legal)) == len(legal) > 0
        assert {move for move in known if state.allows(move)} == set(legal)
        assert all(state.why_not(move) for move in known - set(legal))
        for move in legal if len(round.moves) % 7 == 0 else ():
            assert round.read_move(str(move).upper()) == round.read_move(str(move)) == move
    with pytest.raises(IllegalError, match="over"):
        round.play_typed(str(legal[0]))


@every_table
def test_a_copy_goes_its_own_way(game, players, rules):
    for round in positions(game, players, rules, seeds=1):
        before = deepcopy((round.state, round.moves, round.view(round.turn)))
        for move in round.legal()[:: len(round.moves) + 1]:
            round.copy().play(move)
        assert (round.state, round.moves, round.view(round.turn)) == before


@every_table
def test_a_view_shows_no_hidden_card(game, players, rules):
    """Blank out every card that the player should not know; the view must not change."""
    for round in positions(game, players, rules, seeds=1):
        twin, me = round.copy(), players[0]
        for cards, face_down, holder in twin.state.places():
            if holder != me:
                cards[:face_down] = ["?"] * face_down
        view = round.view(me)
        assert twin.view(me) == view
        assert "seed" not in json.dumps(view.as_json())
        assert not [e for e in view.events if e.secret and e.player != me and e.card]


@every_table
def test_a_sample_has_the_whole_deck_and_gives_the_same_view(game, players, rules):
    for round in positions(game, players, rules):
        for viewer in (round.turn, players[0], None) if len(round.moves) % 3 == 0 else ():
            view = round.view(viewer)
            sampled = Round.sample(game, view, str(len(round.moves)))
            assert sampled.view(viewer) == view
            assert every_card(sampled.state) == every_card(round.state)
            assert sampled.state.turns == round.state.turns
            assert viewer != round.turn or sampled.legal() == round.legal()


@every_table
def test_every_event_can_be_told(game, players, rules):
    *_, round = positions(game, players, rules)
    assert all(plain(game.narrator.tell(event)) for event in round.events)


@every_table
@pytest.mark.parametrize("kind", BOTS)
def test_a_log_replays_to_itself_and_pausing_changes_nothing(game, players, rules, kind):
    if kind == "expert" and not game.bots.coach:
        pytest.skip("this game has no coach")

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
    rounds = [dealt(game, players, rules, 1, number + 1) for number in range(len(players) + 1)]
    assert [round.turn for round in rounds] == [*players, players[0]]


@every_table
def test_the_coach_has_a_value_and_a_reason_for_every_move(game, players, rules):
    if not (coach := game.bots.coach):
        pytest.skip("this game has no coach")
    for round in positions(game, players, rules, seeds=1):
        if len(round.moves) % 5 < 2:
            view, legal = round.view(round.turn), round.legal()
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
    assert sum(bool(outcome.winner) for outcome in session.outcomes) >= 38
