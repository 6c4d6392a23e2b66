"""What may be said at any table. Only the code is stored, so each reader gets their own language.

Partners read these too, so none speaks of cards, asks for a play or judges one.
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

# Old ones, which any phone can draw, and so can a computer with no emoji font.
EMOJI: Final = {"smile": "😊", "grin": "😄", "laugh": "😂", "sweat": "😅", "angel": "😇", "tea": "☕"}

PRESETS: Final = {**PHRASES, **EMOJI}
