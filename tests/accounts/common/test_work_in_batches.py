import asyncio

import pytest

from accounts.common.batches import Batched, Rota


@pytest.mark.django_db(transaction=True)
def test_a_failed_batch_fails_its_own_callers_and_no_later_one():
    invert = Batched(lambda numbers: [1 / number for number in numbers])

    async def scenario():
        return await asyncio.gather(invert(0), invert(1), return_exceptions=True), await invert(4)

    failed, later = asyncio.run(scenario())
    assert ([type(each) for each in failed], later) == ([ZeroDivisionError] * 2, 0.25)


def test_a_rota_visits_everybody_in_batches_and_keeps_a_keys_items_together():
    async def scenario():
        visits = asyncio.Queue()
        rota = Rota(visits.put, seconds=3600, keys_per_batch=2)
        for item in ["a1", "b1", "c1", "a2", "d1", "e1"]:
            rota.add(item[0], item)
        for item in ["b1", "e1", "e1"]:
            rota.discard(item[0], item)
        rota.add("f", "f1")
        rota.hurry()
        return [await visits.get(), await visits.get()], sorted(rota)

    assert asyncio.run(scenario()) == ([["a1", "a2", "f1"], ["c1", "d1"]], ["a1", "a2", "c1", "d1", "f1"])


def test_a_rota_goes_on_after_a_failure_and_stops_when_it_is_empty():
    async def scenario():
        visits = asyncio.Queue()

        async def fail(items):
            visits.put_nowait(items)
            raise OSError

        rota = Rota(fail, seconds=0.001, keys_per_batch=2)
        rota.add("key", "item")
        assert [await visits.get(), await visits.get()] == [["item"]] * 2
        [task] = asyncio.all_tasks() - {asyncio.current_task()}
        rota.discard("key", "item")
        await asyncio.wait([task])
        assert not rota

    asyncio.run(scenario())
