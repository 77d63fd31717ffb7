"""The built-in `http.get` tool."""

import asyncio
import re
from contextlib import suppress

import httpx2
lazy from bs4 import BeautifulSoup
lazy from bs4.element import NavigableString
lazy from markdownify import MarkdownConverter

from app.tools.egress import AllowList, EgressRefused, guarded_client
from app.tools.http_client import Reply, exchange
from app.tools.settings import HttpSettings
from app.tools.source import Call, Source, UnreadableResult
from graphs.data import Json
from graphs.errors import ToolFailed
from graphs.ports import ToolSpec

PARAMETERS = {
    "type": "object",
    "properties": {
        "url": {"type": "string"},
        "params": {"type": "object", "description": "Added to the query string, safely encoded."},
    },
    "required": ["url"],
    "additionalProperties": False,
}
PAGE_TYPES = ("text/html", "application/xhtml+xml")
NOT_CONTENT = "script, style, noscript, template, svg, iframe, nav, [hidden]"
MAX_PAGE_BYTES = 5 * 1024 * 1024


class HttpSource(Source):
    kind = "http"

    def __init__(self, settings: HttpSettings) -> None:
        self._hosts = ", ".join("any public host" if entry == "*" else entry for entry in settings.allow)
        self._client = guarded_client(AllowList(settings.allow), settings.timeout)

    async def load(self) -> list[ToolSpec]:
        description = f"Fetch a URL. Returns JSON as data, and a web page as readable text. Reaches: {self._hosts}."
        return [ToolSpec("get", description, PARAMETERS, "read")]

    async def call(self, call: Call) -> Json:
        try:
            url = httpx2.URL(call.args["url"])
            if params := call.args.get("params"):
                url = url.copy_merge_params(params)
            # The client itself checks where each redirect leads.
            reply = await exchange(self._client, self._client.build_request("GET", url), lambda source, target: True)
        except (EgressRefused, httpx2.InvalidURL) as error:
            raise ToolFailed(str(error)) from None
        return await asyncio.to_thread(_readable_text, reply) if reply.media_type in PAGE_TYPES else reply.value

    async def close(self) -> None:
        await self._client.aclose()


def _readable_text(reply: Reply) -> str:
    """The page as Markdown, with links that can be fetched as they stand."""
    if len(reply.body) > MAX_PAGE_BYTES:
        raise UnreadableResult(f"the page is larger than {MAX_PAGE_BYTES >> 20} MiB")
    page = BeautifulSoup(reply.text, "html.parser")
    for element in page.select(NOT_CONTENT):
        element.decompose()
    base = reply.response.url
    if declared := page.select_one("base[href]"):
        with suppress(httpx2.InvalidURL, ValueError):
            base = base.join(str(declared["href"]))
    for link in page.select("a[href]"):
        try:
            link["href"] = str(base.join(str(link["href"])))
        except httpx2.InvalidURL, ValueError:
            del link["href"]
    for image in page.select("img"):
        image.replace_with(str(image.get("alt", "")))
    for piped in page.find_all(string=re.compile(r"\|")):
        if piped.find_parent(("td", "th")) and type(piped) is NavigableString:
            piped.replace_with(piped.replace("|", r"\|"))
    converter = MarkdownConverter(
        heading_style="atx", escape_underscores=False, escape_asterisks=False, sup_symbol="<sup>", sub_symbol="<sub>"
    )
    try:
        text = converter.convert_soup(page)
    except RecursionError:
        text = page.get_text("\n")
    return re.sub(r"\n{3,}", "\n\n", text).strip()
