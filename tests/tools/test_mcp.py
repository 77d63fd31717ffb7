import asyncio
import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

import psutil
import pytest

from app.config import ConfigFile
from app.tools.mcp_session import TRUSTED_SECONDS
from app.tools.registry import ToolRegistry
from graphs.errors import OutcomeUnknown, ToolFailed, ToolUnreachable
from tests.tools.servers.loopback import free_port, serve
from tests.tools.servers.mcp_scripted import scripted_mcp

COMMAND = [sys.executable, str(Path(__file__).parent / "servers/mcp_shop.py")]
STDIO = f"[tools.shop]\ncommand = {json.dumps(COMMAND)}\n"
FILESYSTEM = shutil.which("mcp-server-filesystem")


@contextmanager
def http_shop(port):
    with subprocess.Popen([*COMMAND, str(port)], stderr=subprocess.DEVNULL) as child:
        try:
            while child.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/mcp"
        finally:
            child.kill()


@pytest.fixture(scope="module", params=["command", "url"])
async def shop(request, sandbox):
    with http_shop(free_port()) if request.param == "url" else nullcontext(COMMAND) as location:
        config = ConfigFile(Path("wayplan.toml").absolute(), {"tools": {"shop": {request.param: location}}})
        async with ToolRegistry(config, sandbox, start_seconds=60) as registry:
            yield registry.toolbox("default")


async def test_hints_give_each_tool_its_access(shop):
    names = ["shop.get_order", "shop.set_status", "shop.refund"]

    assert [shop.catalogue[name].access for name in names] == ["read", "idempotent_write", "write"]
    assert list(shop.catalogue["shop.get_order"].returns["properties"]) == ["id", "status"]


async def test_a_result_is_structured_content_or_json_or_text(shop):
    assert await shop.call("shop.get_order", {"id": 7}) == {"id": 7, "status": "late"}
    assert await shop.call("shop.refund", {"id": 7}, "k1") == {"refunded": 7, "key": "k1"}
    assert await shop.call("shop.say", {"text": "NaN"}) == "NaN"
    assert await shop.call("shop.say", {"text": "x", "times": 5_000_000}) == "x" * 5_000_000


async def test_an_error_result_fails_with_its_message(shop):
    with pytest.raises(ToolFailed, match="There is no order -1"):
        await shop.call("shop.refund", {"id": -1})


async def test_tools_with_awkward_names_stay_distinct(shop):
    for name in ("a.b", "a/b", "a_b", "x" * 80):
        assert await shop.call(f"shop.{name}", {}) == name


async def test_cancelling_a_call_keeps_the_server_and_other_calls(shop):
    before = await shop.call("shop.process", {})
    other = asyncio.create_task(shop.call("shop.wait", {"seconds": 0.3}))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(shop.call("shop.wait", {"seconds": 60}), 0.1)

    assert (await shop.call("shop.process", {}))["pid"] == before["pid"]
    assert await other == {"result": "done"}


async def test_a_child_gets_only_its_environment_and_the_operator_overrides_its_hints(configure, monkeypatch):
    monkeypatch.setenv("WAYPLAN_API_KEY", "not-for-children")
    monkeypatch.setenv("GIVEN", "given-secret-1234")
    registry = await configure(STDIO + 'env = {TOKEN = "${GIVEN}", PORT = 80}\nread_only = ["process"]')
    tools = registry.toolbox("default")

    child = await tools.call("shop.process", {})

    assert set(child["env"]) <= {"TOKEN", "PORT", "PATH", "HOME", "LOGNAME", "SHELL", "TERM", "USER", "LC_CTYPE"}
    assert (child["env"]["TOKEN"], child["env"]["PORT"]) == ("[redacted]", "80")
    assert tools.catalogue["shop.get_order"].access == "write"
    await registry.__aexit__()
    assert not psutil.pid_exists(child["pid"])


async def test_a_child_that_dies_or_hangs_is_replaced_for_the_next_call(configure):
    registry = await configure(STDIO + "timeout = 1")
    tools = registry.toolbox("default")
    spec = tools.catalogue["shop.refund"]
    pids = []

    for tool in ("shop.die", "shop.freeze"):
        with pytest.raises(OutcomeUnknown):
            await tools.call(tool, {})
        pids.append((await tools.call("shop.process", {}))["pid"])
    psutil.Process(pids[-1]).kill()
    while registry.sources()[0].up:
        await asyncio.sleep(0.01)

    assert tools.catalogue["shop.refund"] is spec
    assert (await tools.call("shop.process", {}))["pid"] not in pids


async def test_a_child_that_cannot_start_is_reported_in_its_own_words(configure):
    command = [sys.executable, "-c", "import os, sys; sys.exit('bad token ' + os.environ['TOKEN'])"]
    registry = await configure(
        f'[tools.a]\ncommand = {json.dumps(command)}\nenv.TOKEN = "hunter2"\n[tools.b]\ncommand = ["./absent"]'
    )

    failing, absent = registry.sources()

    assert "bad token [redacted]" in failing.error
    assert "absent" in absent.error


async def test_an_http_server_that_dies_is_unknown_then_unreachable_then_back(configure):
    port = free_port()
    with http_shop(port) as url:
        tools = (await configure(f'[tools.shop]\nurl = "{url}"')).toolbox("default")
        with pytest.raises(OutcomeUnknown):
            await tools.call("shop.die", {})
    for _ in range(2):
        with pytest.raises(ToolUnreachable):
            await tools.call("shop.refund", {"id": 1})
    with http_shop(port):
        assert (await tools.call("shop.refund", {"id": 1}))["refunded"] == 1


@pytest.fixture
async def scripted(configure):
    app = scripted_mcp()
    with serve(app) as url:
        source = f'url = "{url}/mcp"\nheaders.Authorization = "Bearer '
        registry = await configure(f'[tools.s]\n{source}open-sesame"\n[tools.locked]\n{source}wrong"')
        yield app.state, registry


async def test_each_kind_of_reply_gets_its_verdict_and_is_sent_once(scripted):
    server, registry = scripted
    cases = [
        ({"status": 429}, ToolUnreachable),
        ({"status": 403}, ToolFailed),
        ({"status": 502}, OutcomeUnknown),
        ({"status": 202}, OutcomeUnknown),
        ({"status": 200}, OutcomeUnknown),
        ({"result": {"content": 5}}, OutcomeUnknown),
        ({"error": {"code": -32602, "message": "bad arguments"}}, ToolFailed),
        ({"error": {"code": -32603, "message": "internal"}}, OutcomeUnknown),
        ({"error": {"code": 7, "message": "no"}, "status": 500}, OutcomeUnknown),
    ]
    for script, verdict in cases:
        with pytest.raises(verdict):
            await registry.toolbox("default").call("s.answer", script)

    assert server.calls == [script for script, _ in cases]
    assert "HTTP 401" in registry.sources()[1].error


@pytest.mark.parametrize("status", [404, 400])
async def test_a_forgotten_session_is_opened_again(scripted, monkeypatch, status):
    monkeypatch.setattr("app.tools.mcp_session.TRUSTED_SECONDS", 60)
    server, registry = scripted
    tools, script = registry.toolbox("default"), {"result": {"content": [{"type": "text", "text": "[1]"}]}}
    server.sessions.clear()
    server.forgotten_status = status

    with pytest.raises(ToolUnreachable):
        await tools.call("s.answer", script)

    assert await tools.call("s.answer", script) == [1]
    assert server.calls == [script]


async def test_the_first_write_after_a_pause_reaches_a_server_that_has_restarted(scripted):
    server, registry = scripted
    script = {"result": {"content": [{"type": "text", "text": "sent"}]}}
    server.sessions.clear()
    await asyncio.sleep(TRUSTED_SECONDS + 0.1)

    assert await registry.toolbox("default").call("s.answer", script, "k1") == "sent"
    assert server.calls == [script]


@pytest.mark.parametrize(("seconds", "status"), [(30, 200), (0, 429), (0, 500)])
async def test_a_write_after_a_pause_keeps_the_session_of_a_busy_server(scripted, monkeypatch, seconds, status):
    monkeypatch.setattr("app.tools.mcp_source.PROBE_SECONDS", 0.2)
    server, registry = scripted
    server.listing_seconds, server.listing_status, sessions = seconds, status, set(server.sessions)
    await asyncio.sleep(TRUSTED_SECONDS + 0.1)

    await registry.toolbox("default").call("s.answer", {"result": {"content": []}}, "k1")

    assert (len(server.calls), server.sessions) == (1, sessions)


async def test_links_and_images_beside_text_leave_a_trace(scripted):
    blocks = [
        {"type": "text", "text": "Found:"},
        {"type": "resource_link", "name": "Report", "uri": "file:///report.txt"},
        {"type": "image", "data": "AAAA", "mimeType": "image/png"},
    ]

    result = await scripted[1].toolbox("default").call("s.answer", {"result": {"content": blocks}})

    assert result == "Found:\n[Report](file:///report.txt)\n[image/png content is left out]"


async def test_a_tool_that_changed_while_its_server_was_away_is_not_called(scripted, monkeypatch):
    monkeypatch.setattr("app.tools.mcp_session.TRUSTED_SECONDS", 60)
    server, registry = scripted
    tools = registry.toolbox("default")
    server.sessions.clear()
    server.schema = {"type": "object", "required": ["currency"]}

    for message in ("restarted", "has just changed"):
        with pytest.raises(ToolUnreachable, match=message):
            await tools.call("s.answer", {"status": 200})

    assert server.calls == []
    assert tools.catalogue["s.answer"].parameters == server.schema


@pytest.mark.skipif(not FILESYSTEM, reason="needs mcp-server-filesystem on PATH")
async def test_the_official_filesystem_server_reads_and_writes(configure, tmp_path):
    registry = await configure('[tools.files]\ncommand = ["mcp-server-filesystem", "."]', {"in.txt": "1 2 3"})
    tools = registry.toolbox("default")

    read = await tools.call("files.read_text_file", {"path": str(tmp_path / "in.txt")})
    total = await tools.call("python", {"code": "sum(map(int, content.split()))", "variables": read})
    await tools.call("files.write_file", {"path": str(tmp_path / "out.txt"), "content": str(total)}, "k1")

    assert (tmp_path / "out.txt").read_text() == "6"
    access = [tools.catalogue[f"files.{name}"].access for name in ("read_text_file", "write_file", "edit_file")]
    assert access == ["read", "idempotent_write", "write"]
    with pytest.raises(ToolFailed, match="ENOENT"):
        await tools.call("files.read_text_file", {"path": str(tmp_path / "absent.txt")})
