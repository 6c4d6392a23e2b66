"""Everything that changes a club. Pages and the API both call these functions."""

from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member

__all__ = ["add_member", "create_club"]
