"""Opening a table: a room, a game against bots, or a rematch."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.clubs.selectors import get_club, require_member, require_not_closed
from accounts.common.errors import Conflict, InvalidField, Refused
from accounts.models import User
from accounts.sanctions.services import lock_active
from accounts.site.selectors import require_no_maintenance
from engine.catalog import game_named
from engine.record import decode_options, decode_rules, encode
from tables.games import preset_named
from tables.live import seeds
from tables.live.change import change, refusing_illegal_actions
from tables.live.seeds import Opening
from tables.live.table import LiveTable, current
from tables.models import Seat, Table
from tables.models.table import DEFAULT_BOT_LEVEL, DEFAULT_CLOCK, DEFAULT_HANDS, PRACTICE_CLOCK
from tables.services import seating


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The settings of a new table. `rules` and `options` override those of the preset.

    `RoomForm` and the API's requests pass their fields here by name. `play_again` lists those that a rematch keeps.
    """

    rules: Mapping[str, object]
    options: Mapping[str, object] = field(default_factory=dict)
    preset: str | None = None
    hands: int = DEFAULT_HANDS
    clock: int = DEFAULT_CLOCK
    visibility: str = Table.Visibility.UNLISTED
    club_id: str | None = None  # makes it members-only, whatever `visibility` says
    bot_level: str = DEFAULT_BOT_LEVEL  # the level of the bots that the table opens with
    guided: bool = False


@transaction.atomic
def open_room(host: User, terms: Terms, *, bots: int = 0, opening: Opening | None = None) -> LiveTable:
    """Opens a room with the host in the first seat, and `bots` bots in the last seats."""

    def edit(live: LiveTable) -> None:
        if bots >= len(live.seats):
            message = _("There is room for at most %(count)d bots.") % {"count": len(live.seats) - 1}
            raise InvalidField("bots", "too_many_bots", message)
        seating.sit(live, host, live.seats[0])
        for seat in live.seats[len(live.seats) - bots :]:
            seat.bot = terms.bot_level

    if terms.club_id:
        require_not_closed(require_member(get_club(terms.club_id), host).club)
    seating.require_below_table_limit(host)
    return change(create_table(terms, host, opening=opening).id, edit)


@transaction.atomic
def play_bots(player: User, terms: Terms, *, ticket: str | None = None, randomness: str | None = None) -> LiveTable:
    """Starts a game against bots at once.

    It has the game's practice options, unless `terms` sets them, names a preset or is a lesson.
    With the ticket of an `Opening`, the player's randomness goes into the first deal too. A used ticket is ignored.
    """
    if terms.preset is None and not terms.guided:
        with refusing_illegal_actions():
            terms = replace(terms, options={**game_named(terms.rules.get("game")).practice_options, **terms.options})
    opening = Opening(ticket) if ticket else None
    table_id = open_room(player, terms, opening=opening).table.id
    if opening and randomness:
        seeds.add_randomness(table_id, player, commitment=opening.commitment, randomness=randomness)
    seating.add_bots(table_id, player, level=terms.bot_level)
    return seating.set_ready(table_id, player)


@transaction.atomic
def play_again(table_id: str, user: User) -> LiveTable:
    """Seats the user, ready, at the rematch. The first player to ask opens it, with the same settings and bots."""

    def edit(live: LiveTable) -> None:
        live.own_seat(user)
        table = live.table
        if table.status != Table.Status.FINISHED:
            raise Conflict("not_finished", _("This table has not finished yet."))
        if live.event_plan:
            raise Conflict("event_table", _("The event decides who plays next."))
        if live.is_quick_match:
            raise Conflict("matched_table", _("A quick match has no rematch. Join the queue again."))
        if table.rematch_id and current(table.rematch_id).table.status != Table.Status.FINISHED:
            return
        if table.club_id:
            require_not_closed(get_club(table.club_id))
        terms = Terms(
            rules=table.rules,
            options=table.options,
            hands=DEFAULT_HANDS if table.guided else table.hand_count,
            clock=PRACTICE_CLOCK if table.guided else table.clock,
            visibility=table.visibility,
            club_id=table.club_id,
        )
        rematch = create_table(terms, user, bots={seat.number: seat.bot for seat in live.seats})
        seeds.pass_to_rematch(table, rematch)
        _invite_everyone(live, rematch)

    lock_active(user)  # always lock the user before the table, to avoid a deadlock
    next_id = str(change(table_id, edit).table.rematch_id)
    seating.join(next_id, user)
    return seating.set_ready(next_id, user)


def store_rematch_ready(rematch: LiveTable) -> None:
    """If this table is a rematch, stores on the previous table who is ready here."""
    # After the first turn, the first deal has cleared the list. A table that the site opened is never a rematch.
    if rematch.table.turn > 1 or rematch.table.host_id is None:
        return

    def edit(live: LiveTable) -> None:
        room = current(rematch.table.id)  # reload, since the signals of two changes may arrive in either order
        is_waiting = room.table.status == Table.Status.WAITING
        live.table.rematch_ready = [seat.user_id for seat in room.people if seat.ready and is_waiting]

    if earlier_id := Table.objects.filter(rematch=rematch.table.id).values_list("id", flat=True).first():
        change(earlier_id, edit)


def create_table(
    terms: Terms, host: User | None, *, bots: Mapping[int, str] | None = None, opening: Opening | None = None
) -> Table:
    """Creates a waiting table with no people. `bots` maps seats to levels."""
    table = new_table(terms, host)
    if not (opening and _save_from_opening(table, opening)):
        _save_with_free_code(table)
    game, rules = decode_rules(table.rules)
    levels = bots or {}
    Seat.objects.bulk_create(Seat(table=table, number=n, bot=levels.get(n, "")) for n in range(game.seats(rules)))
    return table


def new_table(terms: Terms, host: User | None) -> Table:
    """Returns an unsaved table. All its rules and options are spelled out, defaults too."""
    require_no_maintenance()
    with refusing_illegal_actions():
        game = game_named(terms.rules.get("game"))
        preset = preset_named(game, terms.preset)
        _game, rules = decode_rules({**preset.rules, **terms.rules})
        options = decode_options(game, {**preset.options, **terms.options})
    return Table(
        host=host,
        rules=encode(rules),
        options=encode(options),
        hand_count=terms.hands,
        clock=terms.clock,
        visibility=Table.Visibility.CLUB if terms.club_id else terms.visibility,
        club_id=terms.club_id,
        guided=terms.guided,
    )


def _invite_everyone(finished: LiveTable, rematch: Table) -> None:
    """Keeps a seat for each player who stayed to the end, and lets the spectators follow."""
    for seat in finished.people:
        if not seat.left:
            rematch.seats.filter(number=seat.number).update(kept_for=seat.user_id)
    visitors = list(finished.table.visitors.values_list("user", flat=True))
    finished.table.rematch_id, finished.table.rematch_visitors = rematch.id, visitors


def _save_from_opening(table: Table, opening: Opening) -> bool:
    """Saves the table with the opening's id and seed. Returns False, changing nothing, if the opening was used."""
    original = table.id, table.next_seed
    if not Table.objects.filter(id=opening.table_id).exists():
        table.id, table.next_seed = opening.table_id, opening.seed
        with suppress(Refused):  # a concurrent request used it first
            _save_with_free_code(table)
            return True
    table.id, table.next_seed = original
    return False


def _save_with_free_code(table: Table) -> None:
    for _attempt in range(20):
        table.code = str(100_000 + secrets.randbelow(900_000))
        try:
            with transaction.atomic():
                return table.save(force_insert=True)
        except IntegrityError:
            continue
    raise Refused("no_free_code", _("Too many rooms are open. Please try again later."))
