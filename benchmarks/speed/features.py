"""Each feature at a usual size and at ten times that: `python -m benchmarks.speed.features [NAME…]`."""

import asyncio
import secrets
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from benchmarks.speed.bench import Client, Service, connect, open_bench
from benchmarks.speed.stand_in import THOUGHTS
from tests.support.deployment import KEY

ROWS_PER_MB = 10_000
NEVER_SOLVED = {"code": "def check(problem, thoughts):\n    return 'partial'"}

type Timings = AsyncIterator[tuple[str, float]]


async def timed(job: Awaitable[object]) -> float:
    started = time.perf_counter()
    await job
    return time.perf_counter() - started


async def download(client: Client, path: str) -> None:
    async with client.session.get(path, raise_for_status=True) as response:
        assert await response.read()


async def command(service: Service, *arguments: str) -> None:
    env = {"WAYPLAN_URL": service.url, "WAYPLAN_API_KEY": KEY}
    line = [sys.executable, "-m", "app", *arguments]
    await asyncio.to_thread(subprocess.run, line, env=env, check=True, capture_output=True)


def search_step(nodes: int) -> dict[str, Any]:
    search = {"proposals": THOUGHTS, "depth": 200, "max_requests": 2 * nodes // THOUGHTS}
    return {"id": "solve", "kind": "search", "prompt": "A puzzle", "checker": NEVER_SOLVED, "search": search}


async def loop(service: Service, client: Client, items: int) -> Timings:
    step = {"id": "each", "tool": "job.advance", "for_each": f"list(range({items}))", "max_items": items}
    run, seconds = await client.run_plan([step | {"args": {"value": "{{ item * 2 }}"}, "check": "result > item"}])
    yield "a loop of N writes", seconds
    yield "  its effects, by API", await timed(download(client, f"/v1/runs/{run['id']}/effects"))
    yield "  its effects, by CLI", await timed(command(service, "runs", "effects", run["id"]))


async def plan(service: Service, client: Client, count: int) -> Timings:
    steps = [
        {"id": f"s{n}", "tool": "job.advance", "args": {"value": f"{{{{ s{n // 2} + 1 }}}}" if n > 1 else n}}
        for n in range(count)
    ]
    yield (
        "checking a plan of N steps",
        await timed(client.call("POST", "/v1/plans/validate", {"plan": {"steps": steps}})),
    )
    run, seconds = await client.run_plan(steps)
    yield "  running it", seconds
    yield "  polling it", await timed(download(client, f"/v1/runs/{run['id']}"))
    yield "  its steps, by API", await timed(download(client, f"/v1/runs/{run['id']}/steps"))
    yield "  showing it, by CLI", await timed(command(service, "runs", "show", run["id"]))


async def result(service: Service, client: Client, kilobytes: int) -> Timings:
    rows = kilobytes * ROWS_PER_MB // 1000
    made = {"id": "made", "tool": "job.produce", "args": {"rows": rows, "seed": 0}}
    counted = {"id": "counted", "tool": "job.consume", "args": {"rows": "{{ made }}"}}
    told = {"id": "told", "kind": "agent", "prompt": "Report on {{ made }}"}
    run, seconds = await client.run_plan([made, counted, told], "{{ counted }}")
    assert run["answer"] == rows
    yield "N KB from a tool to a tool and a model", seconds
    yield "  reading it, by API", await timed(download(client, f"/v1/runs/{run['id']}/steps/made"))
    yield "  its steps, by CLI", await timed(command(service, "runs", "steps", run["id"]))


async def tree(service: Service, client: Client, nodes: int) -> Timings:
    run, seconds = await client.run_plan([search_step(nodes)])
    [grown] = (await client.call("GET", path := f"/v1/runs/{run['id']}/trees"))["items"]
    assert len(grown["nodes"]) > nodes
    yield "growing a tree of N nodes", seconds
    yield "  as JSON, by API", await timed(download(client, path))
    yield "  as Graphviz, by API", await timed(download(client, f"{path}/{grown['id']}?format=graphviz"))
    yield "  showing it, by CLI", await timed(command(service, "runs", "trees", run["id"]))


async def streams(service: Service, client: Client, count: int) -> Timings:
    steps = [{"id": f"s{n}", "tool": "job.work", "args": {"seconds": 0.05}} for n in range(20)]
    steps = [step | {"depends_on": [f"s{n - 1}"] * (n > 0)} for n, step in enumerate(steps)]
    run = await client.call("POST", "/v1/runs", {"goal": "A job", "plan": {"steps": steps, "answer": "done"}})
    opened = await asyncio.gather(*(client.session.get(f"/v1/runs/{run['id']}/events") for _ in range(count)))
    started = time.perf_counter()
    await client.call("POST", f"/v1/runs/{run['id']}/approve", {"version": 1})
    assert all(b"run.succeeded" in text for text in await asyncio.gather(*(stream.read() for stream in opened)))
    yield "N streams of a 1 s run, to the last event", time.perf_counter() - started


async def subject(service: Service, client: Client, runs: int) -> Timings:
    name, turn = secrets.token_hex(4), asyncio.Semaphore(32)

    async def one_run() -> None:
        async with turn:
            await client.run_plan([search_step(THOUGHTS)], subject=name)

    since = f"{time.time():.6f}"
    await asyncio.gather(*(one_run() for _ in range(runs)))
    export = f"/v1/trees/export?format=dpo&created_after={since}"
    yield "exporting the trees of N runs", await timed(download(client, export))
    yield "  erasing their subject", await timed(client.call("DELETE", f"/v1/subjects/{name}"))


FEATURES: dict[Callable[[Service, Client, int], Timings], int] = {
    loop: 1000,
    plan: 1000,
    result: 5000,
    tree: 1000,
    streams: 500,
    subject: 1000,
}
"""Each with its larger size."""


async def main(names: list[str]) -> None:
    with open_bench() as bench:
        started = time.perf_counter()
        with bench.wayplan() as service:
            print(f"`wayplan serve`, first start: {time.perf_counter() - started:.2f} s")
            async with connect(service.url) as client:
                for arguments in (["--help"], ["runs", "list"]):
                    print(f"`wayplan {' '.join(arguments)}`: {await timed(command(service, *arguments)):.2f} s")
                for feature, size in FEATURES.items():
                    if not names or feature.__name__ in names:
                        await compare(feature, service, client, size)


async def compare(
    feature: Callable[[Service, Client, int], Timings], service: Service, client: Client, size: int
) -> None:
    # The first pass only warms the server up.
    sizes = (size // 10, size // 10, size)
    _, small, large = [{name: took async for name, took in feature(service, client, n)} for n in sizes]
    for name in small:
        print(f"{name:44}N={size // 10}: {small[name] * 1000:6.0f} ms    N={size}: {large[name] * 1000:6.0f} ms")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
