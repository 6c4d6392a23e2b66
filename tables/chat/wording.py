"""The preset phrases and emoji, which are allowed at every table.

Only a preset's code is stored, so each reader sees it in their own language. Partners read them too, so no preset may
mention cards, ask for a play or judge a play.
"""

from typing import Final

from django.utils.translation import pgettext_lazy

PHRASES: Final = {
    "hello": pgettext_lazy("chat phrase", "Hello, everyone!"),
    "good_luck": pgettext_lazy("chat phrase", "Good luck, all!"),
    "thanks": pgettext_lazy("chat phrase", "Thank you!"),
    "good_game": pgettext_lazy("chat phrase", "That was fun!"),
    "kept_waiting": pgettext_lazy("chat phrase", "Sorry for the wait."),
    "weak_signal": pgettext_lazy("chat phrase", "My network is slow."),
    "again": pgettext_lazy("chat phrase", "One more game?"),
    "goodbye": pgettext_lazy("chat phrase", "See you next time!"),
}

# These emoji are old enough for any phone to draw, and for a computer with no emoji font.
EMOJI: Final = {"smile": "😊", "grin": "😄", "laugh": "😂", "sweat": "😅", "angel": "😇", "tea": "☕"}

PRESETS: Final = {**PHRASES, **EMOJI}
