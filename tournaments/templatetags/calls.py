from django import template

from accounts.models import User
from tournaments.models import Entry, Tournament

register = template.Library()


@register.filter
def may_be_called(user: User) -> bool:
    """Whether they have entered a tournament that is yet to end."""
    to_come = [Tournament.Status.SCHEDULED, Tournament.Status.RUNNING]
    return Entry.objects.filter(user=user, tournament__status__in=to_come).exists()
