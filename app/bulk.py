"""Statements over many rows at once. Their text does not depend on how many there are, so they can be prepared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from app.database import JsonText, json_text

type Row = dict[str, Any]

MAX_STATEMENT_CHARACTERS = 64 * 1024 * 1024
"""Postgres hangs up on a message of 1 GB, which would look like an outage."""
AMONG = {
    "postgresql": "{} = ANY(ARRAY(SELECT json_array_elements_text(CAST({} AS JSON))))",
    "sqlite": "{} IN (SELECT value FROM json_each({}))",
}


class _Among(FunctionElement[Any]):
    inherit_cache = True


@compiles(_Among)
def _among_as_sql(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    return AMONG[compiler.dialect.name].format(*(compiler.process(clause, **options) for clause in element.clauses))


def among(column: sa.ColumnElement[str], parameter: str) -> sa.ColumnElement[bool]:
    """`column IN (…)`, for the list of texts in the named parameter."""
    return _Among(column, sa.bindparam(parameter, type_=JsonText)).as_comparison(1, 2)


async def delete_where_in(connection: AsyncConnection, column: sa.ColumnClause[Any], values: Sequence[str]) -> None:
    assert isinstance(column.table, sa.TableClause)
    if values:
        await connection.execute(sa.delete(column.table).where(among(column, "doomed")), {"doomed": values})


@dataclass(frozen=True)
class Write:
    """What to do with rows that have these columns. An update finds its row by `id`."""

    action: Literal["insert", "upsert", "update"]
    table: sa.Table
    columns: tuple[str, ...]

    def sql(self, given: str) -> str:
        """Takes the rows from a source named `given`."""
        table, key = self.table.name, [column.name for column in self.table.primary_key]
        changing = [name for name in self.columns if name not in key]
        if self.action == "update":
            return f"UPDATE {table} SET {_each('{0} = given.{0}', changing)} FROM {given} WHERE {table}.id = given.id"
        # SQLite needs the WHERE to tell ON CONFLICT from a join's ON.
        insert = f"INSERT INTO {table} ({_each('{}', self.columns)}) SELECT * FROM {given} WHERE true"
        if self.action == "insert":
            return insert
        return f"{insert} ON CONFLICT ({_each('{}', key)}) DO UPDATE SET {_each('{0} = excluded.{0}', changing)}"


async def write_all(connection: AsyncConnection, writes: Mapping[Write, Sequence[Row]]) -> None:
    """Give a row that others refer to before them. On Postgres it is all one statement."""
    if connection.dialect.name == "sqlite":
        for write, rows in writes.items():
            await connection.execute(_for_each_row(write), rows)
    elif writes:
        await _write_together(connection, writes)


async def _write_together(connection: AsyncConnection, writes: Mapping[Write, Sequence[Row]]) -> None:
    ordered = tuple(sorted(writes, key=lambda write: (write.table.name, write.columns)))
    parameters = {}
    for number, write in enumerate(ordered):
        parameters[f"rows{number}"] = json_text(_as_stored(write, writes[write]))
        if write.action == "update":
            parameters[f"ids{number}"] = json_text([row["id"] for row in writes[write]])
    fits = sum(len(text or "") for text in parameters.values()) <= MAX_STATEMENT_CHARACTERS
    if fits or sum(map(len, writes.values())) == 1:
        await connection.exec_driver_sql(_all_together(ordered, connection.dialect), parameters)
        return
    for write, rows in writes.items():
        for row in rows:
            await _write_together(connection, {write: [row]})


@cache
def _for_each_row(write: Write) -> sa.Executable:
    typed = (sa.bindparam(name, type_=write.table.c[name].type) for name in write.columns)
    return sa.text(write.sql(f"(SELECT {_each(':{0} AS {0}', write.columns)}) AS given")).bindparams(*typed)


@cache
def _all_together(writes: tuple[Write, ...], dialect: sa.Dialect) -> str:
    parts = []
    for number, write in enumerate(writes):
        columns = ", ".join(f"{name} {write.table.c[name].type.compile(dialect)}" for name in write.columns)
        sql = write.sql(f"json_to_recordset(CAST(%(rows{number})s AS JSON)) AS given({columns})")
        if write.action == "update":
            # The planner expects a hundred rows from any JSON, and would read a small table whole to join them.
            sql += " AND " + AMONG["postgresql"].format(f"{write.table.name}.id", f"%(ids{number})s")
        parts.append(f"write{number} AS ({sql})")
    return f"WITH {', '.join(parts)} SELECT"


def _as_stored(write: Write, rows: Sequence[Row]) -> list[Row]:
    as_json = [name for name in write.columns if isinstance(write.table.c[name].type, JsonText)]
    return [row | {name: json_text(row[name]) for name in as_json} for row in rows]


def _each(template: str, names: Iterable[str]) -> str:
    return ", ".join(map(template.format, names))
