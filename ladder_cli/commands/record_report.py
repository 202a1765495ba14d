"""What `record` says once its options have changed a night. `where` names the night in a note."""

from ladder_cli.display import scores
from ladder_cli.display.games import verdict_blocks
from ladder_cli.display.terminal import print_note
from ladder_cli.engine.blocks import Block
from ladder_cli.match.audit import Report
from ladder_cli.match.doubts import doubts_about
from ladder_cli.match.log import Doubt
from ladder_cli.match.recording import Draft, lacks_winner, remarks
from ladder_cli.match.standings import overtime
from ladder_cli.storage.night_file import Change
from ladder_cli.words import series


def print_kept(where: str, kept: list[Doubt]) -> None:
    for doubt in kept:
        print_note(f"ladder: {where}: kept, and no longer in doubt. {doubt}")
    if not kept:
        print_note(f"ladder: {where}: there was no doubt about that round to keep.")


def report_change(where: str, change: Change, number: int | None) -> list[Block]:
    """Print the notes on a change, and return what to show. `number` is the round it recorded."""
    before, after, log = change
    for note in (*log.notes, *after.faults):
        print_note(f"ladder: {where}: {note}")
    if past_the_end := overtime(after):
        print_note(f"ladder: {where}: {past_the_end}")
    blocks: list[Block] = []
    if number is not None and number <= len(after.outcomes):
        for note in _round_notes(change, number):
            print_note(f"ladder: {where}, round {number}: {note}")
        blocks += _round_blocks(after, number)
    if before and before.log.players == log.players:
        old_rounds = before.log.rounds
        if old_rounds != log.rounds[: len(old_rounds)]:
            blocks += [scores.change_grid(before.totals, after.totals), ""]
    return [*blocks, *scores.table_status(after)]


def _round_notes(change: Change, number: int) -> list[str]:
    log = change.night
    entry = change.after.entries[number - 1]
    draft = Draft(log, entry)
    notes = [f"{doubt.message} Counted as given." for doubt in doubts_about(log, number)]
    if lacks_winner(draft) and len(draft.enders) < len(draft.seated):
        notes.append("A wrong lay-down does not end a round. If another followed, name both.")
    return [*notes, *remarks(entry.result, log)]


def _round_blocks(report: Report, number: int) -> list[Block]:
    """Return the verdict on each lay-down, the round's points, and who sat out."""
    log = report.log
    outcome = report.outcomes[number - 1]
    result = log.rounds[number - 1].result
    blocks: list[Block] = []
    for player in log.game.enders(result):
        if player in log.game.hands(result):
            cards = log.game.cards_in(result, player)
            verdict = verdict_blocks(log.game, log.referee(), cards, player, mends=False)
            blocks += verdict[:1] if player == outcome.winner else [*verdict, ""]
    blocks.append(scores.round_scores(number, outcome.scores))
    absent = [player for player in log.present if player not in outcome.scores]
    if absent:
        blocks.append(f"{series(absent)} sat out.")
    return blocks
