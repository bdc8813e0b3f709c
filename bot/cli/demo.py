"""`firstreply demo`."""

import asyncio
import os

from bot.cli.terminal import say
from bot.cli.views.screen import Screen
from bot.demo.fake_github import BOT_LOGIN, DemoIssue
from bot.demo.run import run_demo
from bot.planning.marker import read_marker
from bot.service.logs import configure_logs
from bot.text import counted, table


def run() -> None:
    """Watch the real service answer sample issues on a stand-in for GitHub. It needs no credentials."""
    configure_logs(level="warning")
    # The service follows a proxy's variables, and no proxy can reach this machine's loopback.
    os.environ["no_proxy"] = "127.0.0.1"
    say("Starting the service and a stand-in for GitHub on loopback. Nothing leaves this machine.")
    demo = asyncio.run(run_demo())
    screen = Screen()
    rows = [_show(screen, issue) for issue in demo.issues]
    screen.line()
    for line in table(("Issue", "Response", "Labels"), rows):
        screen.line(line)
    answered = sum(bool(issue.comments) for issue in demo.issues)
    say(
        f"\n{counted(len(demo.issues), 'signed webhook')}, {counted(demo.calls, 'API call')}: "
        f"{answered} answered, {len(demo.issues) - answered} left to the maintainers."
    )
    say("Next, see what it would have said on your own issues: firstreply dry-run OWNER/REPO")


def _show(screen: Screen, issue: DemoIssue) -> tuple[str, str, str]:
    """Show the issue with what the stand-in was sent, and give its row of the closing table."""
    screen.heading(f"#{issue.number} {issue.title}")
    for line in ["", *issue.body.split("\n"), ""]:
        screen.line((f"    {line}".rstrip(), "dim"))
    labels, responses = ", ".join(issue.labels), list[str]()
    for comment in issue.comments:
        marked = read_marker(comment)
        responses += marked.marker.findings if marked and marked.marker else ()
        screen.line((f"{BOT_LOGIN} commented{labels and f', and added {labels}'}:", "green"))
        screen.comment(marked.text if marked else comment)
    if not issue.comments:
        screen.line(("No reply and no label: no known cause fits.", "yellow"))
    return f"#{issue.number}", ", ".join(responses) or "(silence)", labels
