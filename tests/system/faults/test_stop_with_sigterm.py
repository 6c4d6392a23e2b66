import psutil
import pytest

from tests.support.servers import PATIENCE, eventually
from tests.system.faults.audit import audit
from tests.system.faults.play import Play
from tests.system.faults.sites import has_ended

pytestmark = pytest.mark.slow


def stop_cleanly(parts):
    children = [child for part in parts for child in psutil.Process(part.process.pid).children()]
    logged = [len(part.output) for part in parts]
    for part in parts:
        part.process.terminate()
    for part, earlier in zip(parts, logged, strict=True):
        assert part.process.wait(PATIENCE) == 0
        assert "Traceback" not in part.output[earlier:]
    eventually(lambda: all(map(has_ended, children)))


@pytest.mark.parametrize("kind", ["server", "cluster"])
def test_every_process_stops_cleanly_in_mid_play_and_loses_nothing(request, kind):
    site = request.getfixturevalue(kind)
    with Play(site) as play:
        play.go()
        stop_cleanly(site.processes)
        site.mend()
        audit(play)


def test_the_worker_and_beat_stop_cleanly_while_redis_is_away(cluster):
    cluster.worker.kill()
    cluster.redis.stop()
    logged = len(cluster.worker.output)
    cluster.worker.start()
    eventually(lambda: "cannot reach its broker" in cluster.worker.output[logged:])
    stop_cleanly([cluster.worker, cluster.beat])
