"""A site as in production: web processes, a worker and beat, on a PostgreSQL and a Redis of their own."""

from contextlib import ExitStack, contextmanager

from tests.support import services
from tests.support.requirements import require
from tests.support.servers import Process, Server


class Cluster:
    """A context manager. Each of `postgres`, `redis`, `webs`, `worker` and `beat` can be stopped and started."""

    def __init__(self, folder, *, webs=2, pace=0, fsync=False, migrated=True):
        self._folder, self._web_count, self._pace, self._fsync, self._migrated = folder, webs, pace, fsync, migrated

    def __enter__(self):
        require(services.are_installed(), "PostgreSQL or Redis is not installed")
        with ExitStack() as stack:
            self.postgres = stack.enter_context(services.Postgres(fsync=self._fsync))
            self.redis = stack.enter_context(services.Redis())
            self.urls = {
                "DATABASE_URL": self.postgres.new_database(migrated=self._migrated),
                "REDIS_URL": self.redis.url(),
            }
            shared = {"pace": self._pace, **self.urls}
            self.webs = [Server(self._folder, name=f"web{n}", **shared) for n in range(self._web_count)]
            self.worker = Process(self._folder, name="worker", arguments=["worker"], **shared)
            self.beat = Process(self._folder, name="beat", arguments=["beat"], **shared)
            for together in (self.webs, [self.worker, self.beat]):  # the web processes migrate
                for process in together:
                    process.launch()
                    stack.callback(process.kill)
                for process in together:
                    process.await_ready()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def processes(self):
        return [*self.webs, self.worker, self.beat]

    @property
    def output(self):
        return "".join(process.output for process in self.processes)


@contextmanager
def site(folder, *, production):
    """One server to talk to, on either back end."""
    if production:
        with Cluster(folder, webs=1) as cluster:
            yield cluster.webs[0]
    else:
        with Server(folder) as server:
            yield server
