"""Finds earlier issues with the same failure on GitHub: one search proposes, and the signature decides."""

import asyncio
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from bot.facts import Unknown
from bot.github.issue_json import is_pull_request, issue_from_json
from bot.lookups.earlier_index import MAX_CANDIDATES, twins_among
from bot.matching.matchers.earlier import EarlierIssue, EarlierIssues
from bot.model import Issue
from bot.reading.signature import Signature
from bot.reading.vocabulary import COMMON, FILLERS, NEGATIONS, rare_words

if TYPE_CHECKING:
    from bot.github.api import Api

_MOST_WORDS = 6
_LONGEST_QUERY = 256
# With no colon, quote, bracket or leading hyphen, and in lower case, a word is no qualifier or operator.
_SAFE_WORD = re.compile(r"[a-z][a-z0-9_]{1,79}", re.ASCII)
_REPOSITORY = re.compile(r"[\w.-]{1,39}/[\w.-]{1,100}", re.ASCII)


async def search_earlier(
    api: "Api | None", lookup: EarlierIssues, issue: Issue
) -> tuple[EarlierIssue, ...] | Unknown:
    """The issues before `issue`, in their present state. Raises GitHubError."""
    if not api or not issue.number or not _REPOSITORY.fullmatch(issue.repository or ""):
        return Unknown("earlier issues are only looked up for an issue on GitHub, or in a dry run")
    query = search_query(issue.repository or "", lookup.signature)
    if not query:
        return ()
    route = "/search/issues{?q,sort,order,per_page}"
    found, incomplete = await api.get(
        route, _results, q=query, sort="created", order="asc", per_page=MAX_CANDIDATES
    )
    older = [replace(each, repository=issue.repository) for each in found if _is_older(each, issue)]
    # Reading forty issues would hold up the event loop.
    twins = await asyncio.to_thread(twins_among, older, lookup)
    return Unknown("GitHub's search timed out", retry=True) if incomplete and not twins else twins


def search_query(repository: str, signature: Signature) -> str | None:
    """A query for the signature's rarest words, which every report of it has. None if it has no safe word."""
    words = (
        ["panic", *re.findall(r"\w+", signature.function)]
        if signature.function
        else _telling_words(signature)
    )
    safe = [word for word in dict.fromkeys(map(str.lower, words)) if _SAFE_WORD.fullmatch(word)]
    query = qualifiers = f"repo:{repository} is:issue in:title,body"
    for word in safe[:_MOST_WORDS]:
        if word not in ("and", "or", "not") and len(query) + len(word) < _LONGEST_QUERY:
            query += f" {word}"
    return None if query == qualifiers else query


def _telling_words(signature: Signature) -> list[str]:
    """The rarest first. People paste an error's tail alone, so its code and its opening serve only for want of more."""
    if not signature.template:
        return [signature.resource or "", *signature.lead.split(".")]
    tail = signature.template.rpartition(": ")[2]
    message = tail if len(rare_words(tail.lower().split())) > 2 else signature.template
    written = (word.strip("\"'`.,:;").lower() for word in message.split())
    words = sorted((word for word in written if word not in FILLERS | NEGATIONS), key=COMMON.__contains__)
    return [signature.resource or "", *words] if signature.generic else words


def _results(data: Any) -> tuple[list[Issue], bool]:
    issues = [issue_from_json(item) for item in data["items"] if not is_pull_request(item)]
    return issues, data.get("incomplete_results") is True


def _is_older(one: Issue, other: Issue) -> bool:
    if one.number == other.number:
        return False
    if one.created_at and other.created_at and one.created_at != other.created_at:
        return one.created_at < other.created_at
    return (one.number or 0) < (other.number or 0)
