"""Commits the journals of all of a worker's runs together, so that a busy worker spends few statements on each."""

import asyncio
import time
from typing import Any

import sqlalchemy as sa

from app.bulk import among
from app.database import when_available
from app.runs.store import RunStore
from app.runs.tables import runs
from graphs.errors import Suspended
lazy from app.worker.journal import StoredJournal

MAX_BATCH = 200
BUSY_BATCH = 3
MAX_PAUSE_SECONDS = 0.05
"""A commit costs much the same for few runs as for many, so a busy worker pauses as long as one took to gather more."""
SHARED_COLUMNS = ("status", "status_since", "version", "last_event", "cancel_requested", "epoch", "commits")
"""What another process may have changed."""


def lock_runs(*columns: sa.ColumnElement[Any]) -> sa.Executable:
    """Its parameter is `ids`. Locks are always taken in one order, so two batches cannot deadlock."""
    chosen = sa.select(*columns).where(among(runs.c.id, "ids"))
    return chosen.order_by(runs.c.id).with_for_update(key_share=True)


LOCK_RUNS = lock_runs(runs.c.id, *(runs.c[name] for name in SHARED_COLUMNS))


class Committer:
    def __init__(self, store: RunStore) -> None:
        self._store = store
        self._waiting: dict[StoredJournal, asyncio.Future[None]] = {}
        self._wanted = asyncio.Event()

    def request(self, journal: StoredJournal) -> asyncio.Future[None]:
        """Done when all that the journal's record holds now is stored."""
        if journal not in self._waiting:
            self._waiting[journal] = done = asyncio.get_running_loop().create_future()
            # Nobody awaits a background commit; its journal learns of a failure from the next one.
            done.add_done_callback(lambda done: done.cancelled() or done.exception())
            self._wanted.set()
        return self._waiting[journal]

    async def commit_forever(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            while self._waiting:
                batch = {journal: self._waiting.pop(journal) for journal in list(self._waiting)[:MAX_BATCH]}
                started = time.monotonic()
                await self._settle(batch)
                if len(batch) >= BUSY_BATCH and len(self._waiting) < MAX_BATCH:
                    await asyncio.sleep(min(time.monotonic() - started, MAX_PAUSE_SECONDS))

    async def _settle(self, batch: dict[StoredJournal, asyncio.Future[None]]) -> None:
        try:
            # Outcomes wait in memory for as long as the database is away: giving up would make them unknown.
            fenced = await when_available(lambda: self._commit(list(batch)))
        except Exception as error:
            # One run's bad row must not fail the others.
            for journal, done in batch.items():
                if len(batch) > 1:
                    await self._settle({journal: done})
                else:
                    done.set_exception(error)
            return
        for journal, done in batch.items():
            if journal in fenced:
                done.set_exception(Suspended())
            else:
                done.set_result(None)

    async def _commit(self, journals: list[StoredJournal]) -> set[StoredJournal]:
        async with self._store.database.transaction() as connection:
            locked = await connection.execute(LOCK_RUNS, {"ids": [journal.run.record.id for journal in journals]})
            rows = {row["id"]: dict(row) for row in locked.mappings()}
            owned = [
                journal for journal in journals if await journal.catch_up(connection, rows.get(journal.run.record.id))
            ]
            changes = [journal.take_change() for journal in owned]
            if changes:
                await self._store.write(connection, changes)
        self._store.committed(changes)
        for journal in owned:
            journal.confirm()
        return set(journals) - set(owned)
