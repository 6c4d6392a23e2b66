"""Words for what the engine says in codes, in the active language.

Everything is looked up by a code or by an option's name, never by game. Whatever has no entry is spelled out from
its code, so a new game can be played before it is worded.
"""

from tables.wording.cards import card_text, cards_text, shape_name, suit_name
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
    "card_text",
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
    "shape_name",
    "suit_name",
    "table_title",
    "value_label",
]
