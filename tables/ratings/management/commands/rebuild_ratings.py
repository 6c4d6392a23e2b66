from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from tables.ratings.models import CountedHand
from tables.ratings.services import ratings


class Command(BaseCommand):
    help = "Works out every rating and profile afresh from the ledger. The site may be live."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            ratings.rebuild()
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database ({error}). Has `dizhu migrate` been run?") from None
        hands = CountedHand.objects.filter(voided=False)
        self.stdout.write(f"Hands counted: {hands.count()}. Rated: {hands.filter(rated=True).count()}.")
