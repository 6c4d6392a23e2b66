"""The site's own settings on throw-away data: SQLite, or with DIZHU_TEST_BACKEND=production, PostgreSQL and Redis."""

import atexit
import os
import tempfile
from contextlib import ExitStack

from tests.support import services
from tests.support.servers import copy_migrated_sqlite

_cleanup = ExitStack()
atexit.register(_cleanup.close)

os.environ["DIZHU_HOME"] = _cleanup.enter_context(tempfile.TemporaryDirectory("-dizhu", ignore_cleanup_errors=True))
os.environ["DIZHU_PACE"] = "1"
os.environ["DATABASE_URL"] = os.environ["REDIS_URL"] = ""  # never those of a real site
if os.environ.get("DIZHU_TEST_BACKEND") == "production":
    os.environ["DATABASE_URL"] = _cleanup.enter_context(services.Postgres()).new_database()
    os.environ["REDIS_URL"] = _cleanup.enter_context(services.Redis()).url()

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, DIZHU_HOME, DIZHU_PRODUCTION, MIDDLEWARE  # noqa: E402

# The database is new and migrated already. On SQLite it is a file, because several threads reach it.
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
if not DIZHU_PRODUCTION:
    copy_migrated_sqlite(DIZHU_HOME / "dizhu.sqlite3")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# It would index every static file for each new test client, and start an event loop for each request.
STATIC_MIDDLEWARE = MIDDLEWARE.pop(MIDDLEWARE.index("config.assets.serving.StaticMiddleware"))

# Query counts must not depend on the time. A change made in this process is still seen at once.
DIZHU_SETTINGS_MAX_AGE = float("inf")

# Whether a test reaches the limit must not depend on the machine's speed. Its own tests put it back and stop the clock.
DIZHU_REQUESTS_PER_SECOND = float("inf")
