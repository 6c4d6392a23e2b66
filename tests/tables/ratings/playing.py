"""Whole tables played through the services, and what the ratings make of them."""

import secrets

from engine.decoding import encode
from tables.models import Table
from tables.ratings.models import CountedHand, Result, Standing
from tables.services import directing
from tables.services import play as moves
from tables.services.live import current
from tables.services.rooms import Terms
from tables.signals import swept
from tests.tasks import work_off

SPEED = {"game": "classic", "mode": "speed"}


def sweep():
    swept.send(None)
    work_off()


def play(players, *, script=None, hands=1, rules=SPEED, counted=True, **terms):
    table_id = directing.open_table(Terms(rules=rules, hands=hands, **terms), players, script).table.id
    finish(table_id)
    if counted:
        sweep()
    return table_id


def finish(table_id):
    """Everybody bids where they can, so that each hand has a landlord."""
    while (live := current(table_id)).table.status != Table.Status.FINISHED:
        seat = next((seat for seat in live.to_act if seat.user), None)
        if seat is None:
            work_off()
            continue
        hints = encode(moves.hints(live, seat.user))
        action = next((hint for hint in hints if hint["type"] == "bid"), hints[0])
        moves.act(table_id, seat.user, request_id=secrets.token_hex(8), turn_id=live.turn_id, action=action)


def standings():
    return list(Standing.objects.order_by("user", "game").values(*_STANDING))


def everything():
    results = Result.objects.order_by("pk").values_list("skill", "change")
    return standings(), list(results), list(CountedHand.objects.order_by("pk").values_list("edge"))


_STANDING = ("user", "game", "rating", "deviation", "rated_hands", "provisional", "tallies")
