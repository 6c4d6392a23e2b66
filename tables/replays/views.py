"""The pages of a table's finished hands: the list, one hand's replay, and its record as a file."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.common import json
from accounts.common.errors import Forbidden
from accounts.common.pictures import Picture
from accounts.selectors import user_or_none
from tables.replays import selectors
from tables.selectors import players_of
from tables.templatetags.tables import signed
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
    # The score sheet knows a hand's number, which differs from its deal's after a redeal.
    if asked := [hand for hand in released if hand.counts and str(hand.number) == request.GET.get("number")]:
        return redirect(selectors.replay_url(asked[-1]))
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
    frames = selectors.replay_of(hand, seat)
    context = {
        "hand": hand,
        "shown": json.plain({"replay": frames, "record": hand.record()}),
        # WeChat makes a shared link's card from the sharer's own page, so a club's names and scores stay out of it.
        "summary": "" if hand.table.club_id else _summary(frames["players"], frames["outcome"]),
        "may_share": True,  # a moderator's replay has the same template
        "own_seat": selectors.seat_in(hand, viewer),
        "title": table_title(hand.rules),
        "terms": describe(hand.rules, hand.table.options),
        "previous": numbers.filter(deal_number__lt=deal_number).last(),
        "next": numbers.filter(deal_number__gt=deal_number).first(),
    }
    return render(request, "replays/replay.html", context)


def _summary(players: list[dict[str, Any]], outcome: dict[str, Any]) -> str:
    scores = (f"{player['name']} {signed(score)}" for player, score in zip(players, outcome["scores"], strict=True))
    return " · ".join([outcome["headline"]["text"], *scores])


@_page
def download(request: HttpRequest, table_id: str, deal_number: int) -> HttpResponse:
    hand = selectors.released_hand(table_id, deal_number, user_or_none(request))
    disposition = content_disposition_header(True, f"dizhu-{table_id}-{deal_number}.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(json.encode(hand.record()) + b"\n", content_type="application/json", headers=headers)


def result_picture(request: HttpRequest, query: QueryDict, table_id: str, deal_number: int) -> Picture:
    return selectors.picture_of(selectors.released_hand(table_id, deal_number, user_or_none(request)))
