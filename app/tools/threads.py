"""Where users' Python runs: away from the service's event loop, on threads that cannot hold up its exit."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from typing import Any


class DaemonThreads(ThreadPoolExecutor):
    """A thread for each call. A pool would fill up with hung calls, and Python waits for pools at exit."""

    def submit[T](self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function(*args, **kwargs))
                except BaseException as error:
                    future.set_exception(error)

        Thread(target=run, name="wayplan-tool", daemon=True).start()
        return future


class SideLoop:
    """An event loop on its own thread, because async tools often make blocking calls too."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(DaemonThreads())
        Thread(target=self._serve, name="wayplan-tool-loop", daemon=True).start()

    async def run[T](self, coroutine: Coroutine[Any, Any, T]) -> T:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(coroutine, self._loop))

    def stop(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            while True:
                # A tool's sys.exit() fails its own task, and would also end the loop for the others.
                with suppress(SystemExit):
                    return runner.get_loop().run_forever()
