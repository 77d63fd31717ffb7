"""Putting a plan or a request to the person at the terminal, and sending what they decide."""

import os
import shlex
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from app.cli.documents import read_object, read_value
from app.cli.output import dim
from app.cli.plan_view import plan_lines
from app.cli.screen import Screen
from app.client.api import Client, JsonObject, path
from app.client.errors import CommandError, Exit
lazy from app.yaml_data import dump_yaml

YES, NO = ("y", "yes"), ("n", "no")


def checked_plan(client: Client, plan: JsonObject, run_id: str | None = None) -> JsonObject:
    """The plan with its writes, ready to be shown. Raises CommandError with every problem in it."""
    check = client.post("/plans/validate", {"plan": plan, "run_id": run_id})
    if not check["valid"]:
        raise CommandError("\n  - ".join(["The plan is not valid:", *check["problems"]]))
    return {"steps": plan.get("steps") or [], "answer": plan.get("answer"), "writes": check["writes"]}


@dataclass(frozen=True)
class Reviewer:
    """Each decision names the version or request that was shown. Methods raise NoReply."""

    client: Client
    screen: Screen
    run_id: str
    actor: str | None = None
    offers_changes: bool = True

    def approve(self, plan: JsonObject, edit: JsonObject | None = None) -> None:
        self._send("approve", version=plan["version"], plan=edit)

    def review(self, plan: JsonObject) -> None:
        draft, edit = None, None
        changes = dict.fromkeys(("edit", "feedback") if self.offers_changes else (), ())
        choices = {"approve": YES, **changes, "reject": NO}
        while True:
            match self.screen.choose("Run your edit?" if edit else "Run this plan?", choices):
                case "approve":
                    self.approve(plan, edit)
                    break
                case "reject":
                    self._send("reject", version=plan["version"])
                    break
                case "feedback" if feedback := self.screen.ask("What should change?"):
                    self._send("revise", version=plan["version"], feedback=feedback)
                    break
                case "feedback":
                    self.screen.try_again("No feedback was given.")
                case "edit":
                    draft = draft or _draft_of(plan)
                    edit = self._edit(draft)
                    if edit is None:
                        self.screen.try_again(f"Edit again, or decide on version {plan['version']} as it was.")
        if draft and edit:
            draft.unlink()

    def respond(self, request: JsonObject) -> None:
        ask: Callable[[], JsonObject] = getattr(self, f"_{request['kind']}")
        while True:
            try:
                return self._send("requests", request["id"], **ask())
            except CommandError as error:
                if error.exit_code != Exit.BAD_INPUT:
                    raise
                self.screen.try_again(str(error))

    def _question(self) -> JsonObject:
        return {"answer": self.screen.ask("Your answer:") or None}

    def _confirmation(self) -> JsonObject:
        return {"decision": self.screen.choose("Make these calls?", {"approve": YES, "reject": NO})}

    def _unknown_outcome(self) -> JsonObject:
        self.screen.say(dim("done: it took effect. retry: send it again. failed: it did not; do not send it again."))
        decision = self.screen.choose("What happened?", {"done": (), "retry": (), "failed": ()})
        result = decision == "done" and self.screen.ask("What it returned, as JSON (Enter for nothing):")
        return {"decision": decision, "result": read_value(result) if result else None}

    def _edit(self, draft: Path) -> JsonObject | None:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        try:
            subprocess.run([*shlex.split(editor), str(draft)], check=True)
            edit = read_object(draft)
            self.screen.show(plan_lines(checked_plan(self.client, edit, self.run_id)))
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            self.screen.say(f"The editor failed; check VISUAL and EDITOR: {error}")
        except CommandError as error:
            self.screen.say(f"{error}\nYour edit is kept in {draft}.")
        else:
            return edit
        return None

    def _send(self, *action: str, **body: object) -> None:
        self.client.post(path("runs", self.run_id, *action), {**body, "actor": self.actor})


def _draft_of(plan: JsonObject) -> Path:
    with NamedTemporaryFile("w", encoding="utf-8", prefix="plan-", suffix=".yaml", delete=False) as file:
        file.write(dump_yaml({"steps": plan["steps"], "answer": plan["answer"]}))
    return Path(file.name)
