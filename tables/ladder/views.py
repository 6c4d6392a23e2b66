from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.selectors import user_or_none
from tables.games import game_or_404, game_tabs
from tables.ladder import selectors
from tables.ladder.skill import MOST_FROM_PEERS, PROVISIONAL_HANDS
from tables.wording.games import LEVEL_NAMES


@require_safe
@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    game = game_or_404(request.GET.get("game"))
    places = selectors.ladder(game.name)
    if (own := selectors.place_of(user_or_none(request), game.name)) and own not in places:
        places.append(own)
    context = {
        **game_tabs(game),
        "rows": [(place, place.bot and LEVEL_NAMES[place.bot]) for place in places],
        "is_empty": not any(place.user for place in places),
        "provisional_hands": PROVISIONAL_HANDS,
        "most_from_peers": MOST_FROM_PEERS,
    }
    return render(request, "ladder/ladder.html", context)
