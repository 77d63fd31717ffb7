"""Deleting runs, and all that a subject or tenant has. The tables to reach are read from the schema."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from app.checkpoints import forget_checkpoints
from app.database import Database
from app.erasure.schemas import Erased
from app.erasure.scrubbing import Scrubber
from app.errors import NotFound
from app.memory.tables import memories
from app.runs.tables import idempotency_keys, plans, runs
from app.tables import metadata
from app.tenants.tables import api_keys
from app.tools.tables import tool_shapes
from app.worker.queue import Queue

type Condition = sa.ColumnElement[bool]
type Counts = Counter[str]
type Extra = Callable[[AsyncConnection, Sequence[sa.Row[Any]]], Awaitable[Counts]]

BATCH = 200
KEPT = (api_keys, idempotency_keys)
"""Keys are access, not data. An Idempotency-Key's hash stays so that a late resend cannot start an erased run again."""


class Erasure:
    def __init__(self, database: Database, queue: Queue) -> None:
        self.database = database
        self.scrub = Scrubber(database).scrub
        self._queue = queue

    async def erase_run(self, tenant: str, run_id: str) -> Erased:
        counts = await self.delete_runs((runs.c.tenant == tenant) & (runs.c.id == run_id), with_lessons=True)
        # Retention may have taken the run and left its memories.
        counts += await self.delete_rows(memories, (memories.c.tenant == tenant) & (memories.c.run_id == run_id))
        # Also when nothing is left: the call before may have been cut off between deleting and scrubbing.
        erased = await self._finish(counts)
        if not counts:
            raise NotFound("run")
        return erased

    async def erase_all(self, **owner: str) -> Erased:
        """From every table that has the given columns: `tenant`, and perhaps `subject`."""
        owned = {
            table: sa.and_(*(table.c[name] == value for name, value in owner.items()))
            for table in metadata.sorted_tables
            if all(name in table.c for name in owner) and table not in KEPT
        }
        their_runs, counts = owned.pop(runs), Counter[str]()
        # First, so that no schedule starts another run; again, for what runs wrote until they were deleted.
        for _ in range(2):
            for table, condition in owned.items():
                counts += await self.delete_rows(table, condition)
            counts += await self.delete_runs(their_runs, with_lessons=True)
        return await self._finish(counts)

    async def delete_runs(self, which: Condition, *, with_lessons: bool) -> Counts:
        """A worker cannot commit to a run whose row is gone, so this also stops one that is in progress."""
        return await self._in_batches(runs, which, [runs.c.segment], partial(self._forget_runs, with_lessons))

    async def delete_rows(self, table: sa.Table, which: Condition) -> Counts:
        return await self._in_batches(table, which, [], None)

    async def _in_batches(
        self, table: sa.Table, which: Condition, also_read: list[sa.Column[Any]], extra: Extra | None
    ) -> Counts:
        """Short transactions, which lock rows in the order that workers do. Whatever is left, a second call finds."""
        key = list(table.primary_key)
        batch = sa.select(*key, *also_read).where(which).limit(BATCH)
        counts: Counts = Counter()
        while found := await self.database.fetch(batch):
            chosen = _among(key, [[row[column.name] for column in key] for row in found])
            async with self.database.transaction() as connection:
                locked = (await connection.execute(batch.where(chosen).order_by(*key).with_for_update())).all()
                if extra:
                    counts += await extra(connection, locked)
                counts += await _delete(connection, table, _among(key, [row[: len(key)] for row in locked]))
        return counts

    async def _forget_runs(
        self, with_lessons: bool, connection: AsyncConnection, locked: Sequence[sa.Row[Any]]
    ) -> Counts:
        """What belongs to runs but has no foreign key to them."""
        ids = [row.id for row in locked]
        await forget_checkpoints(connection, ids)
        await self._queue.forget(connection, [(row.id, row.segment) for row in locked])
        if not with_lessons:
            return Counter()
        # The field names of a result can be data too. The next call of the tool teaches its shape again.
        taught = sa.exists().where(
            runs.c.id.in_(ids),
            runs.c.tenant == tool_shapes.c.tenant,
            plans.c.run_id == runs.c.id,
            sa.cast(plans.c.data, sa.Text).contains('"' + tool_shapes.c.tool + '"'),
        )
        counts = await _delete(connection, tool_shapes, taught)
        left = sa.select(memories.c.number).where(memories.c.run_id.in_(ids)).order_by(memories.c.number)
        numbers = (await connection.execute(left.with_for_update())).scalars().all()
        return counts + await _delete(connection, memories, memories.c.number.in_(numbers))

    async def _finish(self, counts: Counts) -> Erased:
        await self.scrub()
        return Erased(runs=counts["runs"], memories=counts["memories"], rows=dict(sorted(counts.items())))


async def _delete(connection: AsyncConnection, table: sa.Table, which: Condition) -> Counts:
    """Does what the foreign keys would, to count it: one statement a table, not one a row."""
    counts: Counts = Counter()
    for child in metadata.tables.values():
        for link in child.foreign_key_constraints:
            if link.referred_table is table and link.ondelete == "CASCADE":
                parents = sa.select(*(element.column for element in link.elements)).where(which)
                counts += await _delete(connection, child, sa.tuple_(*link.columns).in_(parents))
    return counts + Counter({table.name: (await connection.execute(table.delete().where(which))).rowcount})


def _among(key: list[sa.Column[Any]], values: Sequence[Sequence[object]]) -> Condition:
    return key[0].in_([value for (value,) in values]) if len(key) == 1 else sa.tuple_(*key).in_(values)
