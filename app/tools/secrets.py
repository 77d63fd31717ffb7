"""Finding the secrets in the configuration, and keeping them out of everything that a tool says."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from urllib.parse import quote, quote_plus, unquote

from app.tools.settings import VARIABLE, expand
from graphs.data import REDACTED, Json

SECRET_NAME = re.compile(
    r"(key|token(?!s)|secret|password|passwd|passphrase|credential|cookie|signature|authorization)s?(?![a-z])"
    r"(?![_-](file|path|dir|url|name|type)$)|(?<![a-z])(auth|pass|pw|pat|sig|jwt|dsn)$|_pwd$|webhook_url$",
    re.IGNORECASE,
)
MIN_LENGTH = 6
"""Shorter text occurs in ordinary data by chance, and replacing it would corrupt results."""
MIN_TOKEN_LENGTH = 12
ORDINARY = re.compile(r"[a-z+]+://.*|[~.]*/.*|([\w+.-]+@)?([\w-]+\.)+([a-z]{2,12}|\d{1,3})(:\d+)?|localhost:\d+|.* .*")
"""A URL, path, host, email address or phrase: settings that results may rightly contain."""
USER_INFO = re.compile(r"://([^/\s:@]*):([^/\s]+)@")
ASSIGNMENT = re.compile(r"(?:^|[?&;\s])([\w-]+)=([^&;\s]+)")
SECRET_FIELD = re.compile(
    r"""(?:authorization|password|secret|token|api[_-]?key)["']?: *(?:"([^"]+)"|'([^']+)'|(?<= )([^"'{},\n]+))""",
    re.IGNORECASE,
)
"""A header or a JSON field inside one value. A bare `key` there is more often a column or a project."""
ODBC_PASSWORD = re.compile(r"(?:; *|^(?=.*;))(?:pwd|password) *=([^;]+)", re.IGNORECASE)
TOKEN_IN_PATH = re.compile(r"https?://[^/\s]+(/(?:[^\s?#]*/)?(?=[\w-]*\d)[\w-]{20,}[^\s?#]*)")
SCHEME = re.compile(r"^(bearer|basic|token) +", re.IGNORECASE)


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        forms = {form for secret in secrets if len(secret) >= MIN_LENGTH for form in _spellings(secret)}
        self._secrets = sorted(forms, key=len, reverse=True)

    def __call__(self, value: Json) -> Json:
        if not self._secrets:
            return value
        if isinstance(value, str):
            for secret in self._secrets:
                value = value.replace(secret, REDACTED)
            return value
        if isinstance(value, dict):
            return {self(key): self(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self(item) for item in value]
        return value


def _spellings(secret: str) -> set[str]:
    return {secret, quote(secret, safe=""), quote_plus(secret), json.dumps(secret)[1:-1]}


def configured_secrets(sources: Mapping[str, Mapping[str, Json]]) -> Iterator[str]:
    """The secrets of the `[tools]` section as it is written, and the service's own keys."""
    for source in sources.values():
        command = source.get("command", [])
        named = [*source.get("env", {}).items(), *source.get("headers", {}).items()]
        named += [(flag if flag.startswith("-") else "", word) for flag, word in pairwise(["", *map(str, command)])]
        named += [("", source[key]) for key in ("url", "openapi", "base_url") if key in source]
        for name, written in named:
            yield from _secrets_in(name, expand(str(written)))
            # Before it is filled in, a password cannot hold the characters that end one.
            yield from (expand(password) for _, password in USER_INFO.findall(str(written)))
            for variable in VARIABLE.findall(str(written)):
                value = os.environ[variable].strip()
                yield from _secrets_in(variable, value)
                if SECRET_NAME.search(name) or (len(value) >= MIN_TOKEN_LENGTH and not ORDINARY.fullmatch(value)):
                    yield value
    for name, value in os.environ.items():
        if name.startswith(("WAYPLAN_", "OPENAI_")):
            # Local endpoints take placeholders such as "ollama", which are ordinary words.
            yield from (secret for secret in _secrets_in(name, value) if len(secret) >= MIN_TOKEN_LENGTH)


def _secrets_in(name: str, value: str) -> Iterator[str]:
    if SECRET_NAME.search(name):
        yield SCHEME.sub("", value.strip())
    for user, password in USER_INFO.findall(value):
        yield from (password, unquote(password), b64encode(unquote(f"{user}:{password}").encode()).decode())
    for key, assigned in ASSIGNMENT.findall(value):
        if SECRET_NAME.search(key):
            yield from (assigned, unquote(assigned))
    yield from (SCHEME.sub("", "".join(given).strip()) for given in SECRET_FIELD.findall(value))
    yield from ODBC_PASSWORD.findall(value)
    # A webhook's address is its credential. Other long paths name repositories and documents.
    if "hook" in (name + value).lower():
        yield from TOKEN_IN_PATH.findall(value)
