"""Reading an API's description, in JSON or YAML, as OpenAPI 3."""

import json
from typing import Any

import yaml

from app.tools.source import SourceDown
from graphs.data import Json, JsonObject, plain

METHODS = ("get", "put", "post", "delete", "options", "head", "patch")
PARAMETER_KEYS = ("name", "in", "description", "required")
LIST_STYLES = {"csv": "form", "multi": "form", "ssv": "spaceDelimited", "pipes": "pipeDelimited"}
YAML_TAG = "tag:yaml.org,2002:"


class _Loader(yaml.SafeLoader):
    """Descriptions come in YAML 1.1 and 1.2. In both, a name or a string's value such as `NO` is meant as text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        self.flatten_mapping(node)
        fields = {key.value: value for key, value in node.value if isinstance(key, yaml.ScalarNode)}
        texts = [key for key, _ in node.value]
        if "type" in fields and _is_string_type(fields["type"]):
            for given in (fields[key] for key in ("enum", "const", "default") if key in fields):
                texts += given.value if isinstance(given, yaml.SequenceNode) else [given]
        for text in texts:
            if isinstance(text, yaml.ScalarNode) and text.tag != YAML_TAG + "null":
                text.tag = YAML_TAG + "str"
        return super().construct_mapping(node, deep)


def _is_string_type(node: yaml.Node) -> bool:
    types = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return [each.value for each in types if each.value != "null"] == ["string"]


def read_document(text: str) -> JsonObject:
    start = text.lstrip()[:1]
    if start == "<":
        raise SourceDown(
            "This is a web page, not an OpenAPI description. Give the JSON or YAML, such as /openapi.json."
        )
    document = json.loads(text) if start == "{" else plain(yaml.load(text, _Loader))
    if isinstance(document, dict) and "swagger" in document:
        document = _from_swagger(document)
    if not isinstance(document, dict) or not str(document.get("openapi")).startswith("3."):
        raise SourceDown("This is not an OpenAPI description.")
    # Only what tools are made from is kept, so that a slip elsewhere, such as `version: 1.0`, does no harm.
    kept = {key: document[key] for key in ("servers", "paths", "components") if key in document}
    return {
        "openapi": "3.0.3" if str(document["openapi"]).startswith("3.0") else "3.1.0",
        "info": {"title": "", "version": ""},
        **json.loads(json.dumps(kept), object_hook=_without_empty_required),
    }


def _without_empty_required(part: JsonObject) -> JsonObject:
    """Generators often write `required: []`, for which the 3.0 parser would refuse the whole description."""
    return {key: value for key, value in part.items() if (key, value) != ("required", [])}


def _from_swagger(document: JsonObject) -> JsonObject:
    text = json.dumps(document).replace('"#/definitions/', '"#/components/schemas/')
    document = json.loads(text.replace('"x-nullable":', '"nullable":'))
    schemes = document.get("schemes") or ["https"]
    origin = f"{'https' if 'https' in schemes else schemes[0]}://{document['host']}" if document.get("host") else ""
    return {
        "openapi": "3.0.3",
        "servers": [{"url": origin + document.get("basePath", "/")}],
        "components": {"schemas": document.get("definitions", {})},
        "paths": {
            path: {method: _operation(document, item, item[method]) for method in METHODS if method in item}
            for path, item in document.get("paths", {}).items()
        },
    }


def _operation(document: JsonObject, item: JsonObject, operation: JsonObject) -> JsonObject:
    def resolved(part: Json, section: str) -> Json:
        return document[section][part["$ref"].rpartition("/")[2]] if "$ref" in part else part

    declared = [resolved(part, "parameters") for part in item.get("parameters", []) + operation.get("parameters", [])]
    parameters = list({(part["in"], part["name"]): part for part in declared}.values())
    responses = {status: resolved(part, "responses") for status, part in operation.get("responses", {}).items()}
    return {
        **{key: operation[key] for key in ("operationId", "summary", "description") if key in operation},
        "parameters": [_parameter(part) for part in parameters if part["in"] not in ("body", "formData")],
        "requestBody": _body(parameters, operation.get("consumes") or document.get("consumes", [])),
        "responses": {
            status: {"description": "", "content": {"application/json": {"schema": response.get("schema", {})}}}
            for status, response in responses.items()
            if status.startswith("2") and response.get("schema", {}).get("type") != "file"
        },
    }


def _parameter(parameter: JsonObject) -> JsonObject:
    converted = {key: parameter[key] for key in PARAMETER_KEYS if key in parameter} | {"schema": _schema(parameter)}
    if parameter["in"] == "query" and parameter.get("type") == "array":
        layout = parameter.get("collectionFormat", "csv")
        if layout == "tsv":
            return converted | {"schema": {"type": "string", "description": "Values separated by tabs."}}
        converted |= {"style": LIST_STYLES.get(layout, "form"), "explode": layout == "multi"}
    return converted


def _schema(parameter: JsonObject) -> JsonObject:
    schema = {key: value for key, value in parameter.items() if key not in (*PARAMETER_KEYS, "collectionFormat")}
    return {"type": "string", "format": "binary"} if schema.get("type") == "file" else schema


def _body(parameters: list[JsonObject], consumes: list[str]) -> JsonObject | None:
    for part in parameters:
        if part["in"] == "body":
            return {
                "required": part.get("required", False),
                "content": {_body_type(consumes, part["schema"]): {"schema": part["schema"]}},
            }
    if not (fields := [part for part in parameters if part["in"] == "formData"]):
        return None
    has_parts = "multipart/form-data" in consumes or any(field.get("type") == "file" for field in fields)
    form = "multipart/form-data" if has_parts else "application/x-www-form-urlencoded"
    schema = {
        "type": "object",
        "properties": {field["name"]: _schema(field) for field in fields},
        "required": [field["name"] for field in fields if field.get("required")],
    }
    return {"required": True, "content": {form: {"schema": schema}}}


def _body_type(consumes: list[str], schema: JsonObject) -> str:
    """Only text can be sent as anything but JSON."""
    kinds = [kind.partition(";")[0] for kind in consumes if "*" not in kind]
    if "application/json" in kinds or "text/json" in kinds:
        return "application/json"
    own_json = [kind for kind in kinds if kind.endswith("+json")]
    return [*own_json, *(kinds if schema.get("type") == "string" else []), "application/json"][0]
