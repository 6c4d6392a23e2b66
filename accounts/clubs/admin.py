from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.clubs.models import Club, Membership, Role
from accounts.common.admin import ReadOnlyAdmin, admin_link, parent_filter
from accounts.models import User


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin[Club]):
    list_display = ("name", "members", "admission", "created_at", "closed_at")
    detail_fields = ("owner", "description")
    list_filter = (parent_filter(User, lambda user: Q(memberships__user=user)), "admission")
    ordering = ("-created_at",)
    search_fields = ("name", "id__exact")
    search_help_text = _("Name or id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        # With a join instead of a subquery, the filter by user would change the count.
        sizes = Membership.objects.filter(club=OuterRef("pk")).values("club").annotate(n=Count("pk")).values("n")
        return super().get_queryset(request).annotate(member_count=sizes)

    @admin.display(description=_("Members"))
    def members(self, club: Club) -> int:
        return getattr(club, "member_count", None) or 0

    @admin.display(description=Role.OWNER.label)
    def owner(self, club: Club) -> str:
        owner = User.objects.filter(memberships__club=club, memberships__role=Role.OWNER).first()
        return admin_link(User, owner.pk, owner) if owner else ""
