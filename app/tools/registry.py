"""All the configured tool sources, and each run's view of them."""

import asyncio
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Self

from app.config import ConfigFile, SetupError
from app.tools.connection import Connection, SourceStatus
from app.tools.sandbox_source import SandboxSource
from app.tools.secrets import Redactor, configured_secrets
from app.tools.settings import HttpSettings, Policy, SourceName, SourceSettings, is_url, matches
from app.tools.source import Source
from graphs.data import Json, JsonObject
from graphs.errors import ToolUnreachable
from graphs.ports import SANDBOX_TOOL, Catalogue, Sandbox, Toolbox
lazy from app.tools.http_source import HttpSource
lazy from app.tools.mcp_session import McpSession
lazy from app.tools.mcp_source import McpSource
lazy from app.tools.openapi_source import OpenApiSource
lazy from app.tools.python_source import PythonSource

HTTP_SOURCE = "http"
START_SECONDS = 10
REFRESH_SECONDS = 3
"""How long start-up and `refresh` wait. A slower source goes on loading, and its tools appear when it is ready."""


class ToolRegistry:
    def __init__(self, config: ConfigFile, sandbox: Sandbox, start_seconds: float = START_SECONDS) -> None:
        sources = config.section("tools", dict[SourceName, SourceSettings])
        http = config.section("http", HttpSettings)
        self.redact = Redactor(configured_secrets(config.sections.get("tools", {})))
        """Replaces every configured secret in a JSON value or text."""
        self._catalogues = lru_cache(maxsize=256)(self._catalogue)
        self._start_seconds = start_seconds
        self._connections: dict[str, Connection] = {}
        self._add(SANDBOX_TOOL, SandboxSource(sandbox), Policy(tenants=["*"]))
        if http.allow:
            self._add(HTTP_SOURCE, _http_source(http, config), http)
        for name, settings in sources.items():
            if name in self._connections:
                raise SetupError(f"Rename [tools.{name}] in {config.path}: {name} is a built-in tool source.")
            self._add(name, _source(name, settings, config, self.redact), settings)

    async def __aenter__(self) -> Self:
        try:
            await self.refresh(self._start_seconds)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        await asyncio.gather(*(connection.close() for connection in self._connections.values()))

    async def refresh(self, seconds: float = REFRESH_SECONDS) -> None:
        """Try again the sources that are down, unless they were tried a moment ago."""
        attempts = [attempt for connection in self._connections.values() if (attempt := connection.retry_if_due())]
        if attempts:
            await asyncio.wait(attempts, timeout=seconds)

    def toolbox(self, tenant: str, patterns: Sequence[str] | None = None) -> Toolbox:
        allowed = ("*",) if patterns is None else tuple(patterns)
        return _Toolbox(partial(self._catalogues, tenant, allowed), self._connections)

    def sources(self, tenant: str | None = None) -> list[SourceStatus]:
        """The configured sources that a tenant can use, or all of them."""
        return [connection.status for connection in self._visible(tenant) if connection.name != SANDBOX_TOOL]

    async def examine(self) -> list[SourceStatus]:
        """Like `sources`, after checking that each server answers."""
        return await asyncio.gather(*(self._connections[source.name].examine() for source in self.sources()))

    def _add(self, name: str, source: Source, policy: Policy) -> None:
        self._connections[name] = Connection(name, source, policy, self.redact, self._catalogues.cache_clear)

    def _visible(self, tenant: str | None) -> list[Connection]:
        return [
            connection
            for connection in self._connections.values()
            if tenant is None or {tenant, "*"} & set(connection.policy.tenants)
        ]

    def _catalogue(self, tenant: str, patterns: tuple[str, ...]) -> Catalogue:
        return {
            name: spec
            for connection in self._visible(tenant)
            for name, spec in connection.specs.items()
            if name == SANDBOX_TOOL or name in patterns or matches(name, patterns)
        }


@dataclass(frozen=True)
class _Toolbox:
    current_catalogue: Callable[[], Catalogue]
    connections: Mapping[str, Connection]

    @property
    def catalogue(self) -> Catalogue:
        return self.current_catalogue()

    async def call(self, name: str, args: JsonObject, idempotency_key: str | None = None) -> Json:
        if (spec := self.catalogue.get(name)) is None:
            raise ToolUnreachable(f"This run has no tool named {name}.")
        return await self.connections[name.partition(".")[0]].call(spec, args, idempotency_key)


def _http_source(settings: HttpSettings, config: ConfigFile) -> Source:
    try:
        return HttpSource(settings)
    except ValueError as error:
        raise SetupError(f"Mend [http] in {config.path}: allow: {error}.") from None


def _source(name: str, settings: SourceSettings, config: ConfigFile, redact: Redactor) -> Source:
    """Each adapter's libraries take a while to import, so only those in use are."""
    location = settings.python or settings.openapi
    if location and not is_url(location) and not config.resolve(location).is_file():
        raise SetupError(f"Mend [tools.{name}] in {config.path}: there is no file {config.resolve(location)}.")
    if settings.python:
        # Python tools run in this process, so they share its one environment.
        for variable, value in settings.env.items():
            if os.environ.setdefault(variable, value) != value:
                raise SetupError(f"Mend [tools.{name}] in {config.path}: {variable} already has another value.")
        return PythonSource(name, config.resolve(settings.python))
    if settings.openapi:
        return OpenApiSource(settings.openapi, settings, config)
    return McpSource(lambda: McpSession(name, settings, config.path.parent, redact))
