"""Bearer tokens for the API, one for each login."""

from django.contrib.auth.models import update_last_login
from knox.models import AuthToken

from accounts.models import User


def issue(user: User) -> str:
    """Only a digest is kept, so the token cannot be shown again."""
    _, token = AuthToken.objects.create(user)
    update_last_login(User, user)
    return str(token)


def revoke_all(user: User) -> None:
    AuthToken.objects.filter(user=user).delete()
