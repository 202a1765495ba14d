"""What a table says about one round, before any of it is checked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.engine.fields import Field
from ladder_cli.engine.rules import frozen
from ladder_cli.match.called import OUT, Called
from ladder_cli.match.doubts.doubt import Doubt


class Cards(NamedTuple):
    field: Field
    owner: str | None  # None for the table's, or for those of the one player who ended the round
    typed: object


class Said(NamedTuple):
    """Names, cards and points in any spelling, from options, a prompt, a sheet or a program."""

    points: Sequence[tuple[str, object]] = ()  # a name, and points or "out"
    cards: Sequence[Cards] = ()
    named: Sequence[tuple[Field, Iterable[str]]] = ()  # such as who laid down
    sat_out: Iterable[str] = ()
    date_and_note: Mapping[str, str] = frozen({})  # the date and the note; empty text takes one off
    kept: Sequence[Doubt] = ()  # the doubts about it that the table has settled
    # Who was in the round, if it is told whole. Otherwise what is not said stays as it was.
    seated: Sequence[str] | None = None

    def names(self) -> list[str]:
        """Return everyone whom it names."""
        names = [name for name, _ in self.points]
        names += [cards.owner for cards in self.cards if cards.owner]
        names += [name for _, players in self.named for name in players]
        names += [*self.sat_out, *(self.seated or ())]
        return list(dict.fromkeys(names))

    def renamed(self, old: str, new: str) -> "Said":
        """Return the same with a player under another name."""

        def now(name: str) -> str:
            return new if name == old else name

        return self._replace(
            points=[(now(name), points) for name, points in self.points],
            cards=[cards._replace(owner=cards.owner and now(cards.owner)) for cards in self.cards],
            named=[(field, list(map(now, players))) for field, players in self.named],
            sat_out=list(map(now, self.sat_out)),
            kept=[doubt._replace(players=list(map(now, doubt.players))) for doubt in self.kept],
            seated=self.seated and list(map(now, self.seated)),
        )

    def with_points(self, called: Called) -> "Said":
        """Return the same with these points, in place of any that it has for those players."""
        points = dict(self.points)
        for player, each in called.items():
            points[player] = OUT if each is None else each
        return self._replace(points=list(points.items()))


def typed_date_and_note(date: str | None, note: str | None) -> dict[str, str]:
    """Return whichever of a date and a note was given, by its key in the log."""
    date_and_note = {"date": date, "note": note}
    return {key: text for key, text in date_and_note.items() if text is not None}
