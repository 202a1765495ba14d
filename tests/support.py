"""Runs the program as a user does: in this process where that will do, or else in its own."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from unittest.mock import patch

import pexpect
import pyte
import pytest

from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.commands.main import run
from ladder_cli.engine.round import Round
from ladder_cli.signals import STOPS

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
NIGHT_TOTALS = {"Ann": 500, "Bo": -436, "Zoë": 500}

# PYTHONUNBUFFERED would hide what happens when a buffered pipe closes.
_UNSET = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "NO_COLOR", "FORCE_COLOR", "COLUMNS")
ENV = {name: value for name, value in os.environ.items() if name not in _UNSET} | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "error",
    "TERM": "xterm",
    "PAGER": "cat",
}

# Commands that are joined by | or &&, and that the shell would only split into words.
_WORD = r"""(?:[^\s'"$`\\|&;<>(){}*?\[\]~#]|'[^']*'|"[^"$`\\]*")+"""
_ARGUMENTS = rf"(?: +{_WORD})*"
_COMMAND = rf"ladder{_ARGUMENTS}(?: > {_WORD})?"
_PLAIN_LINE = rf"{_COMMAND}(?: (?:\||&&) {_COMMAND})* *"
_NEEDS_A_PROCESS = r"/dev/|--bot[ =]|simulate(?!.*--jobs 1\b)"  # its descriptors, or children


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def sh(line, stdin="", status=0, **env):
    """Run a line in a real shell, and check its status (unless None) and that it did not crash."""
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", line],
        input=_as_bytes(stdin),
        capture_output=True,
        env=ENV | env,
        timeout=120,
    )
    return _checked(line, done.returncode, done.stdout, done.stderr, status)


def ladder(line, stdin="", status=0, **env):
    """Run `ladder` in this process, which is far quicker, unless the line needs a real one."""
    line = f"ladder {line}"
    if env or not re.fullmatch(_PLAIN_LINE, line) or re.search(_NEEDS_A_PROCESS, line):
        return sh(line, stdin, status, **env)
    ended, out, err = 0, b"", b""
    out_before = 0
    for call in re.finditer(rf"(\||&&)? ?ladder({_ARGUMENTS})(?: > ({_WORD}))?", line):
        joint, arguments, target = call.groups()
        if joint == "&&" and ended:
            break
        if joint == "|":
            stdin, out = out[out_before:], out[:out_before]
        out_before = len(out)
        own_status, printed, said = _call(shlex.split(arguments), _as_bytes(stdin), target)
        ended, out, err, stdin = own_status or ended, out + printed, err + said, ""
    return _checked(line, ended, out, err, status)


def _call(arguments, stdin, target):
    """Return the status, stdout and stderr of one command. `target` is a file to take stdout."""
    with ExitStack() as stack:
        out = stack.enter_context(open(*shlex.split(target), "wb")) if target else BytesIO()
        err = BytesIO()
        streams = {
            "stdin": TextIOWrapper(BufferedReader(BytesIO(stdin)), "utf-8", "surrogateescape"),
            "stdout": TextIOWrapper(out, "utf-8", "backslashreplace", write_through=True),
            "stderr": TextIOWrapper(err, "utf-8", "backslashreplace", write_through=True),
        }
        with patch.multiple(sys, **streams), patch.dict(os.environ, ENV, clear=True):
            status = run(arguments)
        return status, b"" if target else out.getvalue(), err.getvalue()


def _as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def _checked(line, ended, out, err, status):
    done = Run(ended, out.decode(errors="replace"), err.decode(errors="replace"))
    assert "Traceback" not in done.err, done.err
    assert "Exception ignored" not in done.err, done.err  # as a warning from a finalizer is
    assert status in (None, done.status), (line, done)
    return done


def answers(*lines):
    return "".join(f"{line}\n" for line in lines)


def read(name):
    return json.loads(Path(name).read_text("utf-8"))


def write(name, data):
    Path(name).write_text(json.dumps(data), "utf-8")


def totals(name):
    return ladder(f"score {name} --json").json["totals"]


@contextmanager
def terminal(line, columns=80, lines=50, **env):
    """A shell line on a real pseudo-terminal, with no colour unless NO_COLOR is set empty.

    It is a dumb one unless TERM says otherwise, so that each prompt is written just once.
    """
    child = pexpect.spawn(
        "bash",
        ["-c", line],
        env=ENV | {"NO_COLOR": "1", "TERM": "dumb"} | env,
        dimensions=(lines, columns),
        encoding="utf-8",
        codec_errors="replace",
        timeout=30,
        # A test run in the background or under nohup would pass on its deafness to these.
        preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL) for number in STOPS],
    )
    child.delaybeforesend = None
    try:
        yield child
    finally:
        child.close(force=True)


def finish(child):
    """What is left on the screen, and the exit status."""
    child.expect(pexpect.EOF)
    child.wait()
    return child.before.replace("\r", ""), child.exitstatus


def screen(line, columns=80, **env):
    with terminal(line, columns, **{"TERM": "xterm", **env}) as child:
        return finish(child)[0]


def patched_program(setup):
    """`ladder` after some Python, which stages a fault at an exact moment."""
    Path("patched.py").write_text(
        "import errno, os, signal, sys\nfrom ladder_cli import _main\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
        f"{dedent(setup)}\nif __name__ == '__main__':\n    _main()\n"
    )
    return f"'{sys.executable}' patched.py"


def patched(setup, line, stdin="", status=0, **env):
    return sh(f"{patched_program(setup)} {line}; exit $?", stdin, status, **env)


def set_up(game, players, rules, **places):
    """A round in which the cards lie as given, and the first player is to move."""
    rules = game.dealt_rules(game.rules(rules), len(players))
    state = game.state(players=tuple(players), rules=rules, **places)
    return Round(game, state, "1", 1, dict.fromkeys(players, 0))


def play(round, *moves):
    for move in moves:
        round.play_typed(move)
    return round


def greedy_move(round):
    greedy = round.game.bots.greedy
    return str(greedy(round.view(round.turn), round.legal(), SeededChoice("1", 1)))


def every_card(state):
    return Counter(card for place in state.places() for card in place.cards)


class Keyboard:
    """A person at an 80 by 24 terminal, who sees what an emulator draws."""

    def __init__(self, child, columns):
        self.child, self._screen = child, pyte.Screen(columns, 24)
        child.logfile_read = self
        self.write, self.flush = pyte.Stream(self._screen).feed, lambda: None
        self._await_prompt()

    def _await_prompt(self):
        # The editor turns on bracketed paste as it opens, and shows the cursor once it has drawn.
        if self.child.expect_exact(["\x1b[?2004h", pexpect.EOF]) == 0:
            self.child.expect_exact("\x1b[?25h")

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display).rstrip()

    def type(self, keys, shows):
        self.child.send(keys)
        while shows not in self.text:
            self.child.read_nonblocking(4096, timeout=30)

    def enter(self, *lines):
        for line in lines:
            self.child.send(f"{line}\r")
            self._await_prompt()
        return self.text


@contextmanager
def keyboard(line, columns=80):
    with terminal(line, columns, 24, TERM="xterm") as child:
        yield Keyboard(child, columns)


def assert_no_worker_is_left():
    with open("workers") as file:
        for worker in file.read().split():
            with pytest.raises(ProcessLookupError):
                os.kill(int(worker), 0)


def starting_by(method):
    return f"""
    import multiprocessing
    if __name__ == "__main__":
        multiprocessing.set_start_method("{method}")
    """
