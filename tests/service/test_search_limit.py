from tests.jobs.test_earlier_issues import locked


async def test_links_that_wait_for_the_search_limit_come_once_it_resets(start, github, repo):
    service = await start()
    github.add_issue(repo, "Resizing fails", locked("db-2"))
    github.limits.searches, github.limits.search_window = 2, 1
    issues = [github.reporter.open_issue(repo, "It fails", locked(f"web-{n}")) for n in range(3)]
    for issue in issues:
        await service.deliver(issue.delivery)
    await github.wait_for_async(lambda: all(issue.comments for issue in issues))
    assert all(len(issue.comments) == 1 and "/issues/1`" in issue.comments[0].body for issue in issues)
