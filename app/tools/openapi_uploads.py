"""Forms that carry files. The request builder sends no file names, so servers would take files for plain fields."""

import mimetypes
from base64 import b64decode
from collections.abc import Collection, Iterator
from typing import Any

import httpx2
from fastmcp.utilities.openapi import HTTPRoute

from graphs.data import Json, JsonObject, as_text

FORM = "multipart/form-data"
FILE: JsonObject = {
    "type": "object",
    "description": "A file. Give its content as text or as base64.",
    "properties": {name: {"type": "string"} for name in ("filename", "text", "base64", "content_type")},
    "required": ["filename"],
    "oneOf": [{"required": ["text"]}, {"required": ["base64"]}],
    "additionalProperties": False,
}


def file_arguments(route: HTTPRoute) -> JsonObject:
    """The schema of each argument that takes a file or a list of files."""
    if not route.request_body or not next(iter(route.request_body.content_schema), "").startswith(FORM):
        return {}
    return {
        name: schema
        for name, declared in route.flat_param_schema.get("properties", {}).items()
        if route.parameter_map.get(name, {}).get("location") == "body" and (schema := _with_files(declared)) != declared
    }


def with_form(request: httpx2.Request, route: HTTPRoute, args: JsonObject, files: Collection[str]) -> httpx2.Request:
    """The request with its body made anew from the arguments."""
    parts = [
        (place["openapi_name"], part)
        for name, place in route.parameter_map.items()
        if place["location"] == "body"
        for part in _parts(args.get(name), name in files)
    ]
    headers = {name: value for name, value in request.headers.items() if name not in ("content-type", "content-length")}
    return httpx2.Request(request.method, request.url, headers=headers, files=parts)


def _with_files(schema: Json) -> Json:
    if isinstance(schema, list):
        return [_with_files(option) for option in schema]
    if not isinstance(schema, dict):
        return schema
    is_raw = "contentMediaType" in schema and not schema.keys() & {"contentEncoding", "contentSchema"}
    if is_raw or schema.get("format") == "binary":
        return FILE
    return schema | {key: _with_files(schema[key]) for key in ("items", "anyOf", "oneOf") if key in schema}


def _parts(value: Json, is_file: bool) -> Iterator[tuple[Any, ...]]:
    for item in value if isinstance(value, list) else [value]:
        if is_file and isinstance(item, dict):
            content = item["text"].encode() if "text" in item else b64decode(item["base64"], validate=True)
            yield item["filename"], content, item.get("content_type") or mimetypes.guess_type(item["filename"])[0]
        elif item is not None:
            yield None, as_text(item), "application/json" if isinstance(item, dict) else None
