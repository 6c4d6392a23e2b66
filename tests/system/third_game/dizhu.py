"""The `dizhu` command with one more game in its catalog. The processes in which bots think import this file too."""

from config.cli import main
from engine.catalog import GAMES
from tests.system.third_game.high_card import HIGH_CARD

GAMES[HIGH_CARD.name] = HIGH_CARD

if __name__ == "__main__":
    main()
