from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from knox.models import AuthToken

from accounts.clubs.models import RosterEntry
from accounts.clubs.services.clubs import create_club
from accounts.models import User
from config.ops import cleanup
from tables.chat.models import Line
from tables.services import seating
from tests.tables.conftest import party
from tests.tournaments.conftest import plan_night, wait

__all__ = ["party", "plan_night", "wait"]


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_only_guests_whom_nothing_names_are_deleted(make_user, party, plan_night):
    unused, seated, rostered, entered, with_token = (
        make_user(is_guest=True, date_joined=days_ago(31)) for _ in range(5)
    )
    make_user(is_guest=True, date_joined=days_ago(29))
    member = make_user(date_joined=days_ago(400))
    seating.join(party(1, ready=False).id, seated)
    RosterEntry.objects.create(club=create_club(member, "牌友会"), user=rostered, name="甲")
    plan_night().row.entries.create(user=entered, status="withdrawn")
    AuthToken.objects.create(with_token)
    AuthToken.objects.create(unused, timedelta(days=365 - 31))
    before = set(User.objects.all())
    cleanup.clean_up()
    assert before - set(User.objects.all()) == {unused}


def test_old_chat_sessions_and_tokens_go(make_user):
    user = make_user()
    club = create_club(user, "牌友会")
    for name, age in (("old", 1), ("new", -1)):
        Line.objects.create(club=club, author=user, text=name, said_at=days_ago(90 + age))
        Session.objects.create(session_key=name, expire_date=days_ago(age))
        AuthToken.objects.create(user, timedelta(days=-age))
    cleanup.clean_up()
    assert (Line.objects.get().text, Session.objects.get().pk) == ("new", "new")
    assert AuthToken.objects.get().expiry > timezone.now()
