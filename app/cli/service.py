"""Commands that run the service or look after it. Each imports the service only once it is invoked."""

import os
import sys
from typing import Annotated
lazy import webbrowser
lazy from urllib.parse import quote

import typer
from typer import Option

from app.cli.output import dim, say
from app.client.addresses import advertised, local_servers, stored_key
from app.client.errors import CommandError, Exit
lazy from app import schema
lazy from app.setup import read_settings

EVERY_INTERFACE = {"//0.0.0.0:": "//127.0.0.1:", "//[::]:": "//[::1]:"}

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str, Option(help="0.0.0.0 listens on every interface.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    worker: Annotated[bool, Option(help="Without one, `wayplan worker` does the work.")] = True,
) -> None:
    """Run the API, the console and a worker, until SIGINT or SIGTERM."""
    from app.cli.local import checked_settings
    from app.telemetry.logs import configure_logging

    settings = checked_settings()
    configure_logging()

    import uvloop

    from app.server import run_server, until_stopped
    from app.telemetry.metrics_port import serve_metrics

    async def run() -> None:
        async with (
            run_server(settings, host, port, with_worker=worker) as server,
            serve_metrics(server.services.database),
        ):
            url = server.url
            for every, loopback in EVERY_INTERFACE.items():
                url = url.replace(every, loopback)
            with advertised(url):
                say(f"Wayplan is at {url}", "" if url == server.url else ", and on every interface")
                if settings.api_key is None and sys.stdout.isatty():
                    say(f"Sign in to the console: {url}/#key={server.key}")
                elif settings.api_key is None:
                    say(dim(f"Its key is in {settings.local_key_file}; `wayplan console` signs in with it."))
                await until_stopped()

    uvloop.run(run())


@commands.command()
def console(browser: Annotated[bool, Option("--open", help="Open it in a browser instead.")] = False) -> None:
    """Print a link that signs in to the local server's console. It holds the key, so keep it to yourself."""
    if not (servers := local_servers()):
        raise CommandError("No server is running here; start one with `wayplan serve`.", Exit.UNAVAILABLE)
    if not (key := os.environ.get("WAYPLAN_API_KEY", "").strip() or stored_key()):
        raise CommandError("Set WAYPLAN_API_KEY to the key that the server was started with.", Exit.DENIED)
    link = f"{servers[0]}/#key={quote(key, safe='')}"
    if not (browser and webbrowser.open(link)):
        say(link)


@commands.command("worker")
def work() -> None:
    """Run a worker, until SIGINT or SIGTERM. Postgres takes any number of them, and SQLite one."""
    from app.cli.local import checked_settings
    from app.telemetry.logs import configure_logging

    settings = checked_settings()
    configure_logging()

    import uvloop

    from app.server import until_stopped
    from app.services import open_services
    from app.telemetry.metrics_port import serve_metrics
    from app.worker.worker import run_worker

    async def run() -> None:
        async with open_services(settings) as services, serve_metrics(services.database), run_worker(services):
            say("The worker is ready.")
            await until_stopped()

    uvloop.run(run())


@commands.command()
def migrate() -> None:
    """Bring the database to this release's schema. It is safe beside running servers."""
    settings = read_settings()
    schema.migrate(settings)
    say("The database is up to date.")
