"""Starting a game's lesson."""

from accounts.models import User
from engine.game import AnyGame
from tables.models import Table
from tables.models.table import MAX_CLOCK
from tables.selectors import tables_of
from tables.services import rooms


def start_lesson(player: User, game: AnyGame) -> Table:
    """Opens a lesson table for the player, or returns the one that they have not finished."""
    lessons = tables_of(player).filter(guided=True, rules__game=game.name)
    if unfinished := lessons.filter(seats__user=player, seats__auto_play=False).first():
        return unfinished
    # The page hides the clock, but it still runs, so that an abandoned lesson ends.
    terms = rooms.Terms(rules={"game": game.name}, hands=1, clock=MAX_CLOCK, guided=True)
    return rooms.play_bots(player, terms).table
