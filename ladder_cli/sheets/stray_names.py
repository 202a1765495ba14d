"""Doubts about a name that may be mistyped, which only the other games of its file can show."""

from collections import Counter, defaultdict

from ladder_cli.match.doubts import ask_if_one, near_pairs
from ladder_cli.match.log import NO_CHANGE, Code, Doubt, SheetNight
from ladder_cli.match.names import name_key


def doubt_stray_names(logs: list[SheetNight]) -> None:
    """Doubt a name that is in one round of a whole file, and is nearly one in its other games."""
    if len(logs) < 2:
        return
    seatings = Counter(tuple(entry.scores) for log in logs for entry in log.rounds)
    rounds_played = Counter(name for log in logs for entry in log.rounds for name in entry.scores)
    games_of = defaultdict(list)
    for log in logs:
        for player in log.players:
            games_of[player].append(log)
    for rare, usual in near_pairs(seatings):
        if rounds_played[rare] > 1 or name_key(rare) == name_key(usual):
            continue
        message = ask_if_one(rare, usual)
        for log in games_of[rare]:
            if usual not in log.players:
                doubt = Doubt(Code.NEAR_NAMES, message, players=[rare, usual], swings=NO_CHANGE)
                log.sheet_doubts.append(doubt)
