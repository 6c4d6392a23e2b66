"""How tournaments react to tables, clubs and sanctions, and to the export, deletion or merge of an account."""

from typing import Any, Final

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.clubs.models import Application, Club
from accounts.clubs.signals import application_approved, club_closing, member_left
from accounts.models import User
from accounts.signals import (
    DeletionStep,
    GuestMerge,
    MergeStep,
    account_barred,
    account_exporting,
    account_leaving,
    guest_merging,
    merge_locking,
)
from tables.live.table import LiveTable
from tables.models import Table
from tables.signals import finding_calls, hand_settled, table_finished
from tournaments.models import Entry, Notice, Placement, RoundTable, Tournament
from tournaments.selectors.standings import standings_of
from tournaments.services import entries, joining, rulings, schedule

_ENTRY_PROGRESS: Final = (Entry.Status.WAITING, Entry.Status.REGISTERED, Entry.Status.CHECKED_IN)


@receiver([hand_settled, table_finished])
def _queue_advance(live: LiveTable, **_: Any) -> None:
    """A round moves on with its slowest table. This only saves time: the next sweep would advance the tournament."""
    table, plan = live.table, live.event_plan
    if plan is None or not (table.finished_at or plan.held):
        return
    slower = RoundTable.objects.filter(round=OuterRef("round"), table__status=Table.Status.PLAYING)
    if not table.finished_at:
        slower = slower.filter(table__hands_played__lt=table.hands_played)
    slowest = RoundTable.objects.filter(~Exists(slower), table=table)
    for tournament_id in slowest.values_list("round__tournament", flat=True):
        schedule.queue(tournament_id)


@receiver(application_approved)
def _enter_applicant(application: Application, **_: Any) -> None:
    joining.enter_applicant(application)


@receiver(member_left)
def _withdraw_from_club_tournaments(club: Club, user: User, **_: Any) -> None:
    entries.withdraw_from_all(club.tournaments.all(), user)


@receiver(account_barred)
def _withdraw_barred_user(user: User, **_: Any) -> None:
    entries.withdraw_barred(user)


@receiver(club_closing)
def _cancel_club_tournaments(club: Club, by: User, **_: Any) -> None:
    """A running tournament plays to its end, if it can without an organiser. A paused one is resumed now for that."""
    reason = gettext("The club has closed.")
    for tournament in club.tournaments.filter(finished_at=None).order_by("id"):
        if tournament.status == Tournament.Status.SCHEDULED:
            rulings.cancel(tournament.id, by, reason=reason, end_series=tournament.weekly)
        elif tournament.opens_by_hand or tournament.round_dates:
            rulings.cancel(tournament.id, by, reason=reason)
        elif tournament.paused:
            rulings.resume(tournament.id, by, reason=reason)


@receiver(finding_calls)
def _exclude_withdrawn_from_calls(user: int, **_: Any) -> Q:
    """Matches the tables of the tournaments that the user has withdrawn from."""
    tournament = OuterRef("round_table__round__tournament")
    return Q(Exists(Entry.objects.filter(user=user, tournament=tournament, status=Entry.Status.WITHDRAWN)))


@receiver(account_exporting)
def _export_entries(user: User, **_: Any) -> dict[str, Any]:
    own = user.tournament_entries.select_related("tournament").order_by("pk")
    return {"tournaments": [_exported_entry(entry) for entry in own]}


@receiver(account_leaving, sender=DeletionStep.TOURNAMENTS)
def _withdraw_deleted_user(user: User, **_: Any) -> None:
    entries.withdraw_from_all(Tournament.objects.all(), user)


@receiver(merge_locking, sender=DeletionStep.TOURNAMENTS)
def _lock_tournaments(guest: User, **_: Any) -> None:
    list(Tournament.objects.filter(id__in=_tournament_ids(guest)).order_by("id").select_for_update().values_list("id"))


@receiver(guest_merging, sender=MergeStep.TOURNAMENTS)
def _merge_entries(merge: GuestMerge, **_: Any) -> None:
    """Leaves one entry in each tournament, unless both have played in it.

    In that case their results stay separate, so that the standings do not change, and the guest withdraws.
    """
    guest, account = merge.guest, merge.account
    both_played = set()
    for tournament_id in _tournament_ids(guest):
        with schedule.locked(tournament_id) as tournament:  # this also invalidates its cached standings
            if _has_played(tournament, guest) and _has_played(tournament, account):
                both_played.add(tournament_id)
                if not tournament.is_over and entries.entry_of(tournament, guest):
                    entries.remove(tournament, guest)
            elif len(pair := tournament.entries.filter(user__in=[guest, account])) == 2:
                min(pair, key=lambda entry: _priority(tournament, entry)).delete()
                entries.promote(tournament)
    tables = RoundTable.objects.filter(round__tournament__in=both_played, table__isnull=False)
    merge.kept_tables.update(tables.values_list("table", flat=True))
    merge.kept_rows |= {
        Entry: Q(tournament__in=both_played),
        Notice: Q(tournament__in=both_played),
        Placement: Q(round__tournament__in=both_played),
    }


def _exported_entry(entry: Entry) -> dict[str, Any]:
    tournament = entry.tournament
    lines = standings_of(tournament).lines if entry.ranked else []
    standing = next((line.standing for line in lines if line.entry.pk == entry.pk), None)
    return {
        "id": tournament.id,
        "name": tournament.name,
        "club": tournament.club_id,
        "starts_at": tournament.starts_at,
        "status": tournament.status,
        "entry": entry.status,
        "rank": standing.rank if standing else None,
        "score": round(standing.score) if standing else None,
    }


def _tournament_ids(user: User) -> list[str]:
    entered = user.tournament_entries.values_list("tournament", flat=True)
    placed = Placement.objects.filter(user=user).values_list("round__tournament", flat=True)
    return sorted({*entered, *placed})


def _has_played(tournament: Tournament, user: User) -> bool:
    """This includes someone who has been paired, and whose table is not open yet."""
    is_placed = Placement.objects.filter(round__tournament=tournament, user=user).exists()
    return is_placed or tournament.entries.filter(user=user, ranked=True).exists()


def _priority(tournament: Tournament, entry: Entry) -> tuple[bool, bool, int, float]:
    """Of two entries, keep the one that has played, then one that an organiser withdrew, then the one that is nearer to
    being checked in, then the earlier one.
    """
    progress = _ENTRY_PROGRESS.index(entry.status) if entry.status in _ENTRY_PROGRESS else -1
    return _has_played(tournament, entry.user), entry.withdrawn_by_organiser, progress, -entry.registered_at.timestamp()
