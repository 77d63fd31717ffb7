"""`wayplan replay`."""

import asyncio
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer
from typer import Argument, Option

from app.cli.output import Styled, say
from app.client.errors import CommandError, Exit
lazy from app.replay.divergence import Comparison
lazy from app.replay.player import open_replayer
lazy from app.replay.recording import SUFFIX, Recording

FINDINGS_SHOWN = 4

commands = typer.Typer()


@commands.command()
def replay(
    recordings: Annotated[list[Path], Argument(metavar="RECORDINGS...", help="Files, or folders of them.")],
    strict: Annotated[bool, Option("--strict", help="Fail when a prompt has changed, too.")] = False,
) -> None:
    """Run recordings again with no model and no real tool. Exits 1 if one diverges, and says where."""
    files = [file for one in recordings for file in (sorted(one.rglob(f"*{SUFFIX}")) if one.is_dir() else [one])]
    if not files:
        raise CommandError(f"There is no recording ({SUFFIX}) in {', '.join(map(str, recordings))}.")
    loaded = {file: Recording.read(file) for file in files}

    async def replay_all() -> list[bool]:
        shown: set[str] = set()
        async with open_replayer() as replayer:
            return [_report(file, await replayer.replay(one), strict, shown) for file, one in loaded.items()]

    passed = asyncio.run(replay_all())
    say(f"{sum(passed)} of {len(passed)} replayed as recorded.")
    raise typer.Exit(Exit.OK if all(passed) else Exit.FAILED)


def _report(file: Path, comparison: Comparison, strict: bool, shown: set[str]) -> bool:
    """An edit of one prompt changes many recordings alike, so each diff of a prompt is shown once."""
    changed = comparison.changed_prompts
    passed = not (comparison.divergence or (strict and changed))
    verdict = Styled("same", "green") if passed else Styled("DIVERGED", "red")
    say(verdict, f"  {file}", f" (changed prompts: {len(changed)})" if changed else "")
    findings = [comparison.divergence] if comparison.divergence else []
    for change in changed:
        if (diff := change.partition("\n")[2]) not in shown and len(findings) < FINDINGS_SHOWN:
            shown.add(diff)
            findings.append(f"changed: {change}")
    for finding in findings:
        heading, _, diff = finding.partition("\n")
        say(f"  {heading}\n{indent(diff, '    ')}".rstrip())
    return passed
