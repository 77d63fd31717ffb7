"""Bad input gets a problem document that names the cause, and nothing is stored."""

import json

import pytest

from tests.support.plans import agent, ask, look, plan, send


def nested(depth):
    return '{"goal": "x", "inputs": {"a": ' + "[" * depth + "]" * depth + "}}"


def with_plan(*steps, **fields):
    return {"goal": "x", "plan": plan(*steps), **fields}


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        ("", 422, "invalid_request", "body"),
        ("{goal: x}", 400, "invalid_json", "line 1 column 2"),
        (b'{"goal": "\xff"}', 400, "invalid_json", "utf-8"),
        ("[]", 422, "invalid_request", "body"),
        ({}, 422, "invalid_request", "goal"),
        ({"goal": "  \n"}, 422, "invalid_request", "goal"),
        ({"goal": 7}, 422, "invalid_request", "goal"),
        ({"goal": "x" * 100_001}, 422, "invalid_request", "100000"),
        ({"goal": "a\x00b"}, 422, "invalid_text", "goal"),
        ({"goal": "x", "inputs": {"name": ["\ud800"]}}, 422, "invalid_text", "inputs.name.0"),
        ({"goal": "x", "metadata": {"\x00": 1}}, 422, "invalid_text", "metadata"),
        ('{"goal": "x", "inputs": {"n": NaN}}', 422, "invalid_number", "inputs.n"),
        ('{"goal": "x", "inputs": {"n": 1e999}}', 422, "invalid_number", "inputs.n"),
        (nested(100), 422, "nested_too_deeply", "64"),
        (nested(100_000), 422, "nested_too_deeply", "64"),
        ({"goal": "x", "inputs": {"a": "x" * 17_000_000}}, 413, "body_too_large", "16777216"),
        ({"goal": "x", "aproval": "never"}, 422, "invalid_request", "aproval"),
        ({"goal": "x", "strategy": "magic"}, 422, "invalid_request", "strategy"),
        ({"goal": "x", "limits": {"steps": -1}}, 422, "invalid_request", "limits.steps"),
        ({"goal": "x", "limits": {"parallel": 5000}}, 422, "limit_above_ceiling", "limits.parallel"),
        ({"goal": "x", "limits": {"cost": 1}}, 422, "unknown_price", "planner"),
        ({"goal": "x", "tools": ["shop.nothing"]}, 422, "unknown_tool", "shop.nothing"),
        ({"goal": "x", "parent": "run_0"}, 404, "not_found", "parent"),
        (with_plan(look("a"), strategy="react"), 422, "invalid_request", "exclude each other"),
        (with_plan(look("a", wen="True")), 422, "invalid_request", "plan.steps.0.wen"),
        (with_plan({"id": "a"}), 422, "invalid_request", "needs `tool`"),
        (with_plan(ask("a", tool="shop.look")), 422, "invalid_request", "has no `tool`"),
        (with_plan(look("A")), 422, "invalid_plan", "step A: id"),
        (with_plan(look("item")), 422, "invalid_plan", "reserved"),
        (with_plan(look("a", "{{ 1 + }}")), 422, "invalid_plan", "step a: args"),
        (with_plan(look("a", "{{ [*x for x in [[1]]] }}")), 422, "invalid_plan", "cannot unpack"),
        (with_plan(look("a", "{{ {**x for x in [{}]} }}")), 422, "invalid_plan", "cannot unpack"),
        (with_plan(look("a", "{{ t'{1}' }}")), 422, "invalid_plan", "no t-strings"),
        (with_plan(look("a", "{{ open")), 422, "invalid_plan", "never closed"),
        (with_plan(look("a", "{{ " + "(" * 500 + ")" * 500 + " }}")), 422, "invalid_plan", "not a Python expression"),
        (with_plan(look("a", "{{ item }}")), 422, "invalid_plan", "for_each"),
        (with_plan(look("a", when="{{ 1 }} == 1")), 422, "invalid_plan", "leave out the {{ }}"),
        (with_plan(look("a", "{{ 1 }}" * 20_000)), 422, "invalid_plan", "15000 expressions"),
        (with_plan(look("a", when="true")), 422, "invalid_plan", "write Python's True"),
        (with_plan(look("a") | {"args": {"what": 1, "extra": 2}}), 422, "invalid_plan", "extra"),
        (with_plan(look("a") | {"args": {}}), 422, "invalid_plan", "'what' is a required property"),
        (with_plan(send("a", paginate={"while": "True", "args": {}})), 422, "invalid_plan", "only reads"),
        (with_plan(agent("a", output={"type": "nothing"})), 422, "invalid_plan", "not a JSON Schema"),
        (with_plan(look("a", replaces="b")), 422, "invalid_plan", "replaces"),
        (with_plan(*(look(f"s{number}") for number in range(1001))), 422, "limit_exceeded", "1000 steps"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_run_is_refused_with_its_cause_and_nothing_is_stored(api, body, status, code, cause):
    before = api.get("/v1/runs", params={"limit": 1}).json()["items"]

    refused = api.post("/v1/runs", content=json.dumps(body) if isinstance(body, dict) else body)

    assert (refused.status_code, refused.headers["content-type"]) == (status, "application/problem+json")
    assert (refused.json()["code"], refused.json()["status"]) == (code, status)
    assert cause in refused.json()["detail"]
    assert [run["id"] for run in api.get("/v1/runs", params={"limit": 1}).json()["items"]] == [
        run["id"] for run in before
    ]


def test_a_body_as_curl_or_a_windows_editor_sends_it_is_understood(api):
    body = (
        json.dumps(with_plan(look("a", "Zoë")), indent=2, ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig")
    )

    accepted = api.post("/v1/runs", content=body, headers={"Content-Type": "application/x-www-form-urlencoded"})

    assert accepted.json()["plan"]["steps"][0]["args"] == {"what": "Zoë"}


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/v1/runs/nothing", 404),
        ("/v1/runs/nothing/events", 404),
        ("/v1/runs/nothing?wait=5", 404),
        ("/v1/runs/a%00b", 400),
        ("/v1/runs/%ED%A0%80", 404),
        ("/v1/runs?subject=%00", 400),
        ("/v1/runs?status=asleep", 422),
        ("/v1/runs?created_after=0001-01-01T00:00:00%2B10:00", 422),
        ("/v1/runs/x?wait=nan", 422),
        ("/v1/nothing", 404),
    ],
)
def test_a_bad_address_is_a_problem_document_too(api, path, status):
    refused = api.get(path)

    assert (refused.status_code, refused.json()["status"]) == (status, status)


def test_data_shaped_like_a_serialised_object_stays_data(api):
    odd = {"lc": 1, "type": "constructor", "id": ["os", "system"], "kwargs": {}, "big": 2**80, "z": 1.0, "a": None}

    run = api.run_plan(look("a", "{{ inputs }}"), ask("pause", depends_on=["a"]), answer="{{ [a, pause] }}", inputs=odd)

    assert json.dumps(run.respond(answer=odd).answer) == json.dumps([odd, odd])


def test_a_stored_plan_opens_though_its_syntax_would_be_refused(shared, api):
    run = api.start(plan=plan(look("a"), send("b", "{{ [x for x in a] }}")))
    [(text,)] = shared.sql(f"SELECT CAST(data AS TEXT) FROM plans WHERE run_id = '{run.id}'")
    unpacking = text.replace("[x for", "[*x for").replace("'", "''")
    shared.sql(f"UPDATE plans SET data = '{unpacking}' WHERE run_id = '{run.id}'")

    [version] = run.list("plans")

    assert "[*x for x in a]" in json.dumps(version)
