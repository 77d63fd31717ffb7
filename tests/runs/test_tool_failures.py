"""What the models are told when a tool reports an error, or never answers."""

import json
import sys
from pathlib import Path

import pytest

from tests.support.model_server import calls, prompt_of
from tests.support.plans import agent, look, plan, send
from tests.support.shop import TOOLS

MCP_SHOP = [sys.executable, str(Path(__file__).parents[1] / "tools/servers/mcp_shop.py")]
CONFIG = f"""
[tools.orders]
command = {json.dumps(MCP_SHOP)}

[tools.slow]
python = {json.dumps(str(TOOLS))}
read_only = ["look"]
timeout = 0.2
"""


@pytest.fixture(scope="module")
def server(deploy):
    with deploy(config=CONFIG) as deployment:
        yield deployment.serve()


@pytest.fixture
def api(server, model, shop):
    yield server.api
    assert "Traceback" not in server.output


def results_of(turn, request):
    """What the request holds for each of the turn's calls, in their order."""
    results = {message.get("tool_call_id"): message["content"] for message in request["messages"]}
    return [results[call["id"]] for call in turn.message["tool_calls"]]


def test_an_agents_read_that_times_out_is_paired_with_a_result(api, model, shop):
    shop.hold("stock")
    turn = calls(("slow.look", {"what": "stock"}), ("shop.look", {"what": "price"}))
    model.script("executor", turn, "Only the price is known.")

    run = api.run_plan(agent("a", tools=["slow.look", "shop.look"]))

    assert run.status == "succeeded"
    late, in_time = results_of(turn, model.requests[1])
    assert late.startswith("Error:")
    assert "slow.look gave no answer in 0.2 s" in late
    assert in_time == "price"


def test_an_agents_write_that_times_out_is_paired_with_what_a_person_says_of_it(api, model, shop):
    hold = shop.hold("parcel")
    turn = calls(("slow.send", {"what": "parcel"}))
    model.script("executor", turn, "Sent.")
    run = api.start(plan=plan(agent("a", tools=["slow.send"], max_writes=1)), approval="never")
    hold.wait_until_reached()
    assert ([request["kind"] for request in run.requests], len(model.requests)) == (["unknown_outcome"], 1)

    run.respond(decision="done", result="It left at noon.")

    assert (run.status, shop.whats()) == ("succeeded", ["parcel"])
    assert results_of(turn, model.requests[1]) == ["It left at noon."]


def test_an_mcp_error_result_fails_the_step_and_the_replanner_reads_its_message(api, model, shop):
    refund = {"id": "refund", "tool": "orders.refund", "args": {"id": -1}}
    model.script("replanner", plan(answer="Nothing was refunded."))

    run = api.run_plan(refund, send("receipt", depends_on=["refund"]))

    assert (run.status, run.statuses(), shop.calls) == ("partial", {"refund": "failed", "receipt": "dropped"}, [])
    assert [effect["status"] for effect in run.list("effects")] == ["failed"]
    assert "There is no order -1." in run.steps()["refund"]["error"]
    assert "There is no order -1." in prompt_of(model.requests_of("replanner")[0])


def test_a_write_that_would_store_the_marker_of_a_secret_waits_for_a_person(api, model, shop):
    shop.on("look", f"key: {model.env['OPENAI_API_KEY']}")
    copy = plan(look("settings"), send("copy", "{{ settings }}"))

    run = api.start(plan=copy, approval="never", on_failure="stop")

    [request] = run.requests
    assert (request["kind"], request["calls"][0]["args"]) == ("confirmation", {"what": "key: [redacted]"})
    assert (run.respond(decision="reject").status, shop.whats()) == ("failed", ["settings"])


def test_a_plan_may_itself_write_the_markers_text(api, shop):
    run = api.run_plan(send("notice", "Name: [redacted]"))

    assert (run.status, shop.whats()) == ("succeeded", ["Name: [redacted]"])


def test_a_marker_beyond_the_plans_own_waits_too(api, model, shop):
    shop.on("look", model.env["OPENAI_API_KEY"])

    run = api.run_plan(look("key"), send("notice", "Name: [redacted]; key: {{ key }}"))

    assert (run.status, shop.whats()) == ("awaiting_input", ["key"])


@pytest.mark.parametrize(("goal", "status"), [("Send it", "awaiting_input"), ("Say [redacted]", "succeeded")])
def test_a_planner_may_write_the_marker_only_if_the_goal_has_it(api, model, shop, goal, status):
    model.script("planner", plan(send("copy", "key: [redacted]")))

    assert api.start(goal, approval="never").status == status
