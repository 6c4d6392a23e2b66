"""The two statements of every move, written out: the ORM takes several times longer to build them than to run them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


def insert(row: models.Model) -> None:
    """Like `save`, for a row whose generated id nobody needs."""
    statement, fields = _insert_statement(type(row))
    _execute(statement, row, fields)


def update_if_version(row: models.Model, names: Iterable[str], version: int) -> bool:
    """Saves the named fields, unless the stored row has another version."""
    statement, fields = _update_statement(type(row), tuple(names))
    return _execute(statement, row, fields, row.pk, version) == 1


_Statement = tuple[str, list["models.Field[Any, Any]"]]


@cache
def _insert_statement(model: type[models.Model]) -> _Statement:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, values = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({values})", fields


@cache
def _update_statement(model: type[models.Model], names: tuple[str, ...]) -> _Statement:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s AND version = %s", fields


def _execute(statement: str, row: models.Model, fields: list["models.Field[Any, Any]"], *conditions: Any) -> int:
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(statement, [*values, *conditions])
        return int(cursor.rowcount)
