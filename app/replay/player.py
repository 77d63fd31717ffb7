"""Playing a recording back: its model, its tools and its people, around the real service."""

import asyncio
import secrets
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import ValidationError

from app.errors import Refusal
from app.llm.settings import ROLES
from app.replay.divergence import Comparison, compare, unexpected_request, unexpected_tool_call
from app.replay.driving import drive, services_with_worker
from app.replay.endpoint import Endpoint, serve_replies
from app.replay.recorder import TOOL_ERRORS, Recorder
from app.replay.recording import Answer, Recording, Timed, ToolCall
from app.replay.replies import Replies
from app.replay.scratch import environment, scratch_folder, without_settings
from app.runs.schemas import Approve, NewRun, Reject, Respond, Revise, RunView
from app.services import Services
from app.tenants.schemas import Caller
from app.tools.sandbox_source import SPEC
from graphs.data import Json, JsonObject, describe_errors, digest
from graphs.errors import ModelError, RunStopped
from graphs.ports import ModelReply, ModelRequest, Role
from graphs.record import Request

PATIENCE_SECONDS = 2
CONFIG = "".join(f"[prices.{role}]\ninput = 0\noutput = 0\n" for role in ROLES)
"""A recorded reply brings its own cost, and a run with a cost limit needs a known price."""


class Timeline:
    """Ends calls in their recorded order, because a run's course can depend on which of two parallel calls is first."""

    def __init__(self, calls: list[Timed]) -> None:
        self._to_come = deque(sorted(tick for call in calls for tick in call.ticks if tick))
        self._passed = {tick: asyncio.Event() for tick in self._to_come}

    async def play(self, call: Timed) -> None:
        sent, ended = call.ticks
        self._pass(sent)
        try:
            while self._to_come and self._to_come[0] < ended:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._passed[self._to_come[0]].wait()
        except TimeoutError:
            # The run is taking another course, which is a divergence only if its calls differ.
            self._to_come.clear()
        finally:
            self._pass(ended)

    def _pass(self, tick: int) -> None:
        if tick in self._passed:
            self._passed[tick].set()
        while self._to_come and self._passed[self._to_come[0]].is_set():
            self._to_come.popleft()


class Player:
    """The model, the tools and the reviewer of one replay."""

    def __init__(self, services: Services, recording: Recording) -> None:
        self._services = services
        self._recording = recording
        self._timeline = Timeline([*recording.model_calls, *recording.tool_calls])
        self._one_request = asyncio.Lock()
        self._answers = list(recording.answers)
        self._results: defaultdict[str, deque[ToolCall]] = defaultdict(deque)
        for call in recording.tool_calls:
            self._results[digest([call.tool, call.args])].append(call)
        self.replies = Replies(recording.model_calls)
        self.catalogue = {tool.name: tool for tool in (SPEC, *recording.setup.tools)}
        self.surprises: list[str] = []

    @property
    def unmade_tool_calls(self) -> list[ToolCall]:
        return sorted((call for calls in self._results.values() for call in calls), key=lambda call: call.ticks)

    async def complete(self, request: ModelRequest) -> ModelReply:
        # One at a time, so that equal requests get their replies in the order in which they were made.
        async with self._one_request:
            try:
                outcome: ModelReply | ModelError = await self._services.model.complete(request)
            except ModelError as error:
                outcome = error
            index = self.replies.taken[-1]
        if index is None:
            number = len(self.replies.taken)
            raise self._diverge(f"model call {number} ({request.role}) is not in the recording")
        call = self._recording.model_calls[index]
        await self._timeline.play(call)
        if not (call.reply or call.error):
            await self._be_abandoned(f"model call {index + 1} ({call.role})")
        if isinstance(outcome, ModelError):
            raise outcome
        return outcome

    def prompt_budget(self, role: Role) -> int:
        return self._services.model.prompt_budget(role)

    def price(self, role: Role, input_tokens: int, output_tokens: int) -> float | None:
        return self._services.model.price(role, input_tokens, output_tokens)

    async def call(self, name: str, args: JsonObject, idempotency_key: str | None = None) -> Json:
        if not (recorded := self._results[digest([name, args])]):
            raise self._diverge(unexpected_tool_call(self._recording, self.unmade_tool_calls, name, args))
        await self._timeline.play(call := recorded.popleft())
        if call.outcome == "abandoned":
            await self._be_abandoned(f"the call of {name}")
        if call.outcome in TOOL_ERRORS:
            raise TOOL_ERRORS[call.outcome](call.result)
        return call.result

    async def review(self, caller: Caller, run: RunView) -> bool:
        decisions, plans = self._services.decisions, self._recording.plans
        for request in run.requests:
            if answer := self._take_answer(request):
                await decisions.respond(caller, run.id, request.id, Respond(**answer.response))
                return True
        number = run.version
        made = plans[number - 1].decisions if number <= len(plans) else []
        # A plan that is running was approved already, and only feedback can follow.
        match next((one for one in made if run.status == "awaiting_approval" or one.decision == "revise"), None):
            case None:
                if self._recording.ending.status != "cancelled":
                    self.surprises.append(unexpected_request(run))
                return False
            case one if one.decision == "revise":
                await decisions.revise(caller, run.id, Revise(version=number, feedback=one.comment or ""))
            case one if one.decision == "rejected":
                await decisions.reject(caller, run.id, Reject(version=number, reason=one.comment))
            case one if one.decision == "edited":
                edit = plans[number]
                approval = Approve(version=number, plan=edit.plan, confirm=edit.decisions[0].confirm)
                await decisions.approve(caller, run.id, approval)
            case one:
                await decisions.approve(caller, run.id, Approve(version=number, confirm=one.confirm))
        return True

    def _take_answer(self, request: Request) -> Answer | None:
        for answer in self._answers:
            if _subject(answer) == _subject(request):
                self._answers.remove(answer)
                return answer
        return None

    async def _be_abandoned(self, call: str) -> None:
        """The recorded run stopped while it waited for this call, and a faithful replay stops here too."""
        await asyncio.sleep(PATIENCE_SECONDS)
        raise self._diverge(f"the run waits for {call}, which was cut off in the recording")

    def _diverge(self, what: str) -> RunStopped:
        self.surprises.append(what)
        return RunStopped("replay_diverged", "The replay left the recording.")


def _subject(request: Answer | Request) -> Json:
    """Only a question's words count: the product writes the others."""
    question = request.prompt if request.kind == "question" else None
    return request.kind, request.step, question, sorted(call.fingerprint for call in request.calls)


class Replayer:
    """Replays recordings, one at a time."""

    def __init__(self, services: Services, endpoint: Endpoint) -> None:
        self._services = services
        self._endpoint = endpoint

    async def replay(self, recording: Recording) -> Comparison:
        services, tenant = self._services, f"replay-{secrets.token_hex(6)}"
        player = Player(services, recording)
        self._endpoint.replies = player.replies
        recorder = Recorder(player, player, recording.setup)
        try:
            new = NewRun.model_validate(recording.request)
            with recorder.attached(services, tenant, recording.saw_marker):
                record = await drive(services, tenant, new, player.review)
        except ValidationError as error:
            return Comparison(f"the recorded request is no longer valid: {describe_errors(error)[0]}")
        except Refusal as refusal:
            return Comparison(" ".join([f"the service refused what was recorded: {refusal}", *refusal.errors]))
        again = recorder.finish(services, new, record)
        return compare(recording, again, player.surprises, player.replies, player.unmade_tool_calls)


@asynccontextmanager
async def open_replayer() -> AsyncIterator[Replayer]:
    """A service that has no model, no tool and none of the user's settings."""
    with scratch_folder() as folder, serve_replies(Replies([])) as endpoint:
        (config := folder / "wayplan.toml").write_text(CONFIG)
        with environment(without_settings(folder, config) | endpoint.environment):
            async with services_with_worker() as services:
                yield Replayer(services, endpoint)
