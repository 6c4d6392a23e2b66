"""Reading and writing every row of every model, and each table's last id.

The models come from the migrations, not from today's code, so that any older schema can be read and written.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Final

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model

from config.ops.backups.archive import Rows

_BATCH: Final = 1000
_NOT_BACKED_UP: Final = {"site.storedanswer"}  # a restored site must not repeat its answers to earlier requests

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


def dump(apps: Apps) -> Iterator[Rows]:
    for label, model in _stored_models(apps).items():
        if label in _NOT_BACKED_UP:
            continue
        fields = [field.attname for field in _stored_fields(model)]
        rows = model._base_manager.order_by("pk").values_list(*fields).iterator(chunk_size=_BATCH)
        while batch := list(islice(rows, _BATCH)):
            yield Rows(label, fields, batch)


def load(apps: Apps, batches: Iterable[Rows]) -> None:
    """Replace all rows with these. Call it in a transaction, so that foreign keys are checked only at the end."""
    models = _stored_models(apps)
    tables = [model._meta.db_table for model in models.values()]
    connection.check_constraints()  # this also defers them all again; on PostgreSQL, migrating made some immediate
    # A migration may have added rows, and the backup has those too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for batch in batches:
        _insert(models[batch.model], batch)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(model: type[Model], batch: Rows) -> None:
    """Use SQL, because the ORM would overwrite `auto_now` fields."""
    by_name = {field.attname: field for field in _stored_fields(model)}
    fields = [by_name[name] for name in batch.fields]
    quote = connection.ops.quote_name
    columns, placeholders = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look this up again for each value
    rows = [
        [_prepared(field, value, database) for field, value in zip(fields, row, strict=True)] for row in batch.values
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({placeholders})", rows)


def _prepared(field: "Field[Any, Any]", value: object, database: BaseDatabaseWrapper) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(None, database)  # JSON's null, not SQL's
    return None if value is None else field.get_db_prep_save(field.to_python(value), database)


def _stored_models(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if model._meta.managed and not model._meta.proxy}


def _stored_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.local_fields if field.column and not getattr(field, "generated", False)]


def last_ids() -> dict[str, int]:
    """The last id that each table has given out, by table name."""
    return {table: last for table, _sequence, last in _sequences()}


def skip_past(used: Mapping[str, int]) -> None:
    """Make each table's next id higher than its number in `used`. Links and the audit log keep old ids."""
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
