"""A game scored as it stands, or as it would be under other house rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ladder_cli.errors import LadderError
from ladder_cli.match.audit import audit
from ladder_cli.match.changes import under_rules
from ladder_cli.match.log import DealtGame, Log
from ladder_cli.match.report import Report


class Rescored(NamedTuple):
    report: Report
    totals_before: Mapping[str, int] | None  # under the log's own rules, if they were changed
    faults: Sequence[LadderError]  # of the log as it was written


def rescore(log: Log, rules: Mapping[str, object]) -> Rescored:
    """Return a game under these house rules. A dealt game's cannot change, and raises if asked."""
    if isinstance(log, DealtGame):
        log.check_rules(rules)
    as_written = audit(log).require_playable()
    if not log.changed_by(rules):
        return Rescored(as_written, None, as_written.faults)
    changed = audit(under_rules(log, rules))
    return Rescored(changed, as_written.totals, as_written.faults)
