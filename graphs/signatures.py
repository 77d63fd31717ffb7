"""A tool as a few lines of text. JSON Schemas are written like TypeScript types, which take far fewer tokens."""

from graphs.data import Json, JsonObject, as_json
from graphs.ports import ToolSpec
from graphs.tokens import clip, count_tokens

ACCESS = {"read": "read", "idempotent_write": "write, idempotent", "write": "write"}
BOUNDS = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}
DESCRIPTION_TOKENS = 250
NOTE_TOKENS = 60
PARAMETERS_TOKENS = 900
RESULT_TOKENS = 300
MAX_CHOICES = 40
DEPTHS = (6, 3, 2, 1)
MAX_PARTS = 2000


def describe_tool(spec: ToolSpec) -> str:
    access = ACCESS[spec.access] + (", needs confirmation" if spec.confirm else "")
    lines = [
        f"- {spec.name} [{access}] {_one_line(spec.description, DESCRIPTION_TOKENS)}".rstrip(),
        f"  args: {_describe(spec.parameters, PARAMETERS_TOKENS)}",
    ]
    if spec.returns:
        lines.append(f"  returns: {_describe(spec.returns, RESULT_TOKENS, is_result=True)}")
    return "\n".join(lines)


def _one_line(text: str, tokens: int) -> str:
    return clip(" ".join(text.split()), tokens)


def _describe(schema: JsonObject, tokens: int, is_result: bool = False) -> str:
    """As deep as fits. The notes on fields go before the fields themselves do."""
    for depth, notes in [(DEPTHS[0], True), *((depth, False) for depth in DEPTHS)]:
        text = _Writer(schema, notes, is_result).type(schema, depth)
        if count_tokens(text) <= tokens:
            break
    return clip(text, tokens)


class _Writer:
    def __init__(self, root: JsonObject, notes: bool, is_result: bool) -> None:
        self.root = root
        self.notes = notes
        self.is_result = is_result
        self.open_references: list[str] = []
        # Schemas that refer to each other can unfold to millions of parts.
        self.parts_left = MAX_PARTS

    def type(self, schema: Json, depth: int) -> str:
        self.parts_left -= 1
        if not isinstance(schema, dict) or self.parts_left < 0:
            return "any"
        try:
            return self._type(schema, depth)
        except TypeError, AttributeError:
            # Servers publish malformed schemas, and one of them must not stop every plan.
            return "any"

    def _type(self, schema: JsonObject, depth: int) -> str:
        if isinstance(schema.get("$ref"), str):
            return self._reference(schema["$ref"], depth)
        if "const" in schema:
            return as_json(schema["const"])
        if choices := schema.get("enum"):
            return "|".join(map(as_json, choices[:MAX_CHOICES])) + ("|…" if len(choices) > MAX_CHOICES else "")
        if "properties" not in schema:
            for keyword, joint in (("anyOf", "|"), ("oneOf", "|"), ("allOf", " & ")):
                if keyword in schema:
                    return joint.join(dict.fromkeys(self.type(part, depth) for part in schema[keyword]))
        kinds = schema.get("type") or ("object" if "properties" in schema else "array" if "items" in schema else "any")
        return "|".join(self._kind(kind, schema, depth) for kind in ([kinds] if isinstance(kinds, str) else kinds))

    def _reference(self, reference: str, depth: int) -> str:
        if reference in self.open_references:
            return reference.rpartition("/")[2]
        target: Json = self.root
        for key in reference.split("/")[1:]:
            target = target.get(key) if isinstance(target, dict) else None
        self.open_references.append(reference)
        text = self.type(target, depth)
        self.open_references.pop()
        return text

    def _kind(self, kind: str, schema: JsonObject, depth: int) -> str:
        if kind == "object":
            return self._object(schema, depth - 1) if depth > 0 else kind
        if kind == "array":
            items = schema.get("prefixItems") or [schema.get("items")]
            return f"[{', '.join(self.type(item, depth) for item in items)}]"
        limits = [f"{sign}{schema[keyword]}" for keyword, sign in BOUNDS.items() if keyword in schema]
        limits += [str(schema[keyword]) for keyword in ("format", "pattern") if keyword in schema]
        return f"{kind}({', '.join(limits)})" if limits and kind != "null" else kind

    def _object(self, schema: JsonObject, depth: int) -> str:
        # An inferred shape does not know what is required, and marking every field optional would mislead.
        required: Json = schema.get("required", schema.get("properties", ()) if self.is_result else ())
        fields = [
            f"{name}{'' if name in required else '?'}: {self.type(field, depth)}{self._remarks(field)}"
            for name, field in schema.get("properties", {}).items()
        ]
        if isinstance(values := schema.get("additionalProperties"), dict) and values:
            fields.append(f"[key]: {self.type(values, depth)}")
        return f"{{{', '.join(fields)}}}" if fields or schema.get("properties") == {} else "object"

    def _remarks(self, field: Json) -> str:
        if not isinstance(field, dict):
            return ""
        default = "" if field.get("default") is None or self.is_result else f" = {as_json(field['default'])}"
        note = field.get("description") if self.notes else None
        return clip(default, NOTE_TOKENS) + (f" /* {_one_line(str(note), NOTE_TOKENS)} */" if note else "")
