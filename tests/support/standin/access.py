"""Who is calling, and whether GitHub would let them."""

import re
import time
from functools import cache
from urllib.parse import urlencode

import jwt
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey, RSAPublicKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from tests.support.standin.exchange import Refusal, Request, Route, not_found
from tests.support.standin.state import App, Repository
from tests.support.standin.world import World

SUSPENDED = "This installation has been suspended"


def identify(request: Request, route: Route, authorization: str) -> None:
    """Fill in the request's `app` or `token`."""
    scheme, _, credential = authorization.partition(" ")
    if route.needs == "jwt":
        request.app = _signer(request.world, credential if scheme.lower() == "bearer" else "")
    elif authorization:
        token = request.world.tokens.get(credential)
        gone = token and token.installation and token.installation.id not in request.world.installations
        if token is None or gone or token.expires <= time.time():
            raise Refusal(401, "Bad credentials")
        request.token = token


def admit(request: Request, route: Route) -> None:
    """Fill in the request's `repository`, or refuse, or redirect from a former name."""
    token = request.token
    if token and token.installation and token.installation.suspended:
        raise Refusal(403, SUSPENDED)
    if "repo" not in request.parts:
        return
    name = f"{request.parts['owner']}/{request.parts['repo']}".casefold()
    repository = request.repository = request.world.names.get(name)
    if repository is None or (repository.private and not request.app and not belongs(request, repository)):
        raise not_found()
    if name != repository.full_name.casefold():
        raise moved(request, re.sub("^/repos/[^/]+/[^/]+", f"/repositories/{repository.id}", request.path))
    if request.app:
        return
    level = "read" if request.method == "GET" else "write"
    if level == "write" and token is None:
        raise Refusal(401, "Requires authentication")
    if token and token.permissions is not None and route.needs:
        if belongs(request, repository):
            allowed = token.permissions.get(route.needs) in (level, "write")
        else:
            allowed = level == "read"
        if not allowed:
            raise forbidden(route.needs, level)
    if level == "write" and repository.archived:
        raise Refusal(403, "Repository was archived so is read-only.")


def belongs(request: Request, repository: Repository) -> bool:
    token = request.token
    if token is None:
        return False
    if token.installation:
        return repository.installation is token.installation
    return token.repository is repository if token.repository else token.user.login in repository.roles


def forbidden(permission: str, level: str) -> Refusal:
    wanted = {"X-Accepted-GitHub-Permissions": f"{permission}={level}"}
    return Refusal(403, "Resource not accessible by integration", wanted)


def moved(request: Request, path: str) -> Refusal:
    url = f"{request.world.shapes.api}{path}?{urlencode(request.query)}".removesuffix("?")
    return Refusal(301 if request.method == "GET" else 307, "Moved Permanently", {"Location": url}, url=url)


def _signer(world: World, text: str) -> App:
    try:
        issuer = str(jwt.decode(text, options={"verify_signature": False}).get("iss"))
        app = next((app for app in world.apps if issuer in (str(app.id), app.client_id)), None)
        if app is None:
            raise Refusal(404, "Integration not found")
        claims = jwt.decode(
            text, _public_key(app.private_key), algorithms=["RS256"], options={"require": ["exp", "iat"]}
        )
    except jwt.PyJWTError:
        raise Refusal(401, "A JSON web token could not be decoded") from None
    if claims["exp"] > time.time() + 600:
        raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")
    return app


@cache
def _public_key(pem: str) -> RSAPublicKey:
    key = load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=True)
    assert isinstance(key, RSAPrivateKey)
    return key.public_key()
