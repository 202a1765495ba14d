"""What a column of a score sheet can be for."""

from enum import StrEnum


class Role(StrEnum):
    ROUND = "round"
    PLAYER = "player"
    POINTS = "points"
    GAME = "game"  # its number or label, where a sheet holds several
    DATE = "date"
    NOTE = "note"
    SKIP = "skip"
    # These are only ever found, and never told.
    GAME_NAME = "name"  # which of our games was played
    RULES = "rules"
    CARDS = "cards"  # or anything else in a result, such as who laid down
    TOTAL = "total"  # the total so far of the player in that row


TOLD_ROLES = (Role.ROUND, Role.PLAYER, Role.POINTS, Role.GAME, Role.DATE, Role.NOTE, Role.SKIP)
