"""The LangChain tools of a Python file."""

import ast
import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from uuid import uuid4

from langchain_core.runnables import ensure_config
from langchain_core.tools import BaseTool

from app.tools.python_signature import KEY_PARAMETER, argument_names, bind, describe
from app.tools.source import Call, Source, SourceDown, explain
from app.tools.threads import DaemonThreads, SideLoop
from graphs.data import Json, JsonObject
from graphs.errors import OutcomeUnknown, ToolFailed
from graphs.ports import ToolSpec

OWN_PACKAGES = ("app", "graphs", "migrations", "examples")
OWN_FOLDER = Path(__file__).resolve().parents[2]
# By class name, so that no client library has to be imported, or even installed.
LOST_CONTACT = {
    *("OutcomeUnknown", "TimeoutError", "ConnectionError", "TimeoutExpired", "IncompleteRead", "IncompleteReadError"),
    *("SMTPServerDisconnected", "SSLEOFError"),
    *("TimeoutException", "NetworkError", "RemoteProtocolError", "DecodingError"),  # httpx
    *("Timeout", "ChunkedEncodingError", "ContentDecodingError", "ProtocolError"),  # requests and urllib3
    *("ServerConnectionError", "ClientPayloadError"),  # aiohttp
}
NEVER_CONNECTED = {"ConnectionRefusedError", "ConnectError", "NewConnectionError"}


class PythonSource(Source):
    kind = "python"

    def __init__(self, name: str, path: Path) -> None:
        self._module_name = f"wayplan_tools_{name}"
        self._path = path
        self._threads = DaemonThreads()
        self._loop: SideLoop | None = None
        self._tools: dict[str, BaseTool] = {}
        self._take_key: set[str] = set()

    async def load(self) -> list[ToolSpec]:
        return await asyncio.wrap_future(self._threads.submit(self._import))

    async def call(self, call: Call) -> Json:
        tool, args = self._tools[call.tool], deepcopy(call.args)
        if call.tool in self._take_key:
            args[KEY_PARAMETER] = call.idempotency_key or uuid4().hex
        if not _is_async(tool):
            return await asyncio.wrap_future(self._threads.submit(_invoke, tool, args))
        self._loop = self._loop or SideLoop()
        return await self._loop.run(_invoke_async(tool, args))

    async def close(self) -> None:
        if self._loop:
            self._loop.stop()

    def _import(self) -> list[ToolSpec]:
        if clash := _hidden_sibling(self._path):
            raise SourceDown(
                f"{self._path.name} needs the `{clash}` beside it, but would get Wayplan's own package of that name. "
                "Rename yours, or serve the tools over MCP or OpenAPI."
            )
        # Last on the path, so that a sibling named like a library does not replace it for the whole service.
        if str(self._path.parent) not in sys.path:
            sys.path.append(str(self._path.parent))
        module = sys.modules[self._module_name] = ModuleType(self._module_name)
        module.__file__ = str(self._path)
        try:
            SourceFileLoader(self._module_name, str(self._path)).exec_module(module)
        except (Exception, SystemExit) as error:
            raise SourceDown(f"{self._path.name} cannot be imported: {explain(error)}") from None
        # With these options on, LangChain returns an error as if it were the result.
        raising = {"handle_tool_error": False, "handle_validation_error": False}
        self._tools = {tool.name: tool.model_copy(update=raising) for tool in _tools_in(module)}
        if not self._tools:
            raise SourceDown(f"{self._path.name} has no tools. Decorate functions with langchain_core.tools.tool.")
        self._take_key = {name for name, tool in self._tools.items() if KEY_PARAMETER in argument_names(tool)}
        specs, self.warnings = [], []
        for name, tool in self._tools.items():
            try:
                specs.append(describe(tool))
            except Exception as error:
                self.warnings.append(f"The tool {name} is left out: {explain(error).splitlines()[0]}")
        return specs


def _hidden_sibling(path: Path) -> str | None:
    """A sibling named like one of Wayplan's packages, which the file imports itself or through other siblings."""
    if path.parent.resolve() == OWN_FOLDER:
        return None

    def files_of(name: str) -> list[Path]:
        return [*path.parent.glob(f"{name}.py"), *path.parent.glob(f"{name}/**/*.py")]

    hidden = [name for name in OWN_PACKAGES if files_of(name)]
    files, seen = [path] if hidden else [], set[str]()
    for file in files:
        for name in sorted(set(_imported_names(file)) - seen):
            if name in hidden:
                return name
            seen.add(name)
            files += files_of(name)
    return None


def _imported_names(file: Path) -> Iterator[str]:
    # The import itself reports a file that cannot be read.
    with suppress(OSError, SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def _tools_in(module: ModuleType) -> Iterator[BaseTool]:
    """Also those in lists, which is how toolkits hand theirs over."""
    for value in vars(module).values():
        yield from (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, BaseTool))


def _is_async(tool: BaseTool) -> bool:
    if hasattr(tool, "coroutine"):
        return tool.coroutine is not None
    return type(tool)._arun is not BaseTool._arun


def _invoke(tool: BaseTool, args: JsonObject) -> Json:
    with _judging_errors():
        tool, args = bind(tool, args)
        # `invoke` would take arguments that hold type="tool_call" for an envelope.
        return tool.run(args, config=ensure_config())


async def _invoke_async(tool: BaseTool, args: JsonObject) -> Json:
    with _judging_errors():
        tool, args = bind(tool, args)
        return await tool.arun(args, config=ensure_config())


@contextmanager
def _judging_errors() -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        verdict = OutcomeUnknown if any(map(_lost_contact, _with_causes(error))) else ToolFailed
        raise verdict(explain(error)) from None


def _with_causes(error: BaseException) -> list[BaseException]:
    """Tools and their libraries often wrap a timeout in an error of their own."""
    found = [error]
    for link in found:
        cause = link.__cause__ if link.__suppress_context__ else link.__context__
        members = link.exceptions if isinstance(link, BaseExceptionGroup) else ()
        found += [other for other in (cause, *members) if other is not None and other not in found]
    return found


def _lost_contact(error: BaseException) -> bool:
    kinds = {kind.__name__ for kind in type(error).__mro__}
    # requests has one class for refused and for lost connections, and names the cause in its message.
    if kinds & NEVER_CONNECTED or "NewConnectionError" in str(error):
        return False
    response = getattr(error, "response", None)
    statuses = [getattr(holder, name, None) for holder in (error, response) for name in ("status_code", "status")]
    return bool(kinds & LOST_CONTACT) or any(isinstance(status, int) and 500 <= status < 600 for status in statuses)
