"""The shape of every list, and of the query that asks for it."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar

from fastapi import Query
from pydantic import BaseModel, Field, field_validator


class Page[T](BaseModel):
    items: list[T]
    next_cursor: str | None = Field(
        default=None, description="Send it as `cursor` for the next page; null on the last."
    )

    @classmethod
    def cut(cls, found: Sequence[T], limit: int, cursor_of: Callable[[T], str]) -> Page[T]:
        """From a query that asked for one more than the limit."""
        return cls(items=list(found[:limit]), next_cursor=cursor_of(found[limit - 1]) if len(found) > limit else None)


class ListQuery(BaseModel, extra="forbid"):
    """A misspelt filter would otherwise give the whole list, as if it had matched."""


NoQuery = Annotated[ListQuery, Query()]
"""For a list that comes whole."""


class Paging(ListQuery):
    id_kind: ClassVar[str | None] = None
    """What the cursor is the id of, unless it is a name."""

    limit: int = Field(50, ge=1, le=500)
    cursor: str | None = Field(None, min_length=1, max_length=255, description="The `next_cursor` of the page before.")

    @field_validator("cursor")
    @classmethod
    def _is_an_id(cls, cursor: str | None) -> str | None:
        if cursor and cls.id_kind and not re.fullmatch(rf"{cls.id_kind}_[0-9a-f]{{26}}", cursor):
            raise ValueError("give the `next_cursor` of the page before")
        return cursor
