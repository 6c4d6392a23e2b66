"""Starting a game's lesson."""

from accounts.models import User
from engine.game import AnyGame
from tables.models import Table
from tables.models.table import MAX_CLOCK
from tables.selectors import tables_of
from tables.services import rooms
from tables.wording.games import naming_preset


def start_lesson(player: User, game: AnyGame, preset: str | None = None) -> Table:
    """Opens a lesson table for the player, or returns the one that they have not finished.

    A preset that has no lesson of its own gets the game's plain lesson.
    """
    preset = preset if preset in game.preset_lessons else None
    lessons = tables_of(player).filter(guided=True, rules__game=game.name)
    for unfinished in lessons.filter(seats__user=player, seats__auto_play=False):
        if naming_preset(game, unfinished.rules) == preset:
            return unfinished
    # The page hides the clock, but it still runs, so that an abandoned lesson ends.
    terms = rooms.Terms(rules={"game": game.name}, preset=preset, hands=1, clock=MAX_CLOCK, guided=True)
    return rooms.play_bots(player, terms).table
