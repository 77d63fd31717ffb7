"""`wayplan record`, and the scratch run that it shares with the demo."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from app.cli.catalogue import warn_of_sources_down
from app.cli.documents import read_object, read_pairs
from app.cli.follow import ENDINGS, exit_code, follow
from app.cli.options import RunInputs, Yes
from app.cli.output import say
from app.cli.run import CANCEL_SECONDS
from app.client.api import Client, JsonObject, path
from app.client.errors import CommandError
from app.replay.scratch import environment, on_scratch_database, scratch_folder
lazy from app.cli.local import local_server
lazy from app.database import Database
lazy from app.replay.recorder import Recorder
lazy from app.replay.recording import Setup
lazy from app.runs.schemas import NewRun
lazy from app.runs.store import RunStore
lazy from app.server import Server
lazy from app.tenants.schemas import DEFAULT_TENANT
lazy from graphs.record import RunRecord

commands = typer.Typer()


@commands.command()
def record(
    goal: Annotated[str, Argument(help="What to do.")],
    to: Annotated[Path, Option(metavar="FILE", help="Where to save the recording.")] = Path("recording.yaml"),
    inputs: RunInputs = None,
    strategy: Annotated[Literal["auto", "plan", "direct", "react", "search"] | None, Option()] = None,
    request: Annotated[
        Path | None, Option(metavar="FILE", help="More fields of POST /v1/runs, such as `plan`, as JSON or YAML.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Run a goal with your model and your real tools, on a scratch database, and save a recording of it."""
    require_new_file(to)
    body = (read_object(request) if request else {}) | {"goal": goal} | ({"strategy": strategy} if strategy else {})
    if inputs:
        body["inputs"] = read_pairs(inputs, "--input")
    with (
        scratch_folder() as folder,
        environment(on_scratch_database(folder)),
        local_server() as server,
        Client(server.url, server.key, direct=True, temporary=True) as client,
        scratch_run(server, client, body, to) as run,
    ):
        code = exit_code(follow(client, run, yes=yes, hints=False))
    raise typer.Exit(code)


def require_new_file(file: Path) -> None:
    """Checked before the run, whose writes cannot be taken back."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(exist_ok=False)
        file.unlink()
    except OSError as error:
        raise CommandError(f"Cannot save the recording as {file}: {error.strerror}.") from None


@contextmanager
def scratch_run(server: Server, client: Client, body: JsonObject, save_as: Path | None) -> Iterator[JsonObject]:
    """Starts a run on a scratch server. When the block ends, the run is ended too, and its recording saved."""
    warn_of_sources_down(client)
    services, patterns = server.services, body.get("tools")
    tools = services.tools.toolbox(DEFAULT_TENANT, list(map(str, patterns)) if isinstance(patterns, list) else None)
    recorder = Recorder(services.model, tools, Setup(checkers=services.checkers, repair_search=services.repair_search))
    with recorder.attached(services, DEFAULT_TENANT):
        run = client.post("/runs", body)
        try:
            yield run
        finally:
            if client.get(path("runs", run["id"]))["status"] not in ENDINGS:
                say("The run cannot outlive this command, so it is cancelled. Writes in flight will finish.", err=True)
                with suppress(CommandError):
                    client.post(path("runs", run["id"], "cancel"))
                while client.get(path("runs", run["id"]), wait=CANCEL_SECONDS)["status"] not in ENDINGS:
                    pass
            if save_as:
                ended = asyncio.run(_read_record(server, DEFAULT_TENANT, run["id"]))
                recorder.finish(services, NewRun.model_validate(body), ended).write(save_as)
                say(f"Recorded. To replay it: wayplan replay {save_as}")


async def _read_record(server: Server, tenant: str, run_id: str) -> RunRecord:
    """The server's own connections belong to its thread."""
    database = Database(server.services.settings)
    try:
        return (await RunStore(database).read(tenant, run_id)).record
    finally:
        await database.close()
