import atexit
import os
import shutil
import tempfile

os.environ["DIZHU_HOME"] = tempfile.mkdtemp(prefix="dizhu-tests-")
os.environ["DIZHU_PACE"] = "1"
atexit.register(shutil.rmtree, os.environ["DIZHU_HOME"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATABASES, DIZHU_HOME

# A file, as in use: sockets and races reach the database from several threads.
DATABASES["default"]["TEST"] = {"NAME": str(DIZHU_HOME / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
