"""Registering an App from a manifest: the page that a browser sees, and the code's exchange."""

import json
import re
import secrets
from html import escape

from aiohttp import web
from yarl import URL

from tests.support.standin.exchange import Answer, Request, Routes, not_found
from tests.support.standin.world import World

_FORM = re.compile(r"(?:/organizations/([^/]+))?/settings/apps/new")
_MAX_NAME = 34

routes = Routes()


async def browser_page(world: World, request: web.BaseRequest) -> web.Response | None:
    """The form that asks for the App's name, then the redirect with a code. None for any other request."""
    found = _FORM.fullmatch(request.path)
    if not found or request.method != "POST":
        return None
    form = await request.post()
    try:
        manifest = json.loads(str(form["manifest"]))
        name, redirect = str(form.get("name", manifest.get("name", ""))), URL(manifest["redirect_url"])
        URL(manifest["url"]), URL(manifest["hook_attributes"]["url"])
    except (KeyError, ValueError) as error:
        return web.Response(status=422, text=f"Invalid GitHub App configuration: {error!r}")
    free = 0 < len(name) <= _MAX_NAME and all(app.slug != _slug(name) for app in world.apps)
    if "name" in form and free:
        code = secrets.token_hex(20)
        world.manifests[code] = (found[1] or "maintainer", {**manifest, "name": name})
        location = redirect.update_query(code=code, state=request.query.get("state", ""))
        return web.Response(status=302, headers={"Location": str(location)})
    page = f"""<!DOCTYPE html><title>Create GitHub App</title><link rel="icon" href="data:,">
        <form method="post">
        <input type="hidden" name="manifest" value="{escape(json.dumps(manifest))}">
        <label>GitHub App name <input name="name" value="{escape(name)}"></label>
        <p>{"" if free else "That name cannot be used."}</p><button>Create GitHub App</button></form>"""
    return web.Response(text=page, content_type="text/html")


@routes.on("POST", "/app-manifests/{code}/conversions")
def _convert(request: Request) -> Answer:
    if request.parts["code"] not in request.world.manifests:
        raise not_found()
    owner, manifest = request.world.manifests.pop(request.parts["code"])
    app = request.world.add_app(_slug(manifest["name"]), owner)
    app.permissions = {"metadata": "read", **manifest.get("default_permissions", {})}
    app.events = manifest.get("default_events", [])
    app.webhook_url = manifest["hook_attributes"]["url"]
    # GitHub's description lets the secret be null. Here it is so for a webhook that is switched off.
    secret = app.webhook_secret if manifest["hook_attributes"].get("active", True) else None
    private = {"pem": app.private_key, "webhook_secret": secret, "client_secret": "unused"}
    return Answer({**(request.world.shapes.app(app) or {}), **private}, 201)


def _slug(name: str) -> str:
    return re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")
