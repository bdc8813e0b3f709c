import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.history import JAMMED, RESPONSE, firstreply, write_issues, write_own_files
from tests.support.programs import require

HOSTILE = '</pre></script><script>window.hit = 1</script><img src="x" onerror="window.hit = 1"><!-- {{ 7*7 }}'
BENT = RESPONSE.replace("Jammed", "Bent").replace("jammed", "bent").replace("certain\n", "likely\n")
ANSWER = {
    "author": {"login": "maintainer"},
    "authorAssociation": "MEMBER",
    "body": HOSTILE,
    "createdAt": "2023-01-08",
}
ISSUES = [
    {
        "title": "First jam",
        "body": "filler\n" * 30 + 'password = "hunter2"\n' + JAMMED,
        "html_url": "https://github.com/o/r/issues/1",
        "state": "closed",
        "state_reason": "not_planned",
        "labels": ["question"],
        "created_at": "2023-01-05",
        "comments": [ANSWER],
    },
    {
        "title": "Bent",
        "body": JAMMED.replace("Jammed", "Bent").replace("jammed", "bent"),
        "created_at": "2023-06-05",
    },
    {
        "title": HOSTILE + "\ud800",
        "body": HOSTILE + " -->\n\n" + JAMMED.replace("w-1", "<img/src=x/onerror=hit=1>"),
        "html_url": "javascript:window.hit=1",
        "labels": [HOSTILE],
        "state": "open",
        "created_at": "2023-06-06",
    },
    *[{"title": HOSTILE, "body": "Error: GearWorn: the gear has too few teeth"}] * 2,
]


@pytest.fixture(scope="module")
def browser():
    chromium = require("chromium", "chromium-browser", "google-chrome", install="apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def report(browser, tmp_path):
    """Opens the report of some issues, which must fetch nothing and log no error."""
    page = browser.new_page(offline=True)
    trouble = []
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
    page.on("pageerror", trouble.append)
    page.on("console", trouble.append)

    def report(issues, *options):
        with_markup = (
            RESPONSE + "\n![x](https://example.com/x.png) <script>hit=1</script> [x](javascript:hit=1)"
        )
        write_own_files(tmp_path, {"widget-jammed": with_markup, "widget-bent": BENT})
        done = firstreply(
            tmp_path, "dry-run", write_issues(tmp_path / "x.jsonl", issues), "--html", "r.html", *options
        )
        assert done.returncode == 0, done.stderr
        page.goto((tmp_path / "r.html").as_uri())
        return page

    yield report
    page.close()
    assert not trouble


def titles(page):
    return page.locator("article:not([hidden]) > header h3")


def test_an_issue_stands_beside_its_reply(report):
    page = report(ISSUES)
    expect(page.locator("h1")).to_contain_text("3 of 5 issues")
    card = page.locator("article").first
    card.scroll_into_view_if_needed()
    expect(card.locator("mark")).to_have_text("WidgetJammed: widget w-1 is jammed")
    expect(card.locator(".comment")).to_contain_text("Widget w-1 needs oil.")
    expect(card.locator("header")).to_contain_text("closed as not planned question")
    expect(card).to_contain_text("first answer, after 3 days")
    issue, reply = card.locator(".issue").bounding_box(), card.locator(".reply").bounding_box()
    assert (issue["y"], issue["x"] < reply["x"]) == (reply["y"], True)
    card.locator("summary").click()
    expect(card.locator("details pre")).to_be_visible()
    expect(page.locator("#recurring")).to_contain_text("GearWorn: the gear has too few teeth")
    assert "hunter2" not in page.content()


def test_the_text_of_an_issue_stays_text(report):
    page = report(ISSUES)
    expect(titles(page).last).to_contain_text(HOSTILE)
    expect(page.locator(".issue").last).to_contain_text(HOSTILE)
    assert page.evaluate("window.hit") is None
    assert page.locator("img, [href^=javascript], #cards script").count() == 0


def test_the_filters(report):
    page = report(ISSUES)
    for name, value in [("Response", "widget-bent"), ("Certainty", "likely")]:
        page.get_by_label(name, exact=True).select_option(value)
        expect(titles(page)).to_have_text(["Bent"])
        page.get_by_text("Clear").click()
        expect(titles(page)).to_have_count(3)
    page.get_by_label("Jun 2023: 1 certain, 1 likely").click()
    expect(page.locator("#shown")).to_have_text("2 of 3 issues")
    page.locator("#responses").get_by_text("widget-jammed").click()
    expect(page.get_by_label("Jun 2023: 1 certain, 0 likely")).to_be_visible()
    page.get_by_text("Clear").click()
    page.get_by_role("searchbox").fill("FILLER")
    expect(titles(page)).to_have_text(["First jam"])
    page.get_by_label("Ending").select_option("open")
    expect(page.locator("#none")).to_be_visible()


def test_changes_against_another_version(report, tmp_path):
    write_own_files(tmp_path / "old", {"widget-jammed": RESPONSE.replace("oil", "lard"), "old-bent": BENT})
    page = report(ISSUES, "--against", "old")
    expect(page.locator("#against")).to_contain_text("1 gained 1 lost 2 reworded")
    expect(page.locator(".diff .removed").first).to_have_text("-Widget `w-1` needs lard.")
    page.get_by_label("Change", exact=True).select_option("lost")
    expect(titles(page)).to_have_text(["Bent"])


def test_a_narrow_window_needs_no_sideways_scrolling(report):
    page = report(ISSUES)
    page.set_viewport_size({"width": 360, "height": 4000})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(("issues", "said"), [([], "has no issues"), ([{"title": "T"}], "stayed silent")])
def test_nothing_to_show(report, issues, said):
    expect(report(issues).locator(".empty")).to_contain_text(said)


def test_the_kinds_and_the_links_beside_the_maintainers_answers(report, tmp_path):
    rule = "---\nkind: label\ntitle: Kettles\nlabels: [kettles]\nwhen:\n  - text: kettle\n---\n"
    write_own_files(tmp_path, {"kettles": rule})
    error = (
        "Error: creating Gearbox: GearTeethWorn: The flywheel of the gearbox has too few teeth for its chain"
    )
    worn = {"repository": "o/r", "body": error}
    page = report(
        [
            ISSUES[0],
            worn | {"number": 8, "title": "Worn again", "comments": [ANSWER | {"body": "Duplicate of #7"}]},
            worn | {"number": 7, "title": "Worn", "state": "open"},
            {"title": "Feature request: a kettle"},
        ]
    )
    for kind, share in {
        "cause": "25.0%",
        "note": "25.0%",
        "question": "0.0%",
        "labels alone": "25.0%",
    }.items():
        figure = page.locator(f".figures [data-kind='{kind}'] dd")
        expect(figure).to_have_text(share)
        expect(figure).to_be_in_viewport()
    row = page.locator("#links tr").last
    expect(row).to_contain_text("Worn again")
    expect(row).to_contain_text("#7 (open) maintainers named it too")
    expect(row).to_contain_text("Duplicate of #7")
    page.get_by_label("Kind", exact=True).select_option("labels alone")
    expect(titles(page)).to_have_text(["Feature request: a kettle"])
    expect(page.locator("article:not([hidden])")).to_contain_text("Adds kettles")
    page.get_by_text("Clear").click()
    page.get_by_label("Link", exact=True).select_option("confirmed")
    expect(titles(page)).to_have_text(["Worn again"])
    page.set_viewport_size({"width": 360, "height": 4000})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
