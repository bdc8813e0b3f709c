import re
import subprocess
import sys
from pathlib import Path

from bot import Issue, decide, load_rulebook

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"^```{language}\n(.*?)^```", README, re.DOTALL | re.MULTILINE)[1]


def test_the_sample_issue_gets_the_reply_shown():
    title, _, body = block("text").partition("\n")
    reply = decide(Issue(title=title, body=body), load_rulebook())
    assert "\n".join(re.findall(r"^> ?(.*)", README, re.MULTILINE)) == reply.findings[0].text
    assert reply.labels == ("known-cause",)


def test_the_library_sample_runs():
    assert "Standard_B1ls" in subprocess.check_output(
        [sys.executable, "-c", block("python")], encoding="utf-8"
    )


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            text = target.read_text(encoding="utf-8") if anchor else ""
            headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
            assert not anchor or anchor in anchors, f"{page.name}: {path}#{anchor}"
