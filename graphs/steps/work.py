"""What every kind of step provides to the step runner."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from graphs.context import RunContext
from graphs.data import Json
from graphs.gate import Site
from graphs.steps.evaluator import Evaluator, Frame


@dataclass(frozen=True)
class Unit:
    """A step without a loop, or one item of a loop."""

    site: Site
    frame: Frame


type Work = Callable[[], Awaitable[Json]]
type Prepare = Callable[[RunContext, Evaluator, Sequence[Unit]], Awaitable[list[Work]]]
"""Does all that can fail or pause before the step's first call, and returns the work of each unit."""


def frames_of(units: Sequence[Unit]) -> list[Frame]:
    return [unit.frame for unit in units]
