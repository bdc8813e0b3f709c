"""`kind: label` with a table does a regex labeler's work, and never prints the issue's text."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot import Issue, decide
from tests.support.reading import report, rulebook_with

EXAMPLES = Path(__file__).parents[2] / "examples" / "labels"
RULE = "kind: label\nlabels: 'service/{{ service }}'\n"
TABLE = """
table:
  - {service: disks, resource_type: [acme_disk, acme_disk_*]}
  - {service: [net, core], resource_type: acme_vpc}
  - {service: backup, resource_type: acme_disk_snapshot}
  - {resource_type: acme_nothing}
"""


def labels(keys, title, body=""):
    rulebook = rulebook_with(keys, "")
    assert rulebook.faults == ()
    reply = decide(report(body, title).issue, rulebook)
    assert reply.comment is None
    return list(reply.labels)


def test_the_shipped_examples_pass():
    command = [sys.executable, "-m", "bot", "test", "--repo-dir", EXAMPLES]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "service-labels" in result.stdout
    assert "crash-label" in result.stdout


@pytest.mark.parametrize("when", ["about: acme_*", r"text: '(?P<resource_type>acme_\w+)'"])
@pytest.mark.parametrize(
    ("title", "services"),
    [
        ("acme_disk_snapshot fails", ["disks", "backup"]),
        ("[Feature] acme_vpc for acme_disk and acme_disk_at_everyone", ["net", "core", "disks"]),
        ("acme_other and acme_nothing", []),
    ],
)
def test_every_row_that_fits_gives_its_labels(when, title, services):
    keys = f"{RULE}when: {{{when}, lookup: resource_type}}{TABLE}"
    assert labels(keys, title) == [f"service/{each}" for each in services]


def test_the_column_that_was_looked_up_prints_the_table_s_cell():
    keys = "kind: label\nlabels: '{{ word }}'\nwhen: {prose: '(?P<word>\\S+)', lookup: word}\ntable: [{word: 'a*'}]"
    assert labels(keys, "attack") == ["a*"]


def test_an_unless_takes_out_only_what_it_holds_for():
    keys = f"{RULE}when: {{about: acme_*, lookup: resource_type}}\nunless: {{captured: {{resource_type: acme_vpc}}}}"
    assert labels(keys + TABLE, "acme_vpc, acme_disk") == ["service/disks"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("labels: '{{ word }}'", "only one cell of the `table`"),
        ("labels: '{{ a | upper }}'\ntable: [{a: b}]", "only one cell of the `table`"),
        ("labels: '{{ servce }}'\ntable: [{service: b}]", "Did you mean `service`?"),
        (f"labels: 'x/{{{{ a }}}}'\ntable: [{{a: {'b' * 49}}}]", "this row makes the label `x/bbb"),
        ("", "`labels` is missing"),
    ],
)
def test_a_label_that_could_not_be_added_is_a_fault(keys, words):
    (fault,) = rulebook_with(f"kind: label\nwhen: {{prose: '(?P<word>.+)'}}\n{keys}", "").faults
    assert words in str(fault)


def test_one_file_holds_117_labels_over_1100_resources():
    types = {f"azurerm_service{n % 117}_widget_configuration_{n}": f"service-{n % 117}" for n in range(1100)}
    rows = "".join(
        f"\n  - service: {service}\n    resource_type: [{', '.join(t for t in types if types[t] == service)}]"
        for service in dict.fromkeys(types.values())
    )
    rulebook = rulebook_with(f"{RULE}when: {{about: azurerm_*, lookup: resource_type}}\ntable:{rows}", "")
    assert rulebook.faults == ()
    assert len(rulebook.responses["own"].possible_labels) == 117
    names = list(types)
    for start in range(0, 1100, 44):
        some = names[start : start + 44]
        issue = Issue(title="Fails", body="### Affected Resource(s)\n\n" + "\n".join(some))
        assert decide(issue, rulebook).labels == tuple(f"service/{types[each]}" for each in some)
