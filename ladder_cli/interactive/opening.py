"""Opens a night for the scorekeeper, and asks what it takes to start one."""

from collections.abc import Mapping

from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError, errors_at
from ladder_cli.games import find_game
from ladder_cli.interactive.follower import find_seat
from ladder_cli.interactive.jumps import Quit
from ladder_cli.interactive.open_night import OpenNight
from ladder_cli.interactive.scorekeeper import Scorekeeper
from ladder_cli.interactive.setting_up import set_up
from ladder_cli.match.audit import audit
from ladder_cli.match.names import find_player, match_player, read_players
from ladder_cli.match.reading import check_names
from ladder_cli.storage.night_file import NightFile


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


def follow(file: NightFile, rules: Mapping[str, object], players: str | None, seat: str) -> None:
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
