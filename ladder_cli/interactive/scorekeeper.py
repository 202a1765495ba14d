"""The scorekeeper: asks for round after round, saves each, and takes corrections at any prompt."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple, TypeVar

from ladder_cli import signals
from ladder_cli.display.scores import (
    change_grid,
    outcome_blocks,
    round_scores,
    score_blocks,
    table_status,
    title,
)
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import read_pairs
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.interactive.interview import Interview, Restart
from ladder_cli.interactive.night_commands import COMMANDS, EDITS, FORMS, MARGINS, WORDS
from ladder_cli.interactive.prompt import HELP, QUIT, Quit, confirm, explain, on_terminal
from ladder_cli.interactive.queries import query_doubts
from ladder_cli.interactive.questions import RoundQuestions
from ladder_cli.interactive.setting_up import set_up
from ladder_cli.match import night
from ladder_cli.match.audit import audit
from ladder_cli.match.called import has_points, read_line
from ladder_cli.match.doubts.check import find_doubts
from ladder_cli.match.doubts.doubt import Code
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import begun_player, match_player
from ladder_cli.match.reading import check_names
from ladder_cli.match.recording import keep_round, record_round, with_round
from ladder_cli.match.said import Said
from ladder_cli.storage.nights import Change, change_night, open_night
from ladder_cli.words import count, read_whole, series

T = TypeVar("T")


class _Step(NamedTuple):
    name: str
    before: Log
    after: Night


class _GoBack(Exception):
    """Leave a correction unmade."""


class Scorekeeper:
    def __init__(self, name: str, game: Game | None, rules: Mapping[str, object]) -> None:
        self.name, self.game, self.rules = name, game, rules
        self._steps: list[_Step] = []
        self._fixing = False

    def run(self, fix: int | None = None) -> None:
        """Keep score until told to stop; with `fix`, only correct that round."""
        log = open_night(self.name, self.game)[1]
        if fix is not None and log is None:
            raise InputError("there is no such night yet.").at(self.name)
        try:
            self.log = log or self._set_up()
        except Quit:
            print_note("Nothing was recorded.")
            return
        with errors_at(self.name):
            check_names(self.log)
            report = audit(self.log)
            if fix is None:
                report.require_sound()
            if len(self.log.rounds) > len(report.outcomes):
                raise InputError(
                    "its last round is unfinished. Go on with --moves, or use --delete-round."
                )
        for text in self.log.notes:
            print_note(f"ladder: {self.name}: {text}")
        interview = Interview(self._obey, WORDS)
        try:
            if fix is not None:
                with suppress(_GoBack):
                    self._fix(fix)
            else:
                print_blocks([title(self.log), *table_status(report)])
                print_note(f"{FORMS} Type help for more.")
                while True:
                    self._add(self._ask_next_round(interview))
                    interview = Interview(self._obey, WORDS)
        except Quit:
            self._stop(interview)
        except (OSError, KeyboardInterrupt):
            print_note(f"{self.name} is saved, with {count(len(self.log.rounds), 'round')}.")
            raise

    def _set_up(self) -> Night:
        log = set_up(self.game, self.rules)
        return change_night(self.name, log.game, lambda: log, lambda _: None).night

    def _stop(self, interview: Interview) -> None:
        if interview.margin and self.log.rounds and not interview.answers:
            # No round came after it, so it was meant for the one before.
            number = len(self.log.rounds)
            self._change(None, self._correction(number, Said(margin=interview.margin)))
            print_note(f"The {series(interview.margin)} went with round {number}.")
        if self.log.rounds and (report := audit(self.log)).playable:
            print_blocks(outcome_blocks(report))
        unsaved = " The unfinished round is not." if interview.answers else ""
        print_note(f"{self.name} is saved.{unsaved}")

    def _ask_next_round(self, interview: Interview) -> Said:
        # A command at any of its prompts may change how many rounds there are.
        said = interview.run(
            lambda: RoundQuestions(self.log, interview, len(self.log.rounds) + 1).ask()
        )
        if on_terminal():
            return said._replace(margin={"date": str(date.today()), **said.margin})
        return said

    def _change(self, name: str | None, edit: Callable[[Night], object]) -> Change:
        """Save a change. One with a name can be undone."""
        with signals.held():
            change = change_night(self.name, self.log.game, self.log.copy, edit)
            self.log = change.night
        if name and change.before:
            self._steps.append(_Step(name, change.before.log, self.log.copy()))
        return change

    def _record(self, said: Said, number: int | None, log: Night) -> None:
        """Another command may have changed the players or the rules while the round was typed."""
        said, notes = night.carry_over(said, self.log, log)
        record_round(log, said, number)
        for text in notes:
            print_note(text)

    def _add(self, said: Said) -> None:
        number = len(self.log.rounds) + 1
        while True:
            try:
                report = self._change(f"round {number}", partial(self._record, said, None)).after
                break
            except LadderError as error:
                explain(error)
                unsaved = with_round(self.log, said, number).rounds[-1]
                print_blocks([round_scores(number, unsaved.scores)])
                if not self._tries_again():
                    raise
        scores = round_scores(len(report.outcomes), report.outcomes[-1].scores)
        print_blocks(["", scores, *table_status(report)])
        for doubt in find_doubts(report):
            if doubt.code is Code.NEAR_NAMES and doubt.round == len(report.outcomes):
                print_note(f"If they are one, type merge {'='.join(doubt.players)}; if not, keep.")

    def _tries_again(self) -> bool:
        try:
            return confirm("This round is not saved. Try again?")
        except Quit:
            return False

    def _correct(self, name: str | None, edit: Callable[[Night], object]) -> None:
        before, after, _ = self._change(name, edit)
        changed = before and before.totals != after.totals
        same_players = before and before.log.players == after.log.players
        totals = (
            [change_grid(before.totals, after.totals)]
            if before and changed and same_players
            else []
        )
        print_blocks([*totals, *table_status(after)])

    def _fix(self, number: int) -> None:
        self.log.check_round(number)
        print_note(f"Correcting round {number}. Enter keeps an answer; undo goes back.")
        said = self._asking(number, lambda asker: RoundQuestions(self.log, asker, number).ask())
        self._correct(f"the correction of round {number}", self._correction(number, said))

    def _fix_part(self, number: int, typed: str) -> None:
        self.log.check_round(number)
        word, _, text = typed.partition(" ")
        if word.casefold() in MARGINS and not match_player(word, self.log.players):
            said = Said(margin={word.casefold(): text})
        else:
            played = list(audit(self.log).outcomes[number - 1].scores)
            called = read_line(typed, played, self.log.players, self.log.game.referee.UNITS)
            query = partial(query_doubts, self.log, Said().with_points(called), number)
            said = self._asking(number, query)
        self._correct(f"the correction of round {number}", self._correction(number, said))

    def _correction(self, number: int, said: Said) -> Callable[[Night], None]:
        """Return the edit that corrects a round, unless another command has changed it first."""
        old = self.log.rounds[number - 1]

        def correct(log: Night) -> None:
            _check_unchanged(log.rounds[number - 1 : number], [old])
            self._record(said, number, log)

        return correct

    def _asking(self, number: int, questions: Callable[[Interview], T]) -> T:
        """Questions about an earlier round, which undo can leave."""
        self._fixing = True
        try:
            interview = Interview(self._obey, WORDS)
            return interview.run(partial(questions, interview))
        except _GoBack:
            print_note(f"Round {number} is unchanged.")
            raise
        finally:
            self._fixing = False

    def _delete(self, number: int) -> None:
        self.log.check_round(number)
        old = self.log.rounds[number - 1]
        print_blocks([round_scores(number, audit(self.log).outcomes[number - 1].scores)])

        def delete(log: Night) -> None:
            _check_unchanged(log.rounds[number - 1 : number], [old])
            night.delete_round(log, number)

        if confirm(f"Delete round {number}?"):
            self._correct(f"the deletion of round {number}", delete)

    def _undo(self, interview: Interview) -> None:
        if interview.answers:
            interview.answers.popitem()
        elif interview.absent or interview.margin:
            interview.absent.clear()
            interview.margin.clear()
        elif self._fixing:
            raise _GoBack
        elif self._steps:
            step = self._steps[-1]

            def restore(log: Night) -> None:
                _check_unchanged(log.as_json(), step.after.as_json())
                vars(log).update(vars(step.before.copy()))

            if confirm(f"Take back {step.name}?"):
                self._correct(None, restore)
                self._steps.pop()
        elif self.log.rounds:
            self._delete(len(self.log.rounds))
            self._steps.clear()  # so that the next undo goes further back
        else:
            print_note("There is nothing to undo.")

    def _obey(self, typed: str, interview: Interview) -> None:
        """Carry out a command. A player's name wins over one, unless it is typed with a slash."""
        word, _, rest = typed.removeprefix("/").partition(" ")
        word, rest, players = word.casefold(), rest.strip(), self.log.players
        if match_player(typed, self.log.players) or (word in ("q", "h") and typed[0] != "/"):
            return  # Q is a Queen here
        if (
            word in (*MARGINS, "seats", "merge", "keep")
            and match_player(word, players)
            and typed[0] != "/"
        ):
            return  # a line of points that opens with a name
        if word in QUIT:
            raise Quit
        if word in HELP:
            print_blocks([Grid(("Type", "To"), COMMANDS), FORMS])
        elif word == "undo":
            self._undo(interview)
        elif word in ("score", "scores"):
            print_blocks(score_blocks(audit(self.log), styled=True))
        elif word == "out" and rest and (match_player(rest, players) or not has_points(rest, {})):
            interview.absent.add(begun_player(rest, players))
        elif word in MARGINS and rest:
            earlier = interview.margin.get(word) if word == "note" else None
            Draft(self.log).write(word, rest)  # which refuses what cannot be saved
            interview.margin[word] = f"{earlier}; {rest}" if earlier else rest
            print_note("It goes with the round being typed.")
        elif word == "keep":
            if not rest and (interview.answers or self._fixing):
                return  # the answer to a doubt about the round in hand
            self._edit(word, rest or str(len(self.log.rounds)))
        elif word in ("fix", "delete", "rule", *EDITS):
            self._edit(word, rest)
        else:
            return
        raise Restart

    def _edit(self, word: str, rest: str) -> None:
        if self._fixing:
            raise InputError("finish this correction first, or undo it.")
        if not rest:
            example = next(usage for usage, _ in COMMANDS if usage.startswith(word))
            raise InputError(f"type it like this: {example}.")
        if word == "fix":
            number, _, part = rest.partition(" ")
            with suppress(_GoBack):
                if part.strip():
                    self._fix_part(read_whole(number), part.strip())
                else:
                    self._fix(read_whole(number))
        elif word == "delete":
            self._delete(read_whole(rest))
        elif word == "keep":
            self._correct(f"keep {rest}", lambda log: keep_round(log, read_whole(rest)))
        elif word == "rule":
            self._correct(f"rule {rest}", lambda log: night.adopt_rules(log, read_pairs([rest])))
        else:
            self._correct(f"{word} {rest}", lambda log: EDITS[word](log, rest))


def _check_unchanged(now: object, expected: object) -> None:
    if now != expected:
        raise InputError("another command has changed the night meanwhile, so this was not done.")
