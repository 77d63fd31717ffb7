import asyncio
from pathlib import Path

import pytest

from graphs.errors import OutcomeUnknown, ToolFailed

SOURCE = f"[tools.my]\npython = '{Path(__file__).parent / 'servers/python_tools.py'}'\nread_only = ['read_*']\n"


@pytest.fixture
async def tools(configure):
    return (await configure(SOURCE)).toolbox("default")


async def test_the_idempotency_key_is_hidden_and_injected(tools):
    assert await tools.call("my.pay", {"amount": 1}, "k1") == {"key": "k1", "day": "2026-01-02"}
    assert await tools.call("my.pay_later", {"amount": 1, "idempotency_key": "forged"}, "k2") == {"key": "k2"}
    for name in ("my.pay", "my.pay_later"):
        schema = tools.catalogue[name].parameters
        assert list(schema["properties"]) == schema["required"] == ["amount"]
        assert schema["additionalProperties"] is False


async def test_a_return_type_is_the_result_shape_if_it_says_anything(tools):
    assert list(tools.catalogue["my.pay"].returns["properties"]) == ["key", "day"]
    assert tools.catalogue["my.pay_later"].returns is None


@pytest.mark.parametrize("name", ["my.fail", "my.fail_later"])
async def test_a_tool_that_raises_has_failed_unless_it_lost_contact(tools, name):
    failed = ["value", "handled", "exit", "stop", "refused", "httpx refused", "404"]
    unknown = ["timeout", "reset", "httpx timeout", "httpx dropped", "requests timeout", "requests dropped"]
    unknown += ["503", "wrapped", "grouped", "cancelled"]

    errors = await asyncio.gather(*(tools.call(name, {"how": how}) for how in failed + unknown), return_exceptions=True)

    assert [type(error) for error in errors] == [ToolFailed] * len(failed) + [OutcomeUnknown] * len(unknown)
    assert str(errors[0]) == "ValueError: no such order"


@pytest.mark.parametrize("kind", ["huge", "endless"])
async def test_a_result_that_cannot_be_stored_fails_a_read_but_never_a_write(tools, kind):
    with pytest.raises(ToolFailed, match="ran, but"):
        await tools.call("my.read_odd", {"kind": kind})
    with pytest.raises(OutcomeUnknown, match="ran, but"):
        await tools.call("my.write_odd", {"kind": kind})


async def test_blocking_tools_run_side_by_side(tools):
    arrivals = await asyncio.gather(*(tools.call("my.meet", {"size": 64}) for _ in range(64)))

    assert sorted(arrivals) == list(range(64))


async def test_an_async_tool_that_blocks_does_not_block_the_service(tools):
    blocked = asyncio.create_task(tools.call("my.meet_in_a_coroutine", {"size": 2}))
    await asyncio.sleep(0.05)

    assert {await tools.call("my.meet", {"size": 2}), await blocked} == {0, 1}


async def test_a_call_can_time_out_or_be_cancelled(configure):
    tools = (await configure(SOURCE + "timeout = 0.2")).toolbox("default")
    with pytest.raises(OutcomeUnknown, match="no answer in"):
        await tools.call("my.nap", {})
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(tools.call("my.nap", {}), 0.02)


async def test_a_file_saved_on_windows_imports_its_siblings(configure):
    code = '\ufefffrom langchain_core.tools import tool\r\nimport shop_rates\r\n@tool\r\ndef rate():\r\n "Rate."\r\n'
    files = {"shop.py": code + " return shop_rates.VAT", "shop_rates.py": "VAT = 20"}
    registry = await configure('[tools.shop]\npython = "shop.py"', files)

    assert await registry.toolbox("default").call("shop.rate", {}) == 20


@pytest.mark.parametrize("kind", ["def", "async def"])
async def test_arguments_are_never_taken_for_an_envelope_and_a_config_is_still_given(configure, kind):
    code = "from langchain_core.runnables import RunnableConfig\nfrom langchain_core.tools import tool\n"
    code += f"@tool\n{kind} log(type: str, config: RunnableConfig):\n 'Log.'\n return [type, config['configurable']]"
    tools = (await configure('[tools.shop]\npython = "shop.py"', {"shop.py": code})).toolbox("default")

    assert await tools.call("shop.log", {"type": "tool_call"}) == ["tool_call", {}]


@pytest.mark.parametrize(
    ("line", "clash"),
    [
        ("from app.models import Order", "app"),
        ("def later(): import examples", "examples"),
        ("import shop_helpers", "app"),
        ("from graphs.errors import OutcomeUnknown", None),
    ],
)
async def test_a_sibling_that_wayplans_own_package_would_hide_is_named(configure, tmp_path, line, clash):
    for folder in ("app", "graphs"):
        (tmp_path / folder).mkdir()
    files = {"app/models.py": "", "examples.py": "", "graphs/sales.svg": "", "shop_helpers.py": "import app.models"}
    code = f"{line}\nfrom langchain_core.tools import tool\n@tool\ndef rate():\n 'Rate.'"

    [source] = (await configure('[tools.shop]\npython = "shop.py"', files | {"shop.py": code})).sources()

    assert source.up == (clash is None)
    assert source.up or (f"`{clash}` beside it" in source.error and "MCP or OpenAPI" in source.error)


AWKWARD = """
import socket
from datetime import date

from langchain_core.tools import Tool, tool
from pydantic import AliasChoices, BaseModel, Field


class Release(BaseModel):
    on: date


class Mail(BaseModel):
    sender: str = Field(alias="from")


class ByName(BaseModel, validate_by_name=True, validate_by_alias=False):
    dry_run: bool = Field(False, alias="dryRun")


class ByChoice(BaseModel):
    dry_run: bool = Field(False, alias="dryRun", validation_alias=AliasChoices("dry", "dry_run"))


by_name = tool("by_name", description="Try.", args_schema=ByName)(lambda dry_run: dry_run)
by_choice = tool("by_choice", description="Try.", args_schema=ByChoice)(lambda dry_run: dry_run)


@tool(description="Deploy.")
def deploy(service: str, config: Release | None = None):
    return [service, config and config.on.year]


@tool(description="Deploy later.")
async def deploy_later(config: dict):
    return config


@tool(description="Mail.", args_schema=Mail)
def mail(sender):
    return sender


@tool(description="Run.")
def run(args: list[str]): ...


@tool(description="Listen.")
def listen(connection: socket.socket): ...


shout = Tool(name="shout", description="Shout.", func=str.upper)
"""


@pytest.fixture
async def awkward(configure):
    return await configure('[tools.my]\npython = "awkward.py"', {"awkward.py": AWKWARD})


@pytest.mark.parametrize(
    ("name", "args", "result"),
    [
        ("my.deploy", {"service": "api", "config": {"on": "2026-01-02"}}, ["api", 2026]),
        ("my.deploy", {"service": "api"}, ["api", None]),
        ("my.deploy_later", {"config": {"replicas": 3}}, {"replicas": 3}),
        ("my.mail", {"sender": "me"}, "me"),
        ("my.by_name", {"dry_run": True}, True),
        ("my.by_choice", {"dry_run": True}, True),
        ("my.shout", {"tool_input": "hi"}, "HI"),
    ],
)
async def test_each_argument_that_the_schema_shows_reaches_the_function(awkward, name, args, result):
    tools = awkward.toolbox("default")

    assert tools.catalogue[name].surely_accepts(args)
    assert await tools.call(name, args) == result


async def test_a_tool_that_cannot_be_called_is_left_out_by_name_and_the_rest_are_offered(awkward):
    [source] = awkward.sources()

    assert (source.up, source.tools) == (True, 6)
    assert [warning.partition(":")[0] for warning in source.warnings] == [
        "The tool run is left out",
        "The tool listen is left out",
    ]
