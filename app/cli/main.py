"""The `wayplan` command. A command's module is imported only when it is asked for, so start-up stays quick."""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any
lazy from importlib.metadata import version

import typer
from typer.core import TyperCommand, TyperGroup
lazy from dotenv import load_dotenv

from app.client.errors import CommandError, Exit
lazy from app.cli.output import say
lazy from app.config import SetupError

COMMANDS = {
    "demo": ("demo", "Watch a plan get approved, fail and recover. Needs no set-up."),
    "run": ("run", "Plan a goal, review the plan, and follow it to its answer."),
    "runs": ("runs", "List, inspect, decide on and erase runs."),
    "plans": ("catalogue", "Check a plan file."),
    "tools": ("catalogue", "List the tools that runs can use."),
    "procedures": ("procedures", "Store plans, and run them with no planner."),
    "schedules": ("schedules", "Start runs on a timetable."),
    "memory": ("memory", "Add, search and review memories."),
    "webhooks": ("webhooks", "Get told when a run needs a person or ends."),
    "erase": ("erase", "Erase a run, a subject or a tenant."),
    "record": ("record", "Run a goal, and save its model and tool traffic."),
    "replay": ("replay", "Replay recordings offline, and say where they diverge."),
    "eval": ("evals", "Compare strategies and models on your tasks."),
    "serve": ("service", "Run the API, the console and a worker."),
    "console": ("service", "Sign in to the local server's console."),
    "worker": ("service", "Run a worker."),
    "migrate": ("service", "Bring the database to this release's schema."),
    "keys": ("keys", "Create, list and revoke API keys."),
    "doctor": ("doctor", "Check the database, the models and the tool sources."),
}
"""Each command's module in this package, and its summary.

The module has a Typer named `commands`. If that holds a command of this name, it is the command; otherwise the
Typer is the group of its subcommands.
"""


class LazyGroup(TyperGroup):
    """Holds a stand-in for each command, which is all that help and completion of names need."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, (_, summary) in COMMANDS.items():
            self.add_command(TyperCommand(name, short_help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] in COMMANDS:
            self.add_command(load_command(args[0]), args[0])
        return super().resolve_command(ctx, args)


def load_command(name: str) -> Any:
    module, summary = COMMANDS[name]
    commands = import_module(f"app.cli.{module}").commands
    commands.rich_markup_mode = None
    group = typer.main.get_group(commands)
    command = group.commands.get(name, group)
    command.help = command.help or summary
    if isinstance(command, TyperGroup):
        command.no_args_is_help = not command.invoke_without_command
    return command


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wayplan {version('wayplan')}")
        raise typer.Exit


app = typer.Typer(
    cls=LazyGroup,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)


@app.callback()
def wayplan(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Plan, approve and run agent work. What was approved is what runs."""
    if Path(".env").is_file():
        try:
            load_dotenv(".env", encoding="utf-8-sig")
        except (OSError, ValueError) as error:
            raise CommandError(f"Make .env a readable file in UTF-8: {error}.") from None


def main() -> None:
    # Imports make many objects and no garbage. Scanning them, then and at exit, is a sixth of a short command.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        # The locale's encoding may lack a character of a plan or an answer.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        app(prog_name="wayplan")
    except CommandError as error:
        _stop(error, error.exit_code)
    except Exception as error:
        # An `except SetupError` clause would resolve its import at every exit.
        if not isinstance(error, SetupError):
            raise
        _stop(error, Exit.BAD_INPUT)


def _stop(error: Exception, code: Exit) -> None:
    say(str(error), err=True)
    sys.exit(code)
