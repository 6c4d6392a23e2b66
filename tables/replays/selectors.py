"""Finished hands: who may see one, who played it, and its replay. A `user` of None is an anonymous visitor."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.clubs.selectors import clubs_of, is_member
from accounts.common.errors import Conflict, Forbidden, Missing, Refused
from accounts.common.pictures import Picture, PictureCards, PicturePerson, for_members_only
from accounts.models import User
from engine import record
from engine.game import AnyGame
from engine.record import RecordRefused, Replay, Step, decode_options, encode
from tables.models import Hand, Seat, Table
from tables.selectors import players_of
from tables.snapshot import hand_result, remark_as_json
from tables.templatetags.tables import signed
from tables.wording import table_title
from tables.wording.hands import action_text_after


def table_for(table_id: str, user: User | None) -> Table:
    """Returns the table if the user may see it. Otherwise raises `Missing` or `Forbidden`."""
    # Check the id first: PostgreSQL raises an error on a NUL character.
    table = Table.objects.filter(id=table_id).first() if table_id.isalnum() else None
    if table is None:
        raise Missing("no_such_table", _("There is no such table."))
    if not _may_enter(table, user):
        raise Forbidden("members_only", _("This table is for the members of its club."))
    return table


def released_hands(table: Table) -> QuerySet[Hand]:
    return table.hands.filter(released=True).order_by("deal_number")


def released_hand(table_id: str, deal_number: int, user: User | None) -> Hand:
    """Returns a released hand. A hand that is in play or held back gets the same error as one never dealt."""
    hand = released_hands(table_for(table_id, user)).filter(deal_number=deal_number).first()
    if hand is None:
        raise Missing("no_such_hand", _("This hand has no replay yet."))
    return hand


def linkable_hands(user: User | None) -> QuerySet[Hand]:
    """Returns the hands that a list may link to for this user.

    A link contains the table's id, and anyone who has that id can enter a private table.
    """
    allowed = Q(table__club=None) & (Q(table__visibility=Table.Visibility.PUBLIC) | Q(table__script__isnull=False))
    if user is not None:
        allowed |= Q(table__club__in=clubs_of(user)) | Q(
            Exists(Seat.objects.filter(table=OuterRef("table"), user=user))
        )
    return Hand.objects.filter(allowed, released=True)


def seat_in(hand: Hand, user: User | None) -> int | None:
    """Returns the seat that the user had in the hand, or None."""
    if user is None:
        return None
    return next((seat for seat, player in enumerate(hand.players) if player["user"] == str(user.pk)), None)


def chosen_seat(hand: Hand, typed: str, default_for: User | None) -> int:
    """Parses a link's `seat` parameter. If it is invalid, returns the seat of `default_for`, or else seat 0."""
    return {str(seat): seat for seat in range(len(hand.players))}.get(typed, seat_in(hand, default_for) or 0)


def replay_url(hand: Hand) -> str:
    return reverse("replays:replay", args=[hand.table_id, hand.deal_number])


def played_back(hand: Hand) -> Replay:
    """Runs the hand's record through the engine."""
    try:
        return record.replay({**hand.record(), "proof": None})  # the page checks the proof, and shows a bad one
    except RecordRefused:
        raise Conflict("damaged_hand", _("This hand’s record is damaged, so it cannot be replayed.")) from None


def replay_of(hand: Hand, seat: int | None) -> dict[str, Any]:
    """Returns the hand as a list of frames, so that a client can show any moment without knowing the rules.

    Frame 0 is the deal, and frame n follows the nth action. The views are those of `seat`, or a spectator's if it is
    None.
    """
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
        "outcome": hand_result(game, played.state, hand, names),
    }


def picture_of(hand: Hand) -> Picture:
    """The picture of a released hand's result."""
    if hand.table.club_id:
        return for_members_only(replay_url(hand))
    [players], played = players_of([hand]), played_back(hand)
    outcome = hand_result(played.game, played.state, hand, [player["name"] for player in players])
    scores = outcome["scores"]
    winners_cards = [cards for step in played.steps if scores[step.seat] > 0 and (cards := _cards_of(step))]
    return Picture(
        "result",
        replay_url(hand),
        title=outcome["headline"]["text"],
        subtitle=table_title(hand.rules),
        prompt=_("Scan to watch the replay"),
        people=[
            PicturePerson(player["name"], player["avatar"], signed(score), role=role)
            for player, score, role in zip(players, scores, outcome["roles"], strict=True)
        ],
        hands=[PictureCards(pgettext("pile", "Last play"), cards) for cards in winners_cards[-1:]],
        note=" · ".join(item["text"] for item in outcome["items"]),
    )


def _cards_of(step: Step) -> Sequence[str]:
    return getattr(step.action, "cards", ())


def _may_enter(table: Table, user: User | None) -> bool:
    """Anyone who knows a table's id may enter it. A club's table also needs membership or a seat."""
    if table.club_id is None:
        return True
    return user is not None and (is_member(table.club_id, user) or table.seats.filter(user=user).exists())


def _move(game: AnyGame, step: Step, names: Sequence[str]) -> dict[str, Any]:
    return {
        "seat": step.seat,
        "action": encode(step.action),
        "text": action_text_after(game, step.before, step.action),
        "remarks": [remark_as_json(remark, names) for remark in game.remarks(step.before, step.after)],
    }
