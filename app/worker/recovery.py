"""Runs that no worker is taking any further go back to the queue, as a new segment. That also fences the old worker."""

import logging
from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from app.runs.facts import learn_facts, public_facts
from app.runs.store import RunStore
from app.runs.stored import Change, StoredRun, run_id_of, segment_id
from app.runs.tables import runs
from app.worker.committer import lock_runs
from app.worker.queue_records import GAVE_UP, QueueRecords
from graphs.ending import end_without_answer

log = logging.getLogger(__name__)

RUNS_PER_BATCH = 50
PRUNED_PER_BATCH = 2_000
LOCK_RUNS = lock_runs(*runs.c)
FAULT = "The run hit a fault in the service; see its log."


class Recovery:
    def __init__(self, store: RunStore, max_recoveries: int) -> None:
        self._store = store
        self._database = store.database
        self._max_recoveries = max_recoveries
        self._records = records = QueueRecords(store.database.url)
        self._orphaned = records.orphaned(store.database.client_name)
        # In random order, so that workers who take over together share the work.
        self._some_orphaned = self._orphaned.order_by(sa.func.random()).limit(RUNS_PER_BATCH)

    async def take_over(self) -> None:
        """Requeue what dead workers had."""
        while rows := await self._database.fetch(self._some_orphaned):
            await self._recover([row["workflow_uuid"] for row in rows], if_orphaned=True)

    async def release(self, keeping: Collection[str] = ()) -> None:
        """Requeue what this worker has dequeued, but for the workflows that it names."""
        rows = await self._database.fetch(self._records.held_by(self._database.client_name))
        await self._recover([row["workflow_uuid"] for row in rows if row["workflow_uuid"] not in keeping])

    async def sweep(self) -> None:
        """Deal with runs that the queue has lost track of, and then delete finished workflows."""
        rows = await self._database.fetch(self._records.stranded())
        endings = {segment_id(row["id"], row["segment"]): row["status"] for row in rows}
        await self._recover(list(endings), failed={id for id, status in endings.items() if status in GAVE_UP})
        while rows := await self._database.fetch(self._records.finished().limit(PRUNED_PER_BATCH)):
            async with self._database.transaction() as connection:
                await self._records.delete(connection, [row["workflow_uuid"] for row in rows])
            if len(rows) < PRUNED_PER_BATCH:
                break

    async def _recover(
        self, workflow_ids: Sequence[str], failed: Collection[str] = (), *, if_orphaned: bool = False
    ) -> None:
        for start in range(0, len(workflow_ids), RUNS_PER_BATCH):
            batch = workflow_ids[start : start + RUNS_PER_BATCH]
            async with self._database.transaction() as connection:
                locked = await connection.execute(LOCK_RUNS, {"ids": [run_id_of(id) for id in batch]})
                if if_orphaned:
                    # Their worker may have come back, and begun them, before the lock was taken.
                    batch = list(set(batch).intersection(await connection.scalars(self._orphaned)))
                changes = [
                    await self._reassign(connection, row, failed=id in failed)
                    for row in locked.mappings().all()
                    if (id := segment_id(row["id"], row["segment"])) in batch and row["activity"] != "parked"
                ]
                await self._store.write(connection, changes)
                await self._records.delete(connection, batch)
            self._store.committed(changes)
            if changes:
                log.info("runs.recovered", extra={"runs": len(changes)})

    async def _reassign(self, connection: AsyncConnection, row: sa.RowMapping, *, failed: bool) -> Change:
        # A run that was dequeued and not begun needs a new segment too, but has seen no crash.
        run = StoredRun.from_row({**row, "activity": "working"})
        try:
            learn_facts(run.record, await public_facts(connection, row["id"]))
        except ValueError:
            # It must not hold up the recovery of the others.
            log.exception("run.unreadable", extra={"run_id": row["id"]})
            failed = True
        run.activity, recoveries = "queued", row["recoveries"]
        if failed:
            end_without_answer(run.record, "internal_error", FAULT)
        elif row["activity"] == "working":
            run.checkpointed, recoveries = False, recoveries + 1
            if recoveries <= self._max_recoveries or run.record.cancel_requested:
                run.announce("run.recovered")
            else:
                message = f"The run's worker died {recoveries} times at the same point, so the run may be the cause."
                end_without_answer(run.record, "too_many_recoveries", message)
        change = run.take_change()
        change.values["recoveries"] = 0 if run.record.outcome else recoveries
        return change
