from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError

from config.ops import database
from config.settings import proxies
from tournaments.demo import BOTS, set_up


class Command(BaseCommand):
    help = "Adds a club and a tournament of bots to watch. Run it before `dizhu serve` or beside it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        address = proxies.address()
        default = address.origin if address else "http://127.0.0.1:8000"
        parser.add_argument("--url", default=default, help="where the site is served, for the link")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            call_command("migrate", interactive=False, verbosity=0)
            made = set_up()
        except DatabaseError as error:
            raise CommandError(database.unusable_database_message(error)) from None
        self.stdout.write(f"{BOTS} bots play a tournament for as long as `dizhu serve` is running.")
        self.stdout.write(f"Watch it at {options['url'].rstrip('/')}{made.tournament.get_absolute_url()}")
        for role, login in (("its organiser", made.organiser), ("a member", made.member)):
            password = login.password or "(the one that you chose)"
            self.stdout.write(f"Log in as {role}: username {login.username}, password {password}")
