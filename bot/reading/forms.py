"""What issue templates put in a body: their headings and their boilerplate."""

import re
from typing import Literal

Role = Literal["version", "output", "request", "docs", "test", "bug", "resources", "configuration", "other"]

_HEADINGS: tuple[tuple[Role, str], ...] = (
    (
        "version",
        r"(?:terraform|opentofu|tofu|azurerm|aws|google|(?:\w{1,20}+ )?provider|module|core|cli|and|&|/|[(), ]){0,24}+"
        r"versions?(?:\(s\))?(?: (?:&|and) provider versions?(?:\(s\))?)?|environment(?: \(.*\))?",
    ),
    (
        "output",
        r"(?:relevant |terminal |debug |panic |error |console )*(?:output|logs?|logging|messages?|error)"
        r"(?:/panic output)?(?: snippet| screenshot\(s\))?|(?:actual|observed|current) (?:behaviou?r|results?)"
        r"|what happened",
    ),
    (
        "request",
        r"(?:new or affected|affected or new) resource.*|potential terraform configuration"
        r"|is your (?:feature )?request related to a.*|describe the (?:solution|feature) you.*"
        r"|describe alternatives you.*|proposal|proposed (?:solution|change|feature)|use[- ]cases?"
        r"|feature (?:request|description)|arm api version stability|requested resource.*",
    ),
    ("docs", r"documentation links?(?:\(s\))?|affected (?:pages|documentation)"),
    ("test", r"impacted tests|failure rates|nightly build test history"),
    (
        "bug",
        r"expected (?:behaviou?r|results?)|what you expected to happen|(?:steps )?to reproduce"
        r"|how to reproduce it(?: \(.*\))?|describe the bug|reproduction code(?: \[required\])?",
    ),
    ("resources", r"(?:affected|related) resource\S*(?: (?:or|and) data source\S*| source\S*)?"),
    ("configuration", r"(?:sample )?terraform configuration(?: files?)?(?: \(if applicable\))?"),
    (
        "other",
        r"community note|is there an existing issue for this|affected location\S*"
        r"|important fact(?:oid)?s(?: and references)?|references|(?:issue )?description"
        r"|would you like to implement a fix|genai / llm assisted development|additional (?:context|information)"
        r"|anything else we need to know|screenshots|question|describe (?:your )?scenario|feedback|tl;dr"
        r"|message\(s\)",
    ),
)
_HEADING = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _HEADINGS))
_ROLES: dict[str | None, Role] = {role: role for role, _ in _HEADINGS}

# How the fixed lines of the templates begin.
_BOILERPLATE = re.compile(
    r"""[-*+•\s_]{0,8}(?:
        \[[ xX]\] | No[ ]response_?$ | (?:None|N/A)$
      | Please[ ](?:vote[ ]on|do[ ]not[ ]leave|include[ ]all[ ]Terraform|list[ ]the|provider?[ ]a[ ]link
            |explain[ ]your[ ]issue|provide[ ]a[ ]clear)
      | If[ ](?:you[ ]are[ ]interested[ ]in[ ]working|(?:an|the)[ ]issue[ ]is[ ]assigned|applicable,[ ]add
            |this[ ]is[ ]an?[ ](?:bug[ ]report|enhancement)|you[ ]have[ ]a[ ]support[ ]request
            |your[ ]issue[ ](?:does[ ]not[ ]fit|appears[ ]when)|this[ ]issue[ ]appears[ ]to[ ]affect
            |Terraform[ ]produced[ ]a[ ]panic)
      | Thank[ ]you[ ]for[ ]opening | Run[ ]`terraform[ ]-v` | To[ ]obtain[ ]the[ ]debug
      | What[ ](?:should[ ]have|actually)[ ]happened\?$ | Are[ ]there[ ](?:anything[ ]atypical|any[ ]other[ ]GitHub)
      | A[ ]clear[ ]and[ ]concise | Optional:[ ]Set[ ]the | Add[ ]any[ ]other[ ]context
      | Security[ ]issues[ ]should | Note[ ]Google[ ]Cloud[ ]customers | Information[ ]about[ ](?:referencing|code)
      | Before[ ]you[ ]submit[ ]an[ ]issue | Customers[ ]working[ ]with[ ]a[ ]Google
      | (?:CLI|Kubernetes|CLI[ ]Extension)[ ][Vv]ersion[ ]\[e\.g\.[^\]]*\][a-z ]*$
    )""",
    re.VERBOSE,
)


def role_of(label: str) -> Role | None:
    """What the section under this heading holds, or None if no template has such a heading."""
    known = _HEADING.fullmatch(label.lower())
    return _ROLES[known.lastgroup] if known else None


def is_boilerplate(line: str) -> bool:
    return _BOILERPLATE.match(line) is not None
