"""Helpers that play whole tables through the services, and read the resulting ratings."""

from django.core.cache import cache

from config.schedule import job
from tables.ratings.models import CountedHand, Result, Standing
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.party import play_out
from tests.support.tasks import work_off

SPEED = {"game": "classic", "mode": "speed"}


def sweep():
    cache.delete(job("ratings")._lock)  # as if its pause between two runs had passed
    job("ratings").tick()
    work_off()


def play(players, *, script=None, hands=1, rules=SPEED, counted=True, **terms):
    table_id = directing.open_table(Terms(rules=rules, hands=hands, **terms), players, script).table.id
    play_out(table_id)
    if counted:
        sweep()
    return table_id


def standings():
    return list(Standing.objects.order_by("user", "game").values(*_STANDING))


def everything():
    results = Result.objects.order_by("pk").values_list("skill", "change", "title_level")
    return standings(), list(results), list(CountedHand.objects.order_by("pk").values_list("edge"))


_STANDING = ("user", "game", "rating", "deviation", "rated_hands", "provisional", "title_level", "tallies")
