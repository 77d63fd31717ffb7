"""`wayplan doctor`."""

from dataclasses import asdict
lazy import asyncio

import typer

from app.cli.connection import AsJson
from app.cli.output import bold, labelled, print_json, say, status
from app.client.errors import Exit
from app.text import one_line
lazy from app.cli.local import share_output
lazy from app.doctor import Finding, examine
lazy from app.telemetry.logs import configure_logging

commands = typer.Typer()


@commands.command()
def doctor(as_json: AsJson = False) -> None:
    """Check the settings, the database, each model and each tool source, and say how to mend what is wrong.

    Each model gets one small structured request. The exit code is 1 if there is a fault.
    """
    share_output()
    configure_logging("error")

    async def report() -> list[Finding]:
        findings = []
        async for found in examine():
            findings.append(found)
            if not as_json:
                say(
                    status(found.status),
                    " " * (9 - len(found.status)),
                    bold(found.check),
                    f": {one_line(found.detail)}",
                )
                if found.remedy:
                    say(*labelled("to mend it", found.remedy, 9))
        return findings

    findings = asyncio.run(report())
    if as_json:
        print_json([asdict(finding) for finding in findings])
    raise typer.Exit(Exit.FAILED if any(finding.status == "fault" for finding in findings) else Exit.OK)
