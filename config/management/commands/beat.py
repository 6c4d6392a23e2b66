from typing import Any

from config import schedule
from config.schedule import Process
from config.server.background import ProductionCommand


class Command(ProductionCommand):
    help = "Queues the work that falls due: time-outs, bot turns, deals and tournaments. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        schedule.start(Process.BEAT)
        self.run_until_stopped("Dizhu's beat is ready")
