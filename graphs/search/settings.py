"""How a search is set up."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, field_validator

MAX_THOUGHTS_PER_REPLY = 50

WalkName = Literal["best_first", "beam", "dfs", "mcts", "forest"]
Score = Annotated[float, Field(ge=0, le=1)]


class CheckerCode(BaseModel, frozen=True, extra="forbid"):
    code: str = Field(description="Sandboxed Python that defines `check(problem, thoughts)`.")


Checker = str | CheckerCode


class SearchSettings(BaseModel, frozen=True, extra="forbid"):
    thought: str | None = Field(None, description="What one thought is, in words for the model.")

    propose: Literal["list", "sample"] = Field("list", description="Several thoughts in one reply, or one a request.")
    proposals: int | None = Field(
        None, ge=1, le=MAX_THOUGHTS_PER_REPLY, description="Thoughts asked for at each node; `width` unless given."
    )
    attempts: int = Field(2, ge=1, le=20, description="How often one node may be asked, once nothing else is open.")

    judge: Literal["score", "vote", "checker"] = Field("score", description="What ranks the thoughts that are legal.")
    batch: bool = Field(True, description="Score siblings in one request, or one at a time.")
    votes: int = Field(1, ge=1, le=20, description="Independent scores or votes, which are averaged.")
    threshold: Score | Annotated[list[Score], Field(min_length=1)] = Field(
        0.0, description="Prunes lower scores. A list gives one for each depth; its last holds from there on."
    )

    strategy: WalkName = "best_first"
    width: int = Field(
        3, ge=1, le=MAX_THOUGHTS_PER_REPLY, description="Also the beam's size, and the children that `dfs` tries."
    )
    depth: int = Field(6, ge=1, le=200, description="The most thoughts on one path.")
    max_requests: int = Field(30, ge=1, le=2000, description="The search's own budget of model requests.")
    parallel: int = Field(1, ge=1, le=50, description="The nodes that `best_first` expands together.")
    exploration: float = Field(0.5, ge=0, le=100, description="The weight that `mcts` gives to seldom visited nodes.")
    reflect: bool = Field(True, description="Whether `mcts` draws a lesson from each dead end.")
    trees: int = Field(3, ge=1, le=50, description="The size of a `forest`.")

    @field_validator("strategy", mode="before")
    @classmethod
    def _hyphen_or_underscore(cls, name: Any) -> Any:
        return name.replace("-", "_") if isinstance(name, str) else name

    def threshold_at(self, depth: int) -> float:
        return self.threshold[:depth][-1] if isinstance(self.threshold, list) else self.threshold
