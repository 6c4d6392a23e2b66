"""Opening a table, and the table's own page, which is also its invitation."""

from collections.abc import Mapping
from contextlib import suppress

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs.models import Club
from accounts.clubs.selectors import is_localhost
from accounts.common import json
from accounts.common.errors import Conflict, InvalidField
from accounts.common.views import qr_image
from accounts.forms import GuestForm
from accounts.selectors import user_or_none
from accounts.services.guests import ensure_user
from engine.game import LEVELS, AnyGame
from engine.record import decode_rules
from tables import selectors
from tables.api.serializers import OpeningRequest
from tables.forms import RoomForm, RulesForm
from tables.games import game_or_404, game_tabs, mode_of, mode_or_404
from tables.live.table import LiveTable, current
from tables.models import Table
from tables.models.table import DEFAULT_BOT_LEVEL, PRACTICE_CLOCK
from tables.services import access, rooms, seating
from tables.snapshot import name_of, snapshot
from tables.wording import describe, table_title


@require_POST
def play_mode(request: HttpRequest) -> HttpResponse:
    """Starts a game against bots in the mode that is chosen on the front page."""
    mode = mode_or_404(request.POST.get("choice"))
    return _start(request, mode.rules, mode.practice_options)


@require_POST
def play_bots(request: HttpRequest, game_name: str) -> HttpResponse:
    """Starts a game against bots, with the fields of a `RulesForm`."""
    game = game_or_404(game_name)
    form = RulesForm(game, request.POST)
    if not form.is_valid():
        return redirect("tables:new", game.name)
    practice = {name: value for name, value in game.practice_options.items() if not request.POST.get(name)}
    return _start(request, form.rules, {**form.options, **practice})


def _start(request: HttpRequest, rules: Mapping[str, object], options: Mapping[str, object]) -> HttpResponse:
    level = request.POST.get("bot_level", DEFAULT_BOT_LEVEL)
    if level not in LEVELS:
        return redirect("tables:new", rules["game"])
    terms = rooms.Terms(rules=rules, options=options, clock=PRACTICE_CLOCK, bot_level=level)
    opening = OpeningRequest(data=request.POST)  # JavaScript adds these fields; the game starts without them too
    added = opening.validated_data if opening.is_valid() else {}
    return redirect(rooms.play_bots(ensure_user(request), terms, **added).table)


def new_room(request: HttpRequest, game_name: str | None = None) -> HttpResponse:
    return room_page(request, game_or_404(game_name), "tables/new_room.html")


def room_page(request: HttpRequest, game: AnyGame, template: str, club: Club | None = None) -> HttpResponse:
    """The form for a new room. A club's room is for its members, so its host is not asked who may join."""
    data = request.POST if request.method == "POST" else None
    rules_form, room_form = RulesForm(game, data, shown=request.GET), RoomForm(data)
    if club:
        del room_form.fields["visibility"]
    if rules_form.is_valid() and room_form.is_valid():
        chosen = {"rules": rules_form.rules, "options": rules_form.options, **room_form.cleaned_data}
        terms = rooms.Terms(club_id=club.pk if club else None, **chosen)
        bots = game.seats(decode_rules(terms.rules)[1]) - 1 if terms.bot_level else 0
        return redirect(rooms.open_room(ensure_user(request), terms, bots=bots).table)
    context = {**game_tabs(game), "club": club, "rules_form": rules_form, "room_form": room_form}
    return render(request, template, context)


@require_safe
@never_cache
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    """The table's page. It gives back a seat that was left, but no new seat, since chat apps preview links."""
    user = user_or_none(request)
    if user is None:
        live = current(table_id)
        if live.table.club_id:
            return redirect_to_login(request.get_full_path())
        return _invitation(request, live, GuestForm())
    live = access.watch(table_id, user)
    seat = live.seat_of(user.pk)
    if seat and seat.left and not seat.locked and live.table.status == Table.Status.PLAYING:
        live = seating.join(table_id, user)
    invite_url = request.build_absolute_uri(live.table.get_absolute_url())
    context = {
        **_description(live),
        "snapshot": json.plain(snapshot(live, user.pk, for_page=True)),
        "invite_url": invite_url,
        "invite_qr": qr_image(invite_url) if live.table.status == Table.Status.WAITING else None,  # slow to draw
        "is_local": is_localhost(request),
        "guided": live.table.guided and seat is not None,
        "queue": mode_of(live.table.rules) if live.is_quick_match else None,
    }
    return render(request, "tables/table.html", context)


@require_POST
def enter(request: HttpRequest, table_id: str) -> HttpResponse:
    """Accepts an invitation, as a guest if not logged in. The person sits down if they want to and can, or watches."""
    live, form = current(table_id), GuestForm(request.POST)
    selectors.require_club_member(live, user_or_none(request))
    if form.is_valid():
        try:
            user = ensure_user(request, form.cleaned_data["display_name"])
        except InvalidField as refusal:
            form.add_error(refusal.field, refusal.message)
        else:
            if "watch" not in request.POST:
                with suppress(Conflict):
                    seating.join(table_id, user)
            return redirect(live.table)
    return _invitation(request, live, form)


def _invitation(request: HttpRequest, live: LiveTable, form: GuestForm) -> HttpResponse:
    context = {
        **_description(live),
        "table": live.table,
        "destination": live.table.get_absolute_url(),
        "names": [None if seat.is_empty else name_of(seat) for seat in live.seats],
        "can_sit": live.table.status == Table.Status.WAITING and any(seat.is_free for seat in live.seats),
        "form": form,
    }
    return render(request, "tables/invitation.html", context)


def _description(live: LiveTable) -> dict[str, object]:
    table = live.table
    clock = _("No time limit") if table.is_solo else str(table.clock)
    length = [(_("Hands"), str(table.hand_count)), (_("Seconds for a turn"), clock)]
    return {"title": table_title(table.rules), "terms": length + describe(table.rules, table.options)}
