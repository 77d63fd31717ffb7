"""A real server inside this process, for commands that have none to talk to."""

import asyncio
import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import AsyncExitStack, contextmanager

from app.cli.output import reserve_stdout
from app.cli.screen import Screen
from app.config import ConfigFile, SetupError
from app.llm.settings import ModelSettings
from app.settings import Settings
from app.setup import read_settings
from app.telemetry.logs import configure_logging
lazy from app.server import Server
lazy from app.worker.worker import run_worker

WORKER_RETRY_SECONDS = 0.5


def checked_settings() -> Settings:
    """Finds the commonest faults before the service's largest libraries are imported, which takes seconds."""
    settings = read_settings()
    ModelSettings.read(ConfigFile.read(settings.config))
    return settings


def share_output() -> None:
    """For a command with the service inside it: tools print to standard error, and a person reads the logs."""
    reserve_stdout()
    os.environ["WAYPLAN_LOG_FORMAT"] = os.environ.get("WAYPLAN_LOG_FORMAT") or "text"


@contextmanager
def local_server(*, worker: bool = True) -> Iterator[Server]:
    """Serves on a free loopback port, from a thread of its own, until the block ends. Raises SetupError."""
    settings = checked_settings()
    share_output()
    configure_logging("warning")
    screen = Screen(keep_stdout_clean=True)
    screen.status("Starting a server for this command…")
    import uvloop

    from app.server import run_server

    started: Future[Server] = Future()
    stop: Future[None] = Future()

    async def serve() -> None:
        try:
            async with run_server(settings, "127.0.0.1", 0, with_worker=False) as server, AsyncExitStack() as stack:
                stopped = asyncio.wrap_future(stop)
                idle = worker and not await _start_worker(server, stack)
                started.set_result(server)
                while idle and not (await asyncio.wait([stopped], timeout=WORKER_RETRY_SECONDS))[0]:
                    idle = not await _start_worker(server, stack)
                await stopped
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=lambda: uvloop.run(serve()), name="server", daemon=True)
    thread.start()
    try:
        wait([started])
        screen.status("")
        yield started.result()
    finally:
        stop.set_result(None)
        thread.join()


async def _start_worker(server: Server, stack: AsyncExitStack) -> bool:
    """SQLite takes one worker. While another process has it, that one does the work, and this one stands by."""
    try:
        await stack.enter_async_context(run_worker(server.services))
    except SetupError:
        if server.services.database.is_postgres:
            raise
        return False
    return True
