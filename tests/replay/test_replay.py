"""Runs are recorded once, against the scripted model and the shop. Each test replays one, or a changed copy."""

import json
import re
import threading
import time

import pytest

from app.demo.stage import RECORDING
from app.replay.recording import Recording
from tests.support.deployment import Deployment
from tests.support.model_server import calls, error, prompt_of
from tests.support.plans import agent, ask, look, plan, send
from tests.support.shop import Refuse

PASSWORD, TOKEN = "hunter2-is-mine", "tok-from-the-environment"
PLANS = {
    "simple": plan(look("stock"), send("order", "{{ stock }}"), answer="sent {{ order }}"),
    "question": plan(ask("colour"), send("paint", "{{ colour }}")),
    "fan": plan(agent("words", "Describe {{ item }}", for_each="['ant', 'bee', 'cat', 'dog']"), answer="{{ words }}"),
    "react": plan(agent("act", "Use the shop", tools=["shop.look"]), answer="{{ act }}"),
    "race": plan(look("broken"), look("slow"), send("late", depends_on=["slow"])),
    "marker": plan(look("key"), send("copy", "{{ key }}")),
    "both": plan(
        look("key"), send("copy", "{{ key }}"), send("login", "{{ inputs['password'] }}", depends_on=["copy"])
    ),
    "secret": plan(look("token"), send("login", "{{ inputs['password'] }}")),
}


def executor(request):
    prompt = prompt_of(request)
    if animal := re.search(r"Describe (\w+)", prompt):
        return f"a fine {animal[1]}"
    if "Use the shop" in prompt and len(request["messages"]) < 6:
        return calls(("shop.look", {"what": f"turn {len(request['messages'])}"}))
    return "looked twice"


@pytest.fixture(scope="module")
def recorded(deploy, model_server, shop_server):
    failed = threading.Event()

    def shop_look(what):
        if what == "broken":
            time.sleep(0.3)
            failed.set()
            raise Refuse("it is broken")
        if what == "slow":
            failed.wait(30)
            time.sleep(0.5)
        return {"token": TOKEN, "key": model_server.env["OPENAI_API_KEY"]}.get(what, what)

    model_server.reset(), shop_server.reset()
    model_server.always("planner", lambda request: PLANS[re.search(r"The (\w+) job", prompt_of(request))[1]])
    model_server.always("executor", executor)
    model_server.script("replanner", error(400, "too long", "context_length_exceeded"), plan(answer="gave up"))
    shop_server.on("look", shop_look)
    user = deploy(SOME_SERVICE_TOKEN=TOKEN)
    common = {"check": "True", "replies": ["red"]}
    tasks = [{"id": name, "goal": f"The {name} job", **common} for name in PLANS]
    tasks[-2]["inputs"] = tasks[-1]["inputs"] = {"password": PASSWORD}
    (user.directory / "tasks.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    evaluated = user.command("eval", "tasks.jsonl", "--real-writes", "--record", "saved")
    assert evaluated.returncode == 0, evaluated.stderr
    files = {file.name.partition(".")[0]: file for file in (user.directory / "saved").iterdir()}

    model_server.script("planner", plan(send("first")), plan(send("second")))
    editor = user.directory / "editor.sh"
    editor.write_text("sed -i.old 's/what: second/what: edited/' \"$1\"")
    replies = "feedback\nnot that\nedit\napprove\n"
    alone = user.command("record", "One goal", "--to", "one.yaml", input=replies, VISUAL=f"sh {editor}")
    assert alone.returncode == 0, alone.stdout + alone.stderr
    assert shop_server.whats("send")[-1] == "edited"
    return files | {"reviewed": user.directory / "one.yaml", "demo": RECORDING}


def yesterday(text):
    return re.sub(r"Today is \w+ [\d-]+", "Today is Monday 2001-01-01", text)


CHANGES = {
    "old-date": ("simple", yesterday),
    "old-prompt": ("fan", lambda text: text.replace("You carry out", "You do").replace("Describe ant", "Draw ant")),
    "other-args": ("simple", lambda text: text.replace("result: stock", "result: sold out")),
    "other-plan": ("simple", lambda text: text.replace("answer: sent {{ order }}", "answer: posted {{ order }}")),
    "other-ending": ("simple", lambda text: text.replace("answer: sent stock", "answer: sent nothing")),
    "no-answer": ("question", lambda text: re.sub(r"answers:.*?(?=tool_calls:)", "", text, flags=re.DOTALL)),
    "no-reply": ("react", lambda text: text[: text.rindex("- ticks")] + text[text.index("\nsetup:") + 1 :]),
    "extra-call": (
        "simple",
        lambda text: text.replace("tool_calls:\n", "tool_calls:\n- {tool: shop.look, args: {}, outcome: result}\n"),
    ),
}


@pytest.fixture(scope="module")
def offline(recorded, tmp_path_factory):
    """A machine with no model and no tools, and a folder of recordings."""
    machine = Deployment(tmp_path_factory.mktemp("offline"), "this is not TOML")
    texts = {name: file.read_text() for name, file in recorded.items()}
    for name, (original, change) in CHANGES.items():
        texts[name] = change(texts[original])
        assert texts[name] != texts[original]
    for name, text in texts.items():
        (machine.directory / f"{name}.yaml").write_text(text)
    return machine


@pytest.fixture(scope="module")
def reports(offline, model_server, shop_server):
    model_server.reset(), shop_server.reset()
    replayed = offline.command("replay", ".")
    assert (replayed.returncode, replayed.stderr) == (1, "")
    assert model_server.requests == shop_server.calls == []
    return {re.search(r"([\w-]+)\.yaml", text)[1]: text for text in re.split(r"\n(?=same|DIVERGED)", replayed.stdout)}


@pytest.mark.parametrize("name", [*PLANS, "reviewed", "old-date"])
def test_a_run_replays_offline_as_it_was_recorded(reports, name):
    assert reports[name].split("\n")[0] == f"same  {name}.yaml"


def test_the_demo_still_follows_its_recording(reports):
    assert reports["demo"].startswith("same")


def test_a_changed_prompt_is_reported_and_parallel_calls_still_get_their_own_replies(reports):
    assert reports["old-prompt"].startswith("same  old-prompt.yaml (changed prompts: 4)")
    assert "- You do one step" in reports["old-prompt"]
    assert "+ You carry out one step" in reports["old-prompt"]


def test_strict_fails_a_changed_prompt_but_not_a_new_day(offline):
    replayed = offline.command("replay", "--strict", "old-prompt.yaml", "old-date.yaml")

    assert replayed.returncode == 1
    assert "DIVERGED  old-prompt.yaml" in replayed.stdout
    assert "same  old-date.yaml" in replayed.stdout


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("other-args", ["tool call 2 (shop.send) has other arguments", '-  "what": "stock"', '+  "what": "sold out"']),
        ("other-plan", ["plan version 1 differs", "posted {{ order }}"]),
        ("other-ending", ["the ending differs", '-  "answer": "sent nothing"']),
        ("no-answer", ["step colour waits on a request (question) that is not in the recording: Which one?"]),
        ("no-reply", ["model call 4 (executor) is not in the recording"]),
        ("extra-call", ["tool call 1 (shop.look) was not made"]),
    ],
)
def test_a_replay_that_diverges_says_where(reports, name, parts):
    assert reports[name].startswith("DIVERGED")
    assert all(part in reports[name] for part in parts), reports[name]


def test_a_recording_holds_no_secret(recorded):
    text = recorded["secret"].read_text()

    assert "[redacted]" in text
    assert not [secret for secret in (PASSWORD, TOKEN, "sk-scripted-model-key") if secret in text]


@pytest.mark.parametrize(("name", "asked"), [("marker", ["confirmation"]), ("secret", [])])
def test_only_a_marker_that_the_run_itself_saw_was_confirmed(recorded, name, asked):
    recording = Recording.read(recorded[name])

    assert recording.tool_calls[-1].args == {"what": "[redacted]"}
    assert [answer.kind for answer in recording.answers] == asked


def test_a_batch_with_a_secret_replays_though_only_part_of_it_was_sent(deploy, model, shop):
    sending, failed = threading.Event(), threading.Event()

    def break_down(what):
        sending.wait(30)
        failed.set()
        raise Refuse("it is broken")

    def send_slowly(what):
        sending.set()
        failed.wait(30)
        time.sleep(1)

    shop.on("look", break_down), shop.on("send", send_slowly)
    batch = send("each", "{{ item }} {{ inputs['password'] }}", for_each=str(list(range(90))), max_items=90)
    model.script("planner", plan(look("broken"), batch))
    model.script("replanner", plan(answer="gave up"))
    user = deploy()
    task = {"id": "halt", "goal": "Send them all", "check": "True", "inputs": {"password": PASSWORD}}
    (user.directory / "tasks.jsonl").write_text(json.dumps(task))
    user.command("eval", "tasks.jsonl", "--real-writes", "--record", "saved")

    assert 0 < len(shop.whats("send")) < 90
    assert user.command("replay", "saved").stdout.startswith("same")


def test_a_recording_holds_each_prompt_once(recorded):
    assert len(Recording.read(recorded["fan"]).model_calls) == 5
    assert recorded["fan"].read_text().count("You carry out one step") == 1
