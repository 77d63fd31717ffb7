"""From approval to end, against the plan's critical path: `python -m benchmarks.speed.critical_path [--data FILE]`.

FILE holds lists of graphs, each `{"nodes": count, "edges": [[before, after], …]}`. Every step is a recorded write.
"""

import argparse
import asyncio
import json
import random
import statistics
from graphlib import TopologicalSorter
from pathlib import Path

from benchmarks.speed.bench import Client, connect, open_bench

type Graph = dict[int, list[int]]
"""What each step waits for."""

RUNS_AT_ONCE = 4


def random_graph(chance: random.Random, steps: int) -> Graph:
    return {step: chance.sample(range(step), min(step, chance.randint(0, 3))) for step in range(steps)}


def recorded_graphs(path: Path) -> list[Graph]:
    shapes = [shape for group in json.loads(path.read_text()).values() if isinstance(group, list) for shape in group]
    return [
        {step: [before for before, after in shape["edges"] if after == step] for step in range(shape["nodes"])}
        for shape in shapes
    ]


async def measure(client: Client, graph: Graph, seed: int, turn: asyncio.Semaphore) -> tuple[float, float]:
    """The seconds that the run took, and the least that it could have."""
    chance = random.Random(seed)
    lasts = {step: chance.uniform(0.2, 1) for step in graph}
    ends: dict[int, float] = {}
    for step in TopologicalSorter(graph).static_order():
        ends[step] = lasts[step] + max((ends[before] for before in graph[step]), default=0)
    steps = [
        {"id": f"s{step}", "tool": "job.work", "args": {"seconds": lasts[step]}, "depends_on": [f"s{n}" for n in needs]}
        for step, needs in graph.items()
    ]
    async with turn:
        return (await client.run_plan(steps))[1], max(ends.values())


async def main(data: Path | None, count: int) -> None:
    chance = random.Random(0)
    groups = {"random graphs of 50 steps": [random_graph(chance, 50) for _ in range(count // 5)]}
    if data:
        groups[f"graphs from {data.name}"] = chance.sample(recorded_graphs(data), count)
    with open_bench() as bench, bench.wayplan() as service:
        async with connect(service.url) as client:
            turn = asyncio.Semaphore(RUNS_AT_ONCE)
            await measure(client, {0: []}, 0, turn)
            for name, graphs in groups.items():
                times = await asyncio.gather(*(measure(client, graph, seed, turn) for seed, graph in enumerate(graphs)))
                within = sum(took <= least * 1.05 + 0.1 for took, least in times)
                print(
                    f"{len(times)} {name}: median {statistics.median(took / least for took, least in times):.3f}x the "
                    f"critical path, at most {max(took - least for took, least in times) * 1000:.0f} ms over it; "
                    f"{within} within 5% plus 100 ms"
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--count", type=int, default=100, help="of recorded graphs; a fifth as many random ones run")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.data, arguments.count))
