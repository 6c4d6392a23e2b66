"""A task for each kind of `Work`. Each looks at what the table is owed first, so it is safe to run twice."""

from celery import shared_task

from tables.models import Work
from tables.services import bots, clock, dealing, rooms, settlement

play_for_bot = shared_task(name=f"tables.{Work.BOT_TURN}")(bots.play_for_bot)
time_out = shared_task(name=f"tables.{Work.TIME_OUT}")(clock.time_out)
settle = shared_task(name=f"tables.{Work.SETTLEMENT}")(settlement.settle)
deal_next = shared_task(name=f"tables.{Work.NEXT_DEAL}")(dealing.deal_next)
close_if_idle = shared_task(name=f"tables.{Work.CLOSING}")(rooms.close_if_idle)
