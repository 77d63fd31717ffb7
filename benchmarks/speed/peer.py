"""Wayplan against Aegra, on one interpreter, Postgres, tool and stand-in model: `make bench`."""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import astuple, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.speed.bench import ROOT, Bench, Client, Service, connect, cpu_seconds, listening, open_bench, percentile
from benchmarks.speed.stand_in import ANSWER
from tests.support.postgres import free_port

PEER = "Aegra"
CLIENTS = 32
POLL_SECONDS = 0.2
SLOW_MODEL_SECONDS = 0.5
LATENCY_RUNS = 5
WARM_UP_SECONDS = 3

type Poll = Callable[[str, tuple[str, ...]], Awaitable[Any]]
"""Reads a path until its status is no longer one of those given."""
type Job = Callable[[Client, Poll], Awaitable[None]]


async def wayplan_job(goal: str, client: Client, poll: Poll) -> None:
    path = f"/v1/runs/{(await client.call('POST', '/v1/runs', {'goal': goal}))['id']}"
    run = await poll(path, ("queued", "planning"))
    # The peer has no confirmations, so an agent's writes go without one here too.
    await client.call("POST", f"{path}/approve", {"version": run["plan"]["version"], "confirm": "none"})
    run = await poll(path, ("running",))
    assert (run["status"], run["answer"]) == ("succeeded", ANSWER), run


async def peer_job(client: Client, poll: Poll) -> None:
    thread = f"/threads/{(await client.call('POST', '/threads', {}))['thread_id']}"
    for start in ({"input": {"goal": "Advance the job"}}, {"command": {"resume": True}}):
        run = await client.call("POST", f"{thread}/runs", {"assistant_id": "job", **start})
        run = await poll(f"{thread}/runs/{run['run_id']}", ("pending", "running"))
    assert (run["status"], run["output"]["response"]) == ("success", ANSWER), run


@contextmanager
def aegra(bench: Bench, latency: float = 0) -> Iterator[Service]:
    url, port = bench.postgres.new_database(), free_port()
    with tempfile.TemporaryDirectory() as directory:
        config = Path(directory, "aegra.json")
        config.write_text(json.dumps({"graphs": {"job": f"{ROOT}/benchmarks/speed/peer_graph.py:graph"}}))
        env = {"AEGRA_CONFIG": str(config), "DATABASE_URL": url, "LOG_LEVEL": "WARNING", "PYTHONWARNINGS": "ignore"}
        server = ["uvicorn", "aegra_api.main:app", "--port", str(port), "--no-access-log", "--timeout-keep-alive", "75"]
        with listening(server, port, **env | bench.model_env(latency)) as pid:
            yield Service(f"http://127.0.0.1:{port}", pid, url)


def poller(client: Client, interval: float, seconds: list[float]) -> Poll:
    async def poll(path: str, busy: tuple[str, ...]) -> Any:
        while True:
            await asyncio.sleep(interval)
            if (run := await client.timed(path, seconds))["status"] not in busy:
                return run

    return poll


@dataclass(frozen=True)
class Load:
    runs_per_second: float
    cpu_ms: float
    postgres_cpu_ms: float
    model_calls: float
    statements: float
    wal_kb: float
    poll_p99_ms: float


async def under_load(bench: Bench, service: Service, job: Job, seconds: float) -> Load:
    async with connect(service.url) as client, connect(bench.model_url) as model:

        async def counters() -> list[float]:
            statements = service.sql("SELECT sum(calls) FROM pg_stat_statements")
            wal = service.sql("SELECT pg_current_wal_lsn() - '0/0'")
            cpu = [cpu_seconds(service.pid), cpu_seconds(bench.postgres_pid)]
            return [*cpu, await model.call("GET", "/calls"), float(statements), float(wal), time.perf_counter()]

        async def user(until: float, polls: list[float]) -> int:
            finished = 0
            while not finished or time.perf_counter() < until:
                await job(client, poller(client, POLL_SECONDS, polls))
                finished += 1
            return finished

        service.sql("CREATE EXTENSION IF NOT EXISTS pg_stat_statements")
        await asyncio.gather(*(user(time.perf_counter() + WARM_UP_SECONDS, []) for _ in range(CLIENTS)))
        polls: list[float] = []
        before = await counters()
        runs = sum(await asyncio.gather(*(user(before[-1] + seconds, polls) for _ in range(CLIENTS))))
        server, postgres, calls, statements, wal, elapsed = (
            (end - start) / runs for start, end in zip(before, await counters(), strict=True)
        )
    cpu_ms = (server + postgres) * 1000
    return Load(1 / elapsed, cpu_ms, postgres * 1000, calls, statements, wal / 1024, percentile(polls, 0.99) * 1000)


async def goal_to_answer(service: Service, job: Job) -> float:
    """One user, who polls often enough not to add to the time."""
    times = []
    async with connect(service.url) as client:
        for _ in range(1 + LATENCY_RUNS):
            started = time.perf_counter()
            await job(client, poller(client, 0.02, []))
            times.append(time.perf_counter() - started)
    return statistics.median(times[1:])


def report(name: str, load: Load, peer: Load | None) -> None:
    lead = peer and (
        f"  => {load.runs_per_second / peer.runs_per_second:.1f}x the runs, {peer.cpu_ms / load.cpu_ms:.1f}x less CPU, "
        f"poll p99 {load.poll_p99_ms / peer.poll_p99_ms:.2f} of the peer's"
    )
    print(
        f"{name:22}{load.runs_per_second:6.1f} runs/s {load.cpu_ms:6.1f} CPU ms "
        f"({load.postgres_cpu_ms:.1f} in Postgres) {load.model_calls:3.0f} model calls "
        f"{load.statements:4.0f} statements {load.wal_kb:4.0f} KB of WAL "
        f"poll p99 {load.poll_p99_ms:4.0f} ms{lead or ''}"
    )


def median_of(loads: list[Load]) -> Load:
    return Load(*map(statistics.median, zip(*map(astuple, loads), strict=True)))


async def main(seconds: float, rounds: int, with_peer: bool) -> None:
    tool_job, agent_job = (partial(wayplan_job, f"Advance the job with {means}") for means in ("tools", "agents"))
    with open_bench() as bench:
        entrants: dict[str, tuple[Callable[[], AbstractContextManager[Service]], Job]] = {
            **({PEER: (partial(aegra, bench), peer_job)} if with_peer else {}),
            "Wayplan, tool steps": (bench.wayplan, tool_job),
            "Wayplan, agent steps": (bench.wayplan, agent_job),
        }
        loads: dict[str, list[Load]] = {name: [] for name in entrants}
        # They take turns, so that a slow spell of the machine does not fall on one alone.
        for _ in range(rounds):
            for name, (start, job) in entrants.items():
                with start() as service:
                    loads[name].append(await under_load(bench, service, job, seconds))
                report(name, loads[name][-1], None)
        print(f"\nMedians of {rounds} rounds:")
        for name in entrants:
            report(name, median_of(loads[name]), median_of(loads[PEER]) if with_peer and name != PEER else None)
        with bench.wayplan(SLOW_MODEL_SECONDS) as service:
            ours = await goal_to_answer(service, tool_job)
            print(f"Goal to answer at 500 ms a model call: Wayplan {ours:.2f} s")
        if with_peer:
            with aegra(bench, SLOW_MODEL_SECONDS) as service:
                theirs = await goal_to_answer(service, peer_job)
                print(f"Aegra {theirs:.2f} s => {theirs / ours:.1f}x faster")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="of load on each service in a round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.seconds, arguments.rounds, not arguments.no_peer))
