"""The texts that `firstreply new` starts a file with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill

from bot.authoring.example_text import quoted
from bot.authoring.text_faults import DRAFT_MARK
from bot.matching.response import Response
from bot.model import ResponseKind
from bot.reading.cleaning import clean
from bot.reading.secrets import redact

_LONGEST_TITLE = 100
_SAMPLE_ERROR = "the words of the error that never change"

NO_EXAMPLES = """\
# Issues that must get this response, each with a title and a body: `firstreply new ID --from ISSUE` adds one.
match: []

# Issues that must not: `firstreply new ID --silent ISSUE` adds one.
silent: []
"""

_DRAFTS = {
    "cause": """\
---
# The reply's heading: name the cause.
title: {title}
# likely, or certain where nothing else can cause this.
certainty: likely
{when}
# Words that name the fix. A reporter who has already tried it gets no reply.
# remedy: 'name_of_the_argument'
---
{todo} the reply: the cause in the first sentence, then the fix, then one link.
""",
    "note": """\
---
kind: note
# The note's heading.
title: {title}
{when}
---
{todo} what helps the reporter or a maintainer, whatever the cause.
""",
    "question": """\
---
kind: question
# The question's heading: name what is missing.
title: {title}
# These come off when the reporter answers.
labels: [needs-information]
{when}
# Add an `unless` for the issues that already have the answer.
---
{todo} what you need, and how the reporter gets it.
""",
    "label": """\
---
kind: label
title: {title}
# Added once, with no comment, to feature requests too.
labels: [{label}]
{when}
---
""",
}


@dataclass(frozen=True, slots=True)
class Seed:
    """What a new response starts from: its title, its one alternative, and the exceptions to that."""

    title: str
    when: Mapping[str, Sequence[str]] = field(default_factory=lambda: {"error": [_SAMPLE_ERROR]})
    unless: Sequence[Mapping[str, Sequence[str]]] = ()


def _alternative(conditions: Mapping[str, Sequence[str]]) -> str:
    values = {key: ", ".join(map(quoted, each)) for key, each in conditions.items()}
    lines = (
        f"{key}: [{text}]" if len(conditions[key]) > 1 else f"{key}: {text}" for key, text in values.items()
    )
    return "  - " + "\n    ".join(lines)


def draft(seed: Seed, kind: ResponseKind = "cause", label: str = "triage") -> str:
    """A new response file. A label rule starts with `label`."""
    title = " ".join(redact(clean(seed.title)).split()) or "A known cause"
    if len(title) > _LONGEST_TITLE:
        title = title[:_LONGEST_TITLE].rsplit(" ", 1)[0]
    lines = [_alternative(seed.when)]
    if seed.unless:
        lines += ["# Other failures that read like this one.", "unless:", *map(_alternative, seed.unless)]
    conditions = "\n".join(lines)
    when = f"""\
# Any one alternative is enough. Patterns are RE2; (?P<name>...) lets the body print {{{{ name }}}}.
when:
{conditions}"""
    return _DRAFTS[kind].format(
        title=quoted(title), label=quoted(label[:50]), when=when, todo=f"{DRAFT_MARK}: replace this line with"
    )


def rewording(builtin: Response) -> str:
    """An override of the text alone, which starts as the built-in's."""
    lines = [
        f"Rewords {_named(builtin)}, and keeps its title and conditions.",
        f"Cases: {', '.join(builtin.cases) or 'none'}",
        f"Variables: {', '.join(builtin.variables)}",
        "A variable that was not captured is false in an `if`, and must not be printed.",
    ]
    comment = "\n".join(
        fill(line, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
        for line in lines
    )
    return f"{{#\n{comment}\n-#}}\n{builtin.template.source}"


def narrowing(builtin: Response) -> str:
    """An override that is ready for an `unless`. With no body, it follows the built-in's text."""
    return f"""\
---
# Overrides {_named(builtin)}. Any one alternative here silences it, such as:
#   - prose: '(?i)words of the reporter'
#   - error: 'words of the error'
unless:

# Text below the next line would replace its text.
# Cases: {", ".join(builtin.cases) or "none"}
# Variables: {", ".join(builtin.variables)}
---
"""


def _named(response: Response) -> str:
    return f"the {'built-in' if response.path.startswith('responses/') else 'shared'} {response.id}"
