"""A mute covers everything that a person can write in a club, and nothing else."""

import pytest

from accounts.clubs.models import Club
from accounts.sanctions.services import impose


@pytest.fixture
def mute(make_user):
    return lambda user: impose(make_user(is_moderator=True), user, "mute", "辱骂")


@pytest.mark.parametrize(
    ("route", "body"),
    [("announcements", {"text": "笨蛋"}), ("settings", {"name": "笨蛋"}), ("settings", {"description": "笨蛋"})],
)
def test_muted_staff_write_nothing(post, owner, mute, refusal, route, body):
    mute(owner)
    assert refusal(post(owner, route, **body)) == (403, "muted")


def test_muted_staff_still_change_other_settings(post, club, owner, mute):
    mute(owner)
    assert post(owner, "settings", name=club.name, description="", admission="approval").status_code == 200


def test_a_muted_person_creates_no_club(browser_of, member, mute):
    mute(member)
    page = browser_of(member).post("/clubs/new/", {"name": "笨蛋", "admission": "open"})
    assert "A moderator has muted you." in page.text
    assert not Club.objects.exists()


def test_a_muted_person_applies_only_without_a_note(post, owner, member, mute, refusal):
    post(owner, "settings", admission="approval")
    mute(member)
    assert refusal(post(member, "join", note="笨蛋")) == (403, "muted")
    assert post(member, "join").status_code == 202
