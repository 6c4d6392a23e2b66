"""The account of a person whom WeChat has vouched for: finding it, creating it, and linking or unlinking it."""

import secrets
from contextlib import suppress

from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts import names
from accounts.common.errors import Conflict, Forbidden, InvalidField
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.sanctions.services import lock_active, require_not_barred
from accounts.selectors import lock_account, user_or_none
from accounts.services import members, passwords
from accounts.wechat.models import Identity
from accounts.wechat.services.client import Person


def find_or_create(
    request: HttpRequest, person: Person, *, display_name: str = "", merge_slip_account: bool = False
) -> tuple[User, bool]:
    """Returns the person's account, and whether it is new. The caller then logs it in.

    If a guest sent the request, a new account is that guest's. A guest from a roster must ask for that, because the
    phone may have been lent. `display_name` is only for a new account.
    """
    sender = user_or_none(request)
    guest = sender if sender and sender.is_guest and (merge_slip_account or not sender.is_roster_guest) else None
    with suppress(IntegrityError):  # a concurrent log-in has stored one of these ids, so now we will find it
        return _find_or_create(request, person, guest, display_name)
    return _find_or_create(request, person, guest, display_name)


def link(user: User, person: Person) -> None:
    """Lets the person log in to this account. The caller has confirmed that they own it."""
    try:
        with write_transaction():
            lock_active(user)
            known = _known(person)
            if any(identity.user_id != user.pk for identity in known):
                raise _taken()
            new = _new(person, known, user)
            if user.wechat_identities.filter(app_id__in=[identity.app_id for identity in new]).exists():
                raise Conflict("wechat_already_linked", _("Another WeChat is linked to your account. Unlink it first."))
            Identity.objects.bulk_create(new)
    except IntegrityError:
        raise _taken() from None


def unlink(request: HttpRequest, user: User, current_password: str = "", *, keeping: AuthToken | None = None) -> None:
    """Unlinks all the apps, or the unionid would link one again. Logs out every device except the token `keeping`."""
    _require_other_way_in(user)
    passwords.confirm(request, user, current_password)
    with write_transaction():
        _require_other_way_in(lock_active(user))
        user.wechat_identities.all().delete()
        passwords.end_logins(user, keeping=keeping)


def confirm(request: HttpRequest, user: User, person: Person) -> None:
    """Lets WeChat stand in for the current password on this device, for a few minutes."""
    if not any(identity.user_id == user.pk for identity in _known(person)):
        raise Forbidden("wrong_wechat", _("That is not the WeChat that is linked to your account."))
    passwords.waive(request, user)


def _find_or_create(request: HttpRequest, person: Person, guest: User | None, display_name: str) -> tuple[User, bool]:
    with write_transaction():
        guest = lock_account(guest.pk) if guest else None  # first, so that we see what a second tap has just made
        known = _known(person)
        if known:
            user = _account_of(known)
        else:
            user = members.sign_up_without_password(
                request,
                guest if guest and guest.is_guest and guest.is_active else None,
                username=f"wx{secrets.randbelow(10**10):010}",
                display_name=display_name,
                suggested_name=_usable_name(person.nickname),
            )
        Identity.objects.bulk_create(_new(person, known, user))
    return user, not known


def _known(person: Person) -> list[Identity]:
    """The person's ids that open an account, with the openid first."""
    matches = Q(*(Q(app_id=app_id, value=value) for app_id, value in person.ids.items()), _connector=Q.OR)
    return list(Identity.objects.filter(matches).select_related("user").order_by("-app_id"))


def _new(person: Person, known: list[Identity], user: User) -> list[Identity]:
    stored = {identity.app_id for identity in known}
    return [Identity(user=user, app_id=app, value=value) for app, value in person.ids.items() if app not in stored]


def _account_of(known: list[Identity]) -> User:
    """The two ids may open two accounts, if both were made before WeChat gave a unionid.

    The openid then wins, or its account would have no way in. But a ban on either keeps the person out.
    """
    for identity in known:
        require_not_barred(identity.user)
    if known[0].user.erased_at:
        message = _("This WeChat’s account was deleted during a sanction or a report. It is free again when that ends.")
        raise Conflict("account_deleted", message)
    return lock_active(known[0].user)


def _usable_name(nickname: str) -> str:
    """Empty if our rules refuse the nickname. The person did not type it here, so it must not stop their log-in."""
    try:
        return names.clean_display_name(nickname)
    except InvalidField:
        return ""


def _require_other_way_in(user: User) -> None:
    if not (user.is_guest or user.has_usable_password()):
        raise Conflict("last_way_in", _("WeChat is your only way to log in. Set a password before you unlink it."))


def _taken() -> Conflict:
    message = _("That WeChat is linked to another account. Log in with it, then unlink it or delete that account.")
    return Conflict("wechat_taken", message)
