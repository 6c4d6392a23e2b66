"""Translated text for the engine's codes.

Text is looked up by a code or an option's name, never by game. A code with no entry is shown as plain words, so a new
game can be played before its texts are written.
"""

from tables.wording.cards import cards_text
from tables.wording.games import (
    bot_name,
    describe,
    describe_rules,
    game_title,
    option_help,
    option_label,
    preset_help,
    preset_label,
    table_title,
    value_label,
)
from tables.wording.hands import action_text, refusal_text, remark_text, seat_name

__all__ = [
    "action_text",
    "bot_name",
    "cards_text",
    "describe",
    "describe_rules",
    "game_title",
    "option_help",
    "option_label",
    "preset_help",
    "preset_label",
    "refusal_text",
    "remark_text",
    "seat_name",
    "table_title",
    "value_label",
]
