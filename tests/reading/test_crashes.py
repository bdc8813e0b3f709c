import json

import pytest

from bot.model import Issue
from bot.reading.crashes import Frame
from bot.reading.report import Report

MODULE = "github.com/acme/terraform-provider-acme"
SDK = (
    "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*Resource).read(0xc000123400)\n"
    "\tgithub.com/hashicorp/terraform-plugin-sdk/v2@v2.29.0/helper/schema/resource.go:783 +0x1a4\n"
)
OWN = f"{MODULE}/internal/disk.expandDisk({{0x1, 0x2}})\n\t{MODULE}/internal/disk/disk.go:41 +0x1a4\n"
FRAME = Frame(provider="acme", function="disk.expandDisk", path="internal/disk/disk.go", line=41)
MESSAGE = "interface conversion: interface {} is nil, not string"


def trace(frames):
    return (
        "Stack trace from the terraform-provider-acme_v1.2.3_x5 plugin:\n\n"
        f"panic: {MESSAGE}\n\ngoroutine 57 [running]:\n{frames}"
    )


def crashes(body):
    return Report(Issue(title="It crashes", body=body)).crashes


def prefixed(prefix, text):
    return "".join(f"{prefix}{line}\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "paste",
    [
        str,
        lambda text: f"```\n{text}```",
        lambda text: prefixed("> ", text),
        lambda text: prefixed("│ ", text),
        lambda text: prefixed(
            "2026-01-05T09:00:00Z [DEBUG] plugin.terraform-provider-acme_v1.2.3_x4: ", text
        ),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: " ".join(text.split()),
        lambda text: json.dumps({"stderr": text}),
    ],
)
def test_a_trace_reads_the_same_however_it_is_pasted(paste):
    (crash,) = crashes(paste(trace(OWN + SDK)))
    assert (crash.message, crash.frame, crash.version) == (MESSAGE, FRAME, "1.2.3")


@pytest.mark.parametrize(
    "frames",
    [
        "strings.Repeat({0x1, 0x2})\n\tstrings/strings.go:554 +0x1\n" + SDK + OWN,
        f"{MODULE}/vendor/github.com/x/y.Get(0x1)\n\t{MODULE}/vendor/github.com/x/y/y.go:3 +0x1\n" + OWN,
        f"{MODULE}/internal/log.Recover.func1()\n\t{MODULE}/internal/log/log.go:9 +0x1\n"
        "panic({0x1, 0x2})\n\truntime/panic.go:770 +0x1\n" + OWN,
        OWN.replace(MODULE, f"{MODULE}/v6"),
        OWN.replace("/acme/", "/terraform-providers/"),
        OWN.replace(f"\t{MODULE}", "\t/home/runner/work/terraform-provider-acme/terraform-provider-acme"),
        OWN.replace(f"\t{MODULE}", "\t/opt/agent/work/5d79fe"),
        OWN.replace(f"\t{MODULE}", "\tC:/src/terraform-provider-acme"),
    ],
)
def test_the_top_frame_is_the_providers_own_with_its_path_in_the_repository(frames):
    assert crashes(trace(frames))[0].frame == FRAME


@pytest.mark.parametrize(
    "function", ["(*Disk).Read", "DiskResource.Update.func1", "Map[...]", "(*List[...]).At", "init.0"]
)
def test_methods_closures_and_generics_keep_their_names(function):
    assert crashes(trace(OWN.replace("expandDisk", function)))[0].frame.function == f"disk.{function}"


@pytest.mark.parametrize(
    "frames",
    [
        SDK,
        f"{SDK}\ngoroutine 1 [select]:\n{OWN}",
        f"{SDK}created by {MODULE}/internal/disk.Start(0x1)\n\t{MODULE}/internal/disk/disk.go:9 +0x1\n",
    ],
)
def test_a_panic_outside_the_providers_code_has_no_frame(frames):
    (crash,) = crashes(trace(frames))
    assert (crash.message, crash.frame) == (MESSAGE, None)


@pytest.mark.parametrize(
    "frames",
    [OWN.splitlines()[0] + "\n" + SDK, OWN.replace(f"\t{MODULE}", f"\t{MODULE}@v1.0.1-0.2022")],
)
def test_a_frame_with_no_file_or_in_a_pinned_library_has_no_place(frames):
    assert crashes(trace(frames))[0].frame == Frame(provider="acme", function="disk.expandDisk")


def test_the_version_is_that_of_the_plugin_that_crashed():
    body = "terraform-provider-acme_v1.0.0_x5 was fine.\n\n" + trace(OWN) + "terraform-provider-tls_v4.0.0"
    assert crashes(body)[0].version == "1.2.3"


def test_a_trace_pasted_twice_is_one_crash():
    assert len(crashes(trace(OWN) * 2)) == 1


def test_the_word_in_a_sentence_is_no_crash():
    assert crashes("No need to panic: the plan is only slow.") == ()
