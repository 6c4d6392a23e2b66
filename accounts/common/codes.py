"""Recovery codes and slip codes: 80 random bits in Crockford's base 32, where no two characters look alike."""

import hashlib
import unicodedata

from django.utils.crypto import get_random_string

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def generate() -> str:
    return "-".join(get_random_string(4, _ALPHABET) for _ in range(4))


def digest(typed: str) -> str:
    """Hashes a code, ignoring case, character width, spaces and dashes. A code is too random to need a slow hash."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return hashlib.sha256("".join(letter for letter in plain if letter in _ALPHABET).encode()).hexdigest()
