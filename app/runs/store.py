"""Reading and writing runs. Every change to a run, by the API or a worker, is written here under its row's lock."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from app.batching import Batched
from app.bulk import Row, Write, among, write_all
from app.database import RETRY_SECONDS, Database
from app.errors import NotFound
from app.runs.facts import EVERYTHING, PUBLIC, fact_rows, facts_query, learn_facts, public_facts
from app.runs.stored import Change, StoredRun, run_id_of, segment_id
from app.runs.tables import events, runs
from app.worker.tables import workers
from graphs.record import Fact

log = logging.getLogger(__name__)

type InTransaction = Callable[[AsyncConnection, Sequence[Change]], Awaitable[None]]
type AfterCommit = Callable[[Sequence[Change]], None]
type Loaded = tuple[sa.RowMapping, Sequence[sa.RowMapping]]
"""A run's row and its facts."""

FIND = sa.select(runs).where(runs.c.id == sa.bindparam("run_id"), runs.c.tenant == sa.bindparam("tenant"))
FIND_AND_LOCK = FIND.with_for_update(key_share=True)
ADD_EVENTS = Write("insert", events, ("run_id", "last", "at", "data"))
SEGMENT_ID = runs.c.id + ":" + sa.cast(runs.c.segment, sa.Text)
CLAIM = (
    runs.update()
    .where(among(runs.c.id, "ids"), among(SEGMENT_ID, "segments"), runs.c.activity != "parked")
    .values(
        activity="working",
        epoch=runs.c.epoch + 1,
        recoveries=runs.c.recoveries + sa.case((runs.c.activity == "working", 1), else_=0),
    )
    .returning(runs)
)
PRESENCE = sa.select(workers.c.id).where(workers.c.id == sa.bindparam("worker"))
CLAIM_IF_PRESENT = CLAIM.where(PRESENCE.exists())


class RunStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.in_transaction: list[InTransaction] = []
        """Listeners whose own rows must commit with the run's: the queue, webhooks, episodes."""
        self.after_commit: list[AfterCommit] = []
        self._claims = Batched(self._claim_all)

    async def read(self, tenant: str, run_id: str, kinds: tuple[type[Fact], ...] = PUBLIC) -> StoredRun:
        for row in await self.database.fetch(FIND, {"run_id": run_id, "tenant": tenant}):
            return _with_facts(row, await self.database.fetch(facts_query(kinds), {"ids": [run_id]}) if kinds else [])
        raise NotFound("run")

    async def claim(self, run_id: str, segment: int) -> StoredRun | None:
        """Take a segment, fencing whoever had it. None if the run has moved on."""
        # Of two that ask together, only one may have the epoch.
        claimed = await self._claims.get(segment_id(run_id, segment))
        return _with_facts(*claimed.pop()) if claimed else None

    @asynccontextmanager
    async def edit(self, tenant: str, run_id: str) -> AsyncIterator[StoredRun]:
        """The run, locked. What the block changes is committed, unless it raises."""
        async with self.database.transaction() as connection:
            parameters = {"run_id": run_id, "tenant": tenant}
            if not (row := (await connection.execute(FIND_AND_LOCK, parameters)).mappings().first()):
                raise NotFound("run")
            yield (run := _with_facts(row, await public_facts(connection, run_id)))
            change = run.take_change()
            await self.write(connection, [change])
        self.committed([change])

    async def write(self, connection: AsyncConnection, changes: Sequence[Change]) -> None:
        """Call `committed` afterwards."""
        heads: defaultdict[Write, list[Row]] = defaultdict(list)
        parts: defaultdict[Write, list[Row]] = defaultdict(list)
        for change in changes:
            run_id, values = change.run.record.id, change.values
            head = change.row if change.is_new else {"id": run_id, **values}
            heads[Write("insert" if change.is_new else "update", runs, tuple(head))].append(head)
            for table, row in fact_rows(change.run.record, change.facts):
                parts[Write("upsert", table, tuple(row))].append(row)
            if change.events:
                row = {"run_id": run_id, "last": values["last_event"], "at": values["updated_at"]}
                parts[ADD_EVENTS].append(row | {"data": change.events})
        await write_all(connection, heads | parts)
        for listener in self.in_transaction:
            await listener(connection, changes)

    def committed(self, changes: Sequence[Change]) -> None:
        for change in changes:
            change.run.accept(change)
        for listener in self.after_commit:
            listener(changes)

    async def _claim_all(self, segments: list[str]) -> dict[str, list[Loaded]]:
        claimed = await self._claim_rows(segments)
        facts: dict[str, list[sa.RowMapping]] = {row["id"]: [] for row in claimed}
        if planned := [row["id"] for row in claimed if row["version"]]:
            for fact in await self.database.fetch(facts_query(EVERYTHING), {"ids": planned}):
                facts[fact["run_id"]].append(fact)
        return {segment_id(row["id"], row["segment"]): [(row, facts[row["id"]])] for row in claimed}

    async def _claim_rows(self, segments: list[str]) -> Sequence[sa.RowMapping]:
        """A worker that was taken for dead waits for its next heartbeat, or the others would take what it began."""
        database = self.database
        parameters = {"ids": list(map(run_id_of, segments)), "segments": segments}
        if not database.is_postgres:
            return await database.fetch(CLAIM, parameters)
        worker = {"worker": database.client_name}
        if claimed := await database.fetch(CLAIM_IF_PRESENT, parameters | worker):
            return claimed
        if not await database.fetch(PRESENCE, worker):
            log.warning("heartbeat.awaited")
            while not await database.fetch(PRESENCE, worker):
                await asyncio.sleep(RETRY_SECONDS)
        return await database.fetch(CLAIM_IF_PRESENT, parameters | worker)


def _with_facts(row: sa.RowMapping, facts: Sequence[sa.RowMapping]) -> StoredRun:
    run = StoredRun.from_row(dict(row))
    learn_facts(run.record, facts)
    return run
