from tests.support.contract import contract  # noqa: F401
from tests.support.jobs import app, app_bot, database, session  # noqa: F401
from tests.support.standin import github  # noqa: F401
