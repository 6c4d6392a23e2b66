from contextlib import suppress

import psutil
import pytest

from tests.faults.audit import audit
from tests.faults.play import Play

pytestmark = pytest.mark.slow


def test_a_bot_that_crashes_is_replaced(server):
    with Play(server) as play:
        first = play.wait_until(server.thinker)
        play.go()
        first.kill()
        audit(play)
        assert server.thinker() != first


def test_a_bot_that_hangs_is_replaced_and_its_turn_falls_back_on_the_cautious_move(server):
    with Play(server) as play:
        hung, logged = play.wait_until(server.thinker), len(server.output)
        hung.suspend()
        try:
            audit(play)
            assert not hung.is_running()
        finally:
            with suppress(psutil.NoSuchProcess):
                hung.kill()
        assert "failed: TimeoutError" in server.output[logged:]
