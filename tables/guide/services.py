"""Seating a newcomer at a game's lesson."""

from accounts.models import User
from engine.game import AnyGame
from tables.models import Table
from tables.models.table import MAX_CLOCK
from tables.services import rooms, seating


def start_lesson(player: User, game: AnyGame) -> Table:
    """Or goes back to the one that they are in the middle of."""
    theirs = seating.tables_of(player).filter(guided=True, rules__game=game.name)
    if unfinished := theirs.filter(seats__user=player, seats__auto_play=False).first():
        return unfinished
    # The page shows no clock. It runs all the same, so that a lesson which is left open comes to an end.
    terms = rooms.Terms(rules={"game": game.name}, hands=1, clock=MAX_CLOCK, guided=True)
    return rooms.play_bots(player, terms).table
