"""`wayplan eval`."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, cast, get_args

import typer
from typer import Argument, Option
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from app.cli.connection import AsJson
from app.cli.output import Column, print_json, print_list, say
from app.client.errors import CommandError, Exit
from app.evals.chart import draw_chart
from app.evals.report import Report, report_on
from app.evals.results import OnProgress, Result, ResultLog, Strategy
from app.evals.task_files import read_tasks
from app.evals.tasks import Task
from app.text import one_line
from app.tools.settings import matches
lazy from app.cli.local import share_output
lazy from app.evals.evaluation import Evaluation
lazy from app.setup import refuse_misspelt_variables

STRATEGIES = get_args(Strategy)
FAULTS_SHOWN = 20
Names = list[str] | None

commands = typer.Typer()


@commands.command("eval")
def evaluate(
    paths: Annotated[list[Path] | None, Argument(metavar="TASKS...", help="JSONL, YAML or CSV, or folders.")] = None,
    examples: Annotated[bool, Option("--examples", help="Run the suite that ships with Wayplan.")] = False,
    strategy: Annotated[
        Names,
        Option("--strategy", "--strategies", "-s", metavar="NAMES", help=f"{', '.join(STRATEGIES)}. [default: auto]"),
    ] = None,
    model: Annotated[
        Names, Option("--model", "--models", "-m", metavar="NAMES", help="Models at OPENAI_BASE_URL to compare.")
    ] = None,
    only: Annotated[Names, Option(metavar="IDS", help="Only these tasks; patterns such as 'refund-*' work.")] = None,
    tag: Annotated[Names, Option(metavar="TAGS", help="Only tasks with one of these tags.")] = None,
    repeats: Annotated[int, Option(min=1, max=1000, help="Trials of each task, strategy and model.")] = 1,
    concurrency: Annotated[int, Option("--concurrency", "-j", min=1, max=1000, help="Trials at a time.")] = 4,
    out: Annotated[Path, Option(metavar="DIR", help="For results. The same one resumes.")] = Path("wayplan-eval"),
    fresh: Annotated[bool, Option("--fresh", help="Forget the results in --out, and run everything.")] = False,
    record: Annotated[Path | None, Option(metavar="DIR", help="Save a recording of each trial.")] = None,
    real_writes: Annotated[bool, Option("--real-writes", help="Let your own tools write, with no review.")] = False,
    timeout: Annotated[float | None, Option(min=0.001, metavar="SECONDS", help="For a trial.")] = None,
    model_timeout: Annotated[float | None, Option(min=0.001, metavar="SECONDS", help="For a model's reply.")] = None,
    fail_under: Annotated[float, Option(min=0, max=100, metavar="PERCENT", help="Exit 1 below this success.")] = 0,
    check: Annotated[bool, Option("--check", help="Only read the tasks, and print them as JSON.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run tasks under each strategy and model, and compare success and cost. Writes are simulated unless you say."""
    sources = [*(paths or ()), *([Path(str(files("examples") / "tasks"))] if examples else [])]
    if not sources:
        raise CommandError("Give a file of tasks, or --examples.")
    strategies = _split(strategy) or ["auto"]
    if unknown := [name for name in strategies if name not in STRATEGIES]:
        raise CommandError(f"There is no strategy {unknown[0]}; choose from {', '.join(STRATEGIES)}.")
    tasks = _select(read_tasks(sources), _split(only), _split(tag))
    if check:
        print_json([task.model_dump(mode="json", exclude_defaults=True) for task in tasks])
        return
    refuse_misspelt_variables()
    share_output()
    evaluation = Evaluation(
        tasks=tasks,
        strategies=cast(list[Strategy], strategies),
        models=_split(model),
        repeats=repeats,
        concurrency=concurrency,
        real_writes=real_writes,
        seconds=timeout,
        model_seconds=model_timeout,
        record_in=record and _folder(record),
    )
    try:
        with ResultLog.open(out, fresh=fresh) as log, _progress_bar() as progress:
            report = report_on(asyncio.run(evaluation.run(log, progress)))
    except KeyboardInterrupt:
        raise CommandError("Stopped. The same command, without --fresh, goes on from here.", Exit.INTERRUPTED) from None
    (out / "results.json").write_text(report.model_dump_json(indent=2) + "\n", encoding="utf-8")
    (out / "chart.svg").write_text(draw_chart(report.summary), encoding="utf-8")
    print_json(report.model_dump(mode="json")) if as_json else _print_report(report)
    say(f"\nEach trial is in {out / 'results.json'}, and the chart in {out / 'chart.svg'}.", err=True)
    if left := sum(row.not_judged for row in report.summary):
        raise CommandError(f"Trials not judged: {left}. The same command goes on with them.", Exit.UNAVAILABLE)
    if any(row.right * 100 < fail_under * row.judged for row in report.summary):
        raise CommandError(f"Success is under {fail_under:g}%.", Exit.FAILED)


def _split(values: Names) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]


def _select(tasks: list[Task], ids: list[str], tags: list[str]) -> list[Task]:
    if unknown := [id for id in ids if not any(matches(task.id, [id]) for task in tasks)]:
        raise CommandError(f"--only: no task is called {unknown[0]}.")
    named = [task for task in tasks if not ids or matches(task.id, ids)]
    if not (chosen := [task for task in named if not tags or set(tags) & set(task.tags)]):
        raise CommandError(f"--tag: no task has the tag {' or '.join(tags)}.")
    return chosen


def _folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot save recordings in {path}: {error.strerror}.") from None
    return path


@contextmanager
def _progress_bar() -> Iterator[OnProgress]:
    """A bar on a terminal, and otherwise a line for each trial."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        line = bar.add_task("Trials", total=None)

        def show(done: int, total: int, result: Result | None) -> None:
            bar.update(line, completed=done, total=total)
            if done and not result:
                say(f"Trials already done: {done} of {total}.", err=True)
            elif result and bar.disable:
                say(f"[{done}/{total}] {_name(result)}: {result.verdict.replace('_', ' ')}", err=True)

        yield show


def _print_report(report: Report) -> None:
    def mean(field: str, form: str) -> Column:
        return lambda row: "-" if row[field] is None else form.format(row[field])

    def success(row: dict[str, Any]) -> str:
        return f"{row['right']}/{row['judged']} {row['success']:.0%}" if row["judged"] else "-"

    columns: dict[str, Column] = {
        "STRATEGY": "strategy",
        "MODEL": "model",
        "SUCCESS": success,
        "95% CI": mean("interval", "{0[0]:.0%}-{0[1]:.0%}"),
        "CALLS": mean("mean_model_calls", "{:.1f}"),
        "TOKENS": mean("mean_tokens", "{:,.0f}"),
        "COST": mean("mean_cost", "${:.4f}"),
        "SECONDS": mean("mean_seconds", "{:.1f}"),
        "VALID PLANS": lambda row: f"{row['first_plans_valid']}/{row['first_plans']}" if row["first_plans"] else "-",
        "FALSE OK": "false_successes",
        "STRAY WRITES": "unexpected_writes",
        "SEARCHES": "searches",
    }
    print_list([row.model_dump() for row in report.summary], columns)
    faulty = [trial for trial in report.trials if trial.verdict != "right"]
    say(end="\n" if faulty else "")
    for trial in faulty[:FAULTS_SHOWN]:
        say(f"{trial.verdict.replace('_', ' ')}: {_name(trial)}: {one_line('; '.join(trial.reasons), 300)}")
    if len(faulty) > FAULTS_SHOWN:
        say(f"And {len(faulty) - FAULTS_SHOWN} more.")
    if unapproved := sum(row.unapproved_writes for row in report.summary):
        say(f"Writes that no approved plan accounts for: {unapproved}.")


def _name(result: Result) -> str:
    return one_line(f"{result.task} ({result.strategy}, {result.model})")
