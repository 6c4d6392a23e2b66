"""Finished hands: who may see one, who sat where, and its replay frame by frame."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs.selectors import clubs_of, is_member
from accounts.common.errors import Conflict, Forbidden, Missing, Refused
from accounts.models import User
from engine import record
from engine.game import AnyGame
from engine.record import RecordRefused, Replay, Step, decode_options, encode
from tables.models import Hand, Seat, Table
from tables.snapshot import result, worded
from tables.wording import action_text, bot_name, seat_name

# WAS: Who may see a finished hand. A `user` here may be a stranger.


def _may_enter(table: Table, user: User | None) -> bool:
    """For someone who has the table's id, which is all that a table outside a club asks for."""
    if table.club_id is None:
        return True
    return user is not None and (is_member(table.club_id, user) or table.seats.filter(user=user).exists())


def table_for(table_id: str, user: User | None) -> Table:
    # PostgreSQL would raise on a NUL.
    table = Table.objects.filter(id=table_id).first() if table_id.isalnum() else None
    if table is None:
        raise Missing("no_such_table", _("There is no such table."))
    if not _may_enter(table, user):
        raise Forbidden("members_only", _("This table is for the members of its club."))
    return table


def released_hands(table: Table) -> QuerySet[Hand]:
    return table.hands.filter(released=True).order_by("deal_number")


def released_hand(table_id: str, deal_number: int, user: User | None) -> Hand:
    """A hand that is in play or held back is answered like one that was never dealt."""
    hand = released_hands(table_for(table_id, user)).filter(deal_number=deal_number).first()
    if hand is None:
        raise Missing("no_such_hand", _("This hand has no replay yet."))
    return hand


def listed_for(user: User | None) -> QuerySet[Hand]:
    """The hands that a list may link to for this reader. A link holds the table's id, which opens a private table."""
    allowed = Q(table__club=None) & (Q(table__visibility=Table.Visibility.PUBLIC) | Q(table__script__isnull=False))
    if user is not None:
        allowed |= Q(table__club__in=clubs_of(user)) | Q(
            Exists(Seat.objects.filter(table=OuterRef("table"), user=user))
        )
    return Hand.objects.filter(allowed, released=True)


def seat_in(hand: Hand, user: User | None) -> int | None:
    if user is None:
        return None
    return next((seat for seat, player in enumerate(hand.players) if player["user"] == str(user.pk)), None)


def chosen_seat(hand: Hand, typed: str, default_for: User | None) -> int:
    """A link that was mangled on its way still opens the hand, from that person's seat or else the first."""
    return {str(seat): seat for seat in range(len(hand.players))}.get(typed, seat_in(hand, default_for) or 0)


def replay_url(hand: Hand) -> str:
    return reverse("replays:replay", args=[hand.table_id, hand.deal_number])


# WAS: Who sat where in a finished hand, under the names that they have now.


def players_of(hands: Sequence[Hand]) -> list[list[dict[str, Any]]]:
    """By hand and seat, in one query."""
    ids = {player["user"] for hand in hands for player in hand.players if player["user"]}
    users = {str(user.pk): user for user in User.objects.filter(pk__in=ids)}

    def named(seat: int, user_id: str | None, level: str | None) -> dict[str, Any]:
        user = users.get(user_id or "")
        name = user.display_name if user else bot_name(level, seat) if level else seat_name(seat)
        return {"name": name, "user": user_id, "bot": level, "is_bot": bool(user and user.is_bot)}

    return [[named(seat, one["user"], one["bot"]) for seat, one in enumerate(hand.players)] for hand in hands]


# WAS: A released hand as a run of frames, so that a client can show any moment of it without knowing a rule.


def played_back(hand: Hand) -> Replay:
    try:
        return record.replay({**hand.record(), "proof": None})  # a false proof is for the reader to see
    except RecordRefused:
        raise Conflict("damaged_hand", _("This hand’s record is damaged, so it cannot be replayed.")) from None


def replay_of(hand: Hand, seat: int | None) -> dict[str, Any]:
    """Frame 0 is the deal, and frame n follows the record's nth action. Views are `seat`'s, or a spectator's."""
    [players] = players_of([hand])
    if seat is not None and not 0 <= seat < len(players):
        raise Refused("no_such_seat", _("This table has no such seat."))
    played, names = played_back(hand), [player["name"] for player in players]
    game = played.game
    options = decode_options(game, hand.table.options)

    def frame(state: object, step: Step | None = None) -> dict[str, Any]:
        return {
            "move": _move(game, step, names) if step else None,
            "view": game.for_screen(game.view(state, seat), options),
            "reveal": game.reveal(state),
        }

    opening = played.steps[0].before if played.steps else played.state
    return {
        "table": hand.table_id,
        "deal_number": hand.deal_number,
        "number": hand.number,
        "url": replay_url(hand),
        "rules": hand.rules,
        "players": players,
        "seat": seat,
        "frames": [frame(opening), *(frame(step.after, step) for step in played.steps)],
        "outcome": result(game, played.state, hand, names),
    }


def _move(game: AnyGame, step: Step, names: Sequence[str]) -> dict[str, Any]:
    action = encode(step.action)
    return {
        "seat": step.seat,
        "action": action,
        "text": action_text(action, str(game.summary(step.before)["phase"])),
        "remarks": [worded(remark, names) for remark in game.remarks(step.before, step.after)],
    }
