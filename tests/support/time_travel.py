"""`dizhu`, with a clock that a test can put forward. As a script, it takes a file's path before the usual arguments."""

import sys
import threading
import time
from datetime import datetime
from pathlib import Path

import time_machine


class Clock:
    """The test's side. The server's clock runs on from each time that is set, and never goes back at a restart."""

    def __init__(self, folder):
        self._file = folder / "seconds-ahead"
        self._file.write_text("0")
        self.command = [sys.executable, "-m", __name__, str(self._file)]

    def set(self, moment: datetime):
        draft = self._file.with_suffix(".new")
        draft.write_text(str(moment.timestamp() - time.time()))
        draft.replace(self._file)


def follow(file, traveller, ahead):
    while True:
        wanted = float(file.read_text())
        if wanted != ahead:
            traveller.shift(wanted - ahead)
            ahead = wanted
        time.sleep(0.05)


if __name__ == "__main__":
    from config.cli import main

    file = Path(sys.argv.pop(1))
    ahead = float(file.read_text())
    traveller = time_machine.travel(time.time() + ahead).start()
    threading.Thread(target=follow, args=[file, traveller, ahead], daemon=True).start()
    main()
