"""Sending the calls that the gate lets through: a write's intent is committed before it, and its outcome after."""

import asyncio
from collections.abc import Callable

from graphs.data import Json, clean_text
from graphs.errors import OutcomeUnknown, RunStopped, StepFailed, Suspended, ToolFailed, ToolUnreachable
from graphs.meter import Meter
from graphs.ports import Journal, Toolbox, ToolSpec
from graphs.record import Call, Effect, RunRecord, now
from graphs.requests import ask_about_outcome, doubt_about, find_request, response_to
from graphs.tokens import clip

RETRY_DELAYS = (0.2, 1.0)
MAX_ERROR_TOKENS = 1000

type Recheck = Callable[[bool], None]
"""The gate's last word before each attempt, told whether it is a new write. Raises to stop it."""


class Dispatcher:
    def __init__(self, record: RunRecord, journal: Journal, tools: Toolbox, meter: Meter) -> None:
        self._record = record
        self._journal = journal
        self._tools = tools
        self._meter = meter

    async def read(self, call: Call, recheck: Recheck) -> Json:
        delays = list(RETRY_DELAYS)
        while True:
            try:
                async with self._meter.slots:
                    self._meter.reserve_tool_call()
                    await self._journal.commit()
                    recheck(False)
                    async with self._meter.abortable():
                        return await self._tools.call(call.tool, call.args)
            except (ToolFailed, ToolUnreachable, OutcomeUnknown) as error:
                if isinstance(error, ToolFailed) or not delays:
                    raise StepFailed(_message(error)) from None
            await self._wait(delays.pop(0))

    async def write(self, intent: Effect, tool: ToolSpec, recheck: Recheck) -> Json:
        effect = self._record.effects.get(intent.key, intent)
        delays = [0.0, *RETRY_DELAYS] if tool.access == "idempotent_write" else []
        while effect.status not in ("succeeded", "failed"):
            in_doubt = effect.status != "unsent"
            if in_doubt and (not delays or find_request(self._record, doubt_about(effect))):
                # Any answer but `retry` has settled the write, so only that one gets past here.
                response_to(ask_about_outcome(self._record, effect))
                in_doubt = False
            if delays and (delay := delays.pop(0)):
                await self._wait(delay)
            async with self._meter.slots:
                recheck(effect.status == "unsent")
                effect = await self._send(effect, in_doubt=in_doubt, last_try=not delays)
        if effect.status == "failed":
            raise StepFailed(effect.error)
        return effect.result

    async def _send(self, before: Effect, *, in_doubt: bool, last_try: bool) -> Effect:
        self._meter.reserve_tool_call()
        sent = before.but(status="sent", sends=before.sends + 1, error=None)
        self._record.save(sent)
        await self._journal.commit()
        if (stored := self._record.effects[sent.key]).status in ("succeeded", "failed"):
            return stored  # The worker that sent it before has just reported its outcome.
        try:
            # The commit is where a cancellation from another process shows.
            self._meter.raise_if_stopped()
        except RunStopped, Suspended:
            self._record.save(before)
            raise
        try:
            outcome = sent.but(status="succeeded", result=await self._tools.call(sent.tool, sent.args, sent.key))
        except ToolFailed as error:
            # A tool may refuse a resend, with a 404 or a 409, just because the first send took effect.
            outcome = sent.but(status="unknown" if in_doubt else "failed", error=_message(error))
        except OutcomeUnknown as error:
            outcome = sent.but(status="unknown", error=_message(error))
        except ToolUnreachable as error:
            status = "unknown" if in_doubt else "failed" if last_try else "unsent"
            outcome = sent.but(status=status, error=_message(error))
        self._record.save(outcome := outcome.but(finished_at=now()))
        self._journal.commit_soon()
        return outcome

    async def _wait(self, seconds: float) -> None:
        async with self._meter.abortable():
            await asyncio.sleep(seconds)


def _message(error: Exception) -> str:
    return clip(clean_text(str(error)), MAX_ERROR_TOKENS) or type(error).__name__
