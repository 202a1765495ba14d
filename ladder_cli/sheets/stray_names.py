"""Doubts about a name that may be mistyped, which only the other games of its file can show."""

from collections import Counter

from ladder_cli.match.doubts.doubt import NO_CHANGE, Code, Doubt
from ladder_cli.match.doubts.near_names import ask_if_one, near_pairs
from ladder_cli.match.names import name_key
from ladder_cli.match.sheet_night import SheetNight


def doubt_stray_names(logs: list[SheetNight]) -> None:
    """Doubt a name that is in one round of a whole file, and is nearly one in its other games."""
    if len(logs) < 2:
        return
    seatings = Counter(tuple(entry.scores) for log in logs for entry in log.rounds)
    for rare, usual in near_pairs(seatings):
        rounds_played = sum(rounds for seated, rounds in seatings.items() if rare in seated)
        if rounds_played > 1 or name_key(rare) == name_key(usual):
            continue
        message = ask_if_one(rare, usual)
        for log in logs:
            if rare in log.players and usual not in log.players:
                doubt = Doubt(Code.NEAR_NAMES, message, players=[rare, usual], swings=NO_CHANGE)
                log.sheet_doubts.append(doubt)
