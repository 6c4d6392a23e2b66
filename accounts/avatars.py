"""The avatars that a player can choose. Each is a picture in `config/static/site/avatars/`."""

from typing import Final

from django.db.models import TextChoices
from django.templatetags.static import static
from django.utils.translation import pgettext_lazy


class Avatar(TextChoices):
    """The twelve animals of the zodiac, and eight more."""

    RAT = "rat", pgettext_lazy("avatar", "Rat")
    OX = "ox", pgettext_lazy("avatar", "Ox")
    TIGER = "tiger", pgettext_lazy("avatar", "Tiger")
    RABBIT = "rabbit", pgettext_lazy("avatar", "Rabbit")
    DRAGON = "dragon", pgettext_lazy("avatar", "Dragon")
    SNAKE = "snake", pgettext_lazy("avatar", "Snake")
    HORSE = "horse", pgettext_lazy("avatar", "Horse")
    SHEEP = "sheep", pgettext_lazy("avatar", "Sheep")
    MONKEY = "monkey", pgettext_lazy("avatar", "Monkey")
    ROOSTER = "rooster", pgettext_lazy("avatar", "Rooster")
    DOG = "dog", pgettext_lazy("avatar", "Dog")
    PIG = "pig", pgettext_lazy("avatar", "Pig")
    PANDA = "panda", pgettext_lazy("avatar", "Panda")
    CAT = "cat", pgettext_lazy("avatar", "Lucky cat")
    FOX = "fox", pgettext_lazy("avatar", "Fox")
    BEAR = "bear", pgettext_lazy("avatar", "Bear")
    FROG = "frog", pgettext_lazy("avatar", "Frog")
    OWL = "owl", pgettext_lazy("avatar", "Owl")
    PENGUIN = "penguin", pgettext_lazy("avatar", "Penguin")
    KOI = "koi", pgettext_lazy("avatar", "Koi")


# Nobody is given a rat, a pig, a dog or the like without asking, since those words are also insults.
_DEFAULTS: Final = ("panda", "tiger", "rabbit", "dragon", "cat", "horse", "penguin", "koi", "sheep", "owl", "ox")


def default_avatar(user_id: int) -> str:
    """Friends who arrive one after another get different avatars."""
    return _DEFAULTS[user_id % len(_DEFAULTS)]


def avatar_url(name: str) -> str:
    return static(f"site/avatars/{name}.svg")


def list_avatars() -> list[dict[str, str]]:
    return [{"name": name, "label": str(label), "url": avatar_url(name)} for name, label in Avatar.choices]
