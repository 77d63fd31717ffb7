"""Which model serves each role, and where. Imports no client library."""

from dataclasses import dataclass, field
from typing import Annotated, Any, get_args
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, Field, HttpUrl, Json, StringConstraints, create_model
from pydantic_settings import NoDecode

from app.config import ConfigFile, Environment, SetupError, read_environment
from app.llm.prices import Price, Rates, find_price
from graphs.data import JsonObject
from graphs.ports import Role

ROLES: tuple[Role, ...] = get_args(Role)
OPENAI_URL = "https://api.openai.com/v1"
OWN_FIELDS = {"model", "messages", "tools", "response_format", "stream", "n"}


def _base_url(url: HttpUrl) -> str:
    parts = urlsplit(str(url))
    return parts._replace(path=parts.path.rstrip("/").removesuffix("/chat/completions")).geturl()


def _header_safe(key: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise ValueError("it holds a character that an HTTP header cannot carry")
    return key


def _extra_fields(options: JsonObject) -> JsonObject:
    if taken := sorted(options.keys() & OWN_FIELDS):
        raise ValueError(f"Wayplan sets {', '.join(taken)} itself")
    return options


Text = Annotated[str, StringConstraints(strip_whitespace=True)]
BaseUrl = Annotated[HttpUrl, AfterValidator(_base_url)]
Key = Annotated[Text, AfterValidator(_header_safe)]
Budget = Annotated[int, Field(ge=1000)]
Options = Annotated[Json[JsonObject], AfterValidator(_extra_fields)]


class SharedVariables(Environment):
    base_url: BaseUrl | None = Field(None, validation_alias="OPENAI_BASE_URL")
    api_key: Key = Field("", validation_alias="OPENAI_API_KEY")
    model: Text = ""
    model_options: Annotated[Options | None, NoDecode] = None
    model_timeout: float = Field(180, gt=0, allow_inf_nan=False)
    model_retries: int = Field(4, ge=0)
    model_concurrency: int = Field(256, ge=1)
    prompt_budget: Budget = 32_000


USES = (*ROLES, "fallback", "embedding")
VARIABLES_OF_A_USE = {"model": Text, "base_url": BaseUrl, "api_key": Key, "options": Options}
OWN_VARIABLES: dict[str, Any] = {
    **{
        f"{use}_{name}": (Annotated[kind | None, NoDecode], None)
        for use in USES
        for name, kind in VARIABLES_OF_A_USE.items()
    },
    **{f"{role}_prompt_budget": (Budget | None, None) for role in ROLES},
}
Variables = create_model("Variables", __base__=SharedVariables, **OWN_VARIABLES)


@dataclass(frozen=True)
class ModelChoice:
    """A model at an endpoint."""

    name: str
    url: str = field(repr=False)
    key: str = field(repr=False)
    key_variable: str
    options: JsonObject = field(compare=False)
    """Further fields for each request's body."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def password(self) -> str:
        """For a proxy with basic authentication, given in the URL."""
        return unquote(urlsplit(self.url).password or "")

    def __str__(self) -> str:
        return f"{self.name} at {self.host}"


@dataclass(frozen=True)
class ModelSettings:
    roles: dict[Role, ModelChoice]
    prompt_budgets: dict[Role, int]
    fallback: ModelChoice | None
    embedding: ModelChoice | None
    timeout: float
    retries: int
    concurrency: int
    rates: dict[str, Rates]

    @classmethod
    def read(cls, config: ConfigFile) -> ModelSettings:
        variables = read_environment(Variables)
        roles = {role: choice for role in ROLES if (choice := _choose(variables, role))}
        if missing := [role for role in ROLES if role not in roles]:
            users = f"the {', '.join(missing)}" if roles else "Wayplan"
            raise SetupError(
                f"Set WAYPLAN_MODEL to the model that {users} should use, with OPENAI_API_KEY for OpenAI "
                "or OPENAI_BASE_URL for another endpoint."
            )
        return cls(
            roles=roles,
            prompt_budgets={
                role: getattr(variables, f"{role}_prompt_budget") or variables.prompt_budget for role in ROLES
            },
            fallback=_choose(variables, "fallback"),
            embedding=_choose(variables, "embedding"),
            timeout=variables.model_timeout,
            retries=variables.model_retries,
            concurrency=variables.model_concurrency,
            rates=config.section("prices", dict[str, Rates]),
        )

    @property
    def chat_models(self) -> list[ModelChoice]:
        return [*self.roles.values(), *filter(None, [self.fallback])]

    @property
    def all_models(self) -> list[ModelChoice]:
        return [*self.chat_models, *filter(None, [self.embedding])]

    @property
    def secrets(self) -> list[str]:
        return sorted({secret for choice in self.all_models for secret in (choice.key, choice.password) if secret})

    def price_of(self, choice: ModelChoice) -> Price | None:
        return self.rates.get(choice.name) or find_price(choice.name, choice.url)

    def unpriced(self) -> list[str]:
        """The models that a run may call and that have no known price."""
        return sorted({choice.name for choice in self.chat_models if self.price_of(choice) is None})


def _choose(variables: SharedVariables, use: str) -> ModelChoice | None:
    own = {name: getattr(variables, f"{use}_{name}") for name in VARIABLES_OF_A_USE}
    name = own["model"] or (variables.model if use in ROLES else "")
    if not name:
        if use not in ROLES and own["base_url"]:
            raise SetupError(f"Set WAYPLAN_{use.upper()}_MODEL, or unset WAYPLAN_{use.upper()}_BASE_URL.")
        return None
    shared_url = str(variables.base_url or OPENAI_URL)
    url = own["base_url"] or shared_url
    # A key goes only to the endpoint that it was set for.
    if url == shared_url and not own["api_key"]:
        key, key_variable = variables.api_key, "OPENAI_API_KEY"
    else:
        key, key_variable = own["api_key"] or "", f"WAYPLAN_{use.upper()}_API_KEY"
    if url == OPENAI_URL and not key:
        url_variable = f"WAYPLAN_{use.upper()}_BASE_URL" if own["base_url"] else "OPENAI_BASE_URL"
        raise SetupError(f"Set {key_variable} to your OpenAI key, or {url_variable} to another endpoint.")
    shared_options = (use in ROLES and variables.model_options) or {}
    return ModelChoice(name, url, key, key_variable, shared_options if own["options"] is None else own["options"])
