"""The keys of a response file and of `firstreply.yml`."""

import re
from datetime import date
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from bot.matching.documents import Strict
from bot.model import Certainty, ResponseKind

_T = TypeVar("_T")
_NAME = re.compile(r"[^,\s]+")
_OWNER_AND_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,38}/(?!\.+$)[\w.-]{1,100}", re.ASCII)


def _listed(value: object) -> object:
    return [] if value is None else value if isinstance(value, list) else [value]


def _comma_separated(value: object) -> list[object]:
    items = value if isinstance(value, list) else [] if value is None else [value]
    return [part for item in items for part in (_NAME.findall(item) if isinstance(item, str) else [item])]


def _labels(value: object) -> object:
    """A list of labels. One may hold a comma, so only a lone text is split at them."""
    return (
        [part.strip() for part in value.split(",")]
        if isinstance(value, str) and "," in value
        else _listed(value)
    )


def _repository(name: str) -> str:
    if not _OWNER_AND_NAME.fullmatch(name):
        raise ValueError("Write it as OWNER/REPO, such as example/.github")
    return name


def _provider(name: str) -> str:
    if not _OWNER_AND_NAME.fullmatch(name) or "." in name or "/terraform-provider-" in name.lower():
        raise ValueError("Write each as NAMESPACE/NAME, such as hashicorp/azurerm")
    return name.lower()


def is_label(name: str) -> bool:
    return name == name.strip() and 0 < len(name) <= 50 and name.strip(".") != "" and name.isprintable()


def _label(name: str) -> str:
    if not is_label(name):
        raise ValueError("Use 1 to 50 characters, with no space at either end")
    return name


def _as_text(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


def _lower_case(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _section(value: object) -> object:
    """A section of keys. One whose keys are all commented out is empty."""
    return {} if value is None else value


AnyCase = Annotated[_T, BeforeValidator(_lower_case)]
Section = Annotated[_T, BeforeValidator(_section)]
# One value stands for a list of one.
Many = Annotated[list[_T], BeforeValidator(_listed)]
# Ids, logins and types hold no comma or space, so `a, b` is two of them.
Names = Annotated[list[_T], BeforeValidator(_comma_separated)]
Labels = Annotated[
    list[Annotated[str, AfterValidator(_label)]], Field(max_length=10), BeforeValidator(_labels)
]
Text = Annotated[str, BeforeValidator(_as_text)]


def _equals(value: object) -> object:
    return {"equals": value} if isinstance(value, str | bool) else value


def _with_subjects(value: object) -> object:
    return [{each: ""} if isinstance(each, str) else each for each in _comma_separated(value)]


class TextSpec(Strict):
    """Tests of a piece of text."""

    set: bool | None = None
    equals: Text | None = None
    matches: str | None = None
    same_as: str | None = None
    differs_from: str | None = None


class ValueSpec(TextSpec):
    """Tests of an argument."""

    known: bool | None = None
    expression: str | None = None
    refers_to: Names[str] = []
    target: "ConfigSpec | None" = None
    capture: str | None = None


class ConfigSpec(Strict):
    """Tests of a block."""

    resource: Names[str] = []
    data: Names[str] = []
    module: Names[str] = []
    provider: Names[str] = []
    failing: bool = False
    another: bool = False
    has: dict[str, Annotated[ValueSpec, BeforeValidator(_equals)]] = {}
    lacks: Names[str] = []
    depends_on: "ConfigSpec | None" = None
    unless: Many["ConfigSpec"] = []
    capture: str | None = None


class ConditionsSpec(Strict):
    error: Many[str] = []
    raised_by: Names[str] = []
    about: Names[str] = []
    repository: Many[str] = []
    author: Many[str] = []
    signal: Annotated[list[dict[str, str]], BeforeValidator(_with_subjects)] = []
    prose: Many[str] = []
    text: Many[str] = []
    config: Many[ConfigSpec] = []
    version: Many[dict[str, str]] = []
    missing: Names[Literal["version", "configuration", "debug-log", "error"]] = []
    matcher: Names[str] = []
    lookup: Names[str] = []
    captured: dict[str, Annotated[TextSpec, BeforeValidator(_equals)]] = {}


class AlternativeSpec(ConditionsSpec):
    case: str | None = None
    certainty: AnyCase[Certainty | None] = None
    unless: Many[ConditionsSpec] = []


class DefinitionSpec(Strict):
    """A signal, or a matcher that is written in conditions. `subject` is an example of one, if it takes one."""

    means: str
    when: Many[AlternativeSpec]
    subject: str = ""
    gives: Names[str] = []


class ResponseSpec(Strict):
    """The keys of a response file. None is required here, because an override inherits those that it leaves out."""

    title: Annotated[str, Field(max_length=200)] = ""
    kind: AnyCase[ResponseKind] = "cause"
    certainty: AnyCase[Certainty] = "likely"
    labels: Labels = []
    checked: date | None = None
    sources: Many[str] = []
    when: Many[AlternativeSpec] = []
    unless: Many[AlternativeSpec] = []
    flags: dict[str, Many[ConditionsSpec]] = {}
    remedy: Many[str] = []
    table: list[dict[str, Many[Text]]] = []
    yields_to: Names[str] = []


class LabelSettings(Strict):
    certain: Labels = ["known-cause"]
    likely: Labels = ["possible-cause"]


class SkipSettings(Strict):
    labels: Annotated[list[str], BeforeValidator(_labels)] = ["no-bot"]
    authors: Names[str] = []


class Settings(Strict):
    mode: AnyCase[Literal["live", "shadow", "off"]] = "live"
    extends: Annotated[str, AfterValidator(_repository)] | None = None
    providers: Annotated[Names[Annotated[str, AfterValidator(_provider)]], Field(max_length=10)] = []
    only: Names[str] = []
    enable: Names[str] = []
    disable: Names[str] = []
    shadow: Names[str] = []
    min_certainty: AnyCase[Certainty] = "likely"
    labels: Section[LabelSettings] = Field(default_factory=LabelSettings)
    skip: Section[SkipSettings] = Field(default_factory=SkipSettings)
    footer: Annotated[str, Field(max_length=2000)] = (
        "This reply is automatic, and the issue stays open. Did it help? React with 👍 or 👎."
    )
