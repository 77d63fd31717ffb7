"""Finding the memories that bear on a text, and the Memory port."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from app.database import Database
from app.memory.episodes import CallerValues, Episode
from app.memory.index import Scope, Section, search
from app.memory.vectors import Vectors
from app.memory.words import MAX_QUERY_WORDS, words_of
from app.memory.writing import failure_word
from graphs.data import as_json
from graphs.memory import Recalled
from graphs.ports import Catalogue
from graphs.record import RunRecord
from graphs.situation import feedback_on
from graphs.tokens import clip, count_tokens

PER_PROMPT: dict[Section, int] = {"dead_end": 3, "fact": 10, "success": 1}
"""In the order in which they get the budget. Dead ends have their own places, so that successes never bury them."""
MAX_INPUT_CHARACTERS = 200
MIN_TOKENS = 30
RANK_FUSION = 60


@dataclass(frozen=True)
class Recall:
    database: Database
    vectors: Vectors | None
    tokens: int

    def for_run(self, tenant: str, subject: str | None) -> RunMemory | None:
        return RunMemory(self, Scope(tenant, subject)) if self.tokens else None

    async def find(
        self, scope: Scope, text: str, most: Mapping[Section, int], also: Sequence[str] = ()
    ) -> list[sa.RowMapping]:
        """Section by section, best first."""
        found = await search(self.database, scope, [*words_of(text, MAX_QUERY_WORDS), *also], most)
        if self.vectors and "fact" in found:
            close = await self.vectors.nearest(scope, text, most["fact"])
            found["fact"] = _fuse(found["fact"], close)[: most["fact"]]
        return [row for section in most for row in found.get(section, ())]


@dataclass(frozen=True)
class RunMemory:
    source: Recall
    scope: Scope

    async def recall(self, record: RunRecord, tools: Catalogue, tokens: int) -> list[Recalled]:
        caller = CallerValues(record.brief)
        inputs = (value[:MAX_INPUT_CHARACTERS] for value in caller.inputs)
        text = "\n".join([record.brief.goal, *inputs, *feedback_on(record)])
        failed = [failure_word(tool) for past in record.failures for tool in record.definitions[past.id].tool_names]
        left = min(tokens, self.source.tokens)
        recalled: dict[str, Recalled] = {}
        for row in await self.source.find(self.scope, text, PER_PROMPT, failed):
            if row["kind"] == "fact":
                label, said = f"fact of {row['created_at']:%Y-%m-%d}", as_json(row["content"])
            elif (episode := Episode.model_validate(row["episode"])).tools <= tools.keys():
                label, said = f"run of {row['created_at']:%Y-%m-%d}", episode.describe(caller)
            else:
                continue
            if said not in recalled and left >= MIN_TOKENS:
                recalled[said] = memory = Recalled(row["id"], label, clip(said, left - count_tokens(label)))
                left -= count_tokens(label) + count_tokens(memory.text)
        return list(recalled.values())


def _fuse(*rankings: Sequence[sa.RowMapping]) -> list[sa.RowMapping]:
    """Reciprocal rank fusion, which needs no common scale for the two scores."""
    scores: defaultdict[str, float] = defaultdict(float)
    for ranking in rankings:
        for rank, row in enumerate(ranking):
            scores[row["id"]] += 1 / (RANK_FUSION + rank)
    rows = {row["id"]: row for ranking in rankings for row in ranking}
    return sorted(rows.values(), key=lambda row: -scores[row["id"]])
