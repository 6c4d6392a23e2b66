"""The password hasher."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class ModestArgon2Hasher(Argon2PasswordHasher):
    """Uses OWASP's parameters. Django's defaults need 100 MiB per hash: too much when a whole club signs up at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
