"""The last id that each table has given out. Links and the audit log keep ids, so none may be given twice."""

from collections.abc import Mapping

from django.db import connection

_POSTGRESQL_SEQUENCES = """
    SELECT owner.relname, dependency.objid, coalesce(pg_sequence_last_value(dependency.objid), 0)
    FROM pg_depend dependency
    JOIN pg_sequence ON seqrelid = dependency.objid
    JOIN pg_class owner ON owner.oid = dependency.refobjid
    WHERE dependency.classid = 'pg_class'::regclass AND dependency.refclassid = 'pg_class'::regclass
      AND pg_table_is_visible(owner.oid) AND has_sequence_privilege(seqrelid, 'SELECT')
"""
_SQLITE_SEQUENCES = """
    SELECT name, name, coalesce((SELECT seq FROM sqlite_sequence WHERE sqlite_sequence.name = sqlite_master.name), 0)
    FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'
"""


def last_ids() -> dict[str, int]:
    """By table name."""
    return {table: last for table, _sequence, last in _sequences()}


def skip_past(used: Mapping[str, int]) -> None:
    """Each of these tables will give only ids above its number. No sequence goes back."""
    behind = [(sequence, used[table]) for table, sequence, last in _sequences() if last < used.get(table, 0)]
    with connection.cursor() as cursor:
        for sequence, last in behind:
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval(%s::oid::regclass, %s)", [sequence, last])
                continue
            cursor.execute("UPDATE sqlite_sequence SET seq = %s WHERE name = %s", [last, sequence])
            if not cursor.rowcount:
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [sequence, last])


def _sequences() -> list[tuple[str, int | str, int]]:
    """Each table that has a sequence, with the database's name for that sequence, and its last id."""
    if not connection.introspection.table_names():  # a new SQLite file has no sqlite_sequence
        return []
    with connection.cursor() as cursor:
        cursor.execute(_POSTGRESQL_SEQUENCES if connection.vendor == "postgresql" else _SQLITE_SEQUENCES)
        return list(cursor.fetchall())
