from collections.abc import Mapping

from django import template

from tournaments.cards import wording
from tournaments.cards.selectors import Player

register = template.Library()
register.filter("signed", wording.signed)


@register.filter
def team_in(player: Player, teams: Mapping[int, str]) -> str:
    return teams.get(player.user.pk, "")
