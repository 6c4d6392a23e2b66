from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.clubs.models import Admission, Club, Membership, Role
from accounts.models import User
from config.admin.columns import Column, list_of
from config.admin.listing import as_id, choice
from config.admin.records import Link, Records
from tables.models import Table
from tournaments.models import Tournament


@admin.register(Club)
class _Clubs(Records):
    singular, plural = _("Club"), _("Clubs")
    search_help_text = _("Name or id")
    list_filter = (choice("admission", _("Admission"), {a.value: (a.label, Q(admission=a)) for a in Admission}),)
    scopes = {"user": lambda user_id: Q(memberships__user=as_id(user_id))}
    newest_by = ("created_at", "pk")
    columns = (
        Column(_("Club name"), lambda club: club.name),
        Column(_("Members"), lambda club: club.size or 0),
        Column(_("Admission"), lambda club: club.get_admission_display()),
        Column(_("Created"), lambda club: club.created_at),
        Column(pgettext_lazy("club", "Closed"), lambda club: club.closed_at),
    )
    details = (
        Column(Role.OWNER.label, lambda club: User.objects.filter(memberships__in=_owners(club)).first()),
        Column(_("Description"), lambda club: club.description),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        sizes = Membership.objects.filter(club=OuterRef("pk")).values("club").annotate(n=Count("pk")).values("n")
        return Club.objects.annotate(size=sizes)

    def matching(self, text: str) -> Q:
        return Q(pk=text) | Q(name__icontains=text)

    def links(self, row: Club) -> list[Link]:
        return [
            (_("Members"), list_of(User, club=row.pk)),
            (_("Tables"), list_of(Table, club=row.pk)),
            (_("Tournaments"), list_of(Tournament, club=row.pk)),
        ]


def _owners(club: Club) -> QuerySet[Membership]:
    return club.memberships.filter(role=Role.OWNER)
