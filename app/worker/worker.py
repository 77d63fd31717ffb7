"""A worker: takes segments from the queue and runs them."""

import asyncio
import contextvars
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from app.checkpoints import open_checkpoints
from app.database import UNAVAILABLE, when_available
from app.errors import NotFound
from app.runs.stored import StoredRun, segment_id
from app.services import Services, in_background
from app.worker.chores import Chore, doing
from app.worker.committer import Committer
from app.worker.expiry import expiry_chores
from app.worker.journal import StoredJournal
from app.worker.presence import be_present
from app.worker.probation import Probation
from app.worker.recovery import Recovery
from app.worker.segment import Segment
from graphs.context import RunContext
from graphs.graph import RunGraph, build_graph

TIMER_CHECK_SECONDS = 60


class Worker:
    def __init__(self, services: Services, graph: RunGraph, committer: Committer) -> None:
        self._services = services
        self._settings = services.worker_settings
        self._graph = graph
        self._committer = committer
        self._probation = Probation(self._settings.max_recoveries)
        self._begun: dict[str, asyncio.Task[None]] = {}
        """By workflow id."""
        self._segments: set[Segment] = set()
        self._draining = False

    async def run_segment(self, run_id: str, number: int, recoveries: int) -> None:
        end_probation = await self._probation.admit(recoveries)
        if self._draining:
            # The workflow must stay pending until `drain` gives its run back.
            await asyncio.Future()
        id = segment_id(run_id, number)
        # A fresh context keeps the queue's own out of users' tools.
        self._begun[id] = asyncio.create_task(self._work(run_id, number, end_probation), context=contextvars.Context())
        try:
            await self._begun[id]
        finally:
            self._begun.pop(id, None)
            end_probation()

    def suspend(self) -> None:
        self._draining = True
        for segment in self._segments:
            segment.suspend()

    async def drain(self, recovery: Recovery) -> None:
        """For when nothing more is being dequeued. Writes that outlast it are left as a crash would leave them."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._settings.drain_seconds):
                with suppress(*UNAVAILABLE):
                    await recovery.release(keeping=set(self._begun))
                if self._begun:
                    await asyncio.wait(self._begun.values())
        for task in self._begun.values():
            task.cancel()

    async def _work(self, run_id: str, number: int, end_probation: Callable[[], None]) -> None:
        if not (run := await when_available(partial(self._services.store.claim, run_id, number))):
            return
        journal = StoredJournal(run, self._committer, self._settings.worker_timeout_seconds / 2, end_probation)
        context = await when_available(partial(self._context, run, journal))
        self._segments.add(segment := Segment(self._services, self._graph, journal, context))
        try:
            if self._draining:
                segment.suspend()
            with self._services.observer.segment(run):
                await segment.run()
        finally:
            self._segments.discard(segment)

    async def _context(self, run: StoredRun, journal: StoredJournal) -> RunContext:
        services, brief = self._services, run.record.brief
        parent = None
        with suppress(NotFound):
            parent = (await services.store.read(run.tenant, brief.parent)).record if brief.parent else None
        context = RunContext(
            record=run.record,
            journal=journal,
            model=services.model,
            tools=services.observer.toolbox(await services.toolboxes.open(run.tenant, brief.tools)),
            sandbox=services.sandbox,
            checkers=services.checkers,
            repair_search=services.repair_search,
            parent=parent,
            procedures=partial(services.procedures.shelf, run.tenant),
            memory=services.memories.recall.for_run(run.tenant, run.row["subject"]),
            sources_down=lambda: [source.name for source in services.tools.sources(run.tenant) if not source.up],
        )
        stand_in = services.toolboxes.stand_ins.get(run.tenant)
        return stand_in.fit(context) if stand_in else context


@asynccontextmanager
async def run_worker(services: Services) -> AsyncIterator[None]:
    """Works until the block ends, and then stops in stages: no new calls, no new runs, wait for writes, leave."""
    database, settings = services.database, services.worker_settings
    recovery = Recovery(services.store, settings.max_recoveries)
    chores = [
        Chore("takeover", settings.beat_seconds, recovery.take_over),
        Chore("sweep", settings.sweep_seconds, recovery.sweep),
        Chore("timers", TIMER_CHECK_SECONDS, services.schedules.mend_timers),
        *expiry_chores(services.store, settings),
        *services.chores,
    ]
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(be_present(database, settings))
        graph = build_graph(await stack.enter_async_context(open_checkpoints(database.url)))
        committer = Committer(services.store)
        await stack.enter_async_context(in_background(committer.commit_forever()))
        worker = Worker(services, graph, committer)
        stack.push_async_callback(worker.drain, recovery)
        consuming = services.queue.consume(database, settings, worker.run_segment, services.schedules.fire)
        await stack.enter_async_context(consuming)
        stack.callback(worker.suspend)
        await stack.enter_async_context(doing(chores))
        yield
