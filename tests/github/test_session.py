from bot.github.auth import open_session, proxy_for
from tests.support.standin.server import StandIn


def test_the_proxy_is_used_except_for_loopback_and_no_proxy(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://proxy.test:3128")
    monkeypatch.setenv("no_proxy", "ghe.test")
    assert proxy_for("https://api.github.com") == "http://proxy.test:3128"
    assert proxy_for("https://ghe.test:8443/api/v3") is None
    assert proxy_for("https://127.0.0.1:8443") is None


async def test_a_netrc_entry_does_not_get_in_the_way_of_a_token(monkeypatch, tmp_path):
    (netrc := tmp_path / "netrc").write_text("machine 127.0.0.1 login reporter password hunter2\n")
    monkeypatch.setenv("NETRC", str(netrc))
    with StandIn() as github:
        headers = {"Authorization": f"token {github.personal_token()}"}
        async with (
            open_session(github.url) as session,
            session.get(f"{github.url}/user", headers=headers) as answer,
        ):
            assert answer.status == 200
