"""The snapshot: all that one person may know of a table. Pages, the API and sockets send nothing else about it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple, TypedDict

import msgspec
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.clubs.selectors import tell_apart
from accounts.common import json
from accounts.common.api import one_of, with_description
from accounts.site.selectors import current_settings
from engine.game import LEVELS, AnyGame, Remark
from tables import selectors
from tables.live import play, schedule, seeds
from tables.live.table import LiveTable
from tables.models import Hand, Seat, Table
from tables.models.ruling import Ruling
from tables.models.table import EventPlan
from tables.wording import bot_name, remark_text

_NO_HAND = {"view": None, "outcome": None, "reveal": None}


class Occupant(TypedDict):
    user: Annotated[str | None, with_description("An account's id; null for one of the site's bots.")]
    bot: Annotated[Annotated[str, one_of(LEVELS)] | None, with_description("The level of one of the site's bots.")]


class NamedOccupant(Occupant):
    name: Annotated[str, with_description("The name to show.")]
    is_bot: Annotated[bool, with_description("The account is marked as somebody's program.")]
    avatar: Annotated[str | None, with_description("One of `avatars/`; null for one of the site's bots.")]


class Reader(NamedTuple):
    """Who is at the other end of a socket."""

    user_id: int
    language: str
    is_page: bool  # our own pages do not use the hand's history, so they are not sent it


class Snapshots:
    """One version of a table, as the messages for its sockets. Each part of them is built and encoded only once.

    A plain move changes only the turn and the cards, and randomness only its sender's own part. So the other parts are
    taken over from the `earlier` version.
    """

    def __init__(self, live: LiveTable, earlier: "Snapshots | None" = None) -> None:
        self.live, self.version = live, live.table.version
        self._turn = _encode_fields(_turn_part(live))
        self._shared: dict[str, bytes] = {}  # by language
        self._own: dict[Reader, bytes] = {}
        self._cards: dict[Reader, bytes] = {}
        if earlier and earlier.version == self.version - 1:
            if live.step:
                self._shared, self._own = earlier._shared, earlier._own
            elif live.randomness_from:
                self._shared, self._cards = earlier._shared, earlier._cards
                self._own = {who: part for who, part in earlier._own.items() if who.user_id != live.randomness_from}

    def message_for(self, reader: Reader) -> bytes:
        live, (user_id, language, is_page) = self.live, reader
        history = {} if is_page else self._history
        if live.step and reader in self._own:  # a hand in play has no words in it
            self._cards[reader] = _encode_fields(_cards_part(live, user_id, history))
        elif reader not in self._own or reader not in self._cards:
            with translation.override(language):
                if language not in self._shared:
                    self._shared[language] = _encode_fields(_shared_part(live))
                self._own[reader] = _encode_fields(_own_part(live, user_id))
                self._cards[reader] = _encode_fields(_cards_part(live, user_id, history))
        parts = self._turn, self._shared[language], self._own[reader], self._cards[reader]
        return b'{"type":"snapshot",%b,%b,%b,%b}' % parts

    @cached_property
    def _history(self) -> dict[str, object]:
        return {name: msgspec.Raw(json.encode(value)) for name, value in _history_of(self.live).items()}


def snapshot(live: LiveTable, user_id: int, *, for_page: bool = False) -> dict[str, Any]:
    """Builds the table as this user may see it. `tables.api.answers.Snapshot` describes each field."""
    cards = _cards_part(live, user_id, {} if for_page else _history_of(live))
    return _shared_part(live) | _turn_part(live) | _own_part(live, user_id) | cards


def _encode_fields(part: dict[str, Any]) -> bytes:
    """A JSON object without its braces."""
    return json.encode(part)[1:-1]


def _turn_part(live: LiveTable) -> dict[str, Any]:
    table = live.table
    deadline = None if table.paused else table.deadline
    return {"version": table.version, "turn_id": live.turn_id, "deadline": deadline, "server_time": timezone.now()}


def _shared_part(live: LiveTable) -> dict[str, Any]:
    """What everyone who may open the table sees. It holds no card."""
    table, hand, plan = live.table, live.hand, live.event_plan
    names, host = names_at(live), live.seat_of(table.host_id)
    between_hands = _is_between_hands(live)
    held_for_maintenance = between_hands and (table.held_for_maintenance or current_settings().maintenance)
    return {
        "id": table.id,
        "status": table.status,
        "paused": table.paused or held_for_maintenance,
        "maintenance": held_for_maintenance,
        "abandoned": table.abandoned,
        "closure": table.closure or None,
        "host": host.number if host else None,
        "clock": table.clock,
        "rules": table.rules,
        "options": table.options,
        "visibility": table.visibility,
        "rated": table.rated,
        "practice": play.is_practice(live),
        "bot_levels": LEVELS,
        "event": _event(plan) if plan else None,
        "hands": table.hand_count,
        "hand_number": hand.number if hand else 0,
        "deal_number": hand.deal_number if hand else 0,
        "seats": [None if seat.is_empty else _seat(seat, names[seat.number]) for seat in live.seats],
        "kept_for": [seat.kept_for.display_name if seat.kept_for else None for seat in live.seats],
        "next_deal_at": schedule.next_deal_time(live) if between_hands and not held_for_maintenance else None,
        "next_hand_ready": [seat.number for seat in live.ready_for_next_hand],
        "replay": _replay_url(hand, held=bool(plan and plan.held)) if hand else None,
    }


def _own_part(live: LiveTable, user_id: int) -> dict[str, Any]:
    """What depends on who is looking, apart from the cards."""
    table, hand, plan, own = live.table, live.hand, live.event_plan, live.seat_of(user_id)
    withheld = _is_withheld(live, own)
    may_know_code = own or not table.is_private or selectors.link_is_an_invitation(live)
    # The rematch's id lets anyone in, and anyone with a replay's link can open this table.
    may_follow = bool(own) or not table.is_private or user_id in table.rematch_visitors
    return {
        "code": table.code if table.code and may_know_code else None,
        "rulings": _rulings(live) if table.rulings and (own or plan) else [],
        "withheld": withheld,
        "seat": own.number if own else None,
        "time_outs": own.time_outs if own else 0,
        "removed_until": live.removed_until(user_id) if table.removed and hand is None else None,
        "totals": [0 if withheld else seat.total for seat in live.seats],
        "rematch": table.rematch_id if may_follow else None,
        "rematch_waiting": may_follow and any(other != user_id for other in table.rematch_ready),
        "fairness": seeds.commitments(live, user_id),
    }


def _history_of(live: LiveTable) -> Mapping[str, object]:
    return {} if live.state is None else live.game.history(live.state)


def _cards_part(live: LiveTable, user_id: int, history: Mapping[str, object]) -> dict[str, Any]:
    hand, own = live.hand, live.seat_of(user_id)
    if hand is None or _is_withheld(live, own):
        return _NO_HAND
    if live.state is None:
        return {**_NO_HAND, "outcome": _outcome(live, hand)}
    view = live.view_from(own)
    if hand.voided:  # the engine does not know that the hand was voided
        view = replace(view, phase="over", turn=())
    shown = live.game.for_screen(view, live.options)
    return {
        "view": replace(shown, **history) if history else shown,
        "outcome": _outcome(live, hand) if hand.ended_at else None,
        "reveal": live.game.reveal(live.state) if hand.released else None,
    }


def _is_withheld(live: LiveTable, own: Seat | None) -> bool:
    """Other tables have yet to play these cards, and even a score would tell them something."""
    return own is None and bool((plan := live.event_plan) and plan.held and live.hand and not live.hand.released)


def hand_result(game: AnyGame, state: object, hand: Hand, names: Sequence[str]) -> dict[str, Any]:
    """How a hand ended, in words, for a table or a replay. `state` is the final state, and `names` are by seat."""
    outcome = None if hand.voided else game.outcome(state)
    if outcome is None:
        return _result_without_scores(len(names), "voided", _("This hand was voided"))
    if hand.counts and not outcome.counts:
        return _result_without_scores(len(names), "passed_out", _("Nobody bid, so this hand scores nothing"))
    return {
        "headline": remark_as_json(outcome.headline, names),
        "items": [remark_as_json(item, names) for item in outcome.items],
        "scores": outcome.scores,
        "roles": outcome.roles,
        "counts": outcome.counts,
    }


def remark_as_json(remark: Remark, names: Sequence[str]) -> dict[str, Any]:
    return {"code": remark.code, "facts": remark.facts, "text": remark_text(remark, names)}


def names_at(live: LiveTable) -> list[str]:
    """The players' names by seat. Two people with the same name get a suffix that tells them apart."""
    labels = tell_apart([seat.user for seat in live.seats if seat.user], None, for_staff=False)
    return [labels[seat.user_id] if seat.user_id else name_of(seat) for seat in live.seats]


def name_of(seat: Seat) -> str:
    return seat.user.display_name if seat.user else bot_name(seat.bot, seat.number)


def occupant_of(seat: Seat) -> NamedOccupant:
    ids, user = seat.occupant, seat.user
    is_bot, avatar = (user.is_bot, user.avatar) if user else (False, None)
    return {"name": name_of(seat), "user": ids["user"], "bot": ids["bot"], "is_bot": is_bot, "avatar": avatar}


def _seat(seat: Seat, name: str) -> dict[str, Any]:
    return {
        **occupant_of(seat),
        "name": name,
        "ready": seat.ready or bool(seat.bot),
        "auto_play": seat.auto_play,
        "left": seat.left,
    }


def _event(plan: EventPlan) -> dict[str, Any]:
    return {
        "name": plan.event_name,
        "url": plan.event_url,
        "round": plan.round or None,
        "rounds": plan.rounds or None,
        "round_ends_at": plan.ends_at,
    }


def _rulings(live: LiveTable) -> list[dict[str, Any]]:
    names, rulings = names_at(live), msgspec.convert(live.table.rulings, list[Ruling])
    return [{"id": each.id, "kind": each.kind, "text": each.sentence(names), "reason": each.reason} for each in rulings]


def _outcome(live: LiveTable, hand: Hand) -> dict[str, Any]:
    return hand_result(live.game, live.state, hand, names_at(live))


def _result_without_scores(seats: int, code: str, text: str) -> dict[str, Any]:
    headline = {"code": code, "facts": {}, "text": text}
    return {"headline": headline, "items": [], "scores": [0] * seats, "roles": [None] * seats, "counts": True}


def _replay_url(hand: Hand, *, held: bool) -> str | None:
    """The page of the latest released hand. It is built by hand, since `reverse` is too slow to call on every move.

    While a held hand is not released there is no link, because finding the latest released one would need a query.
    """
    if not hand.released and (held or hand.deal_number == 1):
        return None
    return f"/t/{hand.table_id}/hands/{hand.deal_number if hand.released else hand.deal_number - 1}/"


def _is_between_hands(live: LiveTable) -> bool:
    playing = live.table.status == Table.Status.PLAYING and not live.table.paused
    return playing and live.hand is not None and live.hand.settled_at is not None
