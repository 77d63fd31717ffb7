"""What a call costs in US dollars: by the operator's [prices], or by the table that ships in genai-prices."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Annotated, Protocol

from pydantic import BaseModel, Field

# Not lazy imports: a dataclass's annotations would resolve them at start-up.
if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

PerMillion = Annotated[float, Field(ge=0, allow_inf_nan=False)]
LISTED_AS = {"input": "input_mtok", "output": "output_mtok", "cached_input": "cache_read_mtok"}


class Price(Protocol):
    def cost(self, input_tokens: int, output_tokens: int, cached_tokens: int = 0) -> float:
        """Cached tokens are a part of the input tokens."""


class Rates(BaseModel, frozen=True, extra="forbid"):
    """Dollars for a million tokens."""

    input: PerMillion
    output: PerMillion
    cached_input: PerMillion | None = None

    def cost(self, input_tokens: int, output_tokens: int, cached_tokens: int = 0) -> float:
        cached_rate = self.input if self.cached_input is None else self.cached_input
        read = (input_tokens - cached_tokens) * self.input + cached_tokens * cached_rate
        return (read + output_tokens * self.output) / 1_000_000


@dataclass(frozen=True)
class ListedPrice:
    model: ModelInfo

    def cost(self, input_tokens: int, output_tokens: int, cached_tokens: int = 0) -> float:
        from genai_prices import Usage

        prices = self.model.get_prices(datetime.now(UTC))
        listed = vars(prices)
        rates = {name: listed.get(key) for name, key in LISTED_AS.items() if listed.get(key) is not None}
        is_flat = all(isinstance(rate, Decimal) for rate in rates.values()) and not listed.get("requests_kcount")
        # The library's calculation, which tiers need, takes a seventh of a call's CPU.
        if is_flat and {"input", "output"} <= rates.keys():
            return Rates.model_validate(rates).cost(input_tokens, output_tokens, cached_tokens)
        usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens, cache_read_tokens=cached_tokens)
        return float(prices.calc_price(usage)["total_price"])


@cache
def find_price(model: str, url: str) -> Price | None:
    """The endpoint's own price. Behind a proxy, that of the provider whose model it is."""
    from genai_prices.data_snapshot import get_snapshot

    for provider_url in (url, None):
        with suppress(LookupError):
            return ListedPrice(get_snapshot().find_provider_model(model, None, None, provider_url)[1])
    return None
