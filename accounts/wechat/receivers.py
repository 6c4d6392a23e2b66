"""WeChat's part in exporting, recovering and deleting an account. A guest has no identity, so none is merged."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_exporting, account_forgetting, account_recovering


@receiver(account_exporting)
def _export_identities(user: User, **_: Any) -> dict[str, Any]:
    return {"wechat": list(user.wechat_identities.order_by("pk").values("app_id", "value", "linked_at"))}


@receiver([account_forgetting, account_recovering])
def _unlink(user: User, **_: Any) -> None:
    """A deleted account keeps its ids as long as its username, so that deleting it does not shake off a sanction."""
    user.wechat_identities.all().delete()
