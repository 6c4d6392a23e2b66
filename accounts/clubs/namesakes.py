"""Labels that tell apart people who have the same name."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import pgettext

from accounts.clubs.models import Club
from accounts.models import User


def tell_apart(users: Iterable[User], club: Club | None, *, for_staff: bool) -> dict[int, str]:
    """A label for each user's id: the bare name, unless another of `users` or a member of the club has it too.

    Then the club's staff read the roster's remark after it, if that differs. Everybody else reads the user's id, which
    is the same on every page and says nothing private. Takes at most two queries.
    """
    wanted = {user.pk: user.display_name for user in users}
    names = dict(wanted)
    if club:
        members = club.memberships.filter(user__display_name__in=set(wanted.values()))
        names.update(members.values_list("user", "user__display_name"))
    name_counts = Counter(names.values())
    shared = [pk for pk, name in names.items() if name_counts[name] > 1]
    remarks = dict(club.roster.filter(user__in=shared).values_list("user", "note")) if club and for_staff else {}
    remark_counts = Counter((names[pk], remark) for pk, remark in remarks.items())

    def label(pk: int, name: str) -> str:
        if name_counts[name] == 1:
            return name
        remark = remarks.get(pk)
        if not remark:
            return f"{name} #{pk}"
        remarked = pgettext("namesakes", "%(name)s (%(remark)s)") % {"name": name, "remark": remark}
        return remarked if remark_counts[name, remark] == 1 else f"{remarked} #{pk}"

    return {pk: label(pk, name) for pk, name in wanted.items()}
