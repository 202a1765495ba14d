"""The scorekeeper: asks for a round, saves it and shows the scores, until it is told to stop.

A command can be typed in place of any answer. Each is one method of `Scorekeeper` under `@command`,
and help, Tab and `Scorekeeper.obey` all read the table that those make.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from itertools import cycle, islice

from ladder_cli.analysis.league import League
from ladder_cli.checking import Checker, Question
from ladder_cli.display.leagues import evening_blocks
from ladder_cli.display.scores import (
    adjustment_line,
    change_grid,
    game_notice,
    outcome_blocks,
    rescored_lines,
    round_scores,
    score_blocks,
    table_status,
    title,
)
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.display.verdicts import answer_blocks
from ladder_cli.engine.blocks import Block, Grid
from ladder_cli.engine.fields import HAND
from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at
from ladder_cli.games import find_game
from ladder_cli.interactive.follower import Follower, Lost, find_seat
from ladder_cli.interactive.new_game import offer_rematch, read_rematch, set_up
from ladder_cli.interactive.open_night import OpenNight, dated_today
from ladder_cli.interactive.prompt import (
    HELP,
    QUIT,
    UNDO,
    GoBack,
    Interview,
    LeaveRound,
    Quit,
    Restart,
    allowing,
    ask,
    confirm,
    explain,
    is_piped,
)
from ladder_cli.interactive.round import ask_about_doubts, ask_lost_round, ask_round
from ladder_cli.match import changes
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.doubts import find_doubts, is_kept, name_doubts
from ladder_cli.match.log import Night
from ladder_cli.match.names import (
    NOBODY,
    begun_player,
    find_player,
    join_names,
    match_player,
    name_key,
    read_players,
)
from ladder_cli.match.points import has_points, read_adjustment, read_line
from ladder_cli.match.reading import check_names
from ladder_cli.match.recording import TypedRound, checked_text, keep_round, with_round
from ladder_cli.match.same_game import OtherGameError
from ladder_cli.match.standings import next_deal
from ladder_cli.storage.night_file import Change, NightFile
from ladder_cli.words import count, read_whole, series

_Method = Callable[["Scorekeeper", str], None]

_NEXT = {"next", "now", "n"}  # for a rule that starts with the next round
# The commands that outrank a player of the same name.
_RESERVED = {"undo", "fix", "delete", "out", "join", "leave", "rename", "rule", "scores", "score"}
_RESERVED |= {*QUIT, *HELP}
_TO_PLAYERS = {
    "join": changes.join,
    "leave": changes.leave,
    "seats": changes.reseat,
    "rename": changes.rename,
    "merge": changes.merge,
}
_COMMANDS: list["command"] = []  # in the order written, which help keeps


def keep_score(file: NightFile, rules: Mapping[str, object], fix: int | None) -> None:
    """Ask for round after round; with `fix`, only about that round."""
    log = file.read()
    if fix is not None and log is None:
        raise InputError("there is no such night yet.").at(file.name)
    try:
        night = OpenNight(file, log or set_up(file.named_game, rules))
    except Quit:
        print_note("Nothing was recorded.")
        return
    if log is None:
        night.save_new()
    with errors_at(file.where):
        check_names(night.log)
        report = night.report
        if fix is None:
            report.require_sound()
        if night.has_unfinished_round:
            raise InputError(
                "its last round is unfinished. Go on with --moves, where lost scores it by its "
                "points; or use --delete-round."
            )
    for text in night.log.notes:
        print_note(f"ladder: {file.where}: {text}")
    Scorekeeper(night).run(fix)


def keep_score_by_moves(
    file: NightFile, rules: Mapping[str, object], players: str | None, seat: str
) -> None:
    """Ask for turn after turn. A new night is not saved until its first deal."""
    seated = None if players is None else read_players(players)
    # As elsewhere, naming the players takes the default game.
    game = file.named_game or (find_game() if seated else None)
    try:
        log = file.read() or set_up(game, rules, seated)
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


@dataclass
class command:
    """Makes a method a command. The method is given what was typed after the command's word.

    The word is the first of `usage`, and if that has more, so must the command. A line that opens
    with a player's name is an answer, unless its word is reserved or is typed after a slash.
    """

    usage: str
    meaning: str = ""  # with none, help leaves it out
    _: KW_ONLY
    aliases: Sequence[str] = ()  # other words for it
    phrases: Sequence[str] = ()  # whole lines that mean the word alone
    alone: bool = False  # whether the word alone will do, though `usage` has more
    in_correction: bool = False  # whether it is allowed among the questions of a correction
    is_aside: bool = False  # whether it can interrupt any question, even a yes or no
    unless: Callable[["Scorekeeper", str], bool] | None = None  # when the line is an answer

    def __post_init__(self) -> None:
        self.word, _, example = self.usage.partition(" ")
        self.needs_more_words = bool(example) and not self.alone
        _COMMANDS.append(self)

    def __call__(self, method: _Method) -> _Method:
        self.method = method
        return method


class Scorekeeper:
    def __init__(self, night: OpenNight, seat: str | None = None) -> None:
        self.night = night
        self.file = night.file
        self.seat = seat  # from which rounds are followed move by move, if they are
        self.interview = self._new_interview()  # of the round in hand, or of a correction
        self.correcting: int | None = None  # the round whose correction is being asked about
        self.is_round_lost = False  # whether a followed round is being asked about for its score
        self.word = ""  # of the command being obeyed, for a method that serves several
        self.plays_on = False  # whether the table has chosen to play past the end of the game

    @property
    def log(self) -> Night:
        return self.night.log

    def run(self, fix: int | None = None) -> None:
        """Keep score until told to stop; with `fix`, only correct that round."""
        try:
            with allowing(self._aside):
                if fix is not None:
                    self._fix_round(fix)
                    return
                self._start_game()
                while True:
                    with suppress(LeaveRound):
                        self._next_round()
        except Quit:
            self._stop()
        except (LadderError, OSError, KeyboardInterrupt) as error:
            is_about_file = isinstance(error, LadderError) and "stdin" not in error.places
            if self.file.logs and not is_about_file:
                rounds = count(len(self.log.rounds), "round")
                print_note(f"{self.file.name} is saved, with {rounds}.")
            raise

    def obey(self, line: str) -> None:
        """Carry out a line and raise `Restart`, if it is a command. Leave an answer alone."""
        found, typed = _read_command(line, self.log.players)
        if found is None or (found.unless and found.unless(self, typed)):
            return
        if self.correcting and not found.in_correction:
            raise InputError("finish this correction first, or undo it.")
        if found.needs_more_words and not typed:
            raise InputError(f"type it like this: {found.usage}.")
        self.word = found.word
        found.method(self, typed)
        raise Restart

    @command(
        "undo", "take back the last answer, or the last round", aliases=UNDO, in_correction=True
    )
    def undo(self, typed: str) -> None:
        interview = self.interview
        if interview.answers:
            interview.answers.popitem()
        elif self.is_round_lost and not self.correcting:
            if self.seat is None:
                raise InputError("to go back to this round's moves, type follow and your name.")
            print_note("The round is being followed again.")
            raise LeaveRound
        elif interview.absent or interview.date_and_note:
            interview.absent.clear()
            interview.date_and_note.clear()
        elif self.correcting:
            raise GoBack
        else:
            self._undo_saved()
            raise LeaveRound  # since a followed round, or another game, may be back

    @command("fix 2 Bo 34", "change one score; or fix 2 note ..., or date ...")
    @command("fix 2", "go through round 2 again")
    def fix(self, typed: str) -> None:
        number, _, part = re.sub(r"(?i)^round +", "", typed).partition(" ")
        if part.strip():
            self._fix_part(read_whole(number), part.strip())
        else:
            self._fix_round(read_whole(number))

    @command("delete 2", "delete round 2")
    def delete(self, typed: str) -> None:
        number = read_whole(typed)
        self.log.check_round(number)
        print_blocks([round_scores(number, self._points_in(number))])
        if confirm(f"Delete round {number}?"):
            _show_change(self.night.delete_round(number))

    def _answers_a_doubt(self, typed: str) -> bool:
        return not typed and bool(self.correcting or self.interview.answers)

    @command(
        "keep 2",
        "settle the doubts about round 2: it is right",
        alone=True,
        unless=_answers_a_doubt,
    )
    def keep(self, typed: str) -> None:
        typed = typed or str(len(self.log.rounds))
        edit = partial(keep_round, number=read_whole(typed))
        _show_change(self.night.change(f"keep {typed}", edit))

    @command("check CARDS", "judge a hand or a play, and record nothing", is_aside=True)
    def check(self, typed: str) -> None:
        log = self.log
        if not typed:
            raise InputError(f"type it like this: check {log.game.example}.")
        referee = log.referee(self.correcting or len(self.night.report.outcomes) + 1)
        question = Question({HAND.name: typed}, log.game.name, referee.rules, referee.players)
        understood, _ = Checker().answer(question)
        print_blocks(answer_blocks(understood))

    def _is_bare(self, typed: str) -> bool:
        return not typed

    @command(
        "note pizza", "a note on this round; likewise date", in_correction=True, unless=_is_bare
    )
    @command("date 2026-03-14", in_correction=True, unless=_is_bare)
    def date_or_note(self, typed: str) -> None:
        checked_text(self.word, typed)
        held = self.interview.date_and_note
        if self.word == "note" and "note" in held:
            typed = f"{held['note']}; {typed}"
        held[self.word] = typed
        print_note("It goes with the round being typed.")

    def _is_points(self, typed: str) -> bool:
        """Return whether `out` stands for a player's points, as it does in `out 340 22`."""
        return not typed or (not match_player(typed, self.log.players) and has_points(typed, {}))

    @command("out Bo", "Bo sits this round out", in_correction=True, unless=_is_points)
    def out(self, typed: str) -> None:
        self.interview.absent.add(begun_player(typed, self.log.players))

    @command("join Cy after Bo", "seat players, or bring them back")
    @command("leave Bo, Cy", "stop asking about them; they keep their points")
    @command("seats Bo, Ann", "change the seat order")
    @command("rename Bo=Bob", "fix a name")
    @command("merge Bob=Bo", "make two names one player")
    def change_players(self, typed: str) -> None:
        """The followed seat goes with its player's new name, or ends when they leave."""
        before = self.log.players
        self.night.change(f"{self.word} {typed}", partial(_TO_PLAYERS[self.word], typed=typed))
        deal = None if self.night.has_unfinished_round else next_deal(self.night.report)
        who_deals = f" {deal.dealer} deals and {deal.opener} opens." if deal else ""
        print_blocks([f"At the table: {join_names(self.log.present) or 'nobody'}.{who_deals}"])
        if self.seat and self.seat not in self.log.present:
            self.seat = next((player for player in self.log.players if player not in before), None)
            raise LeaveRound

    @command("bonus Bo 50", "points for no round; likewise penalty, handicap")
    @command("penalty Bo 10")
    @command("handicap Bo 100")
    def adjust(self, typed: str) -> None:
        player, points, reason = read_adjustment(self.word, typed, self.log.players)
        if self.word == "penalty":
            points = -abs(points)
        edit = partial(changes.adjust, name=player, points=points, note=reason or self.word)
        change = self.night.change(f"{self.word} {typed}", edit)
        print_blocks([adjustment_line(self.log.adjustments[-1]), *table_status(change.after)])

    @command("rule target=500", "adopt a house rule; add from 3 to start in round 3")
    def rule(self, typed: str) -> None:
        pairs, *first = re.split(r"(?i)\s+from\s+(?:round\s+)?", typed, maxsplit=1)
        rules = read_pairs([pairs])
        if not first:
            number = self._ask_from_when(rules)
        elif _NEXT.isdisjoint(first[0].casefold().split()):
            number = read_whole(first[0])
        else:
            number = len(self.log.rounds) + 1
        edit = partial(changes.adopt_rules, typed_rules=rules, from_round=number)
        change = self.night.change(f"rule {typed}", edit)
        rescored = rescored_lines(change.before, change.after) if change.before else []
        print_blocks([title(self.log), *rescored])
        _show_change(change)

    @command(
        "again",
        "start the next game; or again ladders with Ann, Bo",
        phrases=["rematch", "play again", "new game", "next game"],
    )
    def again(self, typed: str) -> None:
        if self.interview.answers and not confirm("Leave this round unsaved?"):
            return
        if self.night.has_unfinished_round:
            last = len(self.log.rounds)
            raise InputError(
                f"round {last} has no score yet. Type lost to give it one, or delete {last}."
            )
        evening = [player for found in self.file.logs for player in found.log.players]
        rematch = read_rematch(self.log, typed, evening)
        if rematch is None:
            return
        self._give_note_to_last_round()
        self.night.begin_next_game(rematch)
        for text in rematch.notes:
            print_note(text)
        can_follow = self.seat in rematch.players and rematch.game.allows_unknown
        if self.seat and not can_follow:
            print_note(f"This game cannot be followed from the seat of {self.seat}.")
            self.seat = None
        self._start_game()
        raise LeaveRound

    @command("follow Ann", "follow each move from Ann's seat; follow off stops")
    def follow(self, typed: str) -> None:
        is_off = typed.casefold() in ("off", *NOBODY) and not match_player(typed, self.log.players)
        self.seat = None if is_off else find_seat(self.log, typed)
        raise LeaveRound

    @command("scores", "show every round", aliases=["score"], in_correction=True)
    def scores(self, typed: str) -> None:
        report = self.night.report
        print_blocks(score_blocks(report, game_notice(report)))

    @command("quit", "stop; every finished round is saved", aliases=QUIT, in_correction=True)
    def quit(self, typed: str) -> None:
        raise Quit

    @command("help", aliases=HELP, in_correction=True)
    def help(self, typed: str) -> None:
        rows = [(each.usage, each.meaning) for each in _COMMANDS if each.meaning]
        print_blocks([Grid(("Type", "To"), rows), _how_to_type_a_round(self.log)])

    def _aside(self, line: str) -> Callable[[], None] | None:
        found, typed = _read_command(line, self.log.players)
        return partial(found.method, self, typed) if found and found.is_aside else None

    def _new_interview(self) -> Interview:
        words = dict.fromkeys(each.word for each in _COMMANDS)
        return Interview(self.obey, [*words, "nobody"])

    def _start_game(self) -> None:
        self.plays_on = False
        game_number = f"Game {self.file.number}: " if len(self.file.logs) > 1 else ""
        print_blocks([[game_number, *title(self.log)], *table_status(self.night.report)])
        if self.seat is None:
            print_note(f"{_how_to_type_a_round(self.log)} Type help for more.")

    def _next_round(self) -> None:
        self.interview = self._new_interview()
        while not is_piped() and not self.plays_on and self.night.report.finished:
            self.plays_on = offer_rematch(self.log, self.obey)
        if self.seat in self.log.present and self.log.game.allows_unknown:
            with suppress(Lost):
                Follower(self.night, self.interview, self.seat).follow_round()
                self._show_last_round()
                return
        if self.night.has_unfinished_round:
            self.is_round_lost = True
            try:
                typed_round = ask_lost_round(self.night, self.interview)
            finally:
                self.is_round_lost = False
            self._save_round(len(self.log.rounds), typed_round)
        else:
            # A command at any of its prompts may change the log, so each run looks at it afresh.
            typed_round = self.interview.run(lambda: ask_round(self.log, self.interview))
            typed_round = typed_round._replace(
                date_and_note={**dated_today(), **typed_round.date_and_note}
            )
            self._save_round(len(self.log.rounds) + 1, typed_round)
        self._show_last_round()

    def _save_round(self, number: int, typed_round: TypedRound) -> None:
        """Save a round. If that fails, show it and offer to try again."""
        while True:
            try:
                self.night.save_round(number, typed_round)
                return
            except LadderError as error:
                before = replace(self.log, rounds=self.log.rounds[: number - 1])
                unsaved = with_round(before, typed_round, number).rounds[-1]
                print_blocks(["Not saved:", round_scores(number, unsaved.scores)])
                if isinstance(error, OtherGameError) or is_piped():
                    raise
                explain(error)
                with suppress(Quit):
                    if confirm("This round is not saved. Try again?"):
                        continue
                raise

    def _show_last_round(self) -> None:
        report = self.night.report
        number = len(report.outcomes)
        print_blocks(["", round_scores(number, report.outcomes[-1].scores), *table_status(report)])
        for doubt in name_doubts(report):
            if doubt.round == number and not is_kept(doubt, report):
                print_note(f"If they are one, type merge {'='.join(doubt.players)}; if not, keep.")

    def _stop(self) -> None:
        """Show who leads the game and the evening, and say what is saved."""
        self._give_note_to_last_round()
        report = self.night.report
        if report.outcomes and report.playable:
            print_blocks(outcome_blocks(report))
        if len(self.file.logs) > 1:
            print_blocks(["", *evening_blocks(League.evening(self.file.logs))])
        if not self.file.logs:
            print_note("Nothing was recorded.")
        elif self.interview.answers:
            print_note(f"{self.file.name} is saved. The unfinished round is not.")
        else:
            print_note(f"{self.file.name} is saved.")

    def _give_note_to_last_round(self) -> None:
        """Save a date or note with the last round, if no round was typed after it."""
        date_and_note = self.interview.date_and_note
        number = len(self.night.report.outcomes)
        if date_and_note and number and not self.interview.answers:
            self.night.correct_round(number, TypedRound(date_and_note=date_and_note), name=None)
            print_note(f"The {series(date_and_note)} went with round {number}.")

    def _fix_round(self, number: int) -> None:
        """Go through a round's questions again."""
        self.log.check_round(number)
        if self.log.rounds[number - 1].has_moves:
            raise InputError(
                f"round {number} was followed move by move. "
                f"Give a score, as in fix round {number} Bo 34, or delete it."
            )
        print_note(f"Correcting round {number}. Enter keeps an answer; undo goes back.")
        self._correct(number, lambda: ask_round(self.log, self.interview, number))

    def _fix_part(self, number: int, typed: str) -> None:
        """Change a round's date or note, or some of its points."""
        log = self.log
        log.check_round(number)
        word, _, text = typed.partition(" ")
        if word.casefold() in ("date", "note") and not match_player(word, log.players):
            self._correct(number, lambda: TypedRound(date_and_note={word.casefold(): text}))
        else:
            played = list(self._points_in(number))
            called = read_line(typed, played, log.players, log.game.referee.UNITS)
            typed_round = TypedRound().with_points(called)
            self._correct(
                number, lambda: ask_about_doubts(log, typed_round, number, self.interview)
            )

    def _correct(self, number: int, questions: Callable[[], TypedRound]) -> None:
        """Put the round in hand aside while a correction is asked about, and then save that."""
        put_aside = self.interview
        self.interview = self._new_interview()
        self.correcting = number
        try:
            typed_round = self.interview.run(questions)
        except GoBack:
            print_note(f"Round {number} is unchanged.")
            return
        finally:
            self.interview = put_aside
            self.correcting = None
        _show_change(
            self.night.correct_round(number, typed_round, f"the correction of round {number}")
        )

    def _ask_from_when(self, rules: Mapping[str, object]) -> int:
        """Return the round from which new rules hold: the first, unless the table says the next."""
        effects = [] if is_piped() else _effects_so_far(self.night.report, rules)
        if not effects:
            return 1
        print_blocks(["For the whole game, this rule would alter what has been played.", *effects])
        question = "From the next round, or the whole game? [next]"
        while True:
            answer = ask(question, words=["next", "whole"], quits=QUIT).casefold()
            if answer in UNDO:
                raise Restart
            words = set(answer.split())
            if words & {"whole", "all", "w"}:
                return 1
            if not words or words & _NEXT:
                return len(self.log.rounds) + 1
            print_note("  ! type next or whole; or undo, to leave the rules as they are.")

    def _points_in(self, number: int) -> dict[str, int]:
        """Return a round's points, of which an unfinished one has none."""
        outcomes = self.night.report.outcomes
        return outcomes[number - 1].scores if number <= len(outcomes) else {}

    def _undo_saved(self) -> None:
        """Take back the last change, or else the last points, or else a game with none."""
        night = self.night
        number = self.file.number
        if night.steps:
            if confirm(f"Take back {night.steps[-1].name}?"):
                _show_change(night.take_back_step())
        elif adjustment := changes.last_adjustment(self.log):
            print_blocks([adjustment_line(adjustment)])
            if confirm("Take it back?"):
                _show_change(night.change(None, changes.take_back_last, changes.last_adjustment))
        elif self.log.rounds:
            self.delete(str(len(self.log.rounds)))
            night.steps.clear()  # so that the next undo goes further back
        elif night.can_take_back_game:
            if confirm(f"Take back game {number}, and go on with game {number - 1}?"):
                night.take_back_game()
        else:
            raise IllegalError("there is nothing to undo.")
        if self.file.number != number:
            self._start_game()


def _read_command(line: str, players: Sequence[str]) -> tuple[command | None, str]:
    """Return a line's command, or None if it is an answer; and what follows the command's word."""
    word, _, typed = line.removeprefix("/").partition(" ")
    word = word.casefold()
    for each in _COMMANDS:
        if line.casefold() in each.phrases and not match_player(line, players):
            return each, ""
        if word in (each.word, *each.aliases):
            is_card = len(word) == 1 and word.isalpha()  # Q is a Queen
            opens_with_name = word not in _RESERVED and bool(match_player(word, players))
            if each.is_aside:  # which would otherwise hide a name that is typed in part
                opens_with_name = any(name_key(player).startswith(word) for player in players)
            is_answer = is_card or opens_with_name or match_player(line, players)
            if line.startswith("/") or not is_answer:
                return each, typed.strip()
    return None, line


def _effects_so_far(before: Report, rules: Mapping[str, object]) -> list[Block]:
    """Return what new rules would do to the finished rounds: to their points, or their doubts."""
    changed = before.log.under(rules)
    try:
        after = audit(changed).require_playable()
    except LadderError as error:
        return [f"It cannot hold in {error}"]
    known = find_doubts(before)
    doubts = [str(doubt) for doubt in find_doubts(after) if doubt not in known]
    return [*rescored_lines(before, after), *doubts]


def _show_change(change: Change) -> None:
    before, after, _ = change
    if before and before.totals != after.totals and before.log.players == after.log.players:
        print_blocks([change_grid(before.totals, after.totals)])
    print_blocks(table_status(after))


def _how_to_type_a_round(log: Night) -> str:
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
