from datetime import timedelta

from django.utils import timezone

from accounts.common.probes import Probe
from accounts.models import User


def test_a_probe_asks_with_the_present_time_and_its_other_conditions(make_user, time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    has_guest_joined = Probe(lambda now: User.objects.filter(date_joined__lte=now, username="guest"))
    make_user("member", date_joined=timezone.now())
    make_user("guest", date_joined=timezone.now() + timedelta(days=365))
    assert not has_guest_joined()
    time_machine.move_to("2031-01-02")
    assert has_guest_joined()
