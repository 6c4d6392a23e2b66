from tournaments.models.notice import Notice
from tournaments.models.round import Placement, Round, RoundTable, TableBatch
from tournaments.models.tournament import Entry, Tournament

__all__ = ["Entry", "Notice", "Placement", "Round", "RoundTable", "TableBatch", "Tournament"]
