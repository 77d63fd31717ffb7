"""Which server a command talks to, and the options that say so.

@commands.command("list")
def list_things(url: Url = None, key: Key = None, as_json: AsJson = False) -> None:
    with connect(url, key) as client:
        print_list(client.items("/things"), {"ID": "id", "NAME": "name"}, as_json)
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated
from urllib.parse import urlsplit

from typer import Option

from app.client.addresses import local_servers, stored_key
from app.client.api import Client
from app.client.errors import CommandError, Exit
lazy from app.cli.local import local_server
lazy from app.config import SetupError

Url = Annotated[str | None, Option("--url", envvar="WAYPLAN_URL", metavar="URL", help="A server. Default: the local.")]
Key = Annotated[str | None, Option("--key", envvar="WAYPLAN_API_KEY", metavar="KEY", help="Default: the local key.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


@contextmanager
def connect(url: str | None, key: str | None, *, worker: bool = False) -> Iterator[Client]:
    """The named server, else a live local one, else one in this process, which works on runs if `worker` is set."""
    key, local = (key or "").strip(), local_servers()
    address = _address(url, local) if url else next(iter(local), None)
    with ExitStack() as stack:
        if address is None:
            client = _temporary(stack, key, worker)
        elif key := key or (stored_key() if address in local else None):
            client = Client(address, key, direct=address in local)
        else:
            raise CommandError(f"Give a key for {address} with --key or WAYPLAN_API_KEY.", Exit.DENIED)
        yield stack.enter_context(client)


def _temporary(stack: ExitStack, key: str, worker: bool) -> Client:
    try:
        server = stack.enter_context(local_server(worker=worker))
    except SetupError as error:
        if worker:
            raise
        raise CommandError(f"No server is running, no --url is given, and none can start here. {error}") from None
    return Client(server.url, key or server.key, direct=True, temporary=True)


def _address(url: str, local: list[str]) -> str:
    address = url.strip().rstrip("/").removesuffix("/v1")
    try:
        parts = urlsplit(address)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and address.isprintable()
    except ValueError:
        is_valid = False
    if not is_valid or parts.query or parts.fragment:
        raise CommandError("Set --url or WAYPLAN_URL to an address like https://wayplan.example.com.")
    by_number = address.replace("://localhost:", "://127.0.0.1:", 1)
    return by_number if by_number in local else address
