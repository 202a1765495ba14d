"""A line typed on a terminal, with editing, history, Tab and a line of feedback below it.

Only this module loads prompt_toolkit, so it is imported when a person is first asked something.
"""

import asyncio
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from textwrap import fill, wrap
from typing import TypeVar

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Always, Condition, is_done
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

from ladder_cli import signals
from ladder_cli.display.screen import PAGE, safe, takes_colour, width

T = TypeVar("T")

_HISTORY = InMemoryHistory()
_ROOM = 16  # columns for an answer, beside its question
_GLANCE = 0.1  # seconds between looks for a stop


def edit_line(
    question: str, words: Sequence[str], openings: Sequence[str], below: Callable[[str], str]
) -> str:
    """Return what a person types, which is several lines if they were pasted."""
    session = PromptSession[str](
        _wrapped(question),
        completer=_Words(words, openings),
        complete_style=CompleteStyle.READLINE_LIKE,
        complete_while_typing=False,
        history=_HISTORY,
        enable_suspend=True,
        output=_output(),
        color_depth=None if takes_colour(sys.stderr) else ColorDepth.MONOCHROME,
    )

    def feedback() -> str:
        text = safe(below(session.default_buffer.text), sys.stderr)
        return fill(text, (width(sys.stderr) or PAGE) - 1)

    # The library's own toolbar stands at the foot of the screen, far from what is being typed.
    layout = session.layout
    layout.current_window.dont_extend_height = Always()
    line = Window(
        FormattedTextControl(feedback), wrap_lines=True, dont_extend_height=True, style="dim"
    )
    if isinstance(layout.container, HSplit):
        shown = ~is_done & Condition(lambda: bool(feedback()))
        layout.container.children.insert(1, ConditionalContainer(line, shown))
    return _run(session.app)


def read_key(text: str, keys: Mapping[T, Sequence[str]]) -> T | None:
    """Return the action whose key is pressed, with no Enter; or None if the input has ended."""
    bindings = KeyBindings()
    for action, its_keys in keys.items():
        for key in its_keys:
            bindings.add(key)(partial(_end_with, action))
    bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
    bindings.add("c-z")(lambda event: event.app.suspend_to_background())
    shown = "\n".join(safe(line, sys.stderr) for line in text.split("\n"))
    line = Window(FormattedTextControl(shown), wrap_lines=True, dont_extend_height=True)
    app: Application[T] = Application(
        Layout(line), key_bindings=bindings, output=_output(), erase_when_done=True
    )
    try:
        return _run(app)
    except EOFError:
        return None


def _end_with(action: object, event: KeyPressEvent) -> None:
    event.app.exit(result=action)


class _Words(Completer):
    """Finishes what is being typed from any word of it on, since a name may have spaces."""

    def __init__(self, words: Sequence[str], openings: Sequence[str]) -> None:
        self.words = words
        self.openings = openings

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        word_starts = [gap.end() for gap in re.finditer(r"[\s,;=]+", text)]
        for start in (0, *word_starts):
            typed = text[start:].casefold()
            offered = self.words if start else [*self.words, *self.openings]
            fits = [word for word in offered if word.casefold().startswith(typed)]
            if fits:
                yield from (Completion(word, start - len(text)) for word in fits)
                return


@cache
def _output() -> Output:
    output = create_output(stdout=sys.stderr)
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # nothing is drawn at the screen's foot, so never wait to find it
    return output


def _run(app: Application[T]) -> T:
    """Run a prompt. A stop, or a fault while drawing, ends it and is raised from here.

    Raised inside the event loop, a stop can leave it waiting for ever. A fault, as on a closed
    terminal, the library would print to stdout, where a log may be going.
    """

    def end(cause: type[BaseException] | BaseException) -> None:
        if app.future and not app.future.done():
            app.exit(exception=cause)

    async def watch() -> None:
        while not signals.stopping():
            await asyncio.sleep(_GLANCE)
        end(KeyboardInterrupt)

    def begin() -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(lambda _, fault: end(fault.get("exception", EOFError)))
        app.create_background_task(watch())

    with signals.held():
        return app.run(begin, set_exception_handler=False, handle_sigint=False)


def _wrapped(question: str) -> str:
    """Return a question wrapped between words, with room left for the answer."""
    columns = width(sys.stderr) or PAGE
    lines = wrap(question, columns - 1, break_on_hyphens=False) or [""]
    if columns - len(lines[-1]) < _ROOM:
        lines.append(">")
    return "\n".join(lines) + " "
