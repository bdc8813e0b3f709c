"""Finds a maintainer's answer among an issue's comments."""

from collections.abc import Iterable

from bot.model import MAINTAINER_ASSOCIATIONS, Comment


def first_answer(comments: Iterable[Comment] | None, reporter: str | None) -> Comment | None:
    answers = (
        comment
        for comment in comments or ()
        if comment.association in MAINTAINER_ASSOCIATIONS
        and not comment.by_bot
        and (reporter is None or comment.author != reporter)
    )
    return next(answers, None)
