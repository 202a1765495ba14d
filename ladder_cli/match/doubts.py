"""Doubts: what a log can hold, and is counted, but is probably a slip.

A fault cannot be true; a doubt only asks. Where it can, it guesses what was meant and says how
the totals would then swing. There are five kinds, which `_every_doubt` gathers:

    points    called points that the round cannot have given     `_points_doubts`
    cards     hidden hands that the cards seen rule out          `_hidden_doubts`
    repeats   a round that was typed twice                       `_repeat_doubts`
    scoring   a whole night whose points are not its game's      `_scoring_doubt`
    names     two names that may be one player's                 `name_doubts`

A table settles a doubt by keeping it. That leaves a mark in the round, with the points as they
were, and the doubt is not raised again until those points change.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.engine.fields import STALLED, Result
from ladder_cli.engine.followed import FollowedRound
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome, PossiblePoints, Referee
from ladder_cli.games import all_games
from ladder_cli.match.audit import Report, audit, follow_to_end, why_ruled_out
from ladder_cli.match.log import (
    NO_CHANGE,
    UNKNOWN_CHANGE,
    Code,
    DealtRound,
    Doubt,
    Entry,
    Guess,
    Log,
    Night,
    Scores,
)
from ladder_cli.match.names import name_key
from ladder_cli.words import series, unaccented

RARE = 1 / 1000  # chance explains what happens in more nights than this

_KEPT = "kept_doubts"  # a round's key. Earlier releases do not know it, and so carry it along
_FURTHER_BACK = 30  # how much rarer it is to retype an older round than the last one
_MOST_ROUNDS_OF_SLIPS = 5  # with more, and in most of its rounds, a table scores in its own way
_ALIKE = 0.75  # the share of their letters that two names have in common
_ALIKE_IF_WRITTEN_ONCE = 0.66  # which takes in one wrong letter of three
_MOST_COMPARED = 10  # with one name; comparing every pair would be too slow for a large league
_MOST_ASKED = 3  # about one name


def find_doubts(report: Report) -> list[Doubt]:
    """Return the doubts that the table has not settled: the whole night's, then each round's."""
    doubts = [doubt for doubt in _every_doubt(report) if not is_kept(doubt, report)]
    return sorted(doubts, key=lambda doubt: doubt.round or 0)


def doubts_about(log: Night, number: int) -> list[Doubt]:
    """Return what to ask a table about a round that it has just recorded."""
    report = audit(log)
    if number > len(report.outcomes):
        return []
    doubts = [doubt for doubt in find_doubts(report) if doubt.round in (None, number)]
    if not doubts and not report.entries[number - 1].result:
        nought = _missing_nought(_CalledRound.of(report, number))
        if nought and not is_kept(nought, report):
            return [nought]
    return doubts


def is_kept(doubt: Doubt, report: Report) -> bool:
    return _kept_in(doubt, report) is not None


def with_kept(entry: Entry, doubts: Iterable[Doubt]) -> Entry:
    """Return a round with these doubts marked as settled, and no mark whose points have changed."""
    marks = [mark for mark in _marks(entry) if _scores_in(mark).items() <= entry.scores.items()]
    for doubt in doubts:
        if _mark(doubt, entry) not in marks:
            marks.append(_mark(doubt, entry))
    return _with_marks(entry, marks)


def with_player_renamed(entry: Entry, old: str, new: str) -> Entry:
    marks = []
    for mark in _marks(entry):
        scores = _scores_in(mark)
        if isinstance(mark, dict) and old in scores:
            renamed = {new if player == old else player: n for player, n in scores.items()}
            mark = {**mark, "scores": renamed}
        marks.append(mark)
    return _with_marks(entry, marks)


class _CalledRound(NamedTuple):
    """A round with no moves to check it by, and the game that its points are held to."""

    number: int
    scores: Scores  # everyone's
    callers: Sequence[str]  # those whose points come from no cards
    result: Result
    winner: str | None  # if cards show who won
    game: Game
    referee: Referee

    @classmethod
    def of(cls, report: Report, number: int) -> "_CalledRound":
        game = report.log.game
        result = report.entries[number - 1].result
        scores, winner = report.outcomes[number - 1]
        callers = [player for player in scores if not game.scores_by_result(result, player)]
        shown_winner = None if winner in callers else winner
        return cls(number, scores, callers, result, shown_winner, game, report.log.referee(number))

    def held_to(self, game: Game) -> "_CalledRound":
        """Return it as a round of the game that its night's points fit, unless it has cards."""
        if game is self.game or len(self.callers) < len(self.scores):
            return self
        result = self.result if game.ender_field == self.game.ender_field else {}
        return self._replace(result=result, game=game, referee=_usual_referee(game))

    def with_guess(self, guess: Guess) -> "_CalledRound":
        return self._replace(scores={**self.scores, **guess})

    def is_mended_by(self, guess: Guess) -> bool:
        return not any(_problems(self.with_guess(guess)))

    def possible_for(self, player: str) -> PossiblePoints:
        possible = self.referee.possible_for(player, self.result)
        return possible._replace(winner=()) if self.result.get(STALLED) else possible


def as_called(guess: Guess) -> str:
    return ", ".join(f"{player} {points}" for player, points in guess.items())


def card_doubts(round: FollowedRound) -> Iterator[Doubt]:
    """Yield each card, colour or rank of which the hands have more than had gone unseen."""
    loose = [(player, text) for player, hand in round.loose_cards.items() for text in hand]
    fitting = {
        text: {card for card in round.deck if round.referee.could_be(text, card)}
        for _, text in loose
    }
    for text, cards in fitting.items():
        # A black 2 counts as one of the 2s.
        held = Counter(player for player, other in loose if fitting[other] <= cards)
        # Each holder alone and then all together, since some may hold cards that others cannot.
        groups = [[player] for player in held] + [list(held)]
        for players in groups:
            unseen: Counter[str] = Counter()
            for player in players:
                unseen |= round.unseen_cards(player)
            left = sum(unseen[card] for card in cards)
            needed = sum(held[player] for player in players)
            if needed > left:
                verb = "has" if len(players) == 1 else "have"
                message = (
                    f"{series(players)} {verb} {needed} × {text}, "
                    f"but the cards that were seen leave {left or 'none'}."
                )
                yield Doubt(Code.IMPOSSIBLE_CARDS, message, round.number, players)
                break


def chance_of(outcome: Outcome, possible: PossiblePoints) -> float:
    """Return about how likely another round is to give everyone the same points as this one."""
    players = len(outcome.scores)
    same_winner = 1 / players if outcome.winner else 1
    return same_winner * possible.coincidence**players


def better_game(log: Log) -> Game | None:
    """Return another of our games, if a night of points alone fits it far better than its own."""
    if log.seed or any(entry.has_moves or entry.result for entry in log.rounds):
        return None
    rounds = [entry.scores for entry in log.rounds]
    own_fit = _rounds_that_fit(log, dict(enumerate(rounds, start=1)))
    to_beat = own_fit + len(rounds) / 2
    if to_beat >= len(rounds):
        return None
    others = (game for game in all_games() if game is not log.game)
    return next((game for game in others if _rounds_won_in(game, rounds) > to_beat), None)


def name_doubts(report: Report) -> Iterator[Doubt]:
    """Yield a doubt for each pair of names that may be one player's."""
    tables = Counter(tuple(outcome.scores) for outcome in report.outcomes)
    for rare, usual in near_pairs(tables):
        behind, ahead = sorted((rare, usual), key=report.totals.__getitem__)
        as_one = {ahead: report.totals[behind], behind: -report.totals[behind]}
        # The round in which the second name turned up, which later rounds do not change.
        number = max(_first_round(report, rare), _first_round(report, usual))
        message = ask_if_one(rare, usual)
        yield Doubt(Code.NEAR_NAMES, message, number, [rare, usual], swings=[as_one])


def ask_if_one(rare: str, usual: str) -> str:
    return f"{rare} and {usual} never share a round. Are they one player?"


def near_pairs(tables: Counter[tuple[str, ...]]) -> Iterator[tuple[str, str]]:
    """Yield names that are nearly the same and never share a round, with the rarer one first.

    `tables` counts the rounds that each group of players has played together.
    """
    played: Counter[str] = Counter()
    met: dict[str, set[str]] = {}
    for table, rounds in tables.items():
        for player in table:
            played[player] += rounds
            met.setdefault(player, set()).update(table)
    filed: defaultdict[str, list[str]] = defaultdict(list)  # by piece, the most usual names first
    for rare, rounds in played.most_common():
        if len(met[rare]) == len(played):
            continue
        pieces = _pieces(rare)
        sharing = (name for piece in pieces for name in filed[piece] if name not in met[rare])
        likeliest = list(dict.fromkeys(sharing))[:_MOST_COMPARED]
        alike = (
            usual
            for usual in likeliest
            if are_alike(rare, usual, is_once=rounds == 1 and played[usual] > 1)
        )
        for usual in islice(alike, _MOST_ASKED):
            yield rare, usual
        for piece in pieces:
            if len(filed[piece]) < _MOST_COMPARED:
                filed[piece].append(rare)


def are_alike(one: str, other: str, *, is_once: bool = False) -> bool:
    """Return whether one name may be a short form or a misspelling of the other.

    >>> are_alike("Tom", "Tommy"), are_alike("Zoë", "Zoe"), are_alike("Ann B", "Ann C")
    (True, True, False)
    """
    from difflib import SequenceMatcher

    if _are_told_apart(one, other):
        return False
    keys = [unaccented(name_key(name)) for name in (one, other)]
    short, long = sorted(keys, key=len)
    if len(short) > 1 and long.startswith(short):
        return True
    likeness = SequenceMatcher(None, short, long)
    enough = _ALIKE_IF_WRITTEN_ONCE if is_once else _ALIKE
    return likeness.quick_ratio() >= enough and likeness.ratio() >= enough


def _every_doubt(report: Report) -> Iterator[Doubt]:
    """Yield the doubts, settled or not."""
    log = report.log
    finished = len(report.outcomes)
    yield from (doubt for doubt in log.sheet_doubts if (doubt.round or 0) <= finished)
    scored = []
    followed = []
    for number, entry in enumerate(report.entries[:finished], start=1):
        if not entry.has_moves:
            scored.append(number)
        elif isinstance(log, Night):
            followed.append(number)
            yield from _hidden_doubts(report, number, entry)
    if not scored and not followed:
        return  # every round was dealt and played here
    yield from name_doubts(report)

    game = _kept_game(report) or log.game
    possible = (log.referee() if game is log.game else _usual_referee(game)).possible_points()
    scores = {number: report.outcomes[number - 1].scores for number in scored}
    if game is log.game and (doubt := _scoring_doubt(log, scores)):
        yield doubt
        if is_kept(doubt, report):  # a round in the game's own points must still fit its ending
            for number, points in scores.items():
                if report.entries[number - 1].result and all(map(possible.has, points.values())):
                    yield from _points_doubts(_CalledRound.of(report, number))
        # With the scoring unknown, so is the chance that a round's points come again.
        possible = possible._replace(coincidence=1)
    else:
        referee = log.referee()
        for number, points in scores.items():
            if log.rule_changes and game is log.game:
                referee = log.referee(number)
                possible = referee.possible_points()
            # Most rounds are points alone, and plainly possible.
            is_plain = not report.entries[number - 1].result and possible.allows(points.values())
            if not is_plain or referee.why_impossible({}, points, len(points)):
                yield from _points_doubts(_CalledRound.of(report, number).held_to(game))
    yield from _repeat_doubts(report, sorted(scored + followed), possible)


def _kept_in(doubt: Doubt, report: Report) -> int | None:
    """Return the round that a doubt was kept with: its own, or if it has none, any."""
    numbers = [doubt.round] if doubt.round else range(1, len(report.entries) + 1)
    for number in numbers:
        entry = report.entries[number - 1]
        if _KEPT in entry.extra and _mark(doubt, entry) in _marks(entry):
            return number
    return None


def _mark(doubt: Doubt, entry: Entry) -> dict[str, object]:
    """Return what is saved: the doubt's code, and the points of those whom it is about."""
    scores = {p: n for p, n in entry.scores.items() if p in doubt.players or not doubt.players}
    return {"code": doubt.code.value, "scores": scores}


def _marks(entry: Entry) -> list[object]:
    """Return a round's marks. What a log from elsewhere has under the key stays, as one item."""
    marks = entry.extra.get(_KEPT, [])
    return marks if isinstance(marks, list) else [marks]


def _scores_in(mark: object) -> Mapping[str, object]:
    scores = mark.get("scores") if isinstance(mark, dict) else None
    return scores if isinstance(scores, dict) else {}


def _with_marks(entry: Entry, marks: list[object]) -> Entry:
    if marks == _marks(entry):
        return entry
    extra = {**entry.extra, _KEPT: marks}
    if not marks:
        del extra[_KEPT]
    return entry._replace(extra=extra)


def _points_doubts(round: _CalledRound) -> Iterator[Doubt]:
    """Yield what is wrong with a round's called points, each with its likely slips."""
    problems = list(_problems(round))
    if swap := _swap(round, problems):
        message = " ".join(doubt.message for doubt in problems)
        doubt = Doubt(Code.IMPOSSIBLE_POINTS, message, round.number, list(swap))
        yield _with_guesses(doubt, [swap], round.scores)
        return
    for doubt in problems:
        is_about_a_nought = len(doubt.players) == 1 and round.scores[doubt.players[0]] == 0
        if is_about_a_nought:
            question = f"Did {doubt.players[0]} sit out?"
            yield doubt._replace(message=f"{doubt.message} {question}", swings=NO_CHANGE)
        else:
            yield _with_guesses(doubt, _best_guesses(doubt, round), round.scores)


def _missing_nought(round: _CalledRound) -> Doubt | None:
    """Return a query if nobody has won, and a nought more would make a winner.

    A round may end with no winner, so this is asked at the table and never held against a log.
    """
    possible = round.referee.possible_points()
    if not all(points in possible.others for points in round.scores.values()):
        return None
    guesses = []
    for player in round.callers:
        guess = {player: 10 * round.scores[player]}
        if guess[player] in possible.winner and round.is_mended_by(guess):
            guesses.append(guess)
    doubt = Doubt(Code.NO_WINNER, "Nobody has a winner's points.", round.number, round.callers)
    return _with_guesses(doubt, guesses, round.scores) if guesses else None


def _problems(round: _CalledRound) -> Iterator[Doubt]:
    """Yield the doubts, without their guesses."""
    in_any_round = round.referee.possible_points()
    own = {player: round.possible_for(player) for player in round.scores}
    winners = [
        player
        for player, points in round.scores.items()
        if points in in_any_round.winner
        and points not in own[player].others
        and (player in round.callers or player == round.winner)
    ]
    misfits = [player for player in round.callers if not own[player].has(round.scores[player])]
    for player in misfits:
        if len(winners) < 2 or player not in winners:
            yield Doubt(Code.IMPOSSIBLE_POINTS, _why_not(round, player), round.number, [player])
    if len(winners) > 1:
        message = f"{series(winners)} each have a winner's points, and only one can win."
        yield Doubt(Code.TWO_WINNERS, message, round.number, winners)
    elif not misfits:
        outcome = Outcome(dict(round.scores), round.winner)
        if why := why_ruled_out(round.result, outcome, len(round.scores), round.referee):
            message = why[0].upper() + why[1:]
            yield Doubt(Code.IMPOSSIBLE_POINTS, message, round.number, list(round.scores))


def _why_not(round: _CalledRound, player: str) -> str:
    points = round.scores[player]
    possible = round.referee.possible_points()
    field = round.game.ender_field
    if not possible.has(points) or field is None:
        return f"{round.game.title} cannot give {player} {points}."
    if round.result.get(STALLED) and points in possible.winner:
        return f"Nobody wins a round that stalled, so {player} cannot score {points}."
    if field.key in round.result and player not in round.game.enders(round.result):
        return f"Only someone who {field.words} can score {points}, and {player} did not."
    if points in possible.winner:
        return f"{player} cannot win {points} with those cards on the table."
    return f"{player} {field.words}, and a winner cannot score {points}."


def _swap(round: _CalledRound, problems: Sequence[Doubt]) -> Guess | None:
    """Return two players' points the other way round, if that mends all that is wrong."""
    doubted = [doubt.players[0] for doubt in problems if len(doubt.players) == 1]
    if len(doubted) != 2:
        return None
    one, other = doubted
    swap = {one: round.scores[other], other: round.scores[one]}
    return swap if round.is_mended_by(swap) else None


def _best_guesses(doubt: Doubt, round: _CalledRound) -> list[Guess]:
    """Return the slips that would put the whole round right; or failing those, their own player."""
    suspects = [player for player in doubt.players if player in round.callers]
    # Of two winners, one who laid down is believed.
    enders = round.game.enders(round.result)
    suspects = [player for player in suspects if player not in enders] or suspects
    mend_all: list[Guess] = []
    mend_own: list[Guess] = []
    for player in suspects:
        points = round.scores[player]
        for meant in _likely_slips(points):
            # A second winner's points have a nought too many, or have lost their sign.
            if doubt.code is Code.TWO_WINNERS and points not in (meant * 10, -meant):
                continue
            guess = {player: meant}
            left = list(_problems(round.with_guess(guess)))
            if not left:
                mend_all.append(guess)
            elif not any(player in each.players for each in left):
                mend_own.append(guess)
    possible = round.referee.possible_points()
    with_winner = [g for g in mend_all if possible.has_winner(round.with_guess(g).scores.values())]
    return with_winner or mend_all or mend_own


def _likely_slips(points: int) -> list[int]:
    """Return the numbers that a scorekeeper may have meant, likeliest first.

    >>> _likely_slips(304)
    [3040, 300, 30, 34, 4, 340, -304]
    """
    sign = -1 if points < 0 else 1
    digits = str(abs(points))
    places = range(len(digits))
    rounded = digits[:-1] + "0"
    one_removed = [digits[:at] + digits[at + 1 :] for at in reversed(places)]
    swapped = [digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :] for at in places[:-1]]
    mistyped = [sign * int(each) for each in (rounded, *one_removed, *swapped) if each]
    meant = [points * 10, *mistyped, -points]
    return [each for each in dict.fromkeys(meant) if each not in (points, 0)]


def _with_guesses(doubt: Doubt, guesses: Sequence[Guess], scores: Scores) -> Doubt:
    """Return a doubt that asks whether these were meant, and knows what each would change."""
    if not guesses:
        return doubt
    swings = [{player: guess[player] - scores[player] for player in guess} for guess in guesses]
    message = f"{doubt.message} Did you mean {series(map(as_called, guesses), 'or')}?"
    return doubt._replace(message=message, guesses=guesses, swings=swings)


def _hidden_doubts(report: Report, number: int, entry: DealtRound) -> Iterator[Doubt]:
    """Yield what a followed round's hands and called points cannot be, given what was seen."""
    round = follow_to_end(report.log, number, entry)
    yield from card_doubts(round)
    called = _CalledRound.of(report, number)
    for player in called.callers:
        hand = round.state.hand_of(player)
        known = [card for card in hand if card != UNKNOWN]
        possible = round.referee.held_points(known, hand.count(UNKNOWN), round.unseen_cards(player))
        points = called.scores[player]
        if points not in possible:
            holding = f"who holds {series(known)}" if known else "given the cards that were seen"
            message = f"{player}, {holding}, cannot have scored {points}."
            guesses = [{player: meant} for meant in _likely_slips(points) if meant in possible]
            doubt = Doubt(Code.IMPOSSIBLE_POINTS, message, number, [player])
            yield _with_guesses(doubt, guesses, called.scores)


def _repeat_doubts(
    report: Report, numbers: Sequence[int], possible: PossiblePoints
) -> Iterator[Doubt]:
    """Yield each of these rounds that is more like an earlier one than chance would make it."""
    rounds = len(numbers)
    last_seen: dict[Hashable, int] = {}
    for number in numbers:
        outcome = report.outcomes[number - 1]
        points = tuple(outcome.scores.items())
        earlier = last_seen.get(points)
        last_seen[points] = number
        if earlier is None:
            continue
        result = report.entries[earlier - 1].result
        # How many such pairs a night has, with more weight on those that lie apart.
        pairs = rounds if number == earlier + 1 else _FURTHER_BACK * rounds * (rounds - 1) / 2
        if report.log.game.hands(result) and result == report.entries[number - 1].result:
            alike = "cards"
        elif chance_of(outcome, possible) * pairs < RARE:
            alike = "points"
        else:
            continue
        message = f"Everyone has the same {alike} as in round {earlier}. Was it typed twice?"
        without_it = {player: -each for player, each in points}
        yield Doubt(Code.REPEATED_ROUND, message, number, swings=[without_it])


def _rounds_that_fit(log: Log, rounds: Mapping[int, Scores]) -> int:
    """Return how many of the numbered rounds have points that their own rules can give."""
    fitting = 0
    for _, alike in groupby(rounds, key=log.rules_in):
        numbers = list(alike)
        possible = log.referee(numbers[0]).possible_points()
        fitting += sum(possible.allows(rounds[number].values()) for number in numbers)
    return fitting


def _scoring_doubt(log: Log, called: Mapping[int, Scores]) -> Doubt | None:
    """Return the one doubt that stands for all others about a night's called points, if any."""
    misfits = len(called) - _rounds_that_fit(log, called)
    if misfits * 2 <= len(called):
        return None
    title = log.game.title
    if game := better_game(log):
        message = f"These points fit {game.title}, not {title}."
        has_slips_too = _rounds_won_in(game, called.values()) < len(called)
        swings = UNKNOWN_CHANGE if has_slips_too else NO_CHANGE
        return Doubt(Code.OTHER_GAME, message, swings=swings, advice=f"Use -g {game.name}.")
    if misfits > _MOST_ROUNDS_OF_SLIPS:
        message = (
            f"{title} cannot give the points of {misfits:,} of these rounds. "
            "They are added up as written."
        )
        return Doubt(Code.OTHER_SCORING, message)
    return None


def _kept_game(report: Report) -> Game | None:
    """Return the other game that a night's points fit, if its table has said that they should."""
    number = _kept_in(Doubt(Code.OTHER_GAME, ""), report)
    if number is None:
        return None
    others = [game for game in all_games() if game is not report.log.game]
    # The round that was kept says which, or else the earliest that fits either.
    for entry in (report.entries[number - 1], *report.entries):
        for game in others:
            if _rounds_won_in(game, [entry.scores]):
                return game
    return None


def _rounds_won_in(game: Game, rounds: Iterable[Scores]) -> int:
    """Return how many of the rounds could have been played and won in a game."""
    possible = _usual_referee(game).possible_points()
    seated = (scores.values() for scores in rounds if len(scores) in game.seats)
    return sum(possible.allows(points) and possible.has_winner(points) for points in seated)


def _usual_referee(game: Game) -> Referee:
    return game.referee(game.rules(), None)


def _are_told_apart(one: str, other: str) -> bool:
    """Return whether the names differ on purpose: by a number, or by an initial that each has."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return True
    initials = [re.findall(r"\b\w\b", name.casefold()) for name in (one, other)]
    return all(initials) and initials[0] != initials[1]


def _pieces(name: str) -> list[str]:
    """Return what a name may share with one that is nearly it, the most telling first.

    That is the name less any one letter, each beginning of it, and any three letters in a row.
    """
    key = unaccented(name_key(name))
    pieces = [key[:at] + key[at + 1 :] for at in range(len(key))]
    pieces += [key[:end] for end in range(len(key), 0, -1)]
    pieces += [key[at : at + 3] for at in range(len(key))]
    numbers = " ".join(re.findall(r"\d+", name))  # which tell names apart
    return [f"{numbers} {piece}" for piece in sorted(dict.fromkeys(pieces), key=len, reverse=True)]


def _first_round(report: Report, player: str) -> int:
    numbered = enumerate(report.outcomes, start=1)
    return next(number for number, outcome in numbered if player in outcome.scores)
