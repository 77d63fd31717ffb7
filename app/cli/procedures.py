"""`wayplan procedures`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from app.cli.connection import AsJson, Key, Url, connect
from app.cli.documents import read_object, read_pairs
from app.cli.options import Actor, Approval, Confirm, Detach, InputsFile, Subject, Sure, Yes
from app.cli.output import Column, bold, labelled, local_time, print_json, print_list, say
from app.cli.plan_view import plan_lines
from app.cli.run import start_run
from app.cli.screen import NoReply, Screen
from app.client.api import Client, JsonObject, path
from app.client.errors import CommandError, Exit
lazy from app.yaml_data import dump_yaml

Name = Annotated[str, Argument(help="The procedure's name.")]
Version = Annotated[int | None, Option(min=1, help="Default: the newest.")]
Inputs = Annotated[list[str] | None, Option("--input", "-i", metavar="NAME=VALUE", help="May be repeated.")]

commands = typer.Typer()


@commands.command()
def put(
    name: Name,
    file: Annotated[Path, Argument(help="JSON or YAML with description, inputs and plan; - for standard input.")],
    as_json: AsJson = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Store a new version, unless the newest is the same."""
    document = read_object(file)
    with connect(url, key) as client:
        _report(client.put(path("procedures", name), document), as_json)


@commands.command("list")
def list_procedures(as_json: AsJson = False, url: Url = None, key: Key = None) -> None:
    """List the newest version of each procedure."""
    with connect(url, key) as client:
        print_list(client.items("/procedures"), {"NAME": "name", **_columns()}, as_json, "There are no procedures.")


@commands.command()
def versions(name: Name, as_json: AsJson = False, url: Url = None, key: Key = None) -> None:
    """List a procedure's versions."""
    with connect(url, key) as client:
        print_list(client.items(path("procedures", name, "versions")), _columns(), as_json)


@commands.command()
def show(
    name: Name,
    version: Version = None,
    as_yaml: Annotated[bool, Option("--yaml", help="Print a file that `put` takes.")] = False,
    as_json: AsJson = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Show a procedure's inputs, plan and standing approval."""
    with connect(url, key) as client:
        procedure = client.get(path("procedures", name), version=version)
    if as_yaml:
        say(dump_yaml({part: procedure[part] for part in ("description", "on_failure", "inputs", "plan")}), end="")
    else:
        print_json(procedure) if as_json else _show(procedure, Screen())


@commands.command()
def run(
    name: Name,
    inputs: Inputs = None,
    inputs_file: InputsFile = None,
    version: Version = None,
    approval: Approval = None,
    subject: Subject = None,
    yes: Yes = False,
    detach: Detach = False,
    actor: Actor = None,
    as_json: AsJson = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Run a procedure, and follow it to its answer."""
    body: JsonObject = {"procedure": name, "procedure_version": version, "approval": approval, "subject": subject}
    with connect(url, key, worker=not detach) as client:
        body["inputs"] = typed_inputs(client, body, inputs, inputs_file)
        start_run(client, body, yes=yes, detach=detach, as_json=as_json, actor=actor)


@commands.command()
def approve(
    name: Name,
    version: Annotated[int | None, Option(min=1, help="Default: show the newest, and ask.")] = None,
    confirm: Confirm = None,
    yes: Sure = False,
    actor: Actor = None,
    as_json: AsJson = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Approve one version for all its runs."""
    with connect(url, key) as client:
        if not version:
            procedure, screen = client.get(path("procedures", name)), Screen(keep_stdout_clean=as_json)
            _show(procedure, screen)
            if not yes:
                _ask(screen, "Approve it for every run, with any valid inputs?")
            version = procedure["version"]
        body = {"version": version, "confirm": confirm, "actor": actor}
        _report(client.post(path("procedures", name, "approve"), body), as_json)


@commands.command()
def withdraw(
    name: Name,
    version: Annotated[int | None, Option(min=1, help="Default: every version.")] = None,
    as_json: AsJson = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Withdraw a standing approval. Runs that have started go on."""
    with connect(url, key) as client:
        _report(client.delete(path("procedures", name, "approval"), version=version), as_json)


@commands.command()
def delete(name: Name, url: Url = None, key: Key = None) -> None:
    """Delete every version of a procedure."""
    with connect(url, key) as client:
        client.delete(path("procedures", name))
    say(f"Deleted {name}.")


@commands.command()
def promote(
    run_id: Annotated[str, Argument(help="A run that succeeded.")],
    name: Name,
    inputs: Annotated[
        list[str] | None,
        Option("--input", "-i", metavar="CANDIDATE[=NAME]", help="Take these, in place of the suggested ones."),
    ] = None,
    description: Annotated[str | None, Option(help="Default: the run's goal.")] = None,
    yes: Sure = False,
    as_json: AsJson = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Make a procedure from a run: see which values could become inputs, and confirm."""
    screen = Screen(keep_stdout_clean=as_json)
    with connect(url, key) as client:
        proposal = client.get(path("runs", run_id, "promotion"))
        wanted = inputs or [candidate["name"] for candidate in proposal["candidates"] if candidate["suggested"]]
        names = {old: new or old for old, _, new in (choice.partition("=") for choice in wanted)}
        for candidate in proposal["candidates"]:
            fate = f"becomes input {names[candidate['name']]}" if candidate["name"] in names else "stays fixed"
            screen.say(bold(candidate["name"]), f" = {json.dumps(candidate['value'], ensure_ascii=False)}: {fate}")
            screen.say(*labelled(", ".join(candidate["used_in"]), candidate["reason"], 2))
        for note in proposal["notes"]:
            screen.say(*labelled("note", note))
        if not yes:
            _ask(screen, f"Store it as {name}?")
        body = {"name": name, "inputs": names, "description": description}
        _report(client.post(path("runs", run_id, "promote"), body), as_json)


def typed_inputs(client: Client, run: JsonObject, pairs: list[str] | None, file: Path | None) -> JsonObject:
    """What the run's procedure declares to be text stays text, even if it looks like a number."""
    typed = read_pairs(pairs, "--input")
    if typed and run["procedure"]:
        schema = client.get(path("procedures", run["procedure"]), version=run["procedure_version"])["inputs"]
        for name, _, text in (pair.partition("=") for pair in pairs or ()):
            field = schema.get("properties", {}).get(name)
            if isinstance(field, dict) and field.get("type") == "string" and not isinstance(typed[name], str):
                typed[name] = text
    return (read_object(file) if file else {}) | typed


def _columns() -> dict[str, Column]:
    return {
        "VERSION": "version",
        "STORED": lambda procedure: local_time(procedure["created_at"]),
        "APPROVAL": _standing,
        "DESCRIPTION": "description",
    }


def _standing(procedure: JsonObject) -> str:
    approval = procedure["approval"]
    return "each run" if not approval else "lapsed" if approval["lapsed"] else "standing"


def _report(procedure: JsonObject, as_json: bool) -> None:
    summary = f"{procedure['name']}, version {procedure['version']}. Approval: {_standing(procedure)}."
    print_json(procedure) if as_json else say(summary)


def _show(procedure: JsonObject, screen: Screen) -> None:
    approval, schema = procedure["approval"] or {}, procedure["inputs"]
    fields = {
        procedure["name"]: procedure["description"],
        "on failure": procedure["on_failure"],
        "approval": _standing(procedure),
        "given by": approval.get("actor") or approval.get("key_id"),
        "lapsed": approval.get("lapsed"),
        **{f"input {name}": field for name, field in schema.get("properties", {}).items()},
        "required": ", ".join(schema.get("required", ())),
    }
    for label, value in fields.items():
        if value not in (None, ""):
            screen.say(*labelled(label, value))
    answer = procedure["plan"]["answer"]
    plan = procedure["plan"] | {"answer": "the last steps' results" if answer is None else answer}
    screen.show(plan_lines(plan | {"version": procedure["version"], "writes": procedure["writes"]}))


def _ask(screen: Screen, question: str) -> None:
    try:
        if screen.choose(question, {"yes": (), "no": ()}) == "no":
            raise CommandError("Nothing was changed.", Exit.STOPPED)
    except NoReply:
        raise CommandError("Nothing was changed. To go on without being asked, add --yes.", Exit.NEEDS_PERSON) from None
