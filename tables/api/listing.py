"""Tables in a list, without their cards."""

from collections.abc import Iterable

from django.db.models import prefetch_related_objects

from tables.api.shapes import ListedTable, NamedOccupant, TableList
from tables.models import Seat, Table
from tables.snapshot import name_of
from tables.wording import table_title


def listed(tables: Iterable[Table]) -> list[ListedTable]:
    rows = list(tables)
    prefetch_related_objects(rows, "seats__user")
    return [
        {
            "id": table.id,
            "title": table_title(table.rules),
            "status": table.status,
            "rules": table.rules,
            "options": table.options,
            "hands": table.hand_count,
            "clock": table.clock,
            "seats": [None if seat.is_empty else _occupant(seat) for seat in table.seats.all()],
        }
        for table in rows
    ]


def in_one_page(tables: Iterable[Table]) -> TableList:
    return {"results": listed(tables), "next": None}


def _occupant(seat: Seat) -> NamedOccupant:
    is_bot = bool(seat.user and seat.user.is_bot)
    return {"name": name_of(seat), "user": seat.occupant["user"], "bot": seat.occupant["bot"], "is_bot": is_bot}
