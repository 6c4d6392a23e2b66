"""Every row of every model, out of a database and into one.

The models are those that the migrations describe, not today's, so any older schema can be read and written.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Final

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model

from config.backups.archive import Rows

_BATCH: Final = 1000


def dump(apps: Apps) -> Iterator[Rows]:
    for label, model in _stored_models(apps).items():
        fields = [field.attname for field in _stored_fields(model)]
        rows = model._base_manager.order_by("pk").values_list(*fields).iterator(chunk_size=_BATCH)
        while batch := list(islice(rows, _BATCH)):
            yield Rows(label, fields, batch)


def load(apps: Apps, batches: Iterable[Rows]) -> None:
    """Needs a transaction, in which foreign keys are checked only at the end. Whatever the tables held is lost."""
    models = _stored_models(apps)
    tables = [model._meta.db_table for model in models.values()]
    connection.check_constraints()  # which leaves them all deferred; migrating makes some immediate on PostgreSQL
    # A migration may have added rows, and the backup has those too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for batch in batches:
        _insert(models[batch.model], batch)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(model: type[Model], batch: Rows) -> None:
    """In SQL, because the ORM would stamp `auto_now` fields afresh."""
    by_name = {field.attname: field for field in _stored_fields(model)}
    fields = [by_name[name] for name in batch.fields]
    quote = connection.ops.quote_name
    columns, blanks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look this up again for each value
    rows = [
        [_prepared(field, value, database) for field, value in zip(fields, row, strict=True)] for row in batch.values
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})", rows)


def _prepared(field: "Field[Any, Any]", value: object, database: BaseDatabaseWrapper) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(None, database)  # JSON's null, not SQL's
    return None if value is None else field.get_db_prep_save(field.to_python(value), database)


def _stored_models(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if model._meta.managed and not model._meta.proxy}


def _stored_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.local_fields if field.column and not getattr(field, "generated", False)]
