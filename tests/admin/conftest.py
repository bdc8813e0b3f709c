from tests.support.contract import contract  # noqa: F401
from tests.support.jobs import app, session  # noqa: F401
from tests.support.standin import github, repo  # noqa: F401
