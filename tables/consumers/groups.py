"""Where a table's news is sent."""


def group_of(table_id: str) -> str:
    return f"table.{table_id}"
