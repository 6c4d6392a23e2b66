"""The servers under load, their database, and what they cost."""

import os
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import django
import psutil
from django.core.management import call_command

from tests.support import services
from tests.support.servers import Process, Server


class Stage:
    """Sets this process's Django up on the same database as the servers, so that it can be filled directly."""

    def __init__(self, *, production, webs):
        self.production, self._web_count = production, webs if production else 1
        self._stack = ExitStack()
        self._services, self._urls = [], {"DATABASE_URL": "", "REDIS_URL": ""}

    def __enter__(self):
        self.folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory("-dizhu")))
        if self.production:
            postgres = self._stack.enter_context(services.Postgres(fsync=True))
            redis = self._stack.enter_context(services.Redis())
            self._services = [postgres, redis]
            self._urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        (self.folder / "home").mkdir()
        os.environ.update(self._urls, DIZHU_HOME=str(self.folder / "home"), DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        return self

    def __exit__(self, *_):
        self._stack.close()

    @contextmanager
    def site(self, *, pace=0):
        options = {"pace": pace, **self._urls}
        with ExitStack() as stack:
            webs = [stack.enter_context(Server(self.folder, name=f"web{n}", **options)) for n in range(self._web_count)]
            others = [
                stack.enter_context(Process(self.folder, name=name, arguments=[name], **options))
                for name in (("worker", "beat") if self.production else ())
            ]
            yield Running(webs, [*webs, *others], self._services)
            if complaints := [line for each in webs + others for line in each.output.splitlines() if " ERROR " in line]:
                print(f"{len(complaints)} errors were logged, first: {complaints[0]}")

    @contextmanager
    def baseline(self):
        command = [sys.executable, str(Path(__file__).with_name("echo.py"))]
        with Server(self.folder, name="echo", command=command, arguments=[]) as echo:
            yield Running([echo], [echo], [])


class Running:
    def __init__(self, webs, ours, services):
        self.ports = [web.port for web in webs]
        self._webs = [psutil.Process(web.process.pid) for web in webs]
        self._ours = [psutil.Process(each.process.pid) for each in ours]
        self._services = [psutil.Process(each.process.pid) for each in services]

    def cpu_seconds(self):
        """The total for all server-side processes, except those in which bots think."""
        total = sum(sum(process.cpu_times()[:2]) for process in self._ours)
        for service in self._services:
            for process in (service, *service.children()):
                with suppress(psutil.NoSuchProcess):
                    total += sum(process.cpu_times()[:4])  # with the children that have ended
        return total

    def web_megabytes(self):
        return sum(process.memory_info().rss for process in self._webs) / 2**20
