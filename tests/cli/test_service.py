"""`serve`, `console`, `keys` and `doctor`."""

import json

import pytest

from app.config import Environment, SetupError
from app.setup import GROUPS, refuse_misspelt_variables
from tests.support.model_server import error
from tests.support.ollama import as_ollama, load

ROLES = ("planner", "replanner", "executor", "thinker", "grader")


def test_the_sign_in_link_is_shown_on_a_terminal_and_kept_out_of_logs(local, terminal):
    assert local.key not in local.server.output
    assert local.command("console").stdout == f"{local.server.url}/#key={local.key}\n"

    second = terminal(local, "serve", "--port", "0", "--no-worker")

    assert second.expect(r"/#key=\S+\s").strip() == f"/#key={local.key}"
    second.process.terminate()
    assert second.exit_code() == 0


def test_a_key_is_made_listed_and_revoked_beside_a_running_server(local):
    made = local.command("keys", "create", "--tenant", "cli-keys", "--scopes", "read, run", "--name", "bot")
    [key] = made.stdout.splitlines()
    [listed] = json.loads(local.command("keys", "list", "--tenant", "cli-keys", "--json").stdout)
    assert local.api.using(key).get("/v1/me").json()["scopes"] == listed["scopes"] == ["read", "run"]

    assert local.command("keys", "revoke", listed["id"]).returncode == 0

    assert local.api.using(key).get("/v1/me").status_code == 401


@pytest.mark.parametrize(
    ("arguments", "env", "remedy"),
    [
        (["serve"], {"WAYPLAN_PLANNER_MODEL": ""}, "Set WAYPLAN_MODEL"),
        (["worker"], {"WAYPLAN_DATABASE_URL": "mysql://x"}, "Set WAYPLAN_DATABASE_URL"),
        (["run", "Go"], {"WAYPLAN_CONFIG": "missing.toml"}, "Set WAYPLAN_CONFIG"),
        (["keys", "create", "--scopes", "root"], {}, "--scopes 'root'"),
        (["serve"], {"WAYPLAN_MODLE": "m", "WAYPLAN_PLANNER_MODEL": ""}, "did you mean WAYPLAN_MODEL?"),
        (["migrate"], {"WAYPLAN_DATABSE_URL": "x"}, "did you mean WAYPLAN_DATABASE_URL?"),
        (["console"], {}, "wayplan serve"),
    ],
)
def test_a_bad_setting_stops_the_command_with_one_sentence(serverless, arguments, env, remedy):
    stopped = serverless.command(*arguments, **env)

    assert stopped.returncode != 0
    [sentence] = stopped.stderr.splitlines()
    assert remedy in sentence


def test_only_a_near_miss_of_a_known_variable_is_refused(monkeypatch):
    for name in ("PORT", "SERVICE_HOST", "TEST_POSTGRES_BIN", "URL", "DATABASE_PORT", "DATABASE_USER", "WORKER_PORT"):
        monkeypatch.setenv(f"WAYPLAN_{name}", "1")
    refuse_misspelt_variables()

    monkeypatch.setenv("WAYPLAN_GRADER_MODELS", "1")
    with pytest.raises(SetupError, match="did you mean WAYPLAN_GRADER_MODEL"):
        refuse_misspelt_variables()
    assert all(any(issubclass(known, group) for known in GROUPS) for group in Environment.__subclasses__())


def test_the_doctor_makes_one_structured_call_to_each_model_and_passes_a_sound_set_up(local, model):
    for role in ROLES:
        model.script(role, {"sum": 5})

    examined = local.command("doctor", WAYPLAN_GRADER_MODEL="thinker")

    assert examined.returncode == 0, examined.stdout
    assert sorted(request["model"] for request in model.requests) == sorted(ROLES[:-1])
    assert {request["response_format"]["type"] for request in model.requests} == {"json_schema"}
    assert all(text in examined.stdout for text in ("schema is current", "(thinker, grader)", "tools (shop)"))


def test_the_doctor_warns_when_ollamas_context_is_under_the_prompt_budget_and_its_remedy_works(local, model):
    model.always("qwen3", as_ollama('{"sum": 5}', 30))

    def finding(context):
        load(model, {"qwen3:latest": context})
        examined = local.command("doctor", "--json", **{f"WAYPLAN_{role.upper()}_MODEL": "qwen3" for role in ROLES})
        return next(found for found in json.loads(examined.stdout) if found["check"].startswith("model"))

    small = finding(4096)

    assert (small["status"], "OLLAMA_CONTEXT_LENGTH=40000" in small["remedy"]) == ("warning", True)
    assert finding(40000)["status"] == "ok"


def test_the_doctor_finds_every_fault_at_once_and_says_how_to_mend_each(deploy, model, tmp_path):
    model.script("planner", error(401, "Bad key sk-scripted-model-key"))
    model.script("grader", "Five, I think.")
    for role in (*ROLES[1:-1], "spare"):
        model.always(role, {"sum": 5})
    broken = deploy(
        f"postgresql://nobody:hunter2@/wayplan?host={tmp_path}",
        '[tools.files]\ncommand = ["no-such-program"]\n',
        WAYPLAN_FALLBACK_MODEL="spare",
    )

    examined = broken.command("doctor", "--json")

    faults = {found["check"]: str(found) for found in json.loads(examined.stdout) if found["status"] == "fault"}
    remedies = {
        "database": "WAYPLAN_DATABASE_URL",
        "model (planner)": "OPENAI_API_KEY",
        "model (grader)": "Choose a model",
        "tools (files)": "mend `command` in [tools.files]",
    }
    assert (examined.returncode, faults.keys()) == (1, remedies.keys())
    assert all(remedy in faults[check] for check, remedy in remedies.items())
    assert not any(secret in examined.stdout + examined.stderr for secret in ("hunter2", "sk-scripted"))
