from unittest.mock import Mock

import pytest

from config import schedule
from config.celery import QUEUES
from config.schedule import JOBS, Job, Process
from tests.support.tasks import lose_tasks, work_off


@pytest.fixture
def add_job(monkeypatch, time_machine):
    """`add_job(every=…)` schedules a queued job whose function counts its calls. The clock stands still."""
    time_machine.move_to("2030-01-01", tick=False)
    lose_tasks()

    def add(**options):
        job = Job("example", Mock(), queue="tables", **options)
        monkeypatch.setattr(schedule, "JOBS", [job])
        return job

    return add


def tasks_after_two_ticks(job):
    job.tick()
    job.tick()
    return len(lose_tasks())


def test_each_job_has_its_own_name_and_a_real_queue():
    assert len({job.name for job in JOBS}) == len(JOBS)
    assert all(job.queue in QUEUES and job.process == Process.BEAT for job in JOBS if job.queue)


def test_an_idle_site_queues_only_the_jobs_that_are_unconditional(db):
    lose_tasks()
    for job in JOBS:
        if job.queue:
            job.tick()
    queued = {name for _task, [name] in lose_tasks()}
    assert queued == {
        "account_deletions",
        "clean_up",
        "checks",
        "daily_practice",
        *(f"ping_{queue}" for queue in QUEUES),
    }


def test_nothing_is_queued_until_there_is_something_to_do(add_job):
    job = add_job(every=3600, only_when=Mock(side_effect=[False, False, True, True]))
    assert [tasks_after_two_ticks(job), tasks_after_two_ticks(job)] == [0, 1]


def test_a_lost_task_is_queued_again(add_job, time_machine):
    job = add_job(every=0.5, lost_after=3)
    assert tasks_after_two_ticks(job) == 1
    time_machine.shift(2)
    assert tasks_after_two_ticks(job) == 0
    time_machine.shift(2)
    assert tasks_after_two_ticks(job) == 1


def test_no_task_is_queued_while_one_that_started_late_is_running(add_job, time_machine):
    job, queued_meanwhile = add_job(every=0.5, lost_after=3), []

    def slow_work():
        time_machine.shift(2)
        queued_meanwhile.append(tasks_after_two_ticks(job))

    job.function.side_effect = slow_work
    assert tasks_after_two_ticks(job) == 1
    time_machine.shift(2)
    job.run_task()
    assert queued_meanwhile == [0]


def test_a_frequent_job_is_queued_again_as_soon_as_it_has_run(add_job, db):
    job = add_job(every=0.5)
    for _ in range(2):
        job.tick()
        work_off()
    assert job.function.call_count == 2


def test_an_hourly_job_waits_for_an_hour(add_job, db, time_machine):
    job = add_job(every=3600)
    job.tick()
    work_off()
    time_machine.shift(3599)
    assert tasks_after_two_ticks(job) == 0
    time_machine.shift(2)
    assert tasks_after_two_ticks(job) == 1
