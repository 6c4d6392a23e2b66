"""Deals, seats and codes drawn in a test's own process follow from its name, so that a failure can be repeated.

A test must still hold for any deal: `--luck 1`, `--luck 2` and so on draw others. Real servers draw their own.
"""

import random

import hypothesis
import pytest

hypothesis.settings.load_profile("ci")  # everywhere: the same examples each time, and no deadline


def pytest_addoption(parser):
    parser.addoption("--luck", default="0", help="draw other deals, seats and codes than the usual ones")


@pytest.fixture(autouse=True)
def _repeatable_draws(request, monkeypatch):
    draws = random.Random(f"{request.config.getoption('luck')}:{request.node.nodeid}")
    monkeypatch.setattr(random, "_urandom", draws.randbytes)  # the one source of all that `secrets` draws
