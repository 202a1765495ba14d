"""The scorekeeper: asks for round after round, saves each, and takes corrections at any prompt."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ladder_cli import signals
from ladder_cli.display.scores import change_grid, round_scores, table_status, title
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import read_pairs
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.games import DEFAULT, NAMES, find_game
from ladder_cli.interactive.interview import Interview, Restart
from ladder_cli.interactive.prompt import HELP, QUIT, Quit, confirm, explain
from ladder_cli.interactive.questions import RoundQuestions
from ladder_cli.match import night
from ladder_cli.match.audit import audit
from ladder_cli.match.entries import Entry
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import find_player, match_player, read_players
from ladder_cli.match.reading import check_names
from ladder_cli.storage.nights import Change, change_night, open_night
from ladder_cli.words import count, read_whole

_COMMANDS = (
    ("undo", "take back the last answer, or the last round"),
    ("fix 2", "correct round 2"),
    ("delete 2", "delete round 2"),
    ("out Bo", "Bo sits this round out"),
    ("join Cy", "seat a player, or bring one back"),
    ("leave Bo", "stop asking about Bo, who keeps their points"),
    ("rename Bo=Bob", "fix a name"),
    ("rule target=500", "adopt a house rule"),
    ("scores", "show the standings"),
    ("quit", "stop; every finished round is saved"),
)
_EDITS = {"join": night.join, "leave": night.leave, "rename": night.rename}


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
            report = None if fix is not None else audit(self.log).require_sound()
        interview = Interview(self._obey)
        try:
            if fix is not None:
                self._fix(fix)
            elif report:
                print_blocks([title(self.log), *table_status(report)])
                print_note("Type help at any prompt for undo, corrections and changes of player.")
                while True:
                    self._add(self._ask_round(interview, None))
                    interview = Interview(self._obey)
        except Quit:
            unsaved = " The unfinished round is not." if interview.answers else ""
            print_note(f"{self.name} is saved.{unsaved}")
        except (OSError, KeyboardInterrupt):
            print_note(f"{self.name} is saved, with {count(len(self.log.rounds), 'round')}.")
            raise

    def _set_up(self) -> Night:
        def obey(typed: str, interview: Interview) -> None:
            if typed.casefold() in QUIT:
                raise Quit
            if typed.casefold() in ("undo", *HELP):
                print_note(
                    f"The games are {', '.join(NAMES)}. Put commas between the players' names."
                )
                interview.reopen(*interview.answers)
                raise Restart

        def read_game(typed: str) -> Game:
            game = find_game(typed)
            game.rules(self.rules)
            return game

        def questions() -> Night:
            game = self.game or interview.ask(f"Game ({', '.join(NAMES)})", read_game)
            rules = game.rules(self.rules)
            return Night(
                game, interview.ask("Players in seat order", read_players, "Ann, Bo"), rules
            )

        interview = Interview(obey)
        interview.defaults[f"Game ({', '.join(NAMES)})"] = DEFAULT
        log = interview.run(questions)
        return change_night(self.name, log.game, lambda: log, lambda _: None).night

    def _ask_round(self, interview: Interview, old: Entry | None) -> Entry:
        return interview.run(lambda: RoundQuestions(self.log, interview, old).ask())

    def _change(self, name: str | None, edit: Callable[[Night], None]) -> Change:
        """Save a change. One with a name can be undone."""
        with signals.held():
            change = change_night(self.name, self.log.game, self.log.copy, edit)
            self.log = change.night
        if name and change.before:
            self._steps.append(_Step(name, change.before.log, self.log.copy()))
        return change

    def _put(self, entry: Entry, number: int, log: Night) -> None:
        """Another command may have changed the players or the rules while the round was typed."""
        entry, notes = night.carry_over(entry, self.log, log)
        night.put_round(log, number, entry)
        for text in notes:
            print_note(text)

    def _add(self, entry: Entry) -> None:
        def add(log: Night) -> None:
            self._put(entry, len(log.rounds) + 1, log)

        while True:
            try:
                report = self._change(f"round {len(self.log.rounds) + 1}", add).after
                break
            except LadderError as error:
                explain(error)
                print_blocks([round_scores(len(self.log.rounds) + 1, entry.scores)])
                if not self._tries_again():
                    raise
        scores = round_scores(len(report.outcomes), report.outcomes[-1].scores)
        print_blocks(["", scores, *table_status(report)])

    def _tries_again(self) -> bool:
        try:
            return confirm("This round is not saved. Try again?")
        except Quit:
            return False

    def _correct(self, name: str | None, edit: Callable[[Night], None]) -> None:
        before, after, _ = self._change(name, edit)
        changed = before and list(before.totals.values()) != list(after.totals.values())
        same_players = before and before.log.players == after.log.players
        totals = (
            [change_grid(before.totals, after.totals)]
            if before and changed and same_players
            else []
        )
        print_blocks([*totals, *table_status(after)])

    def _fix(self, number: int) -> None:
        self.log.check_round(number)
        old = self.log.rounds[number - 1]
        print_note(f"Correcting round {number}. Enter keeps an answer; undo goes back.")
        self._fixing = True
        try:
            entry = self._ask_round(Interview(self._obey), old)
        except _GoBack:
            print_note(f"Round {number} is unchanged.")
            return
        finally:
            self._fixing = False

        def replace(log: Night) -> None:
            _check_unchanged(log.rounds[number - 1 : number], [old])
            self._put(entry, number, log)

        self._correct(f"the correction of round {number}", replace)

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
        elif interview.absent:
            interview.absent.clear()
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
        word, rest = word.casefold(), rest.strip()
        if match_player(typed, self.log.players) or (word in ("q", "h") and typed[0] != "/"):
            return  # Q is a Queen here
        if word in QUIT:
            raise Quit
        if word in HELP:
            print_blocks(
                [Grid(("Type", "To"), _COMMANDS), "For a hand, type its cards or just its points."]
            )
        elif word == "undo":
            self._undo(interview)
        elif word in ("score", "scores"):
            print_blocks(table_status(audit(self.log)))
        elif word == "out" and rest:
            interview.absent.add(find_player(rest, self.log.players))
        elif word in ("fix", "delete", "rule", *_EDITS):
            self._edit(word, rest)
        else:
            return
        raise Restart

    def _edit(self, word: str, rest: str) -> None:
        if self._fixing:
            raise InputError("finish this correction first, or undo it.")
        if not rest:
            example = next(usage for usage, _ in _COMMANDS if usage.startswith(word))
            raise InputError(f"type it like this: {example}.")
        if word == "fix":
            self._fix(read_whole(rest))
        elif word == "delete":
            self._delete(read_whole(rest))
        elif word == "rule":
            self._correct(f"rule {rest}", lambda log: night.adopt_rules(log, read_pairs([rest])))
        else:
            self._correct(f"{word} {rest}", lambda log: _EDITS[word](log, rest))


def _check_unchanged(now: object, expected: object) -> None:
    if now != expected:
        raise InputError("another command has changed the night meanwhile, so this was not done.")
