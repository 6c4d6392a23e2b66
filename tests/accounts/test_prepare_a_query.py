from datetime import timedelta

from django.utils import timezone

from accounts.common.prepared import Prepared
from accounts.models import User


def test_each_call_has_its_own_arguments_and_they_stay_text(make_user):
    joined_by = Prepared(lambda name, now: User.objects.filter(date_joined__lte=now, is_active=True, username=name))
    one, other, now = make_user(), make_user(), timezone.now()
    assert [joined_by.all(user.username, now) for user in (one, other)] == [[one], [other]]
    assert joined_by.first(one.username, now).date_joined == one.date_joined
    assert joined_by.first(one.username, now - timedelta(days=1)) is None
    assert joined_by.rows("' OR 1 = 1 -- %s", now) == []
