"""A real worker, in a process of its own, whose threads for one kind of task are all held up."""

import subprocess
import sys

import pytest

SCRIPT = """
import threading, django
django.setup()
from config.celery import app
from config.server import background

free, done = threading.Event(), threading.Semaphore(0)

@app.task(name="slow")
def slow(): free.wait()

@app.task(name="quick")
def quick(): done.release()

@app.task(name="job")
def job(blocks): free.wait() if blocks else done.release()

worker = background.start_worker()
for _ in range(20):
    app.send_task("slow")
    app.send_task("job", [True], shadow="long job")
app.send_task("quick")
app.send_task("job", [False], shadow="short job")
print(done.acquire(timeout=60) and done.acquire(timeout=60))
free.set()
background.stop_worker(worker)
"""


@pytest.mark.slow
def test_work_of_one_kind_never_waits_for_another(tmp_path, monkeypatch):
    for name, value in {"DIZHU_HOME": tmp_path, "DATABASE_URL": "", "REDIS_URL": ""}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    ran = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=False)
    assert (ran.stdout, ran.stderr) == ("True\n", "")
