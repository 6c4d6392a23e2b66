from tournaments.models.entry import Entry
from tournaments.models.notice import Notice
from tournaments.models.round import Placement, Round, RoundTable
from tournaments.models.tournament import Tournament

__all__ = ["Entry", "Notice", "Placement", "Round", "RoundTable", "Tournament"]
