"""A club of bots and their tournament, so that a new site has something to show."""

from dataclasses import dataclass
from typing import Final

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.clubs.services import add_member, create_club
from accounts.clubs.services.departure import owned_by
from accounts.models import User
from engine.catalog import GAMES
from tournaments.models import Tournament
from tournaments.services import entries, planning

BOTS: Final = 12


@dataclass(frozen=True)
class Login:
    username: str
    password: str | None  # None once it has been changed


@dataclass(frozen=True)
class Demo:
    tournament: Tournament
    organiser: Login
    member: Login


@transaction.atomic  # or a running server could start the tournament before its players are in
def set_up() -> Demo:
    """Adds only what is missing, and a new tournament if the last is over."""
    organiser = _account("organiser", _("Demo organiser"), can_log_in=True)
    member = _account("member", _("Demo member"), can_log_in=True)
    bots = [_account(f"bot{n}", _("Demo bot %(number)d") % {"number": n}) for n in range(1, BOTS + 1)]
    club = owned_by(organiser).first()
    club = club or create_club(organiser, _("Demo club"), _("Made by “dizhu demo”. All of its players are bots."))
    for user in (member, *bots):
        add_member(club, user)
    tournament = club.tournaments.filter(exhibition=True, finished_at=None).first() or _hold(club, organiser, bots)
    return Demo(tournament, _login(organiser), _login(member))


def _hold(club: Club, organiser: User, bots: list[User]) -> Tournament:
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
    """From the site's secret key: the same on every run, and no use for guessing at another site."""
    return salted_hmac("dizhu demo", purpose, algorithm="sha256").hexdigest()
