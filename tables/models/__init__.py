from tables.models.hand import Hand, Move
from tables.models.ledger import LedgerEntry
from tables.models.pulse import Pulse
from tables.models.table import Seat, Table, Work

__all__ = ["Hand", "LedgerEntry", "Move", "Pulse", "Seat", "Table", "Work"]
