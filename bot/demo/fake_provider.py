"""The demo repository's releases, with a page of docs and a file of source, behind GitHub's routes."""

import base64
from hashlib import sha1

from aiohttp import web

_PAGE_PATH = "docs/resources/volume.md"
_PAGE = """\
# example_volume

## Argument Reference

* `name` - (Required) The volume's name.
* `size` - (Required) Its size in GB.
"""
_SOURCE = """\
package volume

func expandBackup(blocks []any) Backup {
\tbackup := blocks[0].(map[string]any)
\treturn Backup{Days: backup["days"].(int)}
}
"""
_BEFORE = {_PAGE_PATH: _PAGE, "internal/volume/backup.go": _SOURCE}
_AFTER = _BEFORE | {
    _PAGE_PATH: f"{_PAGE}* `encrypted` - (Optional) Whether to encrypt it.\n",
    "CHANGELOG.md": "## 2.3.0\n\n* `example_volume`: add `encrypted`\n",
}
_FILES = {f"v2.{minor}.0": _AFTER if minor >= 3 else _BEFORE for minor in range(6)}


def provider_routes(repo: str) -> list[web.RouteDef]:
    """`repo` is the repository's path in the API."""
    return [
        web.get(repo + "/git/matching-refs/tags", _get_tags),
        web.get(repo + "/git/commits/{id}", _get_commit),
        web.get(repo + "/git/trees/{id}", _get_tree),
        web.get(repo + "/contents/{path:.+}", _get_file),
    ]


async def _get_tags(_: web.Request) -> web.Response:
    refs = [{"ref": f"refs/tags/{tag}", "object": {"type": "commit", "sha": _id(tag)}} for tag in _FILES]
    return web.json_response(refs)


async def _get_commit(request: web.Request) -> web.Response:
    return web.json_response({"sha": request.match_info["id"], "committer": {"date": "2026-01-01T00:00:00Z"}})


async def _get_tree(request: web.Request) -> web.Response:
    is_root = request.match_info["id"] in _FILES
    path, kind = ("docs", "tree") if is_root else (_PAGE_PATH.removeprefix("docs/"), "blob")
    return web.json_response({"tree": [{"path": path, "type": kind, "sha": _id(path)}], "truncated": False})


async def _get_file(request: web.Request) -> web.Response:
    text = _FILES.get(request.query.get("ref", ""), {}).get(request.match_info["path"])
    if text is None:
        raise web.HTTPNotFound
    return web.json_response({"encoding": "base64", "content": base64.b64encode(text.encode()).decode()})


def _id(name: str) -> str:
    return sha1(name.encode(), usedforsecurity=False).hexdigest()
