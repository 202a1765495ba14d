"""A random night, written in each layout with random clutter, reads back to the same totals."""

import json
import random
from collections import Counter

import pytest
from sheet_files import save_rows, surrounded

from ladder_cli.commands.main import run

SHEETS = 60  # for each game and layout
PEOPLE = ["Ann", "Bo", "Zoë", "Cy Lee", "李", "Won", "Max", "Jan", "P1", "O'Neil"]
WINNER_AND_OTHER = {
    "broken-ladder": lambda rng: (10 * rng.randint(9, 61), rng.randint(6, 64)),
    "ladders": lambda rng: (rng.choice([*range(2, 15), 20]), -5 * rng.randint(1, 6)),
    "ladders-up": lambda rng: (1, 0),
}


def random_game(rng, game, players):
    """Return each round's points. Beyond two, a player may sit a later round out."""
    rounds = []
    for number in range(rng.randint(3, 9)):
        seated = [p for at, p in enumerate(players) if at < 2 or not number or rng.random() < 0.8]
        # The winner changes at once, or a LaddersUp! tally could not be told from points.
        winner = seated[number] if number < 2 else rng.choice(seated)
        scores = {}
        for player in seated:
            winners_points, others_points = WINNER_AND_OTHER[game](rng)
            scores[player] = winners_points if player == winner else others_points
        rounds.append(scores)
    return rounds


def so_far(rounds):
    """Return each round's players with their totals after it."""
    totals = Counter()
    running = []
    for scores in rounds:
        totals.update(scores)
        running.append({player: totals[player] for player in scores})
    return running


def sums(rounds):
    return {p: sum(each.get(p, 0) for each in rounds) for p in rounds[0]}


def grid(rng, players, games, beside=False):
    running = not beside and rng.random() < 0.3
    counted = len(games) > 1 or rng.random() < 0.6
    columns = [(rng.choice(["Round", "Kierros", "Hand", "#"]), "number")] if counted else []
    extras = [("Date", "date"), ("Dealer", "dealer"), ("Tired", "flag"), ("Notes", "note")]
    if len(games) > 1:
        extras.append(("Game", "game"))
    for extra in extras:
        if rng.random() < 0.4:
            columns.insert(rng.randint(0, len(columns)), extra)
    seats = [(p, p) for p in players]
    if beside:
        word = rng.choice(["{} total", "Total", "Σ"])
        seats = [each for p in players for each in ((p, p), (word.format(p), f"{p} so far"))]
    split = rng.randint(0, len(columns))
    columns[split:split] = seats
    rows = [[heading for heading, _ in columns]]
    totalled = counted and rng.random() < 0.5
    for game_number, rounds in enumerate(games, start=1):
        for number, (points, totals) in enumerate(zip(rounds, so_far(rounds), strict=True), 1):
            cells = {"number": number, "game": game_number, "dealer": rng.choice(players)}
            cells |= {"date": rng.choice([f"2026-03-{number:02}", f"3/{number}/2026"])}
            cells |= {"flag": rng.choice(["TRUE", "FALSE"])}
            cells |= {"note": rng.choice(["", "close, very", 'a "big" one', "two\nlines"])}
            cells |= totals if running else points
            cells |= {f"{player} so far": total for player, total in totals.items()}
            rows.append([cells.get(key, "") for _, key in columns])
        if totalled:
            labels = ["Total"] if running else ["Total", "Yhteensä"]
            cells = sums(rounds) | {"number": rng.choice(labels)}
            rows.append([cells.get(key, "") for _, key in columns])
    return rows


def total_beside_each(rng, players, games):
    return grid(rng, players, games, beside=True)


def players_as_rows(rng, players, games):
    label = rng.choice(["{}", "Round {}", "R{}"])
    totalled = rng.random() < 0.5
    corner = rng.choice(["", "Player", "Nimi"])
    rows = []
    for rounds in games:
        labels = [label.format(number) for number in range(1, len(rounds) + 1)]
        if totalled:
            labels.append("Total")
        rows.append([corner, *labels])
        for player in players:
            points = [each.get(player, "") for each in rounds]
            if totalled:
                points.append(sums(rounds)[player])
            rows.append([player, *points])
    return rows


def long(rng, players, games):
    running = rng.random() < 0.3
    header = rng.choice([("game", "round", "player", "points"), ("Peli", "Erä", "Nimi", "Pisteet")])
    first = 1 if rng.random() < 0.5 else 0  # only the game's column may be missing
    kept = rng.sample(range(first, 4), k=3)
    kept += [at for at in (1, 2, 3) if at not in kept]
    by_player = 0 in kept and rng.random() < 0.5
    rows = []
    for game_number, rounds in enumerate(games, start=1):
        written = enumerate(so_far(rounds) if running else rounds, start=1)
        lines = [(game_number, n, p, points) for n, each in written for p, points in each.items()]
        if by_player:
            lines.sort(key=lambda line: players.index(line[2]))
        rows += lines
    return [[row[at] for at in kept] for row in (header, *rows)]


@pytest.mark.parametrize("layout", [grid, total_beside_each, players_as_rows, long])
@pytest.mark.parametrize("game", WINNER_AND_OTHER)
def test_a_night_reads_back(game, layout, capsys):
    for seed in range(SHEETS):
        rng = random.Random(f"{game} {layout.__name__} {seed}")
        players = rng.sample(PEOPLE, 2 if game == "ladders" else rng.randint(2, 5))
        games = [random_game(rng, game, players) for _ in range(rng.choice([1, 1, 2, 3]))]
        rows = layout(rng, players, games)
        rows = surrounded(rng, rows, summary=0.3, gaps=0.3, titles=0.3, margin=0.2)
        name = save_rows(rng, rows, share_of_workbooks=0.1)
        status = run(["score", name, "--json", "-g", game])
        out, err = capsys.readouterr()
        totals = [json.loads(line)["totals"] for line in out.splitlines()]
        shown = "\n".join(",".join(map(str, row)) for row in rows)
        assert (status, totals) == (0, list(map(sums, games))), f"{seed}\n{shown}\n{err}"
