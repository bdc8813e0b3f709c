"""Standard output: styled on a terminal, plain lines elsewhere, and never acting on foreign text."""

import io
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from bot.model import Evidence
from bot.text import printable

_WIDEST_REPLY = 100
_HANG = 2


class Screen:
    def __init__(self, *, aside: bool = False) -> None:
        """`aside` writes to standard error, where standard output is taken by JSON."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self._console = Console(stderr=aside, markup=False, highlight=False, emoji=False)

    @property
    def is_terminal(self) -> bool:
        return self._console.is_terminal

    def clear(self) -> None:
        self._console.clear()

    def line(self, *parts: str | tuple[str, str]) -> None:
        """Prints a line of parts, each a text or a text and its style. Only a terminal gets it wrapped."""
        styled = (part if isinstance(part, tuple) else (part, "") for part in parts)
        line = Text.assemble(*((printable(text), style) for text, style in styled))
        margin = len(line.plain) - len(line.plain.lstrip())
        if self.is_terminal and len(line) > self._console.width > margin + _HANG:
            first, *others = line[margin:].wrap(self._console, self._console.width - margin - _HANG)
            line = Text("\n").join(
                [Text(" " * margin) + first, *(Text(" " * (margin + _HANG)) + each for each in others)]
            )
        self._console.print(line, soft_wrap=True)

    def heading(self, text: str) -> None:
        self.line()
        self.line((text, "bold"))

    def evidence(self, evidence: Iterable[Evidence], margin: int) -> None:
        for each in evidence:
            place = f"line {each.line}" if each.line else "title"
            self.line(" " * margin, (f"{place}: ", "dim"), each.text)

    def comment(self, markdown: str) -> None:
        """Prints a comment: rendered on a terminal, and in a pipe as the Markdown that would be posted."""
        lines = [printable(line) for line in markdown.split("\n")]
        if not self.is_terminal:
            for line in lines:
                self.line(line)
            return
        # Imported here, since its syntax highlighter is slow to load.
        from rich.markdown import Markdown
        from rich.panel import Panel

        rendered = Markdown("\n".join(lines), code_theme="ansi_dark", hyperlinks=False)
        self._console.print(
            Panel(rendered, border_style="dim", width=min(self._console.width, _WIDEST_REPLY))
        )
