import pytest

from bot.planning.commands import Malformed, Request, Wrong, command_in


@pytest.mark.parametrize(
    ("body", "command"),
    [
        ("/firstreply some-id", Request("some-id")),
        ("Seen this before.\r\n\r\n/firstreply some-id\r\nGood luck.", Request("some-id")),
        ("  /FirstReply\u00a0`some-id`  ", Request("some-id")),
        ("/firstreply x size=D2s_v3 empty=", Request("x", {"size": "D2s_v3", "empty": ""})),
        ('/firstreply x name="a b=c" other=“d e”', Request("x", {"name": "a b=c", "other": "d e"})),
        (r"/firstreply x path=C:\keys\#1", Request("x", {"path": r"C:\keys\#1"})),
        ("/firstreply wrong", Wrong()),
        ("/firstreply Wrong, it's a real bug", Wrong()),
        ("/firstreply wrong-region", Request("wrong-region")),
        ("```\n/firstreply a\n```\n/firstreply b", Request("b")),
    ],
)
def test_commands_as_people_type_them(body, command):
    assert command_in(body) == command


@pytest.mark.parametrize(
    "body",
    [
        "Type /firstreply wrong to fold it.",
        "`/firstreply wrong`",
        "> /firstreply wrong",
        "    /firstreply wrong",
        "````\n```\n/firstreply wrong\n````",
        "~~~\n/firstreply wrong",
        "<!--\n/firstreply wrong\n-->",
        "/firstreplying wrong",
    ],
)
def test_speaking_of_a_command_does_not_run_it(body):
    assert command_in(body) is None


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("/firstreply", "names no response"),
        ("/firstreply x please", "not name=value"),
        ('/firstreply x a="b', "not closed"),
        ("/firstreply x a=" + "b" * 1000, "over 1000 characters"),
    ],
)
def test_a_malformed_command_says_what_is_wrong(body, problem):
    command = command_in(body)
    assert isinstance(command, Malformed)
    assert problem in command.problem
