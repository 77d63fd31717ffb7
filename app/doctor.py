"""Checks of a set-up: the settings, the database, each model and each tool source. It changes no data."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Literal

from app import schema
from app.config import ConfigFile, SetupError
from app.database import database_url
from app.llm import ollama
from app.llm.gateway import Gateway
from app.llm.settings import ROLES, ModelChoice, ModelSettings
from app.settings import Settings
from app.setup import Setup, read_settings
from app.tools.connection import SourceStatus
from app.tools.registry import ToolRegistry
from app.tools.sandbox import MontySandbox
from graphs.asking import reply_json
from graphs.errors import InvalidReply, ModelError, SandboxError
from graphs.ports import ModelRequest, ReplySchema

SOURCE_SECONDS = 30
MODEL_SECONDS = 60
QUESTION = 'What is 2 + 3? Reply with only a JSON object whose one field, "sum", holds the number.'
ANSWER = ReplySchema(
    "sum",
    {"type": "object", "properties": {"sum": {"type": "integer"}}, "required": ["sum"], "additionalProperties": False},
)
SOURCE_REMEDIES = {
    r"^HTTP 40[13]": "Give {section} `headers` with a credential that the server accepts.",
    r"^HTTP 40[45]": "Check the address's path in {section}. An MCP server's usually ends in /mcp.",
    r"^FileNotFoundError": "Install the program, or mend `command` in {section}: each word is an item of its own.",
    r"cannot be imported: ModuleNotFoundError": "Install that package in the environment that Wayplan runs in.",
    r"ConnectError|^Cannot connect": "Start the server, or mend its address in {section}.",
}
ANY_REMEDY = "Check {section}, and that what it names starts or answers."


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "fault"]
    detail: str
    remedy: str | None = None
    """Left out where the detail already says what to do."""


async def examine() -> AsyncIterator[Finding]:
    """One fault hides no other, unless the others cannot be checked without it."""
    try:
        settings = read_settings()
    except SetupError as error:
        yield Finding("settings", "fault", str(error))
        return
    yield await asyncio.to_thread(_attempt, "database", lambda: _database(settings))
    try:
        config = ConfigFile.read(settings.config)
    except SetupError as error:
        yield Finding("settings", "fault", str(error))
        config = ConfigFile()
    else:
        yield _attempt("settings", lambda: _settings(config))
    for check, probe in (("models", _models), ("tools", _sources)):
        try:
            for finding in await probe(config):
                yield finding
        except SetupError as error:
            yield Finding(check, "fault", str(error))


def _attempt(check: str, probe: Callable[[], str]) -> Finding:
    try:
        return Finding(check, "ok", probe())
    except SetupError as error:
        return Finding(check, "fault", str(error))


def _database(settings: Settings) -> str:
    url = database_url(settings)
    place = f"Postgres, {url.database} at {url.host or 'a local socket'}" if settings.database_url else url.database
    if schema.is_current(settings):
        return f"{place}; the schema is current."
    return f"{place}; the next start, or `wayplan migrate`, brings its schema up to date."


def _settings(config: ConfigFile) -> str:
    Setup.read(config, [])
    return str(config.path) if config.path.exists() else f"There is no {config.path}, so the defaults apply."


async def _models(config: ConfigFile) -> list[Finding]:
    models = ModelSettings.read(config)
    uses: dict[ModelChoice, list[str]] = defaultdict(list)
    for use, choice in (*models.roles.items(), ("fallback", models.fallback)):
        if choice:
            uses[choice].append(use)
    # A retry or the fallback model would hide the fault that is being looked for.
    bare = replace(models, fallback=None, retries=0, timeout=min(models.timeout, MODEL_SECONDS))
    probes = [_model(names, choice, bare, _ask) for choice, names in uses.items()]
    if models.embedding:
        probes.append(_model(["embedding"], models.embedding, bare, _embed))
    return await asyncio.gather(*probes)


async def _model(
    uses: list[str], choice: ModelChoice, models: ModelSettings, call: Callable[[Gateway], Awaitable[object]]
) -> Finding:
    check, gateway = f"model ({', '.join(uses)})", Gateway(replace(models, roles=dict.fromkeys(ROLES, choice)))
    started = time.monotonic()
    try:
        await call(gateway)
    except ModelError as error:
        remedy = "Check that the endpoint is running, and its base URL." if error.code == "model_unavailable" else None
        return Finding(check, "fault", str(error), remedy)
    except InvalidReply:
        detail = f"{choice} answered, but not with the JSON that was asked for."
        return Finding(check, "fault", detail, "Choose a model that can follow a JSON schema.")
    finally:
        await gateway.aclose()
    budget = max((models.prompt_budgets[role] for role in ROLES if role in uses or "fallback" in uses), default=0)
    if (context := gateway.ollama_contexts.get(choice)) and not ollama.fits(budget, context):
        detail = f"Ollama runs {choice} with a context of {context} tokens, and prompts may have {budget}."
        remedy = f"Start Ollama with OLLAMA_CONTEXT_LENGTH={budget * 5 // 4}, or lower WAYPLAN_PROMPT_BUDGET."
        return Finding(check, "warning", detail, remedy)
    price = "" if models.price_of(choice) else " Its price is unknown: for costs, add it under [prices]."
    return Finding(check, "ok", f"{choice} answered in {time.monotonic() - started:.1f} s.{price}")


async def _ask(gateway: Gateway) -> None:
    reply = await gateway.complete(ModelRequest("planner", [{"role": "user", "content": QUESTION}], ANSWER))
    if not (isinstance(answer := reply_json(reply), dict) and "sum" in answer):
        raise InvalidReply


async def _embed(gateway: Gateway) -> None:
    await gateway.embed([QUESTION])


async def _sources(config: ConfigFile) -> list[Finding]:
    async with MontySandbox() as sandbox:
        try:
            await sandbox.run("2 + 3", {})
        except SandboxError as error:
            return [Finding("sandbox", "fault", str(error), "Reinstall the pydantic-monty package.")]
        async with ToolRegistry(config, sandbox, SOURCE_SECONDS) as registry:
            found = [_source(source, config) for source in await registry.examine()]
    none = Finding("tools", "warning", "No tool source is configured.", f"Add [tools.NAME] to {config.path}.")
    return found or [none]


def _source(source: SourceStatus, config: ConfigFile) -> Finding:
    check, section = f"tools ({source.name})", f"[tools.{source.name}] in {config.path}"
    if not source.up:
        error = source.error or ""
        remedy = next((remedy for cause, remedy in SOURCE_REMEDIES.items() if re.search(cause, error)), ANY_REMEDY)
        return Finding(check, "fault", error, remedy.format(section=section))
    if source.warnings or not source.tools:
        return Finding(check, "warning", " ".join(source.warnings) or "It offers no tools.", f"Mend {section}.")
    return Finding(check, "ok", f"{source.kind}, {source.tools} tool{'s' * (source.tools > 1)}.")
