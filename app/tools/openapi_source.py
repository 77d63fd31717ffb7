"""The operations of an OpenAPI description, as tools."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Literal

import httpx2
from fastmcp.utilities.openapi import HTTPRoute, extract_output_schema_from_responses, parse_openapi_to_http_routes
from fastmcp.utilities.openapi.director import RequestDirector
from jsonschema_path import SchemaPath
from pydantic import ValidationError

from app.config import ConfigFile
from app.tools.http_client import exchange, new_client, same_origin
from app.tools.openapi_document import read_document
from app.tools.openapi_uploads import file_arguments, with_form
from app.tools.settings import SourceSettings, is_url
from app.tools.source import Call, Source, SourceDown, closed_parameters
from graphs.data import Json, JsonObject, describe_errors
from graphs.errors import OutcomeUnknown, ToolFailed
from graphs.ports import ToolSpec

KEY_HEADER = "Idempotency-Key"
ACCESS: dict[str, Literal["read", "idempotent_write"]] = {
    "GET": "read",
    "HEAD": "read",
    "PUT": "idempotent_write",
    "DELETE": "idempotent_write",
}
HEADER_TEXT = re.compile(rb"([!-~]([ -~]*[!-~])?)?")
PATH_PARAMETER = re.compile(r"\{([^\W\d][\w.-]*)\}")
TEXT_OR_INTEGER = {"anyOf": [{"type": "string"}, {"type": "integer"}]}


class OpenApiSource(Source):
    kind = "openapi"

    def __init__(self, location: str, settings: SourceSettings, config: ConfigFile) -> None:
        self._location = location if is_url(location) else config.resolve(location)
        self._settings = settings
        self._client = new_client(settings.timeout)
        self._routes: dict[str, HTTPRoute] = {}

    async def load(self) -> list[ToolSpec]:
        return await asyncio.to_thread(self._adopt, await self._read_description())

    async def call(self, call: Call) -> Json:
        return (await exchange(self._client, self._request(call), same_origin)).value

    async def probe(self) -> None:
        # Any status shows that the server is there.
        with suppress(ToolFailed, OutcomeUnknown, httpx2.RequestError):
            await exchange(self._client, self._client.build_request("HEAD", self._base_url), lambda *_: False)

    async def close(self) -> None:
        await self._client.aclose()

    async def _read_description(self) -> str:
        if not isinstance(self._location, str):
            return self._location.read_text(encoding="utf-8-sig")
        url = httpx2.URL(self._location)
        # The credentials are for the API, and its description may be kept by someone else.
        own = same_origin(url, httpx2.URL(self._settings.base_url or url))
        request = self._client.build_request("GET", url, headers=self._settings.headers if own else None)
        try:
            reply = await exchange(self._client, request, same_origin)
        except ToolFailed as error:
            if own or not self._settings.headers:
                raise
            advice = "headers go only to base_url's server, so if the description needs them, save it as a file"
            raise SourceDown(f"The description cannot be read ({advice}): {error}") from None
        return reply.text

    def _adopt(self, text: str) -> list[ToolSpec]:
        document = read_document(text)
        self._base_url = httpx2.URL(self._settings.base_url or self._declared_server(document))
        self._paths = document.get("paths", {})
        self._director = RequestDirector(SchemaPath.from_dict(document))
        routes: dict[str, HTTPRoute] = {}
        for route in _callable_routes(document):
            routes[_name(route, taken=routes)] = route
        # The credentials are for one server.
        elsewhere = [name for name, route in routes.items() if not same_origin(self._base_url, self._server_of(route))]
        self.warnings = [
            f"{name} is left out: it is on {self._server_of(routes.pop(name)).host}, "
            "so it needs a source with that base_url."
            for name in elsewhere
        ]
        self._routes = routes
        supplied = {header.lower() for header in [KEY_HEADER, *self._settings.headers]}
        return [_spec(name, route, supplied) for name, route in routes.items()]

    def _declared_server(self, document: JsonObject) -> str:
        url = _server_url(document) or "/"
        if isinstance(self._location, str):
            return str(httpx2.URL(self._location).join(url))
        if not is_url(url):
            raise SourceDown("Set base_url: the description does not say where its server is.")
        return url

    def _server_of(self, route: HTTPRoute) -> httpx2.URL:
        """The operator's word covers every operation, so that a staging set-up cannot reach production."""
        path = self._paths[route.path]
        own = _server_url(path.get(route.method.lower(), {})) or _server_url(path)
        return self._base_url.join(own) if own and not self._settings.base_url else self._base_url

    def _request(self, call: Call) -> httpx2.Request:
        """Arguments that cannot be sent safely fail the call, since sending it again would not help."""
        route = self._routes[call.tool]
        for name, place in route.parameter_map.items():
            # DELETE /orders/{id} with an empty id is a request to another operation.
            if place["location"] == "path" and call.args.get(name) in ("", []):
                raise ToolFailed(f"The call was not sent: the path parameter {name} is empty.")
        try:
            server = self._server_of(route)
            request = self._director.build(route, call.args, str(server.copy_with(query=None)))
            if files := file_arguments(route):
                request = with_form(request, route, call.args, files)
        except Exception as error:
            # The library's advice after the first sentence is about options of its own.
            raise ToolFailed(f"The call was not sent: {str(error).partition('. If ')[0]}.") from None
        if not all(HEADER_TEXT.fullmatch(value) for _, value in request.headers.raw):
            raise ToolFailed("The call was not sent: a header parameter must be one line of ASCII.")
        if server.params:
            request.url = request.url.copy_merge_params(server.params)
        request.headers.setdefault("Accept", "application/json, */*;q=0.5")
        request.headers.setdefault("User-Agent", self._client.headers["User-Agent"])
        request.headers.update(self._settings.headers)
        if call.idempotency_key:
            request.headers[KEY_HEADER] = call.idempotency_key
        request.extensions["timeout"] = self._client.timeout.as_dict()
        return request


def _server_url(part: JsonObject) -> str:
    """The first server that the description, a path or an operation declares, if any."""
    server = (part.get("servers") or [{"url": ""}])[0]
    url: str = server["url"]
    for name, variable in server.get("variables", {}).items():
        url = url.replace(f"{{{name}}}", str(variable["default"]))
    return url


def _callable_routes(document: JsonObject) -> list[HTTPRoute]:
    """Descriptions often name a parameter in a path and forget to declare it."""
    routes, mended = _routes(document), False
    for route in routes:
        operation = document["paths"][route.path].get(route.method.lower(), {})
        declared = {parameter.name for parameter in route.parameters if parameter.location == "path"}
        for name in sorted(set(PATH_PARAMETER.findall(route.path)) - declared):
            parameter = {"name": name, "in": "path", "required": True, "schema": TEXT_OR_INTEGER}
            operation["parameters"], mended = [*(operation.get("parameters") or []), parameter], True
    return _routes(document) if mended else routes


def _routes(document: JsonObject) -> list[HTTPRoute]:
    try:
        return parse_openapi_to_http_routes(document)
    except ValueError as error:
        fault = describe_errors(error.__cause__)[0] if isinstance(error.__cause__, ValidationError) else error
        raise SourceDown(f"The description is not valid OpenAPI: {fault}.") from None


def _name(route: HTTPRoute, taken: Collection[str]) -> str:
    stem = route.operation_id or "_".join([route.method.lower(), *re.findall(r"\w+", route.path)])
    name = stem = re.sub(r"[^\w./-]+", "_", stem)
    copies = 1
    while name in taken:
        copies += 1
        name = f"{stem}_{copies}"
    return name


def _spec(name: str, route: HTTPRoute, supplied_headers: Collection[str]) -> ToolSpec:
    hidden = [
        argument
        for argument, place in route.parameter_map.items()
        if place["location"] == "header" and place["openapi_name"].lower() in supplied_headers
    ]
    properties = route.flat_param_schema.get("properties", {}) | file_arguments(route)
    summary = ". ".join(text.strip().rstrip(".") for text in (route.summary, route.description) if text)
    return ToolSpec(
        name=name,
        description=f"{summary} ({route.method} {route.path})".strip(),
        parameters=closed_parameters(route.flat_param_schema | {"properties": properties}, hidden),
        access=ACCESS.get(route.method, "write"),
        returns=_returns(route),
    )


def _returns(route: HTTPRoute) -> JsonObject | None:
    schema = extract_output_schema_from_responses(route.responses, route.response_schemas, route.openapi_version)
    if schema and schema.get("x-fastmcp-wrap-result"):
        # The wrapping is for MCP, which needs an object. Results here are the bodies themselves.
        return {**schema["properties"]["result"], "$defs": schema.get("$defs", {})}
    return schema
