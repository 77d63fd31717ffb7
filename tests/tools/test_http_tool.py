import asyncio
import socket

import httpx2
import pytest
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.tools.egress import AllowList, EgressRefused, guarded_client, is_public
from graphs.errors import ToolFailed
from tests.tools.servers.loopback import serve

PAGE = """<meta charset="windows-1252"><style>p {}</style><nav>Menu</nav>
<h1>Café</h1><script>track()</script><p>See <a href="/prices">our prices</a>.</p>"""

XML = '<?xml version="1.0" encoding="ISO-8859-1"?><name>Müller</name>'


@pytest.fixture(scope="module")
def site():
    app = FastAPI()
    app.state.hosts = []

    @app.get("/data")
    def data(request: Request):
        app.state.hosts.append(request.headers["host"])
        return dict(request.query_params)

    app.get("/page")(lambda: HTMLResponse(PAGE.encode("cp1252"), headers={"content-type": "text/html"}))
    app.get("/bytes")(lambda hex, type: Response(bytes.fromhex(hex), headers={"content-type": type} if type else {}))
    app.get("/go")(lambda to: RedirectResponse(to))
    app.get("/loop")(lambda: RedirectResponse("/loop"))
    with serve(app) as url:
        yield url, app.state.hosts


@pytest.fixture
async def get(configure):
    tools = (await configure('[http]\nallow = ["127.0.0.1"]')).toolbox("default")
    return lambda url, **params: tools.call("http.get", {"url": url, "params": params})


async def test_there_is_no_http_tool_until_a_host_is_allowed(configure):
    assert list((await configure("[http]\nallow = []")).toolbox("default").catalogue) == ["python"]


async def test_json_comes_as_data_and_a_page_as_readable_text(get, site):
    url, _ = site

    assert await get(f"{url}/data?a=1", q="x&y") == {"a": "1", "q": "x&y"}
    assert await get(f"{url}/go", to="/page") == f"# Café\n\nSee [our prices]({url}/prices)."


@pytest.mark.parametrize(
    ("content_type", "body", "result"),
    [
        ("text/html; charset=utf-8", "Grüße aus Köln ".encode() + b"\xff", "Grüße aus Köln \ufffd"),
        ("text/html; charset=iso-8859-1", "5 €".encode("cp1252"), "5 €"),
        ("text/html", "\ufeffKöln".encode("utf-16-le"), "Köln"),
        ("application/xml", XML.encode("latin-1"), XML),
        ("application/xml", "<a><meta charset='latin1'/>ö</a>".encode(), "<a><meta charset='latin1'/>ö</a>"),
        ("application/json", '"<meta charset=latin1>ü"'.encode(), "<meta charset=latin1>ü"),
        ("", b"%PDF\0\xff", {"content_type": "", "base64": "JVBERgD/"}),
        ("text/html", b"10<sup>3</sup>", "10<sup>3</sup>"),
        ("text/html", b'<base href="http://docs.test/v2/"><a href="a">A</a>', "[A](http://docs.test/v2/a)"),
        ("text/html", b"<table><tr><th>a|b</th></tr></table>c|d", "| a\\|b |\n| --- |\n\nc|d"),
    ],
)
async def test_a_page_says_what_a_browser_would_show(get, site, content_type, body, result):
    assert await get(f"{site[0]}/bytes", hex=body.hex(), type=content_type) == result


async def test_a_host_off_the_list_is_not_reached_even_by_redirect(get, site):
    url, hosts = site
    hosts.clear()
    other = url.replace("127.0.0.1", "localhost") + "/data"

    for attempt in (get(other), get(f"{url}/go", to=other)):
        with pytest.raises(ToolFailed, match="not on the allow-list"):
            await attempt
    assert hosts == []


async def test_endless_redirects_and_bad_addresses_fail(get, site):
    for url in (f"{site[0]}/loop", "notes.txt", "ftp://127.0.0.1/", "http://127.0.0.1:port/"):
        with pytest.raises(ToolFailed):
            await get(url)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
async def test_a_star_does_not_reach_this_machine(site, host):
    async with guarded_client(AllowList(["*"]), 5) as client:
        with pytest.raises(EgressRefused, match="not a public address"):
            await client.get(site[0].replace("127.0.0.1", host) + "/data")


async def test_the_connection_goes_to_the_address_that_was_checked(site, monkeypatch):
    url, hosts = site
    looked_up = []

    async def look_up(host, *args, **kwargs):
        looked_up.append(host)
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", 0))]

    monkeypatch.setattr(asyncio.get_running_loop(), "getaddrinfo", look_up)
    async with guarded_client(AllowList(["shop.test"]), 5) as client:
        await client.get(url.replace("127.0.0.1", "shop.test") + "/data")

    assert looked_up == ["shop.test"]
    assert hosts[-1].startswith("shop.test:")


def test_only_public_addresses_count_as_public():
    private = ["10.0.0.1", "127.0.0.2", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "192.0.0.99", "::1"]
    private += ["::", "fe80::1", "fd00::1", "ff0e::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::a00:1"]
    public = ["93.184.215.14", "2606:2800::1", "64:ff9b::5db8:d70e"]

    assert list(filter(is_public, private + public)) == public


def test_entries_match_whole_names_and_ports():
    allow = AllowList(["Shop.test", "*.docs.test", "api.test:8443", "[::1]", "bücher.test"])

    def allowed(url, address="93.184.215.14"):
        try:
            allow.check(httpx2.URL(url), [address])
        except EgressRefused:
            return False
        return True

    good = [
        "http://SHOP.test./",
        "https://a.b.docs.test",
        "https://api.test:8443",
        "http://[::1]",
        "http://bücher.test",
    ]
    bad = ["http://myshop.test", "http://shop.test.x.test", "http://shop.test@x.test", "http://xdocs.test"]
    assert list(filter(allowed, [*good, *bad, "https://api.test"])) == good
    assert allowed("http://shop.test", "10.0.0.1")
    assert not allowed("http://a.docs.test", "10.0.0.1")
