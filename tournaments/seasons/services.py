"""Changing a club's house rules, and opening its tables."""

from dataclasses import replace

from accounts.clubs.models import Club
from accounts.clubs.selectors import require_staff
from accounts.clubs.services.clubs import locked
from accounts.models import User
from engine.catalog import game_named
from engine.game import AnyGame
from tables.live.change import refusing_illegal_actions
from tables.live.table import LiveTable
from tables.services import rooms
from tournaments.seasons.selectors import Values, complete_house_rules, house_rules_of


def change_house_rules(
    club: Club, by: User, game: AnyGame, *, rules: Values, options: Values, preset: str | None = None
) -> None:
    """Replaces a game's house rules. Omitted ones are the preset's, or the default. Existing tables do not change."""
    with locked(club) as current:
        require_staff(club, by)
        club.house_rules = {**current.house_rules, game.name: complete_house_rules(game, rules, options, preset)}
        club.save(update_fields=["house_rules"])


def open_table(club: Club, host: User, terms: rooms.Terms, *, bots: int = 0) -> LiveTable:
    """Opens a members' table. The house rules fill in what `terms` leaves out, unless it names a preset."""
    if terms.preset is None:
        with refusing_illegal_actions():
            house = house_rules_of(club, game_named(terms.rules.get("game")))
        terms = replace(terms, rules={**house["rules"], **terms.rules}, options={**house["options"], **terms.options})
    return rooms.open_room(host, replace(terms, club_id=club.pk), bots=bots)
