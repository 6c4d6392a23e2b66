import os
import sysconfig

import pytest


def require(condition, reason):
    """Skips a test whose tool is absent, except in CI, where a skip would hide that it never ran."""
    if condition:
        return
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def lend_libraries(environment):
    """Lets another virtual environment find this one's libraries, after its own."""
    libraries = next(environment.glob("lib/*/site-packages"))
    (libraries / "lent.pth").write_text(sysconfig.get_path("purelib"))
