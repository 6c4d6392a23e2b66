"""The Dockerfile built with buildah, and compose.yaml's Dizhu services run from the image, with no image registry.

It takes minutes and needs root, so it runs only when DIZHU_TEST_DEBIAN names a folder for the base system.
The containers share this machine's network, and use its PostgreSQL and Redis programs.
"""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.support import services
from tests.support.requirements import require
from tests.support.servers import PASSWORD, PLAIN_HTTP, Process, Server, play_to_the_end

ROOT = Path(__file__).parents[3]
DEPLOY = ROOT / "config" / "deploy"
RUNTIME = ["--runtime=runc", "--network=host"]  # crun does not start where cgroups are in hybrid mode

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif("DIZHU_TEST_DEBIAN" not in os.environ, reason="DIZHU_TEST_DEBIAN is not set"),
]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Image:
    """Kept in a folder of its own, apart from this machine's other images."""

    def __init__(self, folder):
        self._buildah = ["buildah", "--root", folder / "images", "--runroot", folder / "run"]

    def buildah(self, *arguments):
        return run(*self._buildah, *arguments)

    def build(self, debian):
        base = self.buildah("from", "scratch")
        self.buildah("add", base, debian, "/")
        self.buildah("config", "--env", "PATH=/usr/sbin:/usr/bin", base)
        self.buildah("commit", "--rm", base, "base")
        options = ["--pull-never", "--build-arg=BASE=base", "--volume=/etc/ssl/certs:/etc/ssl/certs:ro"]
        self.buildah("build", *RUNTIME, *options, "--file", DEPLOY / "Dockerfile", "--tag", "dizhu", ROOT)
        self.config = json.loads(self.buildah("inspect", "--type=image", "dizhu"))["OCIv1"]["config"]

    def new_volume(self, folder):
        """As Docker makes one: with the owner and mode of the image's own folder."""
        [self._mount_point] = self.config["Volumes"]
        files = self.buildah("mount", self.buildah("from", "dizhu"))
        run("cp", "--archive", files + self._mount_point, folder)
        return f"{folder}:{self._mount_point}"

    def new_container(self, volume, variables):
        """The start of a command that runs in it."""
        options = [f"--env={name}={value}" for name, value in (variables | {"DIZHU_PACE": 0}).items()]
        return [*self._buildah, "run", *RUNTIME, f"--volume={volume}", *options, self.buildah("from", "dizhu"), "--"]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    for program in ("buildah", "debootstrap", "runc"):
        require(shutil.which(program), f"{program} is not installed")
    debian = Path(os.environ["DIZHU_TEST_DEBIAN"])
    if not debian.exists():
        run("debootstrap", "--variant=minbase", "--include=python3-venv,python-is-python3", "bookworm", debian)
    folder = tmp_path_factory.mktemp("buildah")
    image = Image(folder)
    image.build(debian)
    yield image
    image.buildah("rm", "--all")
    image.buildah("rmi", "--all")


class Container(Process):
    def kill(self):
        """Killing buildah would leave its container running, so it is asked to stop."""
        self.process.terminate()
        self.process.wait()


class WebContainer(Container, Server):
    pass


def play_each_game(server):
    player = server.register()
    for game in ("classic", "chuxiong"):
        table = player.post("tables/against-bots/", rules={"game": game}, bot_level="expert", hands=1, clock=600)["id"]
        with player.socket(table) as socket:
            assert table in socket.recv()
        totals = play_to_the_end(table, player)["totals"]
        assert (any(totals), sum(totals)) == (True, 0)
    return player


def test_the_image_alone_serves_a_site_and_keeps_its_data_in_the_volume(image, tmp_path):
    volume = image.new_volume(tmp_path / "volume")

    with WebContainer(tmp_path, command=image.new_container(volume, {}), arguments=image.config["Cmd"]) as server:
        assert "创建房间" in httpx.get(server.url, **PLAIN_HTTP).text
        player = play_each_game(server)
    assert "Traceback" not in server.output

    with WebContainer(tmp_path, command=image.new_container(volume, {}), arguments=image.config["Cmd"]) as server:
        login = {"username": player.user["username"], "password": PASSWORD}
        assert httpx.post(f"{server.url}/api/v1/auth/login/", json=login, **PLAIN_HTTP).is_success


def test_the_services_of_the_compose_file_start_together_and_play(image, tmp_path):
    require(shutil.which("docker-compose"), "docker-compose is not installed")
    require(services.are_installed(), "PostgreSQL or Redis is not installed")
    settings = os.environ | {"DIZHU_URL": "http://localhost", "POSTGRES_PASSWORD": "unused"}
    described = json.loads(run("docker-compose", "config", "--format=json", cwd=DEPLOY, env=settings))["services"]
    volume = image.new_volume(tmp_path / "volume")

    with services.Postgres() as postgres, services.Redis() as redis, ExitStack() as stack:
        urls = {"DATABASE_URL": postgres.new_database(migrated=False), "REDIS_URL": redis.url()}

        def container(name):
            return image.new_container(volume, described[name]["environment"] | urls)

        waiting = {name: service for name, service in described.items() if "build" in service}
        started = {}
        while waiting:  # as Compose does: at once all whose dependencies are healthy
            together = [name for name, service in waiting.items() if waiting.keys().isdisjoint(service["depends_on"])]
            for name in together:
                kind = WebContainer if "ports" in described[name] else Container
                arguments = waiting.pop(name)["command"] or image.config["Cmd"]
                started[name] = kind(tmp_path, name=name, command=container(name), arguments=arguments)
                started[name].launch()
                stack.callback(started[name].kill)
            for name in together:
                started[name].await_ready()
                if check := described[name].get("healthcheck"):
                    port = f":{started[name].port}"
                    run(*container(name), *(word.replace(":8000", port) for word in check["test"][1:]))

        play_each_game(started["web2"])
        run(*container("worker"), "dizhu", "backup", "backup.zip")
        output = "".join(process.output for process in started.values())
        assert "Traceback" not in output
        assert "failed" not in output
