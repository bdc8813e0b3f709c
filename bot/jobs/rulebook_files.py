"""Builds a rulebook from files that were fetched from GitHub. A sandbox process imports this alone."""

from collections.abc import Mapping
from dataclasses import replace

from bot.authoring.text_faults import draft_fault
from bot.files import rulebook_from
from bot.matching.paths import decode_file
from bot.matching.rulebook import Rulebook


def rulebook_of(files: Mapping[str, bytes]) -> Rulebook:
    """A draft matches offline, so that it can be tuned. Here it counts as broken."""
    rulebook = rulebook_from({path: decode_file(content) for path, content in files.items()})
    drafts = {id: fault for id, each in rulebook.responses.items() if (fault := draft_fault(each))}
    if not drafts:
        return rulebook
    responses = {id: each for id, each in rulebook.responses.items() if id not in drafts}
    return replace(rulebook, responses=responses, faults=(*rulebook.faults, *drafts.values()))
