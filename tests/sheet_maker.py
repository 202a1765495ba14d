"""Writes nights that bots played as score sheets, in random layouts with everyday clutter."""

import random
from collections import Counter
from functools import cache
from typing import NamedTuple

from sheet_files import save_rows, surrounded

import ladder_cli

PEOPLE = ["Ann", "Bo", "Zoë", "Cy Lee", "李", "Won", "Max", "Jan", "O'Neil", "Priya", "Dev", "Léa"]
# Each in English, and in a language whose words the reader does not know.
WORDS = {
    "round": ["Round", "Kierros", "Hand", "#"],
    "player": ["Player", "Nimi", "Your name"],
    "points": ["Points", "Pisteet", "Score"],
    "total": ["Total", "Yhteensä", "Razem"],
    "game": ["Game", "Peli"],
    "turns": ["Turns", "Vuorot"],
    "place": ["Place", "Sija"],
    "best": ["Best", "Paras"],
    "average": ["Average", "Keskiarvo"],
    "wins": ["Wins", "Voitot"],
    "age": ["Age", "Ikä"],
    "dealer": ["Dealer", "Jakaja"],
    "notes": ["Notes", "Huomiot"],
}
NOTES = ["", "", "close, very", 'a "big" one', "two\nlines", "3 beers in"]


class Round(NamedTuple):
    scores: dict
    winner: str | None
    turns: int


class Sheet(NamedTuple):
    rows: list
    games: list  # the rounds of each
    clutter: list  # what was added, by name

    @property
    def totals(self):
        return [add_up(rounds) for rounds in self.games]

    def __str__(self):
        return "\n".join(",".join(map(str, row)) for row in self.rows)


@cache
def played(game, seats):
    """Return rounds that greedy bots played: each seat's points, the winner and the turns."""
    rounds = 40 if game == "ladders-up" else 300
    match = ladder_cli.deal(seats, game=game, players=seats, rules={"rounds": rounds})
    match.play(dict.fromkeys(match.players, "greedy"))
    logged = zip(ladder_cli.score(match)["rounds"], match.to_dict()["rounds"], strict=True)
    pool = []
    for scored, entry in logged:
        turns = len(entry["moves"]) // 2
        pool.append((list(scored["scores"].values()), scored["winner"], turns))
    return pool


def random_game(rng, game, players):
    rounds = []
    for number, each in enumerate(rng.sample(range(40), rng.randint(4, 10))):
        is_late = len(players) > 2 and number == 1 and rng.random() < 0.2
        seated = players[:-1] if is_late else players
        pool = played(game, len(seated))
        points, winner, turns = pool[(each + 40 * rng.randrange(7)) % len(pool)]
        if winner:  # P1 has the first seat
            winner = seated[int(winner[1:]) - 1]
        rounds.append(Round(dict(zip(seated, points, strict=True)), winner, turns))
    return rounds


def add_up(rounds):
    return {p: sum(each.scores.get(p, 0) for each in rounds) for p in rounds[0].scores}


def so_far(rounds):
    """Return each round's players with their totals after it."""
    totals = Counter()
    running = []
    for each in rounds:
        totals.update(each.scores)
        running.append({player: totals[player] for player in each.scores})
    return running


def place(points, among):
    return 1 + sum(other > points for other in among)


class Maker:
    def __init__(self, rng, game, clutter):
        self.rng = rng
        self.game = game
        self.wanted = clutter  # how many kinds
        self.clutter = []
        self.players = rng.sample(PEOPLE, 2 if game == "ladders" else rng.randint(2, 5))
        self.games = [random_game(rng, game, self.players)]
        self.words = {key: rng.choice(words) for key, words in WORDS.items()}

    def pick(self, *kinds):
        """Choose the sheet's clutter from these kinds, and return it."""
        self.clutter = self.rng.sample(kinds, self.wanted)
        return self.clutter

    def drop(self, *kinds):
        for kind in kinds:
            if kind in self.clutter:
                self.clutter.remove(kind)

    def cell(self, round, totals, player):
        numbers = totals if "running" in self.clutter else round.scores
        points = numbers.get(player, "")
        if "star" in self.clutter and player == round.winner:
            return f"{points}*" if len(self.players) % 2 else f"★ {points}"
        return points

    def round_figures(self, round, number):
        """Return what is written beside a round, by heading."""
        rng = self.rng
        words = self.words
        points = sorted(round.scores.values())
        figures = {
            "turns": (words["turns"], round.turns),
            "sum": ("Kaikki", sum(points)),
            "most": (words["best"], points[-1]),
            "lead": ("Ero", points[-1] - points[-2]),
            "winner": ("Voittaja", round.winner or ""),
            "dealer": (words["dealer"], self.players[number % len(self.players)]),
            "date": ("Päivä", f"2026-03-{6 + number // 3:02}"),
            "time": ("Klo", f"20:{number * 5:02}"),
            "year": ("Vuosi", 2026),
            "flag": ("Tired", rng.choice(["TRUE", "FALSE"])),
            "notes": (words["notes"], rng.choice(NOTES)),
        }
        return dict(figures[kind] for kind in self.clutter if kind in figures)

    def player_figures(self, rounds):
        """Return what is written for each player after the rounds, by heading."""
        totals = add_up(rounds)
        own = {p: [r.scores[p] for r in rounds if p in r.scores] for p in totals}
        figures = {
            "total": totals,
            "place": {p: place(n, totals.values()) for p, n in totals.items()},
            "best": {p: max(points) for p, points in own.items()},
            "average": {p: round(sum(points) / len(points), 1) for p, points in own.items()},
            "wins": {p: sum(r.winner == p for r in rounds) for p in totals},
        }
        kinds = [kind for kind in figures if kind in self.clutter]
        return {self.words[kind]: figures[kind] for kind in kinds}

    def grid(self):
        """Return a table with a row for each round."""
        rng = self.rng
        words = self.words
        players = self.players
        has = self.pick(
            *BESIDE_ROUNDS, *AFTER_ROUNDS, "running", "star", "beside", "on top", "between", "games"
        )
        if "running" in has:
            self.drop("beside", "between", "sum", "most", "lead", "best", "average")
        if "games" in has:
            self.games.append(random_game(rng, self.game, players))
        is_numbered = "games" in has or rng.random() < 0.7
        label = rng.choice(["{}", "{}", "R{}", "{}."])
        beside = rng.choice(["{} total", "Σ", "{} yht"])
        extras = list(self.round_figures(self.games[0][0], 0))
        split = rng.randint(0, len(extras))

        def row(name, cells, figures, totals=None):
            corner = [name] if is_numbered else []
            seats = []
            for player in players:
                seats.append(cells.get(player, ""))
                if "beside" in has:
                    seats.append(totals.get(player, "") if totals else "")
            others = [figures.get(heading, "") for heading in extras]
            return corner + others[:split] + seats + others[split:]

        names = {player: player for player in players}
        over_extras = {heading: heading for heading in extras}
        over_totals = {player: beside.format(player) for player in players}
        rows = [row(words["round"], names, over_extras, over_totals)]
        for rounds in self.games:
            if "on top" in has:
                rows.append(row(words["total"], add_up(rounds), {}))
            for number, (each, totals) in enumerate(zip(rounds, so_far(rounds), strict=True), 1):
                cells = {p: self.cell(each, totals, p) for p in players}
                rows.append(
                    row(label.format(number), cells, self.round_figures(each, number), totals)
                )
                if "between" in has:
                    rows.append(row("", totals, {}))
            rows += [row(name, cells, {}) for name, cells in self.player_figures(rounds).items()]
        return rows

    def player_rows(self):
        """Return a table with a column for each round."""
        rng = self.rng
        words = self.words
        (rounds,) = self.games
        has = self.pick(
            *AFTER_ROUNDS, "running", "star", "age", "turns", "sum", "dealer", "between"
        )
        if "running" in has:
            self.drop("between", "sum", "best", "average")
        label = rng.choice(["{}", "Round {}", "R{}"])
        columns = [(rng.choice(["", words["player"]]), {p: p for p in self.players}, {})]
        if "age" in has:
            columns.append((words["age"], {p: rng.randint(18, 70) for p in self.players}, {}))
        for number, (each, totals) in enumerate(zip(rounds, so_far(rounds), strict=True), 1):
            cells = {p: self.cell(each, totals, p) for p in self.players}
            columns.append((label.format(number), cells, self.round_figures(each, number)))
            if "between" in has:
                columns.append((words["total"], totals, {}))
        columns += [(name, cells, {}) for name, cells in self.player_figures(rounds).items()]
        rows = [[heading for heading, _, _ in columns]]
        rows += [[cells.get(p, "") for _, cells, _ in columns] for p in self.players]
        for name in self.round_figures(rounds[0], 0):
            rows.append([name, *(figures.get(name, "") for _, _, figures in columns[1:])])
        return rows

    def long(self):
        """Return a table with a row for each player and round."""
        rng = self.rng
        words = self.words
        has = self.pick(
            "turns",
            "date",
            "dealer",
            "notes",
            "running",
            "star",
            "rank",
            "age",
            "beside",
            "total",
            "stamp",
            "games",
            "by player",
        )
        if "running" in has:
            self.drop("beside")
        if "games" in has:
            self.games.append(random_game(rng, self.game, self.players))
        ages = {p: rng.randint(18, 70) for p in self.players}
        lines = []
        for game, rounds in enumerate(self.games, 1):
            own = []
            for number, (each, totals) in enumerate(zip(rounds, so_far(rounds), strict=True), 1):
                figures = self.round_figures(each, number)
                for p, points in each.scores.items():
                    line = {
                        words["round"]: number,
                        words["player"]: p,
                        words["points"]: self.cell(each, totals, p),
                    }
                    extras = {
                        "rank": (words["place"], place(points, each.scores.values())),
                        "age": (words["age"], ages[p]),
                        "beside": (words["total"], totals[p]),
                        "stamp": ("Timestamp", f"2026-03-06 19:{len(own):02}:00"),
                        "games": (words["game"], game),
                    }
                    own.append(line | figures | dict(extras[k] for k in has if k in extras))
            if "by player" in has:
                own.sort(key=lambda line: self.players.index(line[words["player"]]))
            if "total" in has:
                own += [
                    {words["round"]: words["total"], words["player"]: p, words["points"]: n}
                    for p, n in add_up(rounds).items()
                ]
            lines += own
        header = list(lines[0])
        if rng.random() < 0.5:
            header = rng.sample(header, len(header))
        if not {"games", "total", "by player"} & set(has) and rng.random() < 0.3:
            header.remove(words["round"])
        return [header, *([line.get(heading, "") for heading in header] for line in lines)]

    def pairs(self):
        """Return a table with a row for each round, and a name before each score."""
        rng = self.rng
        words = self.words
        (rounds,) = self.games
        self.pick("turns", "date", "notes", "star", "sum", "dealer")
        seats = range(1, len(self.players) + 1)
        header = [f"{words[key]}{seat}" for seat in seats for key in ("player", "points")]
        rows = [[words["round"], *self.round_figures(rounds[0], 0), *header]]
        for number, each in enumerate(rounds, 1):
            seated = rng.sample(list(each.scores), len(each.scores))
            cells = [cell for p in seated for cell in (p, self.cell(each, {}, p))]
            rows.append([number, *self.round_figures(each, number).values(), *cells])
        return rows


BESIDE_ROUNDS = "turns sum most lead winner dealer date time year flag notes".split()
AFTER_ROUNDS = "total place best average wins".split()
SHAPES = ["grid", "player_rows", "long", "pairs"]


def make(seed, game, shape, clutter, change=None):
    """Return a sheet with that many kinds of clutter. `change` may first alter its rounds."""
    rng = random.Random(f"{seed} {game} {shape}")
    maker = Maker(rng, game, clutter)
    if change:
        change(maker.games[0], rng)
    rows = getattr(maker, shape)()
    if clutter:
        rows = surrounded(rng, rows, summary=0.15, gaps=0.15, titles=0.2, margin=0.1)
    return Sheet(rows, maker.games, maker.clutter)


def with_a_slip(rounds, rng):
    """Change one score to one that no game can give."""
    scores = rng.choice(rounds).scores
    player = rng.choice(list(scores))
    scores[player] = abs(scores[player]) * 10 + 73


def with_own_scoring(rounds, rng):
    """Change every score to a random number."""
    for each in rounds:
        each.scores.update({player: rng.randint(-40, 190) for player in each.scores})


def save(sheet, seed):
    """Write a sheet in a random format, and return the file's name."""
    return save_rows(random.Random(seed), sheet.rows, share_of_workbooks=0.05)
