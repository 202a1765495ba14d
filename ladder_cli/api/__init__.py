"""The public API, which docs/scripting.md describes. The package hands these names on."""

from ladder_cli.api.functions import check_hand, deal, hint, load, night, sample, score
from ladder_cli.api.match import Match
from ladder_cli.api.position import Position
from ladder_cli.api.views import View
from ladder_cli.engine.referee import Verdict
from ladder_cli.errors import IllegalError, InputError, LadderError
from ladder_cli.match.standings import Score
from ladder_cli.version import VERSION

__version__ = VERSION
