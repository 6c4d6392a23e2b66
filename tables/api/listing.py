"""Tables in a list, without their cards."""

from collections.abc import Iterable

from django.db.models import prefetch_related_objects

from tables.api.shapes import ListedTable, TableList
from tables.models import Table
from tables.snapshot import occupant_of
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
            "seats": [None if seat.is_empty else occupant_of(seat) for seat in table.seats.all()],
        }
        for table in rows
    ]


def in_one_page(tables: Iterable[Table]) -> TableList:
    return {"results": listed(tables), "next": None}
