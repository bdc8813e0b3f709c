"""Joins the reporter's later comments to the issue's body."""

import re

from bot.model import Issue

# Twice GitHub's limit for one body, which leaves room for follow-ups. The rest is not read.
MAX_CHARACTERS = 131_072

_LINE_END = re.compile(r"\r\n?")
_NOT_A_WORD = re.compile(r"[\W_]+")
_BOT_MARKER = "<!-- firstreply"


def reporter_text(issue: Issue) -> str:
    """The body, then each comment by the reporter, less commands and quotes of the bot."""
    if not issue.comments or issue.author is None:
        return issue.body[:MAX_CHARACTERS]
    by_bots = " ".join(_words(comment.body) for comment in issue.comments if comment.by_bot)
    parts = [issue.body]
    for comment in issue.comments:
        if not comment.by_bot and (comment.author or "").casefold() == issue.author.casefold():
            parts.append(_own_lines(comment.body, by_bots))
    return "\n\n".join([parts[0], *(part for part in parts[1:] if part.strip())])[:MAX_CHARACTERS]


def _words(text: str) -> str:
    return _NOT_A_WORD.sub(" ", text).strip().lower()


def _own_lines(body: str, by_bots: str) -> str:
    """A comment without its commands and its quotes of the bot. Other quotes stay, since people quote errors."""
    kept: list[str] = []
    quote: list[str] = []
    for line in [*_LINE_END.sub("\n", body).split("\n"), ""]:
        if line.lstrip().startswith(">"):
            quote.append(line)
            continue
        if quote and not _quotes_bot(quote, by_bots):
            kept += quote
        quote = []
        if not line.lstrip().startswith("/firstreply"):
            kept.append(line)
    return "\n".join(kept).rstrip()


def _quotes_bot(quote: list[str], by_bots: str) -> bool:
    if any(_BOT_MARKER in line or "Known cause: " in line or "Possible cause: " in line for line in quote):
        return True
    lines = [words for line in quote[:50] if (words := _words(line))]
    return sum(len(words) for words in lines if words in by_bots) * 2 > sum(map(len, lines))
