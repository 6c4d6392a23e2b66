from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from config import schedule
from config.celery import QUEUES
from config.schedule import Process
from config.server import background
from config.server.background import ProductionCommand


class Command(ProductionCommand):
    help = "Runs a Celery worker for bots, time-outs, settlements, tournaments and reviews. Start as many as you like."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", action="append", choices=QUEUES, help="only this one; the default is all")
        parser.add_argument("--threads", type=int, default=background.WORKER_THREADS, help="for each kind of task")

    def handle(self, *args: Any, **options: Any) -> None:
        queues = options["queue"] or QUEUES
        worker = background.start_worker(queues, max(1, options["threads"]))
        schedule.start(Process.WORKER)
        if not self.run_until_stopped(f"Dizhu's worker is ready for: {', '.join(queues)}", worker.is_alive):
            raise CommandError("The worker has failed.")
        background.stop_worker(worker)
