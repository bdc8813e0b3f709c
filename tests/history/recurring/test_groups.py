import pytest
import re2
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.history.recurring.groups import Grouper, occurrences
from bot.history.recurring.pattern import conditions_for
from bot.model import Finding, Issue, Reply
from bot.reading.report import Report

PLACE = (
    '\n\n  with aws_eip.a,\n  on main.tf line 3, in resource "aws_eip" "a":\n   3: resource "aws_eip" "a" {'
)

ONE_ERROR = {
    "QuotaReached: Only … gateways fit in …": [
        'creating Gateway "a" (Resource Group "rg"):'
        " network.GatewaysClient#CreateOrUpdate: Failure sending request:"
        ' StatusCode=0 -- Original Error: Code="QuotaReached" Message="Only 5 gateways'
        ' fit in westeurope." Details=[]',
        'updating Hub (Subscription: "0f0f"\nHub Name: "b"): performing Update:'
        " unexpected status 409 (409 Conflict)"
        " with error: QuotaReached: Only 20 gateways fit in East US 2. See https://example.com/help.",
        'creating Hub: unexpected status 400 with response: {"error": {"code": "QuotaReached",'
        ' "message": "Only 1 gateways fit in \'uksouth\'."}}',
    ],
    "LimitExceededException: Table … has too many indexes": [
        "error creating DynamoDB Table: LimitExceededException: Table orders has too many indexes\n"
        "\tstatus code: 400, request id: 1f2e",
        "updating DynamoDB Table (x-1): operation error DynamoDB: UpdateTable, https"
        " response error StatusCode: 400,"
        " RequestID: Q1W2, api error LimitExceededException: Table x-1 has too many indexes" + PLACE,
        "creating Table: operation error DynamoDB: CreateTable, https response error"
        " StatusCode: 400, RequestID: Z,"
        " LimitExceededException: Table users has too many indexes",
    ],
    "Error 400: The disk_image resource … is not ready": [
        "Error creating Disk: googleapi: Error 400: The disk_image resource"
        " 'projects/a/images/b' is not ready,"
        " resourceNotReady",
        "Error waiting for Instance: googleapi: Error 400: The disk_image resource"
        " 'projects/c/images/d' is not ready",
    ],
    "The given key does not identify an element in this collection value": [
        "Invalid index\n\n  on a.tf line 1, in locals:\n   1: x = var.a[0]\n    var.a is"
        " empty list of string\n\n"
        "The given key does not identify an element in this collection value.",
        "Invalid index\n\nThe given key does not identify an element in this collection value.",
    ],
}

TWO_ERRORS = [
    (
        "creating X: AccessDenied: You may not turn this",
        "creating X: UnauthorizedOperation: You may not turn this",
    ),
    (
        "creating X: InvalidSubnetID.NotFound: It does not exist",
        "creating X: InvalidVpcID.NotFound: It does not exist",
    ),
    (
        "creating X: InvalidAMIID.NotFound: It does not exist",
        "creating X: InvalidAMIID.Malformed: It does not exist",
    ),
    ("googleapi: Error 403: The request was refused", "googleapi: Error 409: The request was refused"),
    (
        "googleapi: Error 403: Too much of it, rateLimitExceeded",
        "googleapi: Error 403: Too much of it, quotaExceeded",
    ),
    ("Error code 9, message: It cannot be done now", "Error code 13, message: It cannot be done now"),
    ("logging in: AADSTS700016: Sign-in was refused", "logging in: AADSTS7000215: Sign-in was refused"),
    ("reading X: unexpected status 403 from the gear", "reading X: unexpected status 500 from the gear"),
    (
        'Code="Forbidden" Message="The caller is kept out." InnerError={"code":"ByRole"}',
        'Code="Forbidden" Message="The caller is kept out." InnerError={"code":"ByFirewall"}',
    ),
    (
        'Code="DeploymentFailed" Message="A step failed."'
        ' Details=[{"code":"DiskFull","message":"It cannot go on."}]',
        'Code="DeploymentFailed" Message="A step failed."'
        ' Details=[{"code":"NoQuota","message":"It cannot go on."}]',
    ),
    (
        'Code="InvalidParameter" Message="The value of parameter osDisk.size is invalid."',
        'Code="InvalidParameter" Message="The value of parameter adminName is invalid."',
    ),
    (
        "InvalidChangeBatch: [RRSet of type CNAME with DNS name a.example. is not permitted at apex]",
        "InvalidChangeBatch: [Tried to create resource record set [name='a'] but it already exists]",
    ),
    ("projects/a/topics/b not found", "projects/a/secrets/b not found"),
    ("the volume of this server can be shrunk now", "the volume of this server can not be shrunk now"),
]

NO_ERROR = [
    'reading Topic (a): Get "https://a.example.com/v1/x": dial tcp 10.0.0.1:443: i/o timeout',
    'Error when reading or editing Disk "b": Post https://b.example.com: dial tcp'
    " [2001:db8::1]:443: i/o timeout",
    "reading X: unexpected status 403 from the server",
    "Process completed with exit code 1.",
    "Terraform exited with code 1.",
    "exit status 1",
    "The process '/usr/bin/terraform' failed with exit code 1",
    "Error applying plan:\n\n2 error(s) occurred:",
    "local-exec provisioner error",
    "Apply failed",
    "An unexpected error occurred. Please try again.",
    "",
]


def issue(error):
    return Issue(title="It fails", body=f"```\nError: {error}\n```")


def matches(group, text):
    return all(re2.search(pattern, text) for pattern in conditions_for(group.signatures)["error"])


def groups(*errors, replies=()):
    grouper = Grouper()
    for error, reply in zip(errors, [*replies, *[Reply()] * len(errors)], strict=False):
        grouper.add(issue(error), occurrences(Report(issue(error)), reply))
    return grouper.groups()


@pytest.mark.parametrize("signature", ONE_ERROR)
def test_one_error_is_one_group_whose_pattern_matches_it_all(signature):
    errors = ONE_ERROR[signature]
    [group] = groups(*errors)
    assert (group.signature, group.count) == (signature, len(errors))
    assert all(matches(group, Report(issue(error)).errors[0].text) for error in errors)


@pytest.mark.parametrize(("one", "other"), TWO_ERRORS)
def test_two_errors_are_two_groups(one, other):
    first, second = groups(one, other, other, one, other)
    assert ([member.place for member in first.members], second.count) == ([2, 3, 5], 2)
    assert first.signature != second.signature


@pytest.mark.parametrize("error", NO_ERROR)
def test_what_says_nothing_is_no_group(error):
    assert groups(error, error) == []


def test_an_issue_counts_once_however_often_it_shows_the_error():
    error = "creating X: GearWorn: the gear is worn" + PLACE
    [group] = groups(f"{error}\n\nError: {error.replace('eip', 'vpc')}", error)
    assert (group.count, group.resources) == (2, ["aws_eip", "aws_vpc"])


def test_an_error_that_mostly_gets_a_reply_has_its_response():
    error = "creating X: GearWorn: the gear is worn"
    answered = Reply(findings=(Finding(id="gear", title="", certainty="likely", text=""),))
    assert groups(*[error] * 5, replies=[answered] * 3) == []
    [group] = groups(*[error] * 5, replies=[answered])
    assert (group.count, group.answered) == (4, {"gear": 1})


def test_an_error_without_its_marker_counts_but_a_title_only_joins():
    message = "The gear has too few teeth to turn"
    grouper = Grouper()
    for each in [
        issue(f"creating Gear: GearWornException: {message}"),
        Issue(title="T", body=f"I get:\n\nGearWornException: {message}."),
        Issue(title=message),
        *[Issue(title="Another title that two people happen to share")] * 2,
    ]:
        grouper.add(each, occurrences(Report(each), Reply()))
    assert [group.count for group in grouper.groups()] == [3]


PIECES = st.sampled_from(
    [
        *"\"'`()[]{}:;,.|*+?\\$…é",
        ". ",
        ": ",
        " ",
        " ",
        "a-1",
        "Gear",
        "the",
        "table",
        "ÄB",
        "s/",
        "BadGear: ",
        "\n",
        "Error 400: ",
        'Code="X" Message="',
        " on a.tf line 1: ",
        "creating ",
        "token=abcdef",
        "West US",
        "it's",
    ]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(PIECES, PIECES, PIECES, PIECES, PIECES).map("".join), min_size=4, max_size=4))
def test_whatever_the_errors_a_pattern_matches_its_whole_group(noise):
    errors = [
        f"{before} the gear has too few teeth {after}" for before in noise[:2] for after in noise[2:]
    ] * 2
    for group in groups(*errors):
        for member in group.members:
            texts = [error.text for error in Report(issue(errors[member.place - 1])).errors]
            assert any(matches(group, text) for text in texts)
