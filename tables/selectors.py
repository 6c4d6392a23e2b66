"""Finding a table, and deciding who may see it."""

import unicodedata
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Final

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.clubs.selectors import is_member
from accounts.common.errors import Conflict, Forbidden, InvalidField
from accounts.common.limits import limit_guesses
from accounts.models import User
from engine.catalog import GAMES
from tables.games import Mode, mode_of, presets_first
from tables.live import presence
from tables.live.table import LiveTable
from tables.models import Hand, Seat, Table
from tables.models.table import DEFAULT_BOT_LEVEL, NO_CLOCK
from tables.wording import bot_name, seat_name

_LOBBY_SIZE: Final = 30
_TABLES_REMEMBERED: Final = 10
_AWAY_AFTER: Final = timedelta(minutes=10)


def open_tables() -> list[Table]:
    """The lobby: public tables with a free seat, newest first. Those whose people have long been away are left out."""
    waiting = Table.objects.filter(status=Table.Status.WAITING, visibility=Table.Visibility.PUBLIC)
    newest = waiting.order_by("-created_at").select_related("host").prefetch_related("seats")
    return [table for table in newest[: 4 * _LOBBY_SIZE] if _is_worth_listing(list(table.seats.all()))][:_LOBBY_SIZE]


def tables_of(user: User) -> QuerySet[Table]:
    """The unfinished tables that the user sits at, oldest first."""
    unfinished = [Table.Status.WAITING, Table.Status.PLAYING]
    # A join would start from every seat that the user has ever had, which is slow.
    seated = Exists(Seat.objects.filter(table=OuterRef("pk"), user=user))
    return Table.objects.filter(seated, status__in=unfinished).order_by("created_at")


def unfinished_table_ids(user: User) -> list[str]:
    return list(tables_of(user).values_list("id", flat=True))


def played_last(user: User | None) -> tuple[Mode, str]:
    """The mode of the user's latest table but the daily's, and the level of the bots that they last chose."""
    dealt = Seat.objects.filter(user=user, table__turn__gt=0, table__clock__gt=NO_CLOCK).order_by("-pk")
    latest = list(dealt.values_list("table", "table__rules")[:_TABLES_REMEMBERED]) if user else []
    mode = (mode_of(latest[0][1]) if latest else None) or presets_first(next(iter(GAMES)))[0]
    own_bots = Seat.objects.filter(table__in=[table for table, _rules in latest], table__host=user, table__guided=False)
    level = own_bots.exclude(bot="").order_by("-pk").values_list("bot", flat=True).first()
    return mode, level or DEFAULT_BOT_LEVEL


def table_with_code(request: HttpRequest, typed: str) -> Table:
    """Returns the table with this room code. Wrong codes are rate-limited, so that codes cannot be guessed."""
    with limit_guesses(request, "room_code"):
        return _find_by_code(typed)


def require_club_member(live: LiveTable, user: User | None) -> None:
    """At a club's table, refuses anyone who is not a member. Any other table refuses nobody."""
    club_id = live.table.club_id
    if club_id and not (user and is_member(club_id, user)):
        raise Forbidden("members_only", _("This table is for the members of its club."))


def link_is_an_invitation(live: LiveTable) -> bool:
    """Whether opening a private room's link makes someone its visitor.

    The link of a replay holds the same table id, and may be shared with anyone. So once the room has a replay, the link
    only lets people watch, and they need the room code to become a visitor.
    """
    return live.hand is None or (live.hand.deal_number == 1 and not live.hand.released)


def is_outsider(table: Table, user: User) -> bool:
    """Whether the table is a private room in which the user has no seat and is not a visitor."""
    return bool(outsiders_among([user.pk], table))


def outsiders_among(user_ids: list[int], table: Table) -> set[int]:
    """Those of the users who have no seat in a private room and are not its visitors. Empty for any other table."""
    if not table.is_private:
        return set()
    seated = table.seats.filter(user__in=user_ids).order_by().values_list("user", flat=True)
    return {*user_ids} - {*seated.union(table.visitors.filter(user__in=user_ids).values_list("user", flat=True))}


class HandWithheld(Conflict):
    """The user may not see their own cards yet. See `services.access.withhold_deals`."""

    def __init__(self, message: str) -> None:
        super().__init__("hand_withheld", message)

    @property
    def headers(self) -> dict[str, str]:
        return {"Refresh": "5"}  # the error page reloads until it can show the table


def require_own_cards(live: LiveTable, user: User) -> None:
    """Refuses a seated user whose cards are withheld (see `HandWithheld`). It makes no query."""
    hand = live.hand
    if hand is None or live.table.id not in user.withheld_deals:
        return
    last_withheld = user.withheld_deals[live.table.id]
    if last_withheld is None and not (live.table.finished_at and hand.released):
        raise HandWithheld(
            _("Whoever gave you your code or slip plays at this table, so your seat is auto-played until it finishes.")
        )
    if hand.deal_number == last_withheld and not hand.released:
        raise HandWithheld(
            _("This hand was dealt before you used your code or slip, so it is auto-played. You join when it is over.")
        )


def can_be_rated(user: User | None) -> bool:
    """Whether this player may play for a rating. None stands for one of the site's bots."""
    return user is not None and not user.is_guest and not user.is_bot


def players_of(hands: Sequence[Hand]) -> list[list[dict[str, Any]]]:
    """Who played each hand, by seat, under their current names. It takes one query."""
    ids = {player["user"] for hand in hands for player in hand.players if player["user"]}
    users = {str(user.pk): user for user in User.objects.filter(pk__in=ids)}

    def named(seat: int, user_id: str | None, level: str | None) -> dict[str, Any]:
        user = users.get(user_id or "")
        name = user.display_name if user else bot_name(level, seat) if level else seat_name(seat)
        is_bot, avatar = (user.is_bot, user.avatar) if user else (False, None)
        return {"name": name, "user": user_id, "bot": level, "is_bot": is_bot, "avatar": avatar}

    return [[named(seat, one["user"], one["bot"]) for seat, one in enumerate(hand.players)] for hand in hands]


def _find_by_code(typed: str) -> Table:
    code = "".join(unicodedata.normalize("NFKC", typed).split())
    table = Table.objects.filter(code=code).first() if code.isdecimal() else None
    if table is None:
        raise InvalidField("code", "invalid_room_code", _("No open room has that code."))
    return table


def _is_worth_listing(seats: list[Seat]) -> bool:
    recently = timezone.now() - _AWAY_AFTER
    attended = any(seat.user_id and presence.last_seen(seat) > recently for seat in seats)
    return attended and any(seat.is_free for seat in seats)
