"""What the options of `record` do to a night."""

from dataclasses import dataclass
from typing import Any

from ladder_cli.engine.fields import Field
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError
from ladder_cli.games import find_game
from ladder_cli.match import changes
from ladder_cli.match.log import Doubt, Night
from ladder_cli.match.names import match_player, read_players
from ladder_cli.match.recording import Cards, Said, keep_round, record_round
from ladder_cli.words import series, split_pair


@dataclass
class RecordChanges:
    """The options, as they were typed."""

    game: Game | None
    players: str | None
    rules: dict[str, object]
    again: bool
    fields: dict[str, Any]  # the game's own options, such as --hand
    points: list[str]
    sit_out: list[str]
    date_and_note: dict[str, str]
    number: int | None  # of the round to correct
    keep: bool
    delete_round: int | None
    join: list[str]
    leave: list[str]
    rename: list[str]
    merge: list[str]
    seats: str | None

    @property
    def has_round(self) -> bool:
        """Whether a round is added or corrected."""
        return bool(self.fields or self.points or self.sit_out or self.date_and_note)

    @property
    def has_change(self) -> bool:
        """Whether they give a round, keep one, or change who plays under which name."""
        return self.has_round or self.keep or any((self.join, self.leave, self.rename, self.merge))

    def start(self, earlier: Night | None = None) -> Night:
        """Return a game with no rounds: the one that follows `earlier`, or else a file's first."""
        if earlier:
            return changes.next_game(earlier, self.game, self.players, self.rules)
        if self.players is None:
            raise InputError("a new night needs --players, such as --players Ann,Bo.")
        game = self.game or find_game()
        return Night(game, read_players(self.players), game.rules(self.rules))

    def apply(self, log: Night) -> list[Doubt]:
        """Make the changes, and return the doubts that --keep has settled."""
        for typed in self.rename:
            changes.rename(log, typed)
        for typed in self.merge:
            changes.merge(log, typed)
        for typed in [*self._newcomers(log), *self.join]:
            changes.join(log, typed)
        if self.seats is not None:
            changes.reseat(log, self.seats)
        changes.adopt_rules(log, self.rules)
        if self.delete_round is not None:
            changes.delete_round(log, self.delete_round)
        if self.has_round:
            record_round(log, self._said(log.game), self.number)
        kept = []
        if self.keep:
            number = len(log.rounds) if self.number is None else self.number
            kept = keep_round(log, number)
        for typed in self.leave:  # last, since they may have played this round
            changes.leave(log, typed)
        return kept

    def _newcomers(self, log: Night) -> list[str]:
        """Return whom --players adds. It may be repeated on every call, but may drop nobody."""
        if self.players is None:
            return []
        names = read_players(self.players)
        missing = [player for player in log.present if not match_player(player, names)]
        if missing:
            raise InputError(
                f"--players leaves out {series(missing)}. Use --leave or --rename for that."
            )
        return [name for name in names if not match_player(name, log.players)]

    def _said(self, game: Game) -> Said:
        game.refuse_other_fields(self.fields, [field.name for field in game.result_fields])
        cards = []
        named = []
        for field in game.result_fields:
            typed = self.fields.get(field.name)
            if typed is None:
                continue
            if field.names_players:
                named.append((field, typed))
            elif field.is_per_player:
                cards += [_owned_cards(field, each) for each in typed]
            else:
                cards.append(Cards(field, None, typed))
        points = [split_pair(pair, "NAME=N") for pair in self.points]
        return Said(points, cards, named, self.sit_out, self.date_and_note)


def _owned_cards(field: Field, typed: str) -> Cards:
    if "=" not in typed:
        return Cards(field, None, typed)
    owner, cards = split_pair(typed, "NAME=CARDS")
    return Cards(field, owner, cards)
