"""What can be done in a club. The pages and the API both come here."""

from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member

__all__ = ["add_member", "create_club"]
