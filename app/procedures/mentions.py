"""Where a text mentions a value: as whole words, or as a number with thousands separators."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from graphs.data import as_text

type Value = str | int | float

GROUPED = re.compile(
    r"""(?<!\d)(?<!\d[.,])(?<![^\W\d]-)
    (?P<whole>[1-9]\d{0,2}(?P<mark>[,.'’ \xa0\u2009\u202f])\d{3}(?:(?P=mark)\d{3}){0,4}
    | [1-9]\d?(?:,\d\d){1,5},\d{3})  # lakhs and crores
    (?:(?!(?P=mark))(?P<fraction>\.\d{1,9}|,\d\d?))?
    (?!\d|[.,]\d)""",
    re.VERBOSE,
)


class Mention(NamedTuple):
    start: int
    end: int
    value: Value


class Text:
    """A dot or a space separates thousands only in a number that is `known`: elsewhere 1.250 is a decimal."""

    def __init__(self, text: str, known: Container[Value]) -> None:
        self.text = text
        self.numbers = list(_grouped_numbers(text, known))
        self._inside = {place for number in self.numbers for place in range(number.start + 1, number.end)}

    def splits_a_number(self, match: re.Match[str]) -> bool:
        return match.start() in self._inside or match.end() in self._inside


class Finder:
    def __init__(self, values: Iterable[Value]) -> None:
        self._values = {value: value for value in values}
        self._by_text = {as_text(value): value for value in self._values}
        choices = "|".join(map(re.escape, sorted(self._by_text, key=len, reverse=True))) or "(?!)"
        # Not inside a longer word, number, date or address.
        self._words = re.compile(rf"(?<![\w@])(?<!\w[.-])(?:{choices})(?![\w@]|[.-]\w)")

    def as_words(self, text: Text) -> Iterator[Mention]:
        for match in self._words.finditer(text.text):
            if not text.splits_a_number(match):
                yield Mention(*match.span(), self._by_text[match[0]])

    def as_numbers(self, text: Text) -> Iterator[Mention]:
        for start, end, number in text.numbers:
            if (value := self._values.get(number, self._by_text.get(as_text(number)))) is not None:
                yield Mention(start, end, value)

    def split(self, text: str) -> tuple[list[str], list[Value]]:
        """The pieces between the mentions, and the values mentioned. Of two that overlap, the first and longer wins."""
        read = Text(text, self._values)
        pieces, values, done = [], [], 0
        for start, end, value in sorted([*self.as_words(read), *self.as_numbers(read)], key=_first_and_longest):
            if start >= done:
                pieces.append(text[done:start])
                values.append(value)
                done = end
        return [*pieces, text[done:]], values


def _first_and_longest(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end


def _grouped_numbers(text: str, known: Container[Value]) -> Iterator[Mention]:
    for match in GROUPED.finditer(text):
        digits, fraction = re.sub(r"\D", "", match["whole"]), (match["fraction"] or "")[1:]
        number = float(f"{digits}.{fraction}") if fraction.strip("0") else int(digits)
        start, end = match.span()
        if text.endswith("-", 0, start) and -number in known:
            start, number = start - 1, -number
        # No number of its own starts with 0, so "8 000" cannot be two.
        if match["mark"] not in (".", " ") or number in known or " 0" in match["whole"]:
            yield Mention(start, end, number)
