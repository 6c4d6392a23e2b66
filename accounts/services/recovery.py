"""Recovery codes. The site sends no e-mail, so a member who forgets their password uses a recovery code."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names
from accounts.common import codes
from accounts.common.errors import Refused
from accounts.common.limits import limit_guesses, trust_address
from accounts.models import User
from accounts.sanctions.services import lock_active, require_not_barred
from accounts.services import logins, passwords
from accounts.signals import account_recovering


def renew_code(request: HttpRequest, user: User, current_password: str = "") -> str:
    passwords.confirm(request, user, current_password)
    return issue_code(user)


@transaction.atomic
def reset(user: User, admin: User) -> str:
    """Removes the password and logs out every device. Returns a recovery code, so the admin never knows a password."""
    passwords.replace(user, None)
    account_recovering.send(User, user=user)
    user.code_issuer = admin
    user.save(update_fields=["code_issuer"])
    return issue_code(user)


@transaction.atomic
def issue_code(user: User) -> str:
    """Returns a new recovery code. The old one stops working."""
    lock_active(user)
    code = codes.generate()
    user.recovery_digest = codes.digest(code)
    user.save(update_fields=["recovery_digest"])
    return code


def recover(request: HttpRequest, username: str, recovery_code: str, password: str) -> tuple[User, str]:
    """Uses the code to set a new password, and logs out every device. Returns the user and their next code."""
    passwords.check_strength(password)
    key = names.key_of(username)
    next_code = codes.generate()
    matching_user = User.objects.filter(username_key=key, recovery_digest=codes.digest(recovery_code))
    with limit_guesses(request, "recovery_code", key), transaction.atomic():
        if barred := matching_user.filter(is_active=False).first():
            require_not_barred(barred)
        # One UPDATE both checks and replaces the code, so that two requests cannot both use it.
        if not matching_user.filter(is_active=True).update(recovery_digest=codes.digest(next_code)):
            raise Refused("invalid_recovery_code", _("The username or the recovery code is wrong."))
        user = User.objects.get(username_key=key)
        if not user.has_usable_password():  # an admin may have reset it
            logins.hand_over(user, issuer_id=user.code_issuer_id)
        passwords.replace(user, password)
        account_recovering.send(User, user=user)
    trust_address(request, "password", key)
    return user, next_code
