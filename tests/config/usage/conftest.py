from datetime import UTC, datetime

import pytest

from config.usage import counting

NOON = datetime(2030, 3, 1, 4, tzinfo=UTC)  # in Shanghai


@pytest.fixture(autouse=True)
def _nothing_counted_yet(db, time_machine):
    time_machine.move_to(NOON, tick=False)
    for memory in (counting._visits, counting._api, counting._stored):
        memory.clear()
