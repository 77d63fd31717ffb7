"""`wayplan keys`. These open the database itself: whoever can do that needs no key."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer
from typer import Argument, Option
lazy from pydantic import ValidationError

from app.cli.connection import AsJson
from app.cli.output import local_time, print_list, say
from app.client.errors import CommandError, Exit
lazy from app.database import Database
lazy from app.errors import NotFound
lazy from app.schema import migrate
lazy from app.setup import read_settings
lazy from app.tenants.schemas import NewKey
lazy from app.tenants.service import Keys

commands = typer.Typer()


@commands.command()
def create(
    tenant: Annotated[str, Option(help="A tenant is the name that its keys carry.")] = "default",
    scopes: Annotated[str, Option(help="Any of read, run, approve, unattended, admin.")] = "read,run,approve",
    name: Annotated[str | None, Option(help="What the key is for.")] = None,
) -> None:
    """Make an API key and print it. Only its hash is kept."""
    try:
        new = NewKey.model_validate({"tenant": tenant, "scopes": scopes.replace(",", " ").split(), "name": name})
    except ValidationError as error:
        fault = error.errors()[0]
        raise CommandError(f"--{fault['loc'][0]} {fault['input']!r}: {fault['msg']}.") from None
    say(_with_keys(lambda keys: keys.create(new)))


@commands.command("list")
def list_keys(
    tenant: Annotated[str | None, Option(help="Default: every tenant.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the keys, without their secrets."""
    print_list(
        [key.model_dump(mode="json") for key in _with_keys(lambda keys: keys.list(tenant))],
        {
            "ID": "id",
            "TENANT": "tenant",
            "SCOPES": lambda key: ",".join(key["scopes"]),
            "CREATED": lambda key: local_time(key["created_at"]),
            "REVOKED": lambda key: local_time(key["revoked_at"]),
            "NAME": "name",
        },
        as_json,
        "There are no keys.",
    )


@commands.command()
def revoke(key_id: Annotated[str, Argument(help="An id from `wayplan keys list`.")]) -> None:
    """Revoke a key. When this returns, no server accepts it."""
    try:
        _with_keys(lambda keys: keys.revoke(key_id))
    except NotFound:
        raise CommandError("There is no key with that id; see `wayplan keys list`.", Exit.NOT_FOUND) from None
    say(f"Revoked {key_id}.")


def _with_keys[T](act: Callable[[Keys], Awaitable[T]]) -> T:
    settings = read_settings()

    async def run() -> T:
        database = Database(settings)
        try:
            return await act(Keys(database, settings))
        finally:
            await database.close()

    migrate(settings, if_behind=True)
    return asyncio.run(run())
