"""What can be typed at any of the scorekeeper's prompts."""

from ladder_cli.match import night

COMMANDS = (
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
    ("scores", "show every round"),
    ("quit", "stop; every finished round is saved"),
)
WORDS = [*dict.fromkeys(usage.split()[0] for usage, _ in COMMANDS), "date", "help", "nobody"]
FORMS = "A round is one line: 31 340 22 in seat order, or ann 31, bo 13+12+9."
MARGINS = ("date", "note")
EDITS = {
    "join": night.join,
    "leave": night.leave,
    "seats": night.reseat,
    "rename": night.rename,
    "merge": night.merge,
}
