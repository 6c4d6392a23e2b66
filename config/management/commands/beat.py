from typing import Any

from config.ops.metrics import processes
from config.server import background
from config.server.background import ProductionCommand


class Command(ProductionCommand):
    help = "Queues the work that falls due: time-outs, bot turns, deals and tournaments. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        background.start_sweepers()
        background.start_pool_checks()
        processes.keep_showing_beat()
        self.run_until_stopped("Dizhu's beat is ready")
