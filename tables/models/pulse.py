from django.db import models


class Pulse(models.Model):
    """One row: when players could last reach the site."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
