"""Making a move. The moves of people, bots and time-outs all go through `make_move`."""

from collections.abc import Sequence

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Forbidden, Refused
from accounts.models import User
from accounts.sanctions.services import lock_active
from engine.game import Action, Reading, Remark
from engine.record import decode_action, encode
from tables.live import deal
from tables.live.change import Edit, change, refusing_illegal_actions
from tables.live.table import LiveTable, NewMove, current
from tables.models import Hand, Move, Seat


def act(table_id: str, user: User, *, request_id: str, turn_id: str, action: object) -> LiveTable:
    """Makes a person's move.

    A repeated request changes nothing and succeeds. Otherwise a stale turn is refused first, then an illegal action.
    """
    try:
        return change(table_id, move_of(user, request_id=request_id, turn_id=turn_id, action=action), is_move=True)
    except (Refused, IntegrityError):
        # A repeated request always fails: it is stale, illegal, or breaks the unique key. So only look for one here.
        if Move.objects.filter(request_key=_request_key(table_id, user, request_id)).exists():
            return current(table_id)
        raise


def move_of(user: User, *, request_id: str, turn_id: str, action: object) -> Edit:
    """The edit that makes a person's move. A socket offers it to `tables.live.writer` before it calls `act`."""

    def edit(live: LiveTable) -> None:
        seat = live.own_seat(user)
        if turn_id != live.turn_id:
            raise Conflict("stale_turn", _("That turn is over. Look at the table again."))
        end_auto_play(seat)
        request_key = _request_key(live.table.id, user, request_id)
        with refusing_illegal_actions():
            make_move(live, seat, decode_action(live.game, action), Move.Source.PLAYER, request_key)

    return edit


def make_move(live: LiveTable, seat: Seat, action: Action, source: Move.Source, request_key: str | None = None) -> None:
    """Applies the action, logs it, and opens the next turn. Call it inside `change`. It raises `IllegalAction`."""
    hand = _hand_in_play(live)
    still_to_act = [other for other in live.to_act if other is not seat]
    live.state = live.game.apply(live.state, seat.number, action)
    move = NewMove(hand.pk, live.move_count, seat.number, encode(action), source, request_key, timezone.now())
    live.new_moves.append(move)
    live.move_count += 1
    if outcome := live.game.outcome(live.state):
        deal.end_hand(live, hand, scores=outcome.scores, counts=outcome.counts)
    # While several seats answer at once, they share one turn and one clock.
    if not still_to_act or live.to_act != still_to_act:
        deal.open_turn(live)


def end_auto_play(seat: Seat) -> None:
    """Ends auto-play, because the player is here again. Call it inside `change`."""
    if seat.locked:
        message = _("You are withdrawn from this tournament, so your cards are auto-played.")
        raise Forbidden("withdrawn_by_organiser", message)
    if seat.user and seat.auto_play:  # only then, so that an ordinary move needs no extra query
        lock_active(seat.user)
    seat.auto_play, seat.left, seat.time_outs = False, False, 0


def wish_for_next_hand(user: User, *, deal_number: int | None) -> Edit:
    """The edit with which a player gives up the pause after hand `deal_number`. At any other time it does nothing."""

    def edit(live: LiveTable) -> None:
        seat, hand = live.own_seat(user), live.hand
        if hand and hand.ended_at and not live.table.finished_at and deal_number in (None, hand.deal_number):
            seat.ready_for_deal = hand.deal_number + 1

    return edit


def hints(live: LiveTable, user: User) -> Sequence[Action]:
    seat = live.seat_of(user.pk)
    return live.game.hints(live.view_from(seat)) if seat in live.to_act else ()


def legal(live: LiveTable, user: User) -> tuple[list[Action], bool]:
    """The actions that the user may make now, and whether the list is whole."""
    seat = live.seat_of(user.pk)
    may_move = seat is not None and seat in live.to_act and not (seat.locked or live.table.paused)
    return live.game.list_legal(live.view_from(seat)) if may_move else ([], True)


def is_practice(live: LiveTable) -> bool:
    """Whether one person plays against bots, and the result counts for no rating and in no standings."""
    alone, plan = len(live.people) == 1 and not any(seat.is_empty for seat in live.seats), live.event_plan
    return alone and not live.table.rated and (plan is None or (live.table.is_solo and not plan.held))


def preview(live: LiveTable, user: User, action: object) -> Sequence[Remark]:
    """Checks an action against the player's own view, without making it. Returns what they should confirm first."""
    seat = live.own_seat(user)
    _hand_in_play(live)
    with refusing_illegal_actions():
        return live.game.preview(live.view_from(seat), decode_action(live.game, action))


def readings(live: LiveTable, user: User, action: object) -> Sequence[Reading]:
    """The useful ways to play the action's cards, where wild cards give more than one."""
    seat = live.own_seat(user)
    _hand_in_play(live)
    with refusing_illegal_actions():
        return live.game.readings(live.view_from(seat), decode_action(live.game, action))


def _request_key(table_id: str, user: User, request_id: str) -> str:
    return f"{table_id}:{user.pk}:{request_id}"


def _hand_in_play(live: LiveTable) -> Hand:
    if live.hand is None or live.hand.ended_at:
        raise Refused("no_hand", _("No hand is being played."))
    if live.table.paused:
        raise Refused("paused", _("The table is paused."))
    return live.hand
