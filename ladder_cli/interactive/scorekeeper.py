"""The scorekeeper's loop: asks for a round, saves it and shows the scores, until told to stop."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from enum import Enum
from functools import partial
from itertools import cycle, islice
from typing import assert_never

from ladder_cli.analysis.league import League
from ladder_cli.display.leagues import evening_blocks
from ladder_cli.display.scores import (
    change_grid,
    game_notice,
    outcome_blocks,
    round_scores,
    score_blocks,
    table_status,
    title,
)
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at, quote
from ladder_cli.games import DEFAULT, NAMES, find_game, game_at_start
from ladder_cli.interactive.follower import Follower, find_seat
from ladder_cli.interactive.open_night import OpenNight, check_unchanged, record_typed
from ladder_cli.interactive.prompt import (
    HELP,
    QUIT,
    UNDO,
    CancelCorrection,
    Interview,
    LeaveRound,
    Lost,
    Quit,
    Restart,
    ask,
    confirm,
    explain,
    on_terminal,
    put_back,
)
from ladder_cli.interactive.round import RoundQuestions, Trial, ask_about_doubts, ask_lost_round
from ladder_cli.match import changes
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.changes import next_game
from ladder_cli.match.doubts import is_kept, name_doubts
from ladder_cli.match.log import Night
from ladder_cli.match.names import (
    NOBODY,
    begun_player,
    find_player,
    find_players,
    join_names,
    match_player,
    names_between_spaces,
    read_players,
)
from ladder_cli.match.points import has_points, read_line
from ladder_cli.match.reading import check_names
from ladder_cli.match.recording import Draft, TypedRound, keep_round, with_round
from ladder_cli.match.same_game import OtherGameError
from ladder_cli.storage.night_file import Edit, NightFile
from ladder_cli.words import count, read_whole, series

# The next game of an evening: offering it, and reading what is to change.


_OFFER = "Play again? (yes, no, or a game; Enter goes on with this one)"
_LIMITS = {
    "rounds": r"(?i)\b(?:for +)?(\d+) +rounds?\b",
    "target": r"(?i)\bto +(\d+)(?: +points)?\b",
}


def offer_rematch(log: Night, interview: Interview) -> bool:
    """Ask and obey, and return whether the table chose to go on with the game that has ended."""
    typed = ask(_OFFER, openings=["yes", "no", "again"])
    word = "" if match_player(typed, log.players) else typed.casefold()
    if word in ("no", "n"):
        raise Quit
    if word in ("yes", "y"):
        typed = "/again"
    elif word and game_at_start(word)[0]:
        typed = f"/again {typed}"
    try:
        interview.obey(typed)
    except Restart:
        return False  # it was a command, such as join, and the offer stands
    except LadderError as error:
        explain(error)
        return False
    if typed:
        put_back(typed)  # the first answer of one more round
    return True


def read_rematch(log: Night, typed: str) -> Night:
    """Return the game that follows `again ladders with Ann, Bo for 3 rounds`, any part left out."""
    for rule, pattern in _LIMITS.items():
        typed = re.sub(pattern, rf" {rule}=\1 ", typed)
    words = typed.split()
    pairs = [word.strip(",") for word in words if "=" in word]
    other_words = [word for word in words if "=" not in word]
    rules = read_pairs(pairs)
    game, who = game_at_start(" ".join(other_words))
    who = who.strip(" ,")
    if game is None and who.isalpha():
        game = find_game(who)  # one word is no table of players, so this names the misspelling
    players = _read_table(log, who) if who else None
    return next_game(log, game, players, rules)


def _read_table(log: Night, typed: str) -> str:
    """Return the players of `with Ann, Bo` or `without Cy`."""
    word, _, names = typed.partition(" ")
    word = word.casefold()
    if word not in ("with", "without"):
        names = typed
    try:
        named = find_players(names, log.players, begun=True)
    except InputError as error:
        raise InputError(f"{error.message} Someone new can join once the game has begun.") from None
    if word == "without":
        named = [player for player in log.present if player not in named]
    return join_names(named)


# The commands that can be typed at any of the scorekeeper's prompts, and how one is read.


USAGES = (
    ("undo", "take back the last answer, or the last round"),
    ("fix 2 Bo 34", "change one score; or fix 2 note ..., or date ..."),
    ("fix 2", "go through round 2 again"),
    ("delete 2", "delete round 2"),
    ("keep 2", "settle the doubts about round 2: it is right"),
    ("note pizza", "a note on this round; likewise date"),
    ("out Bo", "Bo sits this round out"),
    ("join Cy after Bo", "seat a player, or bring one back"),
    ("leave Bo", "stop asking about Bo, who keeps their points"),
    ("seats Bo, Ann", "change the seat order"),
    ("rename Bo=Bob", "fix a name"),
    ("merge Bob=Bo", "make two names one player"),
    ("rule target=500", "adopt a house rule"),
    ("again", "start the next game; or again ladders with Ann, Bo"),
    ("follow Ann", "follow each move from Ann's seat; follow off stops"),
    ("scores", "show every round"),
    ("quit", "stop; every finished round is saved"),
)

_FIRST_WORDS = dict.fromkeys(usage.split()[0] for usage, _ in USAGES)
COMMAND_WORDS = [*_FIRST_WORDS, "date", "help", "nobody"]  # for Tab


class Verb(Enum):
    """The first word of a command."""

    QUIT = "quit"
    HELP = "help"
    SCORES = "scores"
    UNDO = "undo"
    OUT = "out"
    DATE = "date"
    NOTE = "note"
    AGAIN = "again"
    FOLLOW = "follow"
    FIX = "fix"
    DELETE = "delete"
    KEEP = "keep"
    RULE = "rule"
    JOIN = "join"
    LEAVE = "leave"
    SEATS = "seats"
    RENAME = "rename"
    MERGE = "merge"

    @property
    def needs_more_words(self) -> bool:
        return self not in (Verb.QUIT, Verb.HELP, Verb.SCORES, Verb.UNDO, Verb.AGAIN)

    @property
    def needs_corrections_finished(self) -> bool:
        about_round_in_hand = (Verb.UNDO, Verb.OUT, Verb.DATE, Verb.NOTE)
        return self not in (Verb.QUIT, Verb.HELP, Verb.SCORES, *about_round_in_hand)

    @property
    def example(self) -> str:
        return next(usage for usage, _ in USAGES if usage.startswith(self.value))


_VERBS = {verb.value: verb for verb in Verb}
_VERBS |= dict.fromkeys(QUIT, Verb.QUIT)
_VERBS |= dict.fromkeys(HELP, Verb.HELP)
_VERBS |= dict.fromkeys(UNDO, Verb.UNDO)
_VERBS["score"] = Verb.SCORES
_AGAIN = ("rematch", "play again", "new game", "next game")
# Each of these is also a name that could open a line of points.
_LIKE_NAMES = ("date", "note", "seats", "merge", "keep", "again", "follow", "back")


def read_command(typed: str, players: Sequence[str]) -> tuple[Verb | None, str]:
    """Return a line's verb and what follows it. The verb is None if the line is an answer.

    A player's name is no command, unless it is typed after a slash.
    """
    if typed.casefold() in _AGAIN and not match_player(typed, players):
        return Verb.AGAIN, ""
    word, _, rest = typed.removeprefix("/").partition(" ")
    word = word.casefold()
    rest = rest.strip()
    verb = _VERBS.get(word)
    if verb is None or _is_answer(verb, rest, players):
        return None, typed
    if not typed.startswith("/") and _is_name_or_card(typed, word, players):
        return None, typed
    return verb, rest


def _is_answer(verb: Verb, rest: str, players: Sequence[str]) -> bool:
    """Return whether a line only begins like a command, as the points `out 340 22` do."""
    if verb is Verb.OUT and rest:
        return not match_player(rest, players) and has_points(rest, {})
    return verb in (Verb.OUT, Verb.DATE, Verb.NOTE) and not rest


def _is_name_or_card(typed: str, first_word: str, players: Sequence[str]) -> bool:
    if first_word in ("q", "h"):  # Q is a Queen
        return True
    opens_with_name = first_word in _LIKE_NAMES and match_player(first_word, players)
    return bool(opens_with_name or match_player(typed, players))


def how_to_type_a_round(log: Night) -> str:
    """Return how a round is typed, with an example that fits the game and the table."""
    seated = log.present[: log.game.seats[-1]]
    if not log.game.usual_points or len(seated) < 2:
        return f"A round is one word: its winner, such as {log.players[0]}."
    winning, *others = log.game.usual_points
    points = list(islice(cycle(others), len(seated) - 1))
    points.insert(1, winning)
    by_name = f"{seated[0]} {points[0]}, {seated[1]} {points[1]}"
    more = ", ..." if len(seated) > 2 else "."
    in_order = " ".join(map(str, points))
    return f"A round is one line: {in_order} in seat order, or {by_name}{more}"


# Changes to rounds that are already saved: fix, delete and undo.


class Corrections:
    def __init__(self, open_night: OpenNight, new_interview: Callable[[], Interview]) -> None:
        self.open_night = open_night
        self.new_interview = new_interview
        self.is_asking = False  # whether the questions of a correction are open

    def make(self, name: str | None, edit: Edit) -> None:
        """Save an edit, and show what it did to the totals."""
        before, after, _ = self.open_night.change(name, edit)
        if before and before.totals != after.totals and before.log.players == after.log.players:
            print_blocks([change_grid(before.totals, after.totals)])
        print_blocks(table_status(after))

    def fix_round(self, number: int) -> None:
        """Go through a round's questions again."""
        self.open_night.log.check_round(number)
        if self.open_night.log.rounds[number - 1].is_replayable:
            raise InputError(
                f"round {number} was followed move by move. "
                f"Give a score, as in fix round {number} Bo 34, or delete it."
            )
        print_note(f"Correcting round {number}. Enter keeps an answer; undo goes back.")

        def questions(interview: Interview) -> TypedRound:
            return RoundQuestions(self.open_night.log, interview, number).ask()

        self._ask_and_fix(number, questions)

    def fix_part(self, number: int, typed: str) -> None:
        """Change a round's date or note, or some of its points."""
        log = self.open_night.log
        log.check_round(number)
        word, _, text = typed.partition(" ")
        if word.casefold() in ("date", "note") and not match_player(word, log.players):
            self._fix(number, TypedRound(date_and_note={word.casefold(): text}))
            return
        played = list(self._scores(number))
        called = read_line(typed, played, log.players, log.game.referee.UNITS)
        trial = Trial(log, TypedRound().with_points(called), number)
        self._ask_and_fix(number, partial(ask_about_doubts, trial))

    def _ask_and_fix(self, number: int, questions: Callable[[Interview], TypedRound]) -> None:
        interview = self.new_interview()
        said = None
        self.is_asking = True
        try:
            with suppress(CancelCorrection):
                said = interview.run(partial(questions, interview))
        finally:
            self.is_asking = False
        if said is None:
            print_note(f"Round {number} is unchanged.")
        else:
            self._fix(number, said)

    def _fix(self, number: int, said: TypedRound) -> None:
        self.make(f"the correction of round {number}", self.correction(number, said))

    def correction(self, number: int, said: TypedRound) -> Edit:
        """Return the edit that corrects a round, unless another command has changed it first."""
        old = self.open_night.log.rounds[number - 1]

        def correct(log: Night) -> None:
            check_unchanged(log.rounds[number - 1 : number], [old])
            record_typed(log, said, number, self.open_night.log)

        return correct

    def delete(self, number: int) -> None:
        self.open_night.log.check_round(number)
        old = self.open_night.log.rounds[number - 1]
        print_blocks([round_scores(number, self._scores(number))])

        def delete(log: Night) -> None:
            check_unchanged(log.rounds[number - 1 : number], [old])
            changes.delete_round(log, number)

        if confirm(f"Delete round {number}?"):
            self.make(f"the deletion of round {number}", delete)

    def undo(self) -> None:
        """Take back the last change, or else the last round, or else a game with no round."""
        open_night = self.open_night
        if open_night.steps:
            self._take_back_step()
        elif open_night.log.rounds:
            self.delete(len(open_night.log.rounds))
            open_night.steps.clear()  # so that the next undo goes further back
        elif open_night.file.follows_a_night:
            number = open_night.file.number
            if confirm(f"Take back game {number}, and go on with game {number - 1}?"):
                open_night.take_back_game()
        else:
            raise IllegalError("there is nothing to undo.")

    def _take_back_step(self) -> None:
        step = self.open_night.steps[-1]

        def restore(log: Night) -> None:
            check_unchanged(log.as_json(), step.after.as_json())
            log.become(step.before)

        if confirm(f"Take back {step.name}?"):
            self.make(None, restore)
            self.open_night.steps.pop()

    def _scores(self, number: int) -> dict[str, int]:
        """Return a round's points, of which an unfinished one has none."""
        outcomes = self.open_night.report.outcomes
        return outcomes[number - 1].scores if number <= len(outcomes) else {}


# The questions that start a night.


_GAME = f"Game ({', '.join(NAMES)})"
_END = "Play to a target (500), or for a number of rounds (8)?"
_MOST_BARE_ROUNDS = 20  # a larger number with no word beside it is a target


def set_up(
    named: Game | None, rules: Mapping[str, object], seated: list[str] | None = None
) -> Night:
    """Return a new night, asking for whichever of its game, players and end is not given."""

    def read_game(typed: str) -> Game:
        game = find_game(typed)
        game.rules(rules)  # which refuses a rule that this game lacks
        return game

    def questions() -> Night:
        game = named or interview.ask(_GAME, read_game)
        game.rules(rules)
        players = seated or interview.ask("Players in seat order", _read_names, "Ann, Bo")
        end = {}
        if on_terminal() and not rules.keys() & {"rounds", "target"}:
            end = interview.ask(_END, partial(_read_end, game))
        return Night(game, players, game.rules({**rules, **end}))

    interview = Interview(_obey, () if named else NAMES)
    interview.defaults = {_GAME: DEFAULT, _END: "neither"}
    return interview.run(questions)


def _read_names(typed: str) -> list[str]:
    names = names_between_spaces(typed)
    if not names or not on_terminal():
        return read_players(typed)
    if confirm(f"Is that {len(names)} players, {series(names)}?", default=True):
        return read_players(names)
    raise InputError("put commas between the players, as in Mary Jo, Bo.")


def _read_end(game: Game, typed: str) -> dict[str, str]:
    """Return the house rule that `500 points` or `8 rounds` sets."""
    text = typed.casefold()
    if text in ("neither", "no", "n", "none", "-"):
        return {}
    found = re.fullmatch(
        r"(?:first )?(to|target|rounds?)?[\s=]*(\d{1,9})\s*(r|rounds?|p|pts|points?|wins?)?", text
    )
    if not found:
        raise InputError(
            f"{quote(typed)} is neither a target nor rounds. Type 500 points, or 8 rounds."
        )
    word_before, number, word_after = found.groups()
    word = word_before or word_after
    is_rounds = word.startswith("r") if word else int(number) <= _MOST_BARE_ROUNDS
    end = {"rounds": number} if is_rounds else {"target": number}
    game.rules(end)  # which refuses a number out of range
    return end


def _obey(typed: str, interview: Interview) -> None:
    if typed.casefold() in QUIT:
        raise Quit
    if typed.casefold() in (*UNDO, *HELP):
        print_note(f"The games are {', '.join(NAMES)}. Put commas between the players' names.")
        interview.reopen(*interview.answers)
        raise Restart


# What the scorekeeper's loop and the typed commands share.


class Evening:
    """The game that is open, how it is being kept, and the round in hand."""

    def __init__(
        self,
        open_night: OpenNight,
        seat: str | None,
        obey: "Callable[[Evening, str, Interview], None]",
    ) -> None:
        self.open_night = open_night
        self.seat = seat  # from which rounds are followed move by move, if they are
        self.new_interview = partial(Interview, partial(obey, self), COMMAND_WORDS)
        self.corrections = Corrections(open_night, self.new_interview)
        self.interview = self.new_interview()  # of the round in hand
        self.is_round_lost = False  # whether that is a followed round, now being asked about
        self.plays_on = False  # whether the table has chosen to play past the end of the game

    @property
    def log(self) -> Night:
        return self.open_night.log

    def start_game(self) -> None:
        """Show the game that is now open, and forget any choice to play on in the one before."""
        self.plays_on = False
        file = self.open_night.file
        game_number = f"Game {file.number}: " if len(file.logs) > 1 else ""
        print_blocks([[game_number, *title(self.log)], *table_status(self.open_night.report)])
        if self.seat is None:
            print_note(f"{how_to_type_a_round(self.log)} Type help for more.")

    def give_note_to_last_round(self) -> None:
        """Save a date or note with the last round, if no round was typed after it."""
        date_and_note = self.interview.date_and_note
        number = len(self.open_night.report.outcomes)
        if date_and_note and number and not self.interview.answers:
            correction = self.corrections.correction(
                number, TypedRound(date_and_note=date_and_note)
            )
            self.open_night.change(None, correction)
            print_note(f"The {series(date_and_note)} went with round {number}.")


# What each of the scorekeeper's typed commands does. `typed` is what followed its first word.


def show_help(evening: Evening) -> None:
    print_blocks([Grid(("Type", "To"), USAGES), how_to_type_a_round(evening.log)])


def show_scores(evening: Evening) -> None:
    report = evening.open_night.report
    print_blocks(score_blocks(report, game_notice(report), styled=True))


def undo(evening: Evening, interview: Interview) -> None:
    """Take back the latest thing: an answer, or else what came before the first question."""
    if interview.answers:
        interview.answers.popitem()
    elif evening.is_round_lost and not evening.corrections.is_asking:
        if evening.seat is None:
            raise InputError("to go back to this round's moves, type follow and your name.")
        print_note("The round is being followed again.")
        raise LeaveRound
    elif interview.absent or interview.date_and_note:
        interview.absent.clear()
        interview.date_and_note.clear()
    elif evening.corrections.is_asking:
        raise CancelCorrection
    else:
        game_number = evening.open_night.file.number
        evening.corrections.undo()
        if evening.open_night.file.number != game_number:
            evening.start_game()
        raise LeaveRound  # since a followed round, or another game, may be back


def sit_out(evening: Evening, interview: Interview, typed: str) -> None:
    interview.absent.add(begun_player(typed, evening.log.players))


def take_date_or_note(evening: Evening, interview: Interview, verb: Verb, typed: str) -> None:
    """Hold a date or note for the round in hand. A second note is added to the first."""
    key = verb.value
    Draft(evening.log).write(key, typed)  # which refuses what cannot be saved
    if verb is Verb.NOTE and key in interview.date_and_note:
        interview.date_and_note[key] += f"; {typed}"
    else:
        interview.date_and_note[key] = typed
    print_note("It goes with the round being typed.")


def play_again(evening: Evening, typed: str) -> None:
    rematch = read_rematch(evening.log, typed)
    if evening.interview.answers and not confirm("Leave this round unsaved?"):
        return
    last = len(evening.log.rounds)
    if evening.open_night.has_unfinished_round:
        raise InputError(
            f"round {last} has no score yet. Type lost to give it one, or delete {last}."
        )
    evening.give_note_to_last_round()
    evening.open_night.begin_next_game(rematch)
    for text in rematch.notes:
        print_note(text)
    can_follow = evening.seat in rematch.players and rematch.game.allows_unknown
    if evening.seat and not can_follow:
        print_note(f"This game cannot be followed from the seat of {evening.seat}.")
        evening.seat = None
    evening.start_game()
    raise LeaveRound


def follow(evening: Evening, typed: str) -> None:
    """Follow each move from a player's seat, or stop doing so."""
    if typed.casefold() in ("off", *NOBODY) and not match_player(typed, evening.log.players):
        evening.seat = None
    else:
        evening.seat = find_seat(evening.log, typed)
    raise LeaveRound


def fix(evening: Evening, typed: str) -> None:
    """Go through a whole round again for `2`, or change a part of it for `round 2 Bo 34`."""
    typed = re.sub(r"(?i)^round +", "", typed)
    number, _, part = typed.partition(" ")
    if part.strip():
        evening.corrections.fix_part(read_whole(number), part.strip())
    else:
        evening.corrections.fix_round(read_whole(number))


def delete(evening: Evening, typed: str) -> None:
    evening.corrections.delete(read_whole(typed))


def keep(evening: Evening, typed: str) -> None:
    evening.corrections.make(f"keep {typed}", partial(keep_round, number=read_whole(typed)))


def adopt_rule(evening: Evening, typed: str) -> None:
    rules = read_pairs([typed])
    evening.corrections.make(f"rule {typed}", partial(changes.adopt_rules, typed_rules=rules))


def change_players(
    evening: Evening, change: Callable[[Night, str], None], verb: Verb, typed: str
) -> None:
    """Make a change to the players. The followed seat goes with a new name, or ends on leaving."""
    before = evening.log.players
    evening.corrections.make(f"{verb.value} {typed}", lambda log: change(log, typed))
    if evening.seat is None or evening.seat in evening.log.present:
        return
    new_names = [player for player in evening.log.players if player not in before]
    evening.seat = new_names[0] if new_names else None
    raise LeaveRound


# Sends each of the scorekeeper's typed commands to its action.


def obey(evening: Evening, typed: str, interview: Interview) -> None:
    """Carry out a line and raise `Restart`, if it is a command. Leave an answer alone."""
    verb, rest = read_command(typed, evening.log.players)
    if verb is None:
        return
    if verb is Verb.KEEP and not rest:
        if interview.answers or evening.corrections.is_asking:
            return  # the answer to a doubt about the round in hand
        rest = str(len(evening.log.rounds))
    if verb.needs_corrections_finished and evening.corrections.is_asking:
        raise InputError("finish this correction first, or undo it.")
    if verb.needs_more_words and not rest:
        raise InputError(f"type it like this: {verb.example}.")
    _carry_out(evening, interview, verb, rest)
    raise Restart


def _carry_out(evening: Evening, interview: Interview, verb: Verb, rest: str) -> None:
    match verb:
        case Verb.QUIT:
            raise Quit
        case Verb.HELP:
            show_help(evening)
        case Verb.SCORES:
            show_scores(evening)
        case Verb.UNDO:
            undo(evening, interview)
        case Verb.OUT:
            sit_out(evening, interview, rest)
        case Verb.DATE | Verb.NOTE:
            take_date_or_note(evening, interview, verb, rest)
        case Verb.AGAIN:
            play_again(evening, rest)
        case Verb.FOLLOW:
            follow(evening, rest)
        case Verb.FIX:
            fix(evening, rest)
        case Verb.DELETE:
            delete(evening, rest)
        case Verb.KEEP:
            keep(evening, rest)
        case Verb.RULE:
            adopt_rule(evening, rest)
        case Verb.JOIN:
            change_players(evening, changes.join, verb, rest)
        case Verb.LEAVE:
            change_players(evening, changes.leave, verb, rest)
        case Verb.SEATS:
            change_players(evening, changes.reseat, verb, rest)
        case Verb.RENAME:
            change_players(evening, changes.rename, verb, rest)
        case Verb.MERGE:
            change_players(evening, changes.merge, verb, rest)
        case _:
            assert_never(verb)


class Scorekeeper:
    def __init__(self, open_night: OpenNight, seat: str | None = None) -> None:
        """With a `seat`, rounds are followed from it move by move."""
        self.open_night = open_night
        self.evening = Evening(open_night, seat, obey)

    def run(self, fix: int | None = None) -> None:
        """Keep score until told to stop; with `fix`, only correct that round."""
        try:
            if fix is None:
                self._keep_score()
            else:
                self.evening.corrections.fix_round(fix)
        except Quit:
            self._stop()
        except (LadderError, OSError, KeyboardInterrupt) as error:
            is_about_file = isinstance(error, LadderError) and "stdin" not in error.places
            if is_about_file or not self.open_night.file.logs:
                raise
            rounds = count(len(self.open_night.log.rounds), "round")
            print_note(f"{self.open_night.file.name} is saved, with {rounds}.")
            raise

    def _keep_score(self) -> None:
        evening = self.evening
        evening.start_game()
        while True:
            evening.interview = evening.new_interview()
            with suppress(LeaveRound):
                self._offer_rematch()
                self._next_round()

    def _offer_rematch(self) -> None:
        evening = self.evening
        while on_terminal() and not evening.plays_on and self.open_night.report.finished:
            evening.plays_on = offer_rematch(evening.log, evening.interview)

    def _next_round(self) -> None:
        evening = self.evening
        if evening.seat in evening.log.present and evening.log.game.allows_unknown:
            with suppress(Lost):
                Follower(self.open_night, evening.interview, evening.seat).follow_round()
                return
        if self.open_night.has_unfinished_round:
            report = self._save_round(self._ask_lost_round(), in_place_of_last=True)
        else:
            report = self._save_round(evening.interview.run(self._ask_round))
        _show_last_round(report)

    def _ask_round(self) -> TypedRound:
        # A command at any of its prompts may change how many rounds there are.
        log = self.open_night.log
        said = RoundQuestions(log, self.evening.interview, len(log.rounds) + 1).ask()
        if on_terminal():
            return said._replace(date_and_note={"date": str(date.today()), **said.date_and_note})
        return said

    def _ask_lost_round(self) -> TypedRound:
        self.evening.is_round_lost = True
        try:
            return ask_lost_round(self.open_night, self.evening.interview)
        finally:
            self.evening.is_round_lost = False

    def _save_round(self, said: TypedRound, *, in_place_of_last: bool = False) -> Report:
        """Save a round and return the new scores. If that fails, show it and offer to try again."""
        typed_for = self.open_night.log
        earlier_rounds = typed_for.rounds[:-1] if in_place_of_last else typed_for.rounds
        number = len(earlier_rounds) + 1

        def add(log: Night) -> None:
            if in_place_of_last:
                check_unchanged(log.rounds[number - 1 :], typed_for.rounds[-1:])
                changes.delete_round(log, number)
            record_typed(log, said, None, typed_for)

        while True:
            try:
                return self.open_night.change(f"round {number}", add).after
            except LadderError as error:
                unsaved = with_round(replace(typed_for, rounds=earlier_rounds), said, number)
                print_blocks(["Not saved:", round_scores(number, unsaved.rounds[-1].scores)])
                if isinstance(error, OtherGameError) or not on_terminal():
                    raise
                explain(error)
                if not _tries_again():
                    raise

    def _stop(self) -> None:
        """Show who leads the game and the evening, and say what is saved."""
        self.evening.give_note_to_last_round()
        file = self.open_night.file
        report = self.open_night.report
        if report.outcomes and report.playable:
            print_blocks(outcome_blocks(report))
        if len(file.logs) > 1:
            print_blocks(["", *evening_blocks(League.of(file.logs))])
        if not file.logs:
            print_note("Nothing was recorded.")
        elif self.evening.interview.answers:
            print_note(f"{file.name} is saved. The unfinished round is not.")
        else:
            print_note(f"{file.name} is saved.")


def _show_last_round(report: Report) -> None:
    number = len(report.outcomes)
    print_blocks(["", round_scores(number, report.outcomes[-1].scores), *table_status(report)])
    for doubt in name_doubts(report):
        if doubt.round == number and not is_kept(doubt, report):
            print_note(f"If they are one, type merge {'='.join(doubt.players)}; if not, keep.")


def _tries_again() -> bool:
    try:
        return confirm("This round is not saved. Try again?")
    except Quit:
        return False


# Opens a night for the scorekeeper, and asks what it takes to start one.


def keep_score(file: NightFile, rules: Mapping[str, object], fix: int | None) -> None:
    """Ask for round after round; with `fix`, only about that round."""
    log = file.read()
    if fix is not None and log is None:
        raise InputError("there is no such night yet.").at(file.name)
    try:
        open_night = OpenNight(file, log or set_up(file.named_game, rules))
    except Quit:
        print_note("Nothing was recorded.")
        return
    if log is None:
        open_night.save()
    with errors_at(file.where):
        check_names(open_night.log)
        report = open_night.report
        if fix is None:
            report.require_sound()
        if open_night.has_unfinished_round:
            raise InputError(
                "its last round is unfinished. Go on with --moves, where lost scores it by its "
                "points; or use --delete-round."
            )
    for text in open_night.log.notes:
        print_note(f"ladder: {file.where}: {text}")
    Scorekeeper(open_night).run(fix)


def follow_opening(
    file: NightFile, rules: Mapping[str, object], players: str | None, seat: str
) -> None:
    """Ask for turn after turn. A new night is not saved until its first deal."""
    seated = None if players is None else read_players(players)
    try:
        log = file.read()
        if log is None:
            game = file.named_game
            if game is None and seated:
                game = find_game()  # as elsewhere, naming the players takes the default game
            log = set_up(game, rules, seated)
    except Quit:
        print_note("Nothing was recorded.")
        return
    with errors_at(file.where):
        log.check_rules(rules)
        if seated and not all(match_player(each, log.players) for each in seated):
            raise InputError("--players contradicts the night's. Use --join first.")
        seat = find_seat(log, find_player(seat, log.present))
        audit(log).require_sound()
    Scorekeeper(OpenNight(file, log), seat).run()
