"""All that one person may know of a table. Pages, the API and sockets show a table through nothing else."""

from typing import Any

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from accounts.clubs.namesakes import tell_apart
from accounts.site import live_settings
from engine.game import Remark
from tables.api.shapes import NamedOccupant
from tables.fairness import seeds
from tables.models import Hand, Seat, Table
from tables.results import result, worded
from tables.rulings import Ruling
from tables.script import Script
from tables.services import access, play, schedule
from tables.services.live import LiveTable
from tables.wording import bot_name

_NO_HAND = {"view": None, "outcome": None, "reveal": None}


def snapshot(live: LiveTable, user_id: int) -> dict[str, Any]:
    table, hand, script = live.table, live.hand, live.script
    names = names_at(live)
    own, host = live.seat_of(user_id), live.seat_of(table.host_id)
    # Other tables are yet to play these cards, and even a score would tell them something.
    withheld = bool(script and script.held and hand and not hand.released and own is None)
    may_know_code = own or not table.is_private or access.link_is_an_invitation(live)
    # A rematch's id is an invitation, and any replay's link leads here.
    may_follow = bool(own) or not table.is_private or user_id in table.rematch_visitors
    between_hands = _is_between_hands(live)
    held_for_maintenance = between_hands and (table.held_for_maintenance or live_settings.current().maintenance)
    return {
        "id": table.id,
        "code": table.code if table.code and may_know_code else None,
        "status": table.status,
        "paused": table.paused or held_for_maintenance,
        "maintenance": held_for_maintenance,
        "abandoned": table.abandoned,
        "closure": table.closure or None,
        "rulings": _rulings(live) if table.rulings and (own or script) else [],
        "withheld": withheld,
        "seat": own.number if own else None,
        "time_outs": own.time_outs if own else 0,
        "host": host.number if host else None,
        "version": table.version,
        "turn_id": live.turn_id,
        "deadline": None if table.paused else table.deadline,
        "server_time": timezone.now(),
        "clock": table.clock,
        "rules": table.rules,
        "options": table.options,
        "visibility": table.visibility,
        "rated": table.rated,
        "practice": play.is_practice(live),
        "event": _event(script) if script else None,
        "hands": table.hand_count,
        "hand_number": hand.number if hand else 0,
        "deal_number": hand.deal_number if hand else 0,
        "seats": [None if seat.is_empty else _seat(seat, names[seat.number]) for seat in live.seats],
        "kept_for": [seat.kept_for.display_name if seat.kept_for else None for seat in live.seats],
        "removed_until": live.removed_until(user_id) if table.removed and hand is None else None,
        "totals": [0 if withheld else seat.total for seat in live.seats],
        **(_hand(live, hand, own) if hand and not withheld else _NO_HAND),
        "next_deal_at": schedule.next_deal_time(live) if between_hands and not held_for_maintenance else None,
        "rematch": table.rematch_id if may_follow else None,
        "rematch_waiting": may_follow and any(other != user_id for other in table.rematch_ready),
        "fairness": seeds.published(live, user_id),
        "replay": _replay_url(hand, held=bool(script and script.held)) if hand else None,
    }


def worded_at(live: LiveTable, remark: Remark) -> dict[str, Any]:
    return worded(remark, names_at(live))


def names_at(live: LiveTable) -> list[str]:
    """By seat. Two people with one name are told apart."""
    labels = tell_apart([seat.user for seat in live.seats if seat.user], None, for_staff=False)
    return [labels[seat.user_id] if seat.user_id else name_of(seat) for seat in live.seats]


def name_of(seat: Seat) -> str:
    return seat.user.display_name if seat.user else bot_name(seat.bot, seat.number)


def occupant_of(seat: Seat) -> NamedOccupant:
    ids, is_bot = seat.occupant, bool(seat.user and seat.user.is_bot)
    return {"name": name_of(seat), "user": ids["user"], "bot": ids["bot"], "is_bot": is_bot}


def _seat(seat: Seat, name: str) -> dict[str, Any]:
    return {
        **occupant_of(seat),
        "name": name,
        "ready": seat.ready or bool(seat.bot),
        "auto_play": seat.auto_play,
        "left": seat.left,
    }


def _event(script: Script) -> dict[str, Any]:
    return {
        "name": script.event_name,
        "url": script.event_url,
        "round": script.round or None,
        "rounds": script.rounds or None,
    }


def _rulings(live: LiveTable) -> list[dict[str, Any]]:
    names, rulings = names_at(live), msgspec.convert(live.table.rulings, list[Ruling])
    return [{"id": each.id, "kind": each.kind, "text": each.sentence(names), "reason": each.reason} for each in rulings]


def _replay_url(hand: Hand, *, held: bool) -> str | None:
    """Spelt out, as `reverse` is too slow for every move. Only a query could tell which held hands are released."""
    if not hand.released and (held or hand.deal_number == 1):
        return None
    return f"/t/{hand.table_id}/hands/{hand.deal_number if hand.released else hand.deal_number - 1}/"


def _hand(live: LiveTable, hand: Hand, own: Seat | None) -> dict[str, Any]:
    if live.state is None:
        return {**_NO_HAND, "outcome": _outcome(live, hand)}
    view = live.view_from(own)
    if hand.voided:  # the rules would have it go on
        view = replace(view, phase="over", turn=())
    return {
        "view": live.game.for_screen(view, live.options),
        "outcome": _outcome(live, hand) if hand.ended_at else None,
        "reveal": live.game.reveal(live.state) if hand.released else None,
    }


def _outcome(live: LiveTable, hand: Hand) -> dict[str, Any]:
    return result(live.game, live.state, hand, names_at(live))


def _is_between_hands(live: LiveTable) -> bool:
    playing = live.table.status == Table.Status.PLAYING and not live.table.paused
    return playing and live.hand is not None and live.hand.settled_at is not None
