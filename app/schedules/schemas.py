from datetime import datetime
from typing import Literal, Self
from zoneinfo import ZoneInfo

from croniter import CroniterError
from pydantic import BaseModel, Field, computed_field, field_validator, model_validator

from app.api.pages import Paging
from app.runs.schemas import Name, NewRun
from app.schedules.times import next_time
from graphs.data import JsonObject
from graphs.record import Failure, now


class NewSchedule(NewRun):
    """A run, and when to start it."""

    cron: Name = Field(description="Five fields, or six with seconds first.", examples=["0 9 * * mon-fri"])
    timezone: Name = Field("UTC", examples=["Europe/Berlin"])
    name: Name | None = Field(None, description="A label for people.")

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, timezone: str) -> str:
        try:
            ZoneInfo(timezone)
        except KeyError, ValueError, OSError:
            raise ValueError("give a name from the IANA database, such as Europe/Berlin") from None
        return timezone

    @model_validator(mode="after")
    def _fires(self) -> Self:
        try:
            next_time(self.cron, self.timezone, now())
        except (CroniterError, ValueError) as error:
            cause = f": {error}" if len(self.cron.split()) in (5, 6) else ""
            raise ValueError(f"cron: give five or six fields that name a time, like `0 9 * * mon-fri`{cause}") from None
        # Each worker would draw its own times.
        if any(field.lower().startswith("r") for field in self.cron.split()):
            raise ValueError("cron: random fields (R) are not supported")
        return self


class ScheduleView(BaseModel):
    id: str
    name: str | None
    cron: str
    timezone: str
    status: Literal["active", "paused", "stopped"] = Field(description="`stopped`: its key was revoked.")
    run: JsonObject = Field(description="The body of `POST /v1/runs` that it sends each time.")
    subject: str | None
    created_by: str = Field(description="The id of the key whose rights it acts with.")
    created_at: datetime
    last_fired_at: datetime | None
    last_run: str | None = Field(description="The id of the last run that it started.")
    last_error: Failure | None = Field(description="Why it could not start a run the last time.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def next_fire_at(self) -> datetime | None:
        try:
            return next_time(self.cron, self.timezone, now()) if self.status == "active" else None
        except CroniterError:
            return None  # It names a year that has passed.


class ScheduleFilter(Paging):
    id_kind = "schedule"
