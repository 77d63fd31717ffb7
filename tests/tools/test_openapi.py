import json

import pytest
import yaml

from graphs.catalogue import describe_catalogue
from graphs.errors import OutcomeUnknown, ToolFailed, ToolUnreachable
from tests.tools.servers.loopback import free_port, serve
from tests.tools.servers.shop_api import shop_api


@pytest.fixture(scope="module")
def served():
    app = shop_api()
    with serve(app) as url:
        yield app, url


@pytest.fixture
def server(served):
    served[0].state.requests.clear()
    served[0].state.refunds.clear()
    return served[0].state


@pytest.fixture
async def tools(configure, served):
    source = f'[tools.shop]\nopenapi = "{served[1]}/openapi.json"\nheaders.X-Token = "shop-secret"\ntimeout = 2\n'
    return (await configure(source + 'read_only = ["add_note*"]')).toolbox("default")


async def test_the_method_gives_the_access_and_the_operator_adds_to_it(tools):
    names = ["list_orders", "put_order", "delete_order", "refund", "add_note_notes_post"]

    access = [tools.catalogue[f"shop.{name}"].access for name in names]

    assert access == ["read", "idempotent_write", "idempotent_write", "write", "read"]
    text = describe_catalogue(tools.catalogue, "", 5000)
    assert 'returns: [{id: string, status: "late"|"sent", shipping?: number}]' in text


async def test_a_refund_is_found_and_sent_with_its_key(tools, server):
    [late] = await tools.call("shop.list_orders", {"status": ["late", "lost"]})
    result = await tools.call("shop.refund", {"id": late["id"], "amount": late["shipping"], "note": None}, "k1")

    assert result == {"state": "refunded"}
    assert server.refunds == [("a1", 5, "k1")]
    assert set(tools.catalogue["shop.refund"].parameters["properties"]) == {"id", "amount", "note"}
    with pytest.raises(ToolFailed, match=r"HTTP 404.*There is no order zz"):
        await tools.call("shop.refund", {"id": "zz", "amount": 1}, "k2")


async def test_configured_headers_are_sent_hidden_and_redacted(tools):
    name = "shop.add_note_notes_post"

    assert await tools.call(name, {"text": "a&b", "x-by": "me"}) == {"text": "a&b", "token": "[redacted]", "by": "me"}
    assert "x-token" not in tools.catalogue[name].parameters["properties"]
    with pytest.raises(ToolFailed, match="not sent"):
        await tools.call(name, {"text": "a", "x-by": "me\r\nX-Admin: 1"})


async def test_a_path_parameter_cannot_reach_another_operation(tools, server):
    assert (await tools.call("shop.put_order", {"id": "a b?c#é%", "status": "sent"}))["id"] == "a b?c#é%"
    for id in ("", "..", "a1/refunds", "%2e%2e"):
        with pytest.raises(ToolFailed, match="not sent"):
            await tools.call("shop.delete_order", {"id": id})

    assert server.requests == []
    assert await tools.call("shop.delete_order", {"id": "a1"}) is None
    assert "cookie" not in server.requests[0].headers


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ({"status": 422}, ToolFailed),
        ({"status": 429}, ToolUnreachable),
        ({"status": 500}, OutcomeUnknown),
        ({"status": 303, "to": "/reply"}, OutcomeUnknown),
        ({"status": 307, "to": "/reply"}, ToolFailed),
        ({"body": "{cut"}, OutcomeUnknown),
        ({"fault": "drop"}, OutcomeUnknown),
        ({"fault": "huge"}, OutcomeUnknown),
        ({"fault": "slow"}, OutcomeUnknown),
    ],
)
async def test_a_write_is_sent_once_and_gets_its_verdict(tools, server, reply, verdict):
    with pytest.raises(verdict):
        await tools.call("shop.write_reply", reply, "k1")

    assert len(server.requests) == 1


async def test_a_read_follows_redirects_only_on_its_own_server(tools):
    assert len(await tools.call("shop.read_reply", {"status": 302, "to": "/orders"})) == 2
    other = shop_api()
    with serve(other) as url, pytest.raises(ToolFailed, match="not followed"):
        await tools.call("shop.read_reply", {"status": 302, "to": f"{url}/orders"})
    assert other.state.requests == []


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
async def test_a_description_in_a_file_works_once_its_server_is_up(configure, dump):
    app, port = shop_api(), free_port()
    source = f'[tools.shop]\nopenapi = "api.txt"\nbase_url = "http://127.0.0.1:{port}?api_key=in-the-query"'
    tools = (await configure(source, {"api.txt": "\ufeff" + dump(app.openapi())})).toolbox("default")

    with pytest.raises(ToolUnreachable):
        await tools.call("shop.refund", {"id": "a1", "amount": 1}, "k1")
    with serve(app, port):
        assert len(await tools.call("shop.list_orders", {"status": ["late"]})) == 1
    assert app.state.requests[0].query_params["api_key"] == "in-the-query"


async def test_a_hand_written_description_with_bare_numbers_and_no_operation_ids(configure, served):
    description = f"""
        openapi: 3.0.3
        info: {{title: Shop, version: 1.0}}
        servers: [{{url: "{{scheme}}:{served[1].partition(":")[2]}", variables: {{scheme: {{default: http}}}}}}]
        paths:
          /orders:
            get:
              parameters: [{{name: status, in: query, schema: {{type: string, nullable: true}}}}]
              responses: {{200: {{description: Orders}}}}
    """
    tools = (await configure('[tools.shop]\nopenapi = "api.yaml"', {"api.yaml": description})).toolbox("default")

    assert len(await tools.call("shop.get_orders", {"status": None})) == 2


async def test_a_swagger_2_description(configure, served):
    description = f"""
        swagger: "2.0"
        host: {served[1].removeprefix("http://")}
        schemes: [http]
        definitions:
          Refund: {{type: object, required: [amount], properties: {{amount: {{type: number}}}}}}
        parameters:
          id: {{name: id, in: path, required: true, type: string}}
        paths:
          /orders:
            get:
              parameters: [{{name: status, in: query, type: array, items: {{type: string}}, collectionFormat: multi}}]
          /orders/{{id}}/refunds:
            parameters: [$ref: "#/parameters/id"]
            post:
              operationId: refund
              parameters: [{{name: body, in: body, required: true, schema: {{$ref: "#/definitions/Refund"}}}}]
          /notes:
            post:
              parameters: [{{name: text, in: formData, type: string}}, {{name: x-token, in: header, type: string}}]
    """
    tools = (await configure('[tools.shop]\nopenapi = "api.yaml"', {"api.yaml": description})).toolbox("default")

    assert len(await tools.call("shop.get_orders", {"status": ["late", "lost"]})) == 1
    assert await tools.call("shop.refund", {"id": "b2", "amount": 2}, "k1") == {"state": "refunded"}
    assert tools.catalogue["shop.refund"].parameters["required"] == ["amount", "id"]
    assert (await tools.call("shop.post_notes", {"text": "hi", "x-token": "t"}))["text"] == "hi"


@pytest.mark.parametrize(
    ("description", "message"),
    [
        ("<html>", "is a web page"),
        ("Hello", "not an OpenAPI"),
        ('{"openapi": "3.1.0", "paths": {}}', "Set base_url"),
        ("{", "JSONDecodeError"),
    ],
)
async def test_an_unusable_description_is_reported(configure, description, message):
    registry = await configure('[tools.shop]\nopenapi = "api.json"', {"api.json": description})

    assert message in registry.sources()[0].error
