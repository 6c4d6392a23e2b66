import os

import pytest


def require(condition, reason):
    """Skips a test whose tool is absent, except in CI, where a skip would hide that it never ran."""
    if condition:
        return
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
