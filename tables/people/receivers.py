"""Calls a user about an invitation or a friend request, and exports and erases their invitations."""

from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.api.serializers import PersonSerializer
from accounts.friends.signals import friend_requested
from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.people import selectors
from tables.people.api.serializers import FriendRequestMessage, InvitationDeclinedMessage, InvitationMessage
from tables.people.models import Invitation
from tables.people.services import invitation_sent, invitations_declined
from tables.signals import finding_banner
from tables.sockets import calls
from tables.wording import table_title


@receiver(invitation_sent)
def _call_friend(invitation: Invitation, **_: Any) -> None:
    call = InvitationMessage(type="invitation", user=_show(invitation.sender), table=invitation.table_id)
    calls.tell([invitation.recipient_id], call, calls.Audience.FRIENDS)


@receiver(invitations_declined)
def _announce_decline(user: User, table_id: str, sender_ids: list[int], **_: Any) -> None:
    call = InvitationDeclinedMessage(type="invitation_declined", user=_show(user), table=table_id)
    calls.tell(sender_ids, call, calls.Audience.FRIENDS)


@receiver(friend_requested)
def _announce_request(user: User, recipient: User, **_: Any) -> None:
    calls.tell([recipient.pk], FriendRequestMessage(type="friend_request", user=_show(user)), calls.Audience.FRIENDS)


@receiver(finding_banner)
def _show_invitation(request: HttpRequest, user: User, **_: Any) -> str | None:
    invitation = next(iter(selectors.invitations_to(user)), None)
    if invitation is None:
        return None
    context = {"invitation": invitation, "title": table_title(invitation.table.rules)}
    return render_to_string("people/invitation_banner.html", context, request)


@receiver(account_exporting)
def _export_invitations(user: User, **_: Any) -> dict[str, Any]:
    return {"invitations": list(_involving(user).order_by("pk").values("sender", "recipient", "table", "sent_at"))}


@receiver(account_erasing)
def _erase_invitations(user: User, **_: Any) -> None:
    _involving(user).delete()


def _show(user: User) -> dict[str, Any]:
    return dict(PersonSerializer(user).data)


def _involving(user: User) -> QuerySet[Invitation]:
    return Invitation.objects.filter(Q(sender=user) | Q(recipient=user))
