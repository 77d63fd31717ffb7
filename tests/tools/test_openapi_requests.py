"""What arrives at the server, for the less common things that a description can say."""

from typing import Annotated

import pytest
from fastapi import FastAPI, Form, Request, UploadFile

from graphs.errors import ToolFailed
from tests.tools.servers.loopback import free_port, serve

NOTE = {"filename": "note.txt", "text": "Grüße"}
IMAGE = {"filename": "dot.png", "base64": "AP8="}
NOTE_SEEN, IMAGE_SEEN = ["note.txt", "text/plain", "Grüße".encode().hex()], ["dot.png", "image/png", "00ff"]


@pytest.fixture(scope="module")
def url():
    app = FastAPI()

    @app.post("/folders/{folder}", operation_id="upload")
    def upload(
        folder: str, main: UploadFile, more: list[UploadFile] | None = None, public: Annotated[bool, Form()] = False
    ):
        files = [[file.filename, file.content_type, file.file.read().hex()] for file in [main, *(more or [])]]
        return [folder, public, *files]

    @app.post("/{path:path}", include_in_schema=False)
    async def echo(request: Request):
        return [request.url.path, request.headers.get("content-type"), (await request.body()).decode()]

    with serve(app) as url:
        yield url


@pytest.fixture
def described(configure):
    async def open_tools(description, more=""):
        registry = await configure(f'[tools.api]\nopenapi = "api.yaml"\n{more}', {"api.yaml": description})
        assert registry.sources()[0].error is None
        return registry.toolbox("default")

    return open_tools


async def test_files_are_uploaded_with_their_names_beside_other_fields(configure, url):
    tools = (await configure(f'[tools.api]\nopenapi = "{url}/openapi.json"')).toolbox("default")
    args = {"folder": "a", "main": NOTE, "more": [IMAGE, NOTE], "public": True}

    assert tools.catalogue["api.upload"].surely_accepts(args)
    assert await tools.call("api.upload", args) == ["a", True, NOTE_SEEN, IMAGE_SEEN, NOTE_SEEN]
    with pytest.raises(ToolFailed, match=r"not sent.*base64"):
        await tools.call("api.upload", {"folder": "a", "main": IMAGE | {"base64": "?"}})


async def test_a_swagger_2_description_keeps_its_files_body_types_and_nulls(described, url):
    tools = await described(
        """
        swagger: "2.0"
        paths:
          /folders/a: {post: {operationId: upload, parameters: [{name: main, in: formData, type: file}]}}
          /text:
            post: {consumes: [text/plain], parameters: [{name: body, in: body, schema: {type: string}}]}
          /either:
            post:
              consumes: [application/xml, "application/json;charset=UTF-8"]
              parameters: [{name: body, in: body, schema: {type: string}}]
          /patch:
            post:
              consumes: [application/merge-patch+json]
              parameters:
                - {name: body, in: body, schema: {type: object, properties: {note: {type: string, x-nullable: true}}}}
        """,
        f'base_url = "{url}"',
    )

    assert await tools.call("api.upload", {"main": IMAGE}) == ["a", False, IMAGE_SEEN]
    assert await tools.call("api.post_text", {"body": "hi"}) == ["/text", "text/plain", "hi"]
    assert await tools.call("api.post_either", {"body": "hi"}) == ["/either", "application/json", '"hi"']
    assert tools.catalogue["api.post_patch"].surely_accepts({"note": None})
    assert (await tools.call("api.post_patch", {"note": None}))[1:] == [
        "application/merge-patch+json",
        '{"note": null}',
    ]


@pytest.mark.parametrize(
    ("base_path", "paths"), [(None, ["/v1/a", "/path/b", "/own/c"]), ("/test", ["/test/a", "/test/b", "/test/c"])]
)
async def test_an_operations_own_server_counts_unless_the_operator_names_one(described, url, base_path, paths):
    description = f"""
        openapi: 3.1.0
        servers: [url: "{url}/v1"]
        paths:
          /a: {{post: {{}}}}
          /b: {{servers: [url: /path], post: {{}}}}
          /c: {{servers: [url: /path], post: {{servers: [url: "{url}/own"]}}}}
    """
    tools = await described(description, f'base_url = "{url}{base_path}"' if base_path else "")

    assert [(await tools.call(f"api.post_{name}", {}))[0] for name in "abc"] == paths


async def test_a_yaml_word_is_text_where_the_description_means_text(described, url):
    description = """
        openapi: 3.1.0
        paths:
          /a:
            post:
              parameters:
                - {name: pick, in: query, required: no, schema: {type: string, enum: [NO, on, 12:30, 007, 1e3]}}
                - {name: size, in: query, schema: {type: integer, enum: [+1, 0xFF], example: 4512e789}}
                - {name: where, in: query, schema: {type: object, properties: {on: {type: boolean}}}}
    """
    tool = (await described(description, f'base_url = "{url}"')).catalogue["api.post_a"]

    pick, size, where = tool.parameters["properties"].values()
    assert (pick["enum"], tool.parameters["required"]) == (["NO", "on", "12:30", "007", "1e3"], [])
    assert (size["enum"], list(where["properties"])) == ([1, 255], ["on"])


@pytest.mark.parametrize("version", ["openapi: 3.0.3", "openapi: 3.1.0", 'swagger: "2.0"'])
async def test_a_parameter_that_only_the_path_names_is_an_argument(described, url, version):
    tools = await described(
        f"""
        {version}
        paths:
          /shops/{{shop}}/orders/{{id}}:
            parameters: [{{name: shop, in: path, required: true, type: string, schema: {{type: string}}}}]
            post: {{operationId: close, responses: {{}}}}
        """,
        f'base_url = "{url}"',
    )

    assert sorted(tools.catalogue["api.close"].parameters["required"]) == ["id", "shop"]
    assert (await tools.call("api.close", {"shop": "north", "id": 7}))[0] == "/shops/north/orders/7"
    with pytest.raises(ToolFailed, match="the path parameter id is empty"):
        await tools.call("api.close", {"shop": "north", "id": ""})


@pytest.mark.parametrize("path", ["/orders{?page}", "/orders/{id:[0-9]{3}}", "/orders/{rest+}"])
async def test_a_template_that_is_no_plain_name_is_not_guessed_at(described, url, path):
    description = f'openapi: 3.1.0\npaths: {{"{path}": {{post: {{operationId: close, responses: {{}}}}}}}}'
    tools = await described(description, f'base_url = "{url}"')

    assert not tools.catalogue["api.close"].parameters.get("properties")
    with pytest.raises(ToolFailed, match="not sent"):
        await tools.call("api.close", {})


async def test_an_operation_on_another_server_is_left_out(configure, url):
    description = f"""
        openapi: 3.1.0
        servers: [url: "{url}"]
        paths: {{/a: {{post: {{}}}}, /b: {{servers: [url: "https://uploads.test"], post: {{}}}}}}
    """
    registry = await configure('[tools.api]\nopenapi = "api.yaml"', {"api.yaml": description})

    assert set(registry.toolbox("default").catalogue) == {"python", "api.post_a"}
    assert "post_b is left out: it is on uploads.test" in registry.sources()[0].warnings[0]


async def test_an_examination_finds_a_server_that_is_down_behind_a_sound_description(configure, url):
    source = f'openapi = "{url}/openapi.json"'
    registry = await configure(f'[tools.a]\n{source}\n[tools.b]\n{source}\nbase_url = "http://127.0.0.1:{free_port()}"')

    answers, silent = await registry.examine()

    assert (answers.up, silent.up, silent.error.startswith("Cannot connect")) == (True, False, True)


async def test_a_description_that_was_asked_for_without_the_headers_says_so(configure, url):
    source = f'openapi = "{url}/private.json"\nbase_url = "http://127.0.0.1:{free_port()}"\nheaders.X-Key = "a-secret"'

    registry = await configure(f"[tools.api]\n{source}")

    assert "headers go only to base_url's server" in registry.sources()[0].error
