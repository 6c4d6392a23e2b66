"""What bots are called. Each name says that it is a bot's."""

from typing import Final

from django.utils.translation import pgettext_lazy

from tables.wording.glossary import Glossary

_NAMES: Final = (
    pgettext_lazy("bot name", "Fu"),
    pgettext_lazy("bot name", "Mei"),
    pgettext_lazy("bot name", "Bao"),
    pgettext_lazy("bot name", "Lan"),
    pgettext_lazy("bot name", "Hu"),
)

_LEVELS: Final[Glossary] = {
    "easy": pgettext_lazy("bot name", "Easy bot %(name)s"),
    "normal": pgettext_lazy("bot name", "Bot %(name)s"),
    "expert": pgettext_lazy("bot name", "Expert bot %(name)s"),
}

LEVEL_NAMES: Final[Glossary] = {
    "easy": pgettext_lazy("bot level", "Easy"),
    "normal": pgettext_lazy("bot level", "Normal"),
    "expert": pgettext_lazy("bot level", "Expert"),
}


def bot_name(level: str, seat: int) -> str:
    return _LEVELS.get(level, _LEVELS["normal"]) % {"name": _NAMES[seat % len(_NAMES)]}
