"""The servers under load, their database, and what they cost."""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path

import django
import psutil
from django.core.management import call_command

from tests.benchmarks.load import report
from tests.benchmarks.load.wire import Address
from tests.support import ROOT, services
from tests.support.proxies import DOMAIN, Proxy
from tests.support.servers import Process, Server


class Stage:
    """Sets this process's Django up on the same code and database as the servers, so that it can fill the database."""

    def __init__(self, *, checkout, production, browsers, with_baseline):
        self.production, self.browsers, self.with_baseline = production, browsers, with_baseline
        self.name = "production" if production else "embedded"
        self._checkout, self._stack = checkout, ExitStack()
        self._services, self._variables = {}, {"DATABASE_URL": "", "REDIS_URL": "", "PYTHONPATH": str(checkout)}

    def __enter__(self):
        self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory("-dizhu")))
        if self.production:
            postgres = self._stack.enter_context(services.Postgres(fsync=True))
            redis = self._stack.enter_context(services.Redis())
            self._services = {"postgres": postgres.process.pid, "redis": redis.process.pid}
            self._variables |= {"DATABASE_URL": postgres.new_database(migrated=False), "REDIS_URL": redis.url()}
        home = self._folder / "home"
        home.mkdir()
        os.environ.update(self._variables, DIZHU_HOME=str(home), DJANGO_SETTINGS_MODULE="config.settings")
        sys.path.insert(0, str(self._checkout))
        django.setup()
        sys.path.pop(0)  # its packages are imported now, and its tests must not replace ours
        call_command("migrate", verbosity=0)
        return self

    def __exit__(self, *_):
        self._stack.close()

    async def seed(self, function, *arguments, **options):
        """Calls a function of `seeding`. That module imports models, so it can be loaded only now."""
        seeding = import_module("tests.benchmarks.load.seeding")
        return await asyncio.to_thread(getattr(seeding, function), *arguments, **options)

    @contextmanager
    def site(self):
        with self._dizhu(1) as (webs, pids):
            yield Site(Address(webs[0].port), pids)

    @contextmanager
    def site_behind_nginx(self, web_count):
        nginx = Proxy(Path(tempfile.mkdtemp(dir=self._folder)), services.free_port(), services.free_port())
        with (
            self._dizhu(web_count, DIZHU_URL=nginx.origin, DIZHU_TRUSTED_PROXIES="127.0.0.1") as (webs, pids),
            nginx.before([webs[0], webs[-1]]),
        ):
            pids["nginx"] = int((nginx.folder / "nginx.pid").read_text())
            yield Site(Address(nginx.https_port, DOMAIN, nginx.tls), pids)

    @contextmanager
    def echo(self):
        command = [sys.executable, str(Path(__file__).with_name("echo.py"))]
        with Server(self._folder, name="echo", command=command, arguments=[], PYTHONPATH=str(ROOT)) as echo:
            yield Site(Address(echo.port), {"echo": echo.process.pid})

    @contextmanager
    def _dizhu(self, web_count, **variables):
        """Yields the web servers, and every process's id by name. Settings are the defaults."""
        command = [sys.executable, str(self._checkout / "manage.py")]
        options = {"command": command, "pace": 1, **self._variables, **variables}
        webs = {f"web{n + 1}": Server(self._folder, name=f"web{n + 1}", **options) for n in range(web_count)}
        others = ("worker", "beat") if self.production else ()
        processes = webs | {name: Process(self._folder, name=name, arguments=[name], **options) for name in others}
        with ExitStack() as stack:
            for each in processes.values():
                stack.enter_context(each)
            yield list(webs.values()), {name: each.process.pid for name, each in processes.items()} | self._services
            errors = [line for each in processes.values() for line in each.output.splitlines() if " ERROR " in line]
        if errors:
            report.row("  errors in the server's log", f"{len(errors)}, the first: {errors[0][:200]}")


class Site:
    """A running server. Every figure covers its processes and all their children, such as those in which bots think."""

    def __init__(self, address, pids):
        self.address = address
        self._roots = {name: psutil.Process(pid) for name, pid in pids.items()}

    def cpu_seconds(self):
        return self._sum(lambda process: sum(process.cpu_times()[:4]))  # with the children that have ended

    def megabytes(self):
        """Resident memory. What several processes share is counted for each of them."""
        return self._sum(lambda process: process.memory_info().rss).total() / 2**20

    def threads(self):
        return self._sum(psutil.Process.num_threads).total()

    def _sum(self, measure):
        totals = Counter()
        for name, root in self._roots.items():
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    totals[name] += measure(process)
        return totals
