"""The pages of a table's finished hands: the list, one hand's replay, and its record as a file."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.common import json
from accounts.common.errors import Forbidden
from accounts.selectors import user_or_none
from tables.replays import selectors
from tables.selectors import players_of
from tables.wording import describe, table_title


def _page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a page. It sends an anonymous visitor who is refused to log in: they may be a club member."""

    @require_safe
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Forbidden:
            if user_or_none(request):
                raise
            return redirect_to_login(request.get_full_path())

    return guarded


@_page
def hands(request: HttpRequest, table_id: str) -> HttpResponse:
    table = selectors.table_for(table_id, user_or_none(request))
    released = list(selectors.released_hands(table))
    rows = [
        {"hand": hand, "scores": list(zip(players, hand.scores, strict=True))}
        for hand, players in zip(released, players_of(released), strict=True)
    ]
    return render(request, "replays/hands.html", {"table": table, "title": table_title(table.rules), "rows": rows})


@gzip_page
@_page
def replay(request: HttpRequest, table_id: str, deal_number: int) -> HttpResponse:
    viewer = user_or_none(request)
    hand = selectors.released_hand(table_id, deal_number, viewer)
    seat = selectors.chosen_seat(hand, request.GET.get("seat", ""), viewer)
    numbers = selectors.released_hands(hand.table).values_list("deal_number", flat=True)
    context = {
        "hand": hand,
        "shown": json.plain({"replay": selectors.replay_of(hand, seat), "record": hand.record()}),
        "own_seat": selectors.seat_in(hand, viewer),
        "title": table_title(hand.rules),
        "terms": describe(hand.rules, hand.table.options),
        "previous": numbers.filter(deal_number__lt=deal_number).last(),
        "next": numbers.filter(deal_number__gt=deal_number).first(),
    }
    return render(request, "replays/replay.html", context)


@_page
def download(request: HttpRequest, table_id: str, deal_number: int) -> HttpResponse:
    hand = selectors.released_hand(table_id, deal_number, user_or_none(request))
    disposition = content_disposition_header(True, f"dizhu-{table_id}-{deal_number}.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(json.encode(hand.record()) + b"\n", content_type="application/json", headers=headers)
