"""What the operator may do about a stuck table. Each is written to the audit log."""

from django.db import transaction
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.site import audit
from config.admin import play
from tables.models import Table
from tables.services import directing, voiding

audit.NAMES.update({"nudge_table": gettext_lazy("Nudged a table"), "void_table": gettext_lazy("Voided a table")})


@transaction.atomic
def nudge(operator: User, table: Table) -> None:
    directing.nudge(table.id)
    audit.record(operator, "nudge_table", table)


@transaction.atomic
def void(operator: User, table: Table) -> None:
    play.end_table(table.id, operator, voiding.void_table)
    audit.record(operator, "void_table", table)
