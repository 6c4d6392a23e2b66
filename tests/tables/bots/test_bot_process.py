import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import pytest

from tables.bots.process import BotPool, BotProcess, NoAnswer, ProcessLost, ProcessOptions, WarmingUp
from tests.support.servers import eventually
from tests.tables.bots import warm_ups


def bot_process(**options):
    return BotProcess(ProcessOptions(**{"niceness": 1, "seconds_to_think": 60, "seconds_idle": 5} | options))


def once_warm(warming, *question):
    def answer():
        with suppress(WarmingUp):
            return warming.ask(*question)

    return eventually(answer)


def test_an_error_is_named_without_its_text_and_costs_no_process():
    bot = bot_process()
    process = bot.ask(os.getpid)
    with pytest.raises(NoAnswer, match=r"^ValueError$"):
        bot.ask(int, "As Ks")
    assert bot.ask(os.getpid) == process != os.getpid()


def test_a_process_that_dies_is_replaced():
    bot = bot_process()
    with pytest.raises(ProcessLost):
        bot.ask(os._exit, 1)
    assert bot.ask(abs, -3) == 3


def test_a_question_that_hangs_is_cut_off():
    with pytest.raises(ProcessLost, match="TimeoutError"):
        bot_process(seconds_to_think=0.05).ask(time.sleep, 600)


def test_nobody_waits_for_a_warm_up_however_long_it_takes(tmp_path):
    bot = bot_process(warm_up=partial(warm_ups.wait_for, tmp_path / "compiled"))
    ages = []
    for _ in range(3):
        with pytest.raises(WarmingUp) as warming:
            bot.ask(abs, -3)
        ages.append(warming.value.seconds)
    assert ages == sorted(ages)
    (tmp_path / "compiled").touch()
    assert once_warm(bot, abs, -3) == 3


def test_a_warm_up_that_fails_is_the_answer_to_every_question():
    bot = bot_process(warm_up=warm_ups.fail)
    with pytest.raises(NoAnswer, match="MemoryError"):
        once_warm(bot, abs, -3)
    with pytest.raises(NoAnswer, match="MemoryError"):
        bot.ask(abs, -3)


def test_a_pool_uses_a_second_process_only_while_the_first_is_busy(tmp_path):
    pool = BotPool(ProcessOptions(niceness=1, seconds_to_think=60, seconds_idle=5), size=2)
    first = pool.ask(os.getpid)
    with ThreadPoolExecutor() as threads:
        threads.submit(pool.ask, warm_ups.wait_for, tmp_path / "done")
        eventually(lambda: pool._main.is_busy)
        second = pool.ask(os.getpid)
        (tmp_path / "done").touch()
    assert pool.ask(os.getpid) == first != second
    psutil.Process(second).kill()


@pytest.mark.slow
def test_an_idle_process_ends_and_the_next_question_starts_another():
    bot = bot_process()
    first = bot.ask(os.getpid)
    eventually(lambda: not bot._process.is_alive())
    assert bot.ask(os.getpid) != first
