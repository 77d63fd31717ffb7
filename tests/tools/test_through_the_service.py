"""Whole runs on other people's servers, with no code in between."""

import shutil

import pytest

from tests.support.model_server import prompt_of
from tests.support.plans import plan
from tests.tools.servers.loopback import serve
from tests.tools.servers.shop_api import shop_api


@pytest.mark.skipif(not shutil.which("mcp-server-filesystem"), reason="needs mcp-server-filesystem on PATH")
def test_a_run_reads_computes_and_writes_through_the_official_filesystem_server(deploy, model):
    total = {"code": "sum(map(int, text.split()))", "variables": {"text": "{{ read['content'] }}"}}
    model.script(
        "planner",
        plan(
            {"id": "read", "tool": "files.read_text_file", "args": {"path": "in.txt"}},
            {"id": "total", "tool": "python", "args": total},
            {"id": "save", "tool": "files.write_file", "args": {"path": "out.txt", "content": "Total: {{ total }}"}},
        ),
    )
    with deploy(config='[tools.files]\ncommand = ["mcp-server-filesystem", "."]\n') as deployment:
        (deployment.directory / "in.txt").write_text("1 2 3")
        run = deployment.serve().api.start("Add up the numbers in in.txt, and write the total to out.txt")
        assert (run.plan["writes"], (deployment.directory / "out.txt").exists()) == ({"save": 1}, False)

        assert run.approve().status == "succeeded"
        assert (deployment.directory / "out.txt").read_text() == "Total: 6"


def test_a_run_refunds_through_a_fastapi_applications_own_description(deploy, model):
    refunds = {"id": "refunds", "tool": "store.refund", "for_each": "late", "max_items": 5}
    model.script(
        "planner",
        plan(
            {"id": "late", "tool": "store.list_orders", "args": {"status": ["late"]}},
            refunds | {"args": {"id": "{{ item['id'] }}", "amount": "{{ item['shipping'] }}"}},
        ),
    )
    store = shop_api()
    with serve(store) as url, deploy(config=f'[tools.store]\nopenapi = "{url}/openapi.json"\n') as deployment:
        run = deployment.serve().api.start("Refund shipping on late orders").approve()

        [write] = run.list("effects")
    assert (run.status, store.state.refunds) == ("succeeded", [("a1", 5, write["key"])])
    assert "shipping" in prompt_of(model.requests[0]).partition("store.list_orders")[2].partition("store.")[0]


def test_what_fails_for_want_of_a_source_that_is_down_names_it(deploy, model):
    config = '[tools.files]\ncommand = ["no-such-program"]\n'
    config += '[tools.theirs]\ncommand = ["no-such-program"]\ntenants = ["another"]\n'
    model.script("planner", {"steps": [], "answer": None, "stuck": "No tool reads files."})
    model.always("planner", "I cannot.")
    with deploy(config=config) as deployment:
        api = deployment.serve().api
        errors = [api.start("Read in.txt").error for _ in range(2)]
        supplied = api.post("/v1/runs", json={"goal": "Read", "plan": plan({"id": "read", "tool": "files.read"})})

    assert [error["code"] for error in errors] == ["no_way_forward", "invalid_plan"]
    assert all("that are down: files." in error["message"] for error in errors)
    assert "nor any from `files`, which is down" in supplied.json()["detail"]
