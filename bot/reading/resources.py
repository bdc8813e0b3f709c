"""Finds which resource types an issue is about."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bot.model import Evidence
from bot.reading.errors import ErrorMessage
from bot.reading.hcl.configuration import Configuration
from bot.reading.layout import BARRIER, Layout
from bot.reading.passage import Passage

MAX_TYPES = 50

_TYPE = re.compile(r"(?<![\w-])(?P<prefix>[a-z][a-z0-9]{1,30}+)(?:_[a-z0-9]{1,40}+){1,15}+(?![\w*])")
_PLACEHOLDER = re.compile(r"_(?:x{3,}|example_\w+)$")
_WELL_KNOWN = ("azurerm", "azuread", "azapi", "aws", "google")


def find_resources(
    layout: Layout,
    errors: Iterable[ErrorMessage],
    configuration: Configuration,
    read_prose: Callable[[], Passage],
    repository: str | None,
    providers: Iterable[str] = (),
) -> tuple[Evidence, ...]:
    """Each type once, with the line that names it.

    They are those in the form's field, the title and the errors. A configuration also holds whatever the failing
    resource stands on, so it counts only if those name none, and the reporter's sentences only after that.
    """
    blocks = [*configuration.named("resource"), *configuration.named("data")]
    declared = [Evidence(line=block.line, text=block.labels[0]) for block in blocks]
    raised = [Evidence(line=each.line, text=each.resource_type) for each in errors if each.resource_type]
    own = (repository or "").lower().partition("/terraform-provider-")[2].partition("-")[0]
    # An argument's name looks like a type, and only a provider's prefix tells them apart.
    prefixes = {
        *_WELL_KNOWN,
        *providers,
        own,
        *(each.text.partition("_")[0] for each in (*declared, *raised)),
    }

    def named(line: int, text: str) -> Iterator[Evidence]:
        for found in islice(_TYPE.finditer(text), 10 * MAX_TYPES):
            if found["prefix"] in prefixes and not _PLACEHOLDER.search(found[0]):
                yield Evidence(line=line, text=found[0])

    chosen = [each for line, text in layout.lines_of("resources") for each in named(line, text)]
    chosen += [*named(0, layout.text.partition(BARRIER)[0]), *raised]
    if not (chosen := chosen or declared):
        prose = read_prose()
        chosen = list(named(prose.line_at(0), prose.text))
    first = {each.text: each for each in reversed(chosen)}
    return tuple(first[text] for text in islice(dict.fromkeys(each.text for each in chosen), MAX_TYPES))
