from tables.models.hand import Hand, LedgerEntry, Move
from tables.models.table import Closure, Pulse, Seat, Table, Visitor, Work

__all__ = ["Closure", "Hand", "LedgerEntry", "Move", "Pulse", "Seat", "Table", "Visitor", "Work"]
