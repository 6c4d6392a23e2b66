from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from config import public, upkeep
from config.admin import first_admin


class Command(BaseCommand):
    help = "Prints a new one-time link that creates the first admin."

    def handle(self, *args: Any, **options: Any) -> None:
        if upkeep.has_no_database():
            raise CommandError(f"There is no site {upkeep.database_place()}. Run `dizhu serve` first.")
        try:
            if not first_admin.is_needed():
                raise CommandError("This site has an admin. For a lost password, run `dizhu changepassword NAME`.")
            path = first_admin.new_link()
        except DatabaseError as error:
            raise CommandError(upkeep.unusable(error)) from None
        address = public.address()
        self.stdout.write(address.origin + path if address else f"Open this path at the site's address: {path}")
