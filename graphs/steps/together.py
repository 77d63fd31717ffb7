"""Running things at once without cancelling any: a write in flight must reach its outcome."""

import asyncio
from collections.abc import Awaitable, Sequence


async def run_together[T](jobs: Sequence[Awaitable[T]]) -> list[T]:
    """Every job's result. The first error is raised only when all have ended."""
    if len(jobs) == 1:
        return [await jobs[0]]
    results = []
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results
