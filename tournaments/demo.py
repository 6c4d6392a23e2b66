"""A club of bots and their tournament, so that a new site has something to show."""

from dataclasses import dataclass
from typing import Final

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.clubs.selectors import owned_by
from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from accounts.models import User
from engine.catalog import GAMES
from tournaments.models import Tournament
from tournaments.services import entries, planning

BOTS: Final = 12


@dataclass(frozen=True)
class Login:
    username: str
    password: str | None  # None if the user has changed it


@dataclass(frozen=True)
class Demo:
    tournament: Tournament
    organiser: Login
    member: Login


@transaction.atomic  # otherwise a running server could start the tournament before its players are in
def set_up() -> Demo:
    """Creates whatever is missing of the demo, and a new tournament if the last one is over."""
    organiser = _account("organiser", _("Demo organiser"), can_log_in=True)
    member = _account("member", _("Demo member"), can_log_in=True)
    bots = [_account(f"bot{n}", _("Demo bot %(number)d") % {"number": n}) for n in range(1, BOTS + 1)]
    club = owned_by(organiser).first()
    club = club or create_club(organiser, _("Demo club"), _("Made by “dizhu demo”. All of its players are bots."))
    for user in (member, *bots):
        add_member(club, user)
    tournament = club.tournaments.filter(exhibition=True, finished_at=None).first() or _create_exhibition(
        club, organiser, bots
    )
    return Demo(tournament, _login(organiser), _login(member))


def _create_exhibition(club: Club, organiser: User, bots: list[User]) -> Tournament:
    rules = {"game": next(iter(GAMES))}
    plan = planning.Plan(name=_("Bots’ exhibition"), rules=rules, starts_at=timezone.now(), exhibition=True)
    tournament = planning.create(organiser, club, plan)
    for bot in bots:
        entries.check_in(tournament.id, bot)
    return tournament


def _account(role: str, display_name: str, *, can_log_in: bool = False) -> User:
    username = f"{role}-{_secret('username')[:6]}"
    password = make_password(_password(username) if can_log_in else None)
    defaults = {"display_name": display_name, "password": password, "is_bot": not can_log_in}
    return User.objects.get_or_create(username=username, defaults=defaults)[0]


def _login(user: User) -> Login:
    password = _password(user.username)
    return Login(user.username, password if user.check_password(password) else None)


def _password(username: str) -> str:
    return _secret(f"password:{username}")[:14]


def _secret(purpose: str) -> str:
    """Derives a value from the secret key, so it is the same on every run but different on every site."""
    return salted_hmac("dizhu demo", purpose, algorithm="sha256").hexdigest()
