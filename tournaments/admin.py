from django.contrib import admin
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from accounts.clubs.models import Club
from accounts.common.admin import ConditionFilter, Link, Operation, ReadOnlyAdmin, parent_filter
from accounts.models import User
from tables.models import Table
from tournaments.models import Tournament
from tournaments.nightly import IS_NIGHTLY
from tournaments.services import rulings
from tournaments.teams.models import Team


def _cancel(tournament: Tournament, by: User, reason: str) -> None:
    not_started = tournament.status == Tournament.Status.SCHEDULED
    rulings.cancel(tournament.id, by, reason=reason, end_series=not_started, as_admin=True)


class KindFilter(ConditionFilter):
    title, parameter_name = _("Kind"), "kind"
    conditions = {
        "online": (Tournament.Venue.ONLINE.label, Q(venue=Tournament.Venue.ONLINE)),
        "cards": (Tournament.Venue.CARDS.label, Q(venue=Tournament.Venue.CARDS)),
        "teams": (_("With teams"), Q(Exists(Team.objects.filter(tournament=OuterRef("pk"))))),
        "nightly": (_("Nightly open"), IS_NIGHTLY),
    }


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    list_display = ("name", "club", "played_with", "format", "status", "starts_at")
    detail_fields = ("progress", "entry_count", "team_count", "weekly", "paused", "created_by", "finished_at")
    list_filter = (
        parent_filter(Club, lambda club: Q(club=club)),
        parent_filter(User, lambda user: Q(entries__user=user)),
        parent_filter(Table, lambda table: Q(rounds__tables__table=table)),
        "status",
        KindFilter,
        "format",
    )
    ordering = ("-starts_at",)
    search_fields = ("name", "club__name", "id__exact")
    search_help_text = _("Name or id")
    operations = (
        Operation(
            action="cancel_tournament",
            label=_("Cancel the tournament"),
            consequence=_(
                "Its tables close and its players see the reason. A weekly one that has not started ends for good."
            ),
            applies_to=lambda tournament: not tournament.is_over,
            service=_cancel,
        ),
    )

    def links(self, tournament: Tournament) -> list[Link]:
        return [*super().links(tournament), (_("Open on the site"), tournament.get_absolute_url())]

    @admin.display(description=_("Kind"))
    def played_with(self, tournament: Tournament) -> str:
        return tournament.get_venue_display()

    @admin.display(description=_("Teams"))
    def team_count(self, tournament: Tournament) -> int | None:
        return tournament.teams.count() or None

    @admin.display(description=_("Rounds"))
    def progress(self, tournament: Tournament) -> str:
        return f"{tournament.round_number} / {tournament.round_count}"

    @admin.display(description=_("Entries"))
    def entry_count(self, tournament: Tournament) -> int:
        return tournament.entries.count()
