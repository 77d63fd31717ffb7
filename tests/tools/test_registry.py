import asyncio
import subprocess
import sys

import pytest

from app.config import SetupError
from graphs.errors import ToolFailed, ToolUnreachable

SHOP = '''
from langchain_core.tools import tool

@tool
def list_orders() -> list:
    """List orders."""
    return [1]

@tool
def set_status(status: str):
    """Set a status."""

@tool
def refund(order: int):
    """Refund an order."""
'''
SOURCE = '[tools.shop]\npython = "shop.py"\n'


@pytest.mark.parametrize("prefix", ["", "shop."])
async def test_the_operator_says_what_each_tool_may_do(configure, prefix):
    patterns = {"include": "*", "read_only": "list_*", "idempotent": "set_*", "confirm": "refund"}
    policy = "\n".join(f'{key} = ["{prefix}{pattern}"]' for key, pattern in patterns.items())
    registry = await configure(SOURCE + policy, {"shop.py": SHOP})

    assert {name: (spec.access, spec.confirm) for name, spec in registry.toolbox("default").catalogue.items()} == {
        "python": ("read", False),
        "shop.list_orders": ("read", False),
        "shop.set_status": ("idempotent_write", False),
        "shop.refund": ("write", True),
    }


@pytest.mark.parametrize(
    ("pattern", "confirmed", "ending"),
    [
        ("refnud", ["shop.set_status", "shop.refund"], ", so every write of this source needs confirmation."),
        ("delete_*", [], "."),
        ("sho*", [], "."),
    ],
)
async def test_a_pattern_that_matches_nothing_is_reported_and_a_name_fails_safe(configure, pattern, confirmed, ending):
    registry = await configure(SOURCE + f'read_only = ["list_*"]\nconfirm = ["{pattern}"]', {"shop.py": SHOP})

    assert registry.sources("default")[0].warnings == [f"The confirm pattern '{pattern}' matches no tool{ending}"]
    assert [name for name, spec in registry.toolbox("default").catalogue.items() if spec.confirm] == confirmed


async def test_a_run_has_only_its_tenants_tools_that_it_asked_for(configure):
    shared = '[tools.shared]\npython = "shop.py"\ntenants = ["*"]\ninclude = ["list_*"]\n'
    registry = await configure(SOURCE + shared, {"shop.py": SHOP})

    assert list(registry.toolbox("default2").catalogue) == ["python", "shared.list_orders"]
    assert [source.name for source in registry.sources("default2")] == ["shared"]
    assert list(registry.toolbox("default", ["shop.re*"]).catalogue) == ["python", "shop.refund"]
    assert registry.toolbox("default").catalogue is registry.toolbox("default").catalogue
    for tools in (registry.toolbox("default2"), registry.toolbox("default", ["shared.*"])):
        with pytest.raises(ToolUnreachable, match="no tool named"):
            await tools.call("shop.refund", {"order": 1})


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[tools.shop]", "exactly one of python, command, url, openapi"),
        (SOURCE + 'command = ["x"]', "exactly one of"),
        (SOURCE + 'readonly = ["x"]', "shop.readonly is not a setting; did you mean read_only"),
        (SOURCE + "zzz = 1", "shop.zzz: Extra inputs"),
        (SOURCE + 'confirm = "refund"', "shop.confirm: Input should be a valid list"),
        (SOURCE + 'env.PATH = "elsewhere"', "PATH already has another value"),
        (SOURCE + "timeout = 0", "shop.timeout"),
        (SOURCE + 'headers = {a = "b"}', "headers applies only to a source with url or openapi"),
        ('[tools.shop]\npython = "gone.py"', "there is no file .*gone.py"),
        ('[tools.shop]\nurl = "localhost:80"', "starts with http"),
        ('[tools.shop]\ncommand = ["x", "${NOT_SET_ANYWHERE}"]', "set the environment variable NOT_SET_ANYWHERE"),
        ('[tools."a.b"]\ncommand = ["x"]', "should match pattern"),
        ('[tools.python]\ncommand = ["x"]', "built-in"),
        ('[http]\nallow = ["https://example.com/"]', "is not a host"),
    ],
)
async def test_a_mistake_in_the_file_stops_start_up_by_name(configure, toml, message):
    with pytest.raises(SetupError, match=message):
        await configure(toml, {"shop.py": SHOP})


async def test_a_broken_source_is_reported_and_comes_back_on_refresh(configure, tmp_path, monkeypatch):
    monkeypatch.setattr("app.tools.connection.RETRY_SECONDS", 0)
    registry = await configure(
        SOURCE + '[tools.late]\npython = "late.py"', {"shop.py": SHOP, "late.py": "import not_installed"}
    )
    tools = registry.toolbox("default")
    shop, late = registry.sources("default")
    assert (shop.up, shop.tools, late.up) == (True, 3, False)
    assert "No module named 'not_installed'" in late.error
    refund = tools.catalogue["shop.refund"]

    (tmp_path / "late.py").write_text(SHOP)
    await registry.refresh(60)

    assert await tools.call("late.list_orders", {}) == [1]
    assert tools.catalogue["shop.refund"] is refund


async def test_a_slow_source_holds_up_nothing_and_joins_when_ready(configure, tmp_path):
    slow = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.01)\n{SHOP}"
    registry = await configure(SOURCE, {"shop.py": slow}, start_seconds=0.05)
    tools = registry.toolbox("default")
    assert registry.sources()[0].error == "It is still starting."

    (tmp_path / "go").touch()
    while "shop.refund" not in tools.catalogue:
        await asyncio.sleep(0.01)

    assert registry.sources()[0].up


async def test_secrets_are_redacted_and_ordinary_settings_are_not(configure, monkeypatch, tmp_path):
    secrets = {"SHOP_TOKEN": "t0k/en+1", "VALUE": "q8Zr2LmX91bKd03a", "OPENAI_API_KEY": "sk-0123456789abcdef"}
    ordinary = {"PWD": str(tmp_path), "REGION": "eu-west-1", "HOST": "shop.example.com"}
    for name, value in (secrets | ordinary).items():
        monkeypatch.setenv(name, value)
    echo = 'from langchain_core.tools import tool\n@tool\ndef echo(text: str, fail: bool = False):\n "Echo."\n'
    registry = await configure(
        SOURCE
        + """
        [tools.child]
        command = ["./absent", "${PWD}", "--api-key", "flag-secret", "postgres://me:in-a-url@${HOST}/db"]
        env = {A = "${SHOP_TOKEN}", B = "${VALUE}", C = "${REGION}", PASSWORD = "written-out", MODE = "production"}
        """,
        {"shop.py": echo + " if fail: raise ValueError(text)\n return {text: [text]}"},
    )
    tools = registry.toolbox("default")

    for secret in [*secrets.values(), "t0k%2Fen%2B1", "flag-secret", "in-a-url", "written-out"]:
        assert await tools.call("shop.echo", {"text": f"is {secret}"}) == {"is [redacted]": ["is [redacted]"]}
        with pytest.raises(ToolFailed, match=r"^ValueError: \[redacted\]$"):
            await tools.call("shop.echo", {"text": secret, "fail": True})
    for value in [*ordinary.values(), "production"]:
        assert registry.redact(value) == value


def test_a_hung_tool_does_not_stop_the_process_exiting_and_mcp_is_not_imported(tmp_path):
    (tmp_path / "wayplan.toml").write_text(SOURCE + "timeout = 0.1")
    (tmp_path / "shop.py").write_text(SHOP + "    import time; time.sleep(600)")
    program = """
import asyncio, pathlib, sys
from app.config import ConfigFile
from app.tools.registry import ToolRegistry

async def main():
    async with ToolRegistry(ConfigFile.read(pathlib.Path(sys.argv[1])), None, 60) as registry:
        call = registry.toolbox("default").call("shop.refund", {"order": 1})
        print(*await asyncio.gather(call, return_exceptions=True), {"mcp", "fastmcp"} & set(sys.modules))

asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "wayplan.toml"], capture_output=True, timeout=60)

    assert done.stdout.decode().strip() == "shop.refund gave no answer in 0.1 s. set()"


@pytest.mark.parametrize(
    ("setting", "value", "secret"),
    [
        ('env.WEBHOOK_ALERTS = "${V}"', "https://chat.test/abc/x7Kq92-LmPz01aB34-cD56eF78", "LmPz01aB34"),
        ('env.TARGET = "${V}"', "https://hooks.test/T0/B0/x7Kq92LmPz01aB34cD56eF78", "x7Kq92LmPz01aB34cD56eF78"),
        ('env.HEADERS = "${V}"', '{"Authorization": "Bearer ntn_12345", "Version": "2022"}', "ntn_12345"),
        ('env.HEADER = "${V}"', "X-Api-Key: abc123def", "abc123def"),
        ('env.ODBC = "${V}"', "Server=db;Pwd=so Sup3rS3cret;App=My App", "Sup3rS3cret"),
        ('env.DB = "mysql://me:${V}@db/shop"', "pa/ss#w0rd", "pa/ss#w0rd"),
    ],
)
async def test_a_secret_inside_a_longer_setting_is_redacted(configure, monkeypatch, setting, value, secret):
    monkeypatch.setenv("V", value)

    registry = await configure(f'[tools.child]\ncommand = ["./absent"]\n{setting}')

    assert secret not in registry.redact(f"Refused: {value}")


@pytest.mark.parametrize(
    "value",
    [
        "https://git.test/acme/customer_data_pipeline_v2",
        '{"sort_key": "created_at"}',
        "Note: keep it short",
        "/srv/data/reports",
    ],
)
async def test_a_long_setting_with_no_secret_is_left_alone(configure, monkeypatch, value):
    monkeypatch.setenv("V", value)

    registry = await configure('[tools.child]\ncommand = ["./absent", "${V}"]')

    assert registry.redact(value) == value
