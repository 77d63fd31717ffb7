"""Turns look-ups that arrive together into one."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

from app.database import UNAVAILABLE

MAX_BATCH = 200


class Batched[Key, Value]:
    """A look-up never joins one that has begun, so it sees all that was committed before it was asked for."""

    def __init__(self, look_up: Callable[[list[Key]], Awaitable[Mapping[Key, Value]]]) -> None:
        self._look_up = look_up
        self._waiting: dict[Key, asyncio.Future[Value | None]] = {}
        self._working: asyncio.Task[None] | None = None

    async def get(self, key: Key) -> Value | None:
        if key not in self._waiting:
            self._waiting[key] = asyncio.get_running_loop().create_future()
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        return await asyncio.shield(self._waiting[key])

    async def _work(self) -> None:
        while batch := {key: self._waiting.pop(key) for key in list(self._waiting)[:MAX_BATCH]}:
            await self._answer(batch)

    async def _answer(self, batch: Mapping[Key, asyncio.Future[Value | None]]) -> None:
        try:
            found = await self._look_up(list(batch))
        except Exception as error:
            for key, answer in batch.items():
                if len(batch) == 1 or isinstance(error, UNAVAILABLE):
                    answer.set_exception(error)
                else:
                    # One bad row must not fail the others.
                    await self._answer({key: answer})
        else:
            for key, answer in batch.items():
                answer.set_result(found.get(key))
