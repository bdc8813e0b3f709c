"""Finds a maintainer's answer among an issue's comments."""

from collections.abc import Iterable

from bot.model import MAINTAINER_ASSOCIATIONS, Comment


def maintainers_answers(comments: Iterable[Comment] | None, reporter: str | None) -> list[Comment]:
    return [
        comment
        for comment in comments or ()
        if comment.association in MAINTAINER_ASSOCIATIONS
        and not comment.by_bot
        and (reporter is None or comment.author != reporter)
    ]


def first_answer(comments: Iterable[Comment] | None, reporter: str | None) -> Comment | None:
    return next(iter(maintainers_answers(comments, reporter)), None)
