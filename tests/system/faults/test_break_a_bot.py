from contextlib import suppress

import psutil
import pytest

from tests.system.faults.audit import audit
from tests.system.faults.play import Play

pytestmark = pytest.mark.slow


def end(thinker):
    with suppress(psutil.NoSuchProcess):  # the server came first
        thinker.kill()


def test_a_bot_that_crashes_is_replaced(server):
    with Play(server, with_tournament=False) as play:
        first = play.wait_until(server.thinker)
        first.suspend()  # so that it dies with a question in hand
        try:
            play.go()
        finally:
            end(first)
        audit(play)
        assert server.thinker() not in (None, first)


def test_a_bot_that_hangs_is_replaced_and_its_turn_falls_back_on_the_cautious_move(server):
    with Play(server, with_tournament=False) as play:
        hung, logged = play.wait_until(server.thinker), len(server.output)
        hung.suspend()
        try:
            audit(play)
            assert not hung.is_running()
        finally:
            end(hung)
        assert "failed: TimeoutError" in server.output[logged:]
