from tables.models.hand import Hand, Move
from tables.models.ledger import LedgerEntry
from tables.models.pulse import Pulse
from tables.models.table import Closure, Seat, Table, Visitor, Work

__all__ = ["Closure", "Hand", "LedgerEntry", "Move", "Pulse", "Seat", "Table", "Visitor", "Work"]
