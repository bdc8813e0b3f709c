"""A stand-in for GitHub on loopback, and its fixtures. A conftest.py imports those that its tests use."""

import pytest

from tests.support.standin.server import StandIn


@pytest.fixture
def github():
    with StandIn() as standin:
        yield standin


@pytest.fixture
def repo(github):
    return github.add_repository()
