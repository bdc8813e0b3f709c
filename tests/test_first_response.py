"""A whole first response from files that two repositories share, through the real `serve` and as a workflow."""

import asyncio
import json

import pytest

from bot.action import run_step
from tests.support.jobs import FILES, QUOTA, SETTINGS, response_path
from tests.support.service import Process, settings_for
from tests.support.standin import github  # noqa: F401

SERVICE_LABELS = """---
kind: label
title: The service of each resource
labels: ['service/{{ service }}']
when:
  - about: 'azurerm_*'
    lookup: resource_type
table:
  - {service: widgets, resource_type: [azurerm_widget]}
  - {service: gadgets, resource_type: [azurerm_gadget]}
---
"""
SHARED = FILES | {SETTINGS: "enable: [needs-*]", response_path("services"): SERVICE_LABELS}
ANSWER = f"""```
Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/azurerm v4.20.0
```

```hcl
resource "azurerm_gadget" "main" {{
  name   = "main"
  region = "north"
}}
```

```
{QUOTA}
```"""


@pytest.fixture(params=["app", "workflow"])
def settle(request, github, tmp_path):  # noqa: F811
    """Waits until the bot has dealt with an issue's latest event."""

    def run_workflow(issue):
        (tmp_path / "event.json").write_text(json.dumps(issue.delivery.payload))
        environment = {
            "GITHUB_API_URL": github.url,
            "GITHUB_TOKEN": github.workflow_token(issue.repository),
            "GITHUB_EVENT_NAME": issue.delivery.event,
            "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
        }
        result = asyncio.run(run_step(environment))
        assert (result.failed, result.faults) == (False, ())

    def wait_for_service(issue):
        delivery = issue.delivery
        github.wait_for(lambda: any(each.delivery is delivery for each in github.attempts))
        service.wait_until_idle()

    if request.param == "workflow":
        yield run_workflow
        return
    with Process(settings_for(github, f"sqlite:///{tmp_path}/firstreply.db"), tmp_path / "log") as service:
        github.app.webhook_url = service.webhook
        yield wait_for_service
        assert "Traceback" not in service.log and "broken file" not in service.log


def test_labels_a_question_and_then_the_cause(github, settle):  # noqa: F811
    github.add_repository("example/shared", files=SHARED)
    one, two = (
        github.add_repository(f"example/{name}", files={SETTINGS: "extends: example/shared"})
        for name in ("terraform-provider-azurerm", "terraform-azurerm-widgets")
    )

    request = github.reporter.open_issue(
        two, "Support for colours in azurerm_widget", "Please add a `colour`."
    )
    settle(request)
    assert (request.labels, request.comments) == (["service/widgets"], [])

    report = github.reporter.open_issue(
        one, "azurerm_gadget fails on apply", "It fails with an error every time."
    )
    settle(report)
    [comment] = report.comments
    assert comment.body.count("- **") == 2 and "terraform version" in comment.body
    assert report.labels == ["needs-information", "service/gadgets"]

    github.reporter.comment(report, ANSWER)
    settle(report)
    assert report.bot_comments == [comment]
    assert "Ask for more in `north`." in comment.body and "terraform version" not in comment.body
    assert report.labels == ["service/gadgets", "known-cause"]

    for issue in (request, report):
        github.maintainer.unlabel(issue, issue.labels[0])
        settle(issue)
        github.reporter.edit(issue, body=f"{issue.body} Thank you.")
        settle(issue)
    assert (request.labels, request.comments) == ([], [])
    assert (report.labels, report.bot_comments) == (["known-cause"], [comment])
