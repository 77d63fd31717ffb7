"""Replays GPT-4's recorded Game of 24 proposals and grades through the search engine, its prompts and its checker."""

import argparse
import ast
import asyncio
import json
import operator
import re
from collections.abc import Callable
from contextlib import aclosing
from fractions import Fraction
from pathlib import Path
from statistics import fmean
from threading import Thread

from rich.console import Console
from rich.table import Table

from app.tools.sandbox import MontySandbox
from benchmarks.search_replay import Recording, StandIn
from benchmarks.search_rig import EXAMPLES, context_of, gateway_to
from graphs.data import JsonObject
from graphs.errors import StepFailed
from graphs.plan.types import Step
from graphs.ports import Model, Sandbox
from graphs.record import Brief, RunRecord
from graphs.search.reasoning import solve

EXAMPLE = json.loads((EXAMPLES / "game24.json").read_text(encoding="utf-8"))["plan"]["steps"][0]
WALKS: dict[str, JsonObject] = {
    "best_first (default)": {},
    "best_first, no threshold": {"threshold": 0},
    "beam, width 1": {"strategy": "beam", "width": 1},
    "beam, width 5": {"strategy": "beam", "width": 5},
    "dfs": {"strategy": "dfs"},
    "mcts": {"strategy": "mcts"},
    "forest": {"strategy": "forest"},
}
UNBATCHED: JsonObject = {"batch": False, "max_requests": 100}
"""A request now grades one thought, so the default budget would end most searches in their first level."""
OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def makes_24(answer: str, numbers: list[int]) -> bool:
    """Judges an answer in exact arithmetic, sharing nothing with the checker."""
    expression = answer.partition("=")[0].strip()
    if sorted(map(int, re.findall(r"\d+", expression))) != sorted(numbers):
        return False
    try:
        return _value(ast.parse(expression, mode="eval").body) == 24
    except SyntaxError, ValueError, ZeroDivisionError:
        return False


def _value(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=int(number)):
            return Fraction(number)
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(left), _value(right))
    raise ValueError("not an expression of whole numbers and + - * /")


async def replay(
    puzzles: list[JsonObject], changes: JsonObject, stand_in: StandIn, model: Model, sandbox: Sandbox
) -> JsonObject:
    step = Step.model_validate(EXAMPLE | {"search": EXAMPLE["search"] | changes})
    stand_in.requests.clear()
    solved = 0
    for puzzle in puzzles:
        stand_in.recording = Recording(puzzle)
        problem = EXAMPLE["prompt"].replace("{{ inputs['numbers'] }}", " ".join(map(str, puzzle["numbers"])))
        context = context_of(RunRecord("replay", Brief(goal=problem)), model, sandbox)
        try:
            result = await solve(context, step, problem, step.id)
        except StepFailed:
            continue
        solved += makes_24(result["answer"], puzzle["numbers"])
    requests = round(len(stand_in.requests) / len(puzzles), 2)
    return {"puzzles": len(puzzles), "solved": solved, "requests_per_puzzle": requests}


def recorded_figures(puzzles: list[JsonObject]) -> list[tuple[str, float, float]]:
    """What the recording itself solved, and its requests a puzzle."""
    return [
        ("recorded: one chain of thought", sum(fmean(puzzle["cot_correct"]) for puzzle in puzzles), 1),
        ("recorded: any of 10 chains", sum(any(puzzle["cot_correct"]) for puzzle in puzzles), 10),
        (
            "recorded: the paper's search",
            sum(any(puzzle["tot"]["final_correct"]) for puzzle in puzzles),
            fmean(map(_recorded_requests, puzzles)),
        ),
    ]


def _recorded_requests(puzzle: JsonObject) -> int:
    """One for each expansion, and one for each distinct set of numbers left: the paper's code caches its grades."""
    lines = [line for expansion in puzzle["expansions"] for line, _ in expansion["proposals"]]
    return len(puzzle["expansions"]) + len({line.split("left: ")[-1].split(")")[0] for line in lines})


async def report(puzzles: list[JsonObject], as_json: bool, stand_in: StandIn) -> None:
    async with MontySandbox() as sandbox, aclosing(gateway_to(stand_in.url)) as model:
        if as_json:
            print(json.dumps(await replay(puzzles, {}, stand_in, model, sandbox)))
            return
        table = Table("walk", "grading", "solved", "requests a puzzle", title=f"Replay of {len(puzzles)} puzzles")
        for name, walk in WALKS.items():
            for grading, changes in (("batched", walk), ("unbatched", walk | UNBATCHED)):
                figures = await replay(puzzles, changes, stand_in, model, sandbox)
                table.add_row(name, grading, str(figures["solved"]), f"{figures['requests_per_puzzle']:.1f}")
    table.add_section()
    for name, solved, requests in recorded_figures(puzzles):
        table.add_row(name, "", f"{round(solved, 1):g}", f"{requests:.1f}")
    Console().print(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the recording; docs/search.md gives its format")
    parser.add_argument("--json", action="store_true", help="one line of JSON for the default walk")
    arguments = parser.parse_args()
    try:
        puzzles = json.loads(arguments.data.read_text(encoding="utf-8-sig"))["puzzles"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{arguments.data} is not a recording with `puzzles`: {error}")
    if not puzzles:
        parser.error(f"{arguments.data} has no puzzles")
    with StandIn() as stand_in:
        Thread(target=stand_in.serve_forever, daemon=True).start()
        try:
            asyncio.run(report(puzzles, arguments.json, stand_in))
        finally:
            stand_in.shutdown()


if __name__ == "__main__":
    main()
