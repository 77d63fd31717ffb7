"""What changed between two versions of a plan."""

from collections.abc import Container

from pydantic import BaseModel, Field

from graphs.data import Json
from graphs.plan.types import Plan, Step

LABELS = {"title", "replaces"}


class Change(BaseModel, frozen=True):
    before: Json
    after: Json


class StepChange(BaseModel, frozen=True):
    id: str
    fields: dict[str, Change]


class PlanDiff(BaseModel, frozen=True):
    added: list[str]
    removed: list[str] = Field(description="Unfinished steps that the new version leaves out.")
    changed: list[StepChange]
    answer: Change | None


def changed_fields(before: Step, after: Step) -> dict[str, Change]:
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    return {
        name: Change(before=old.get(name), after=new.get(name))
        for name in Step.model_fields
        if not _identical(getattr(before, name), getattr(after, name))
    }


def same_work(before: Step, after: Step) -> bool:
    return changed_fields(before, after).keys() <= LABELS


def diff_plans(before: Plan, after: Plan, finished: Container[str]) -> PlanDiff:
    old, new = ({step.id: step for step in plan.steps} for plan in (before, after))
    return PlanDiff(
        added=[id for id in new if id not in old],
        removed=[id for id in old if id not in new and id not in finished],
        changed=[
            StepChange(id=id, fields=fields) for id in new if id in old and (fields := changed_fields(old[id], new[id]))
        ],
        answer=None if _identical(before.answer, after.answer) else Change(before=before.answer, after=after.answer),
    )


def _identical(left: object, right: object) -> bool:
    """Stricter than ==, for which 1 and True are the same."""
    if isinstance(left, BaseModel) and isinstance(right, BaseModel):
        return _identical(dict(left), dict(right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(_identical(item, right[key]) for key, item in left.items())
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(_identical, left, right, strict=True))
    return left == right and isinstance(left, bool) == isinstance(right, bool)
