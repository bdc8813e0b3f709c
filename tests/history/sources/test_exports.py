import csv
import gzip
import io
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.history.sources.exports import read_export
from bot.history.sources.json_export import read_json
from bot.history.sources.reader import merge_events
from bot.history.sources.records import BrokenRecord

ISSUES = [
    {"number": 1, "title": "[Bug] café │", "body": 'a "b", c;\r\n\r\n{"title": "no"}\u2028}, {"x": 1}'},
    {
        "number": 2,
        "title": "Two",
        "body": "",
        "labels": [{"name": "a"}, {"name": "b"}],
        "milestone": {"title": "v1"},
    },
    {"number": 3, "title": "Three", "body": "\tx\\"},
]
EXPECTED = [(issue["number"], issue["title"], issue["body"]) for issue in ISSUES]
PULL_REQUEST = {"number": 9, "title": "Fix", "pull_request": {"url": "x"}}


def dumps(value, **options):
    return json.dumps(value, ensure_ascii=False, **options)


def table(separator, header=("Number", "TITLE", "body")):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([header, *EXPECTED])
    return text.getvalue()


def event(issue, kind="IssuesEvent", **payload):
    return {"type": kind, "repo": {"name": "o/r"}, "payload": {"action": "opened", "issue": issue, **payload}}


def search(items):
    return {"total_count": 3, "incomplete_results": False, "items": items, "search": {"type": "lexical"}}


SHAPES = {
    "array": dumps([ISSUES[0], PULL_REQUEST, *ISSUES[1:]]),
    "indented array": dumps(ISSUES, indent=2),
    "pages back to back": dumps(ISSUES[:2]) + dumps([]) + dumps(ISSUES[2:]),
    "slurped pages": dumps([ISSUES[:2], ISSUES[2:]]),
    "search pages": dumps(search(ISSUES[:1])) + dumps(search(ISSUES[1:]), indent=1),
    "slurped search pages": dumps([search(ISSUES[:1]), search(ISSUES[1:])], sort_keys=True),
    "graphql": dumps({"data": {"repository": {"issues": {"edges": [{"node": issue} for issue in ISSUES]}}}}),
    "lines": "\r\n\r\n".join(map(dumps, ISSUES)),
    "objects from jq": "\n".join(dumps(issue, indent=2) for issue in ISSUES),
    "archive": "\n".join(
        map(dumps, [{"type": "PushEvent", "payload": {}}, *map(event, [PULL_REQUEST, *ISSUES])])
    ),
    "bigquery": "\n".join(dumps(event(i) | {"payload": dumps(event(i)["payload"])}) for i in ISSUES),
    "commas": table(","),
    "semicolons": "sep=;\r\n" + table(";") + ";;\r\n",
    "tabs": table("\t", ("Issue Number", "Summary", " Description ")),
    "bars": table("|"),
}
ENCODINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="export"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(merge_events(read_export(str(path))))

    return read


def outline(records):
    return [f"line {record.line}" if isinstance(record, BrokenRecord) else record.title for record in records]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_issues(read, shape, encoding):
    issues = read(ENCODINGS[encoding](SHAPES[shape]))
    assert [(issue.number, issue.title, issue.body) for issue in issues] == EXPECTED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"title": "a"}\n{"title": "cut\n\nnot json\n{"title": "b"}\n', ["a", "line 2", "line 4", "b"]),
        ('oops\n{"title": "a"}\n{"title": "b"}', ["line 1", "a", "b"]),
        ('{"title": "cut", "body":\n{"title": "a"}\n{"title": "b"}', ["line 1", "a", "b"]),
        ('{"title": "a"}\n{"body": "x"}\n7\nnull\n{"title": "b"}', ["a", "line 2", "line 3", "line 4", "b"]),
        ('{"title": "a"}\n[1, 2]\n{"title": "b"}', ["a", "line 2", "b"]),
        (
            '[{"title":"a"},{"title":x,"labels":[{"name":"l"},{"name":"m"}]},{"title":"b"}]',
            ["a", "line 1", "b"],
        ),
        (
            '[\n {\n  "title": "a"b",\n  "labels": [\n   {}\n  ]\n },\n {\n  "title": "b"\n }\n]',
            ["line 2", "b"],
        ),
        ('[{"title": "a"},\n{"title": "b', ["a", "line 2"]),
        ('[{"title": "a"},\n{"title": "b"}', ["a", "b", "line 2"]),
        ('{"items": [\n{"title": "a"},\n{"title": null},\n{"title": "b"}]}', ["a", "line 3", "b"]),
        ('{"message": "Not Found", "documentation_url": "x"}', ["line 1"]),
        ('{"title": "a", "x": ' + "[" * 100_000 + '\n{"title": "b"}', ["line 1", "b"]),
        ("number,title\n1,a\n2,\n3,x,y\n4,b", ["a", "line 3", "line 4", "b"]),
        ('number,title,body\n1,a,"x\ny"\n2,cut,"x\nmore, text, here\n3,b,"x\ny"\n', ["a", "line 4", "b"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_broken_record_is_named_and_the_rest_are_read(read, text, expected):
    assert outline(read(text)) == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, 11), st.integers(1, 9000), st.integers(1, 50_000), st.sampled_from([None, 2]))
def test_where_the_pieces_end_changes_nothing(broken, size, piece, indent):
    issues = [{"title": str(n), "body": 'é"\n' * size, "x": [True, 1.5e10]} for n in range(12)]
    text = json.dumps(issues, indent=indent).replace(f'"title": "{broken}"', '"title": ?')
    expected = [str(n) for n in range(12)]
    expected[broken] = f"line {text[: text.index('?')].count(chr(10)) or 1}"
    assert outline(read_json("x", (text[at : at + piece] for at in range(0, len(text), piece)))) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    rows = "".join(f"{n},Issue {n},\x1b[31m{'plain words ' * 100}\n" for n in range(1, 600))
    issues = read(f"number,title,body\n{rows}600,Café “au lait”,x\n".encode(encoding), "x.csv")
    assert issues[-1].title == "Café “au lait”"


def test_a_huge_array_is_never_held_whole(tmp_path):
    path = tmp_path / "all.json"
    path.write_text(json.dumps({"items": [{"title": "t", "body": "x" * 4000}] * 5000}))
    tracemalloc.start()
    count = sum(1 for _ in read_export(str(path)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5000
    assert peak < path.stat().st_size / 5


def test_gzip_that_is_cut_short_gives_what_it_has(read):
    whole = gzip.compress("".join(dumps({"title": str(n**7)}) + "\n" for n in range(3000)).encode())
    *issues, last = read(whole[: len(whole) // 2], "x.json.gz")
    assert len(issues) > 1000
    assert outline(issues) == [str(n**7) for n in range(len(issues))]
    assert (last.line, "cut short" in last.problem) == (len(issues) + 1, True)


def test_the_events_of_an_issue_are_one_issue(read):
    issue = ISSUES[0] | {"state": "open", "updated_at": "2024-01-01T00:00:00Z"}
    closed = issue | {"state": "closed", "updated_at": "2024-01-03T00:00:00Z"}
    comment = event(issue, "IssueCommentEvent", comment={"id": 5, "body": "More"})
    first, second = read(
        "\n".join(map(dumps, [event(issue), event(ISSUES[1]), event(closed), comment, comment]))
    )
    assert (first.repository, first.state, [c.body for c in first.comments]) == ("o/r", "closed", ["More"])
    assert (second.number, second.comments) == (2, None)


def test_the_other_columns_of_a_table(read):
    text = (
        "Issues of May\n\n#;Title;State;Labels;Created At;URL\n1.234;Caf\xe9;CLOSED;a, b;2024-05-06 07:08;\n"
    )
    [issue] = read((text + "2;Fix;open;;;https://github.com/o/r/pull/2").encode("cp1252"), "x.csv")
    assert (issue.number, issue.title, issue.state, issue.labels) == (1234, "Café", "closed", ("a", "b"))
    assert issue.created_at.isoformat() == "2024-05-06T07:08:00+00:00"


def test_what_gh_prints_into_a_pipe(read):
    first, second = read('7\tOPEN\t"Quoted" word\tbug, docs\t2024-05-06\n8\tCLOSED\tNext\t\t2024-05-06\n')
    assert (first.number, first.state, first.title, first.labels) == (
        7,
        "open",
        '"Quoted" word',
        ("bug", "docs"),
    )
    assert second.title == "Next"


def test_a_folder_is_read_in_the_order_of_its_numbers(tmp_path):
    files = {
        "10.txt": "Ten",
        "2.md": "\n[Bug] Two\r\nBody\r\n",
        ".hidden": "No",
        "more/x.json": '{"title": "X"}',
    }
    (tmp_path / "more").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    issues = [(issue.number, issue.title, issue.body) for issue in read_export(str(tmp_path))]
    assert issues == [(2, "[Bug] Two", "Body\n"), (10, "Ten", ""), (None, "X", "")]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [("x.xlsx", b"PK\x03\x04\x14\x00", "not text"), ("x.csv", b"a,b\n1,2\n", 'headed "title"')],
)
def test_a_file_of_another_kind(read, name, content, said):
    [broken] = read(content, name)
    assert said in broken.problem
