from datetime import UTC, datetime

import pytest
from django.db.models import F

from accounts.common.prepared import Prepared
from accounts.models import User

pytestmark = pytest.mark.django_db

JOINED = datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)


@Prepared
def named(username):
    return User.objects.filter(username=username)


@Prepared
def joined_since(moment):
    return User.objects.filter(date_joined__gte=moment).only("username").annotate(joined=F("date_joined"))


def test_it_loads_the_same_values_as_the_orm():
    User.objects.create(username="zhang")
    prepared, plain = named.first("zhang"), User.objects.get(username="zhang")
    for field in User._meta.concrete_fields:
        assert repr(getattr(prepared, field.attname)) == repr(getattr(plain, field.attname))
    assert named.first("li") is None


def test_it_defers_fields_and_converts_annotations():
    User.objects.create(username="zhang", date_joined=JOINED)
    (found,) = joined_since.all(JOINED)
    assert (found.username, found.joined) == ("zhang", JOINED)
    assert "password" in found.get_deferred_fields()
