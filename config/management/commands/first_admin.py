from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from config.admin import first_admin
from config.ops import database
from config.settings import proxies


class Command(BaseCommand):
    help = "Prints a new one-time link that creates the first admin."

    def handle(self, *args: Any, **options: Any) -> None:
        if database.has_no_database():
            raise CommandError(f"There is no site {database.database_place()}. Run `dizhu serve` first.")
        try:
            if not first_admin.is_needed():
                raise CommandError("This site has an admin. For a lost password, run `dizhu changepassword NAME`.")
            path = first_admin.new_link()
        except DatabaseError as error:
            raise CommandError(database.unusable_database_message(error)) from None
        address = proxies.address()
        self.stdout.write(address.origin + path if address else f"Open this path at the site's address: {path}")
