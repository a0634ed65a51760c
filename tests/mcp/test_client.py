"""Drives `ctxgraph mcp` with the official Python client, on a copy of examples/shop.

CTXGRAPH_BIN names the binary. Each test runs under the newest protocol and under the `initialize` handshake.
"""

import asyncio
import json
import os
import re
import shutil
from pathlib import Path

import anyio
import jsonschema
import pytest
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.anyio

BINARY = str(Path(os.environ["CTXGRAPH_BIN"]).resolve())
SHOP = Path(__file__).parents[2] / "examples/shop"
VNAME = re.compile(r"kythe://shop\?lang=[a-z]+\?path=[\w./~%-]+#[\w.~%-]+")

# Each tool's arguments, and what its answer must hold.
CALLS = {
    "search": ({"query": "give a payment back", "kind": "method"}, "Gateway.refund"),
    "get_context": ({"query": "refund an order", "include_source": True}, "self.gateway.refund("),
    "get_overview": ({"path": "stock/store"}, "NewMem"),
    "get_source": ({"symbol": "Cart.clear"}, "this.picked.clear()"),
    "get_callers": ({"symbol": "Mem.Put"}, "through Store.Put"),
    "get_dependencies": ({"target": "Checkout.place", "direction": "deps"}, "Gateway.charge"),
    "get_implementations": ({"symbol": "Gateway"}, "GiftCards"),
    "get_impact": ({"symbol": "Gateway.refund"}, "test_checkout.py"),
    "get_path": ({"from": "Lessor.Grant", "to": "Mem.Put"}, "may run Mem.Put"),
    "get_routes": ({"query": "grant"}, "Server.handleGrant"),
    "get_graph_json": ({"query": "Cart"}, "Cart.total"),
}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def shop(tmp_path):
    return shutil.copytree(SHOP, tmp_path / "shop")


@pytest.fixture(params=["auto", "legacy"])
async def client(request, shop):
    async with connect(shop, mode=request.param) as connected:
        yield connected


def connect(folder, command=BINARY, args=("mcp",), mode="auto"):
    server = StdioServerParameters(command=command, args=list(args), cwd=folder)
    return Client(server, mode=mode, read_timeout_seconds=120)


async def answer(client, tool, arguments, is_error=False):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == is_error, result
    return result.content[0].text


async def tools_of(client):
    return {tool.name: tool for tool in (await client.list_tools()).tools}


async def test_every_tool_answers(client):
    tools = await tools_of(client)
    assert tools.keys() == CALLS.keys()
    for name, (arguments, expected) in CALLS.items():
        assert tools[name].annotations.read_only_hint
        jsonschema.Draft202012Validator.check_schema(tools[name].input_schema)
        jsonschema.validate({**arguments, "repo": "shop"}, tools[name].input_schema)
        assert expected in await answer(client, name, {**arguments, "repo": "shop"})


async def test_calls_may_overlap_the_first_build_and_each_other(client):
    calls = list(CALLS.items()) * 3
    texts = await asyncio.gather(*(answer(client, name, arguments) for name, (arguments, _) in calls))
    for (_, (_, expected)), text in zip(calls, texts, strict=True):
        assert expected in text


@pytest.mark.parametrize("centre", ["Gateway", "Mem.Put", "web/src/cart.ts"])
async def test_the_graph_follows_its_declared_schema(client, centre):
    schema = (await tools_of(client))["get_graph_json"].output_schema
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"nodes": [{"id": "a"}], "edges": []}, schema)
    found = {}
    for direction in ("deps", "callers", "both"):
        for depth in (1, 2, 3, 4):
            result = await client.call_tool("get_graph_json", {"query": centre, "direction": direction, "depth": depth})
            graph = result.structured_content
            jsonschema.validate(graph, schema)
            assert json.loads(result.content[0].text) == graph
            ids = found[direction, depth] = {node["id"] for node in graph["nodes"]}
            assert len(ids) == len(graph["nodes"])
            assert all(VNAME.fullmatch(one) for one in ids), ids
            assert all(edge["source"] in ids and edge["target"] in ids for edge in graph["edges"])
            assert graph["nodes"][0]["score"] == 1
            assert all(0 < node["score"] <= 1 for node in graph["nodes"])
            assert all(node["package"] or "/tests/" in node["path"] for node in graph["nodes"])
            assert ids >= found.get((direction, depth - 1), set())
    assert found["both", 2] == found["deps", 2] | found["callers", 2]
    assert len(found["both", 2]) > 3


async def test_a_list_of_symbols_and_the_filters_fit_the_schema(client):
    arguments = {"symbol": ["Mem.Put", "Gateway.refund"], "tests": False, "path": "stock", "offset": 1, "max": 2}
    jsonschema.validate(arguments, (await tools_of(client))["get_callers"].input_schema)
    text = await answer(client, "get_callers", arguments)
    assert "2-3 of 4 callers shown" in text
    assert "method Gateway.refund" in text


async def test_a_vname_is_a_symbol(client):
    graph = (await client.call_tool("get_graph_json", {"query": "Cart.clear"})).structured_content
    centre = graph["nodes"][0]
    assert centre["id"] == "kythe://shop?lang=typescript?path=web/src/cart.ts#func%3ACart.clear"
    assert centre["package"] == "@shop/web"
    assert "this.picked.clear()" in await answer(client, "get_source", {"symbol": centre["id"]})


async def test_a_bad_call_is_a_tool_error_that_can_be_mended(client):
    assert "1 to 4" in await answer(client, "get_graph_json", {"query": "Cart", "depth": 9}, is_error=True)
    candidates = await answer(client, "get_source", {"symbol": "refund"}, is_error=True)
    pasted = candidates.splitlines()[1].split()[0]
    assert "def refund" in await answer(client, "get_source", {"symbol": pasted})


async def test_an_edit_shows_in_the_next_answer(client, shop):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "stock", "orders", "web"], ["commit", "-qm", "Start"]):
        await anyio.run_process(["git", *identity, *command], cwd=shop)
    assert "nothing matches" in await answer(client, "search", {"query": "voucher"})
    payments = shop / "orders/orders/payments.py"
    payments.write_text(payments.read_text().replace("gift-", "voucher-"))
    assert "GiftCards.charge" in await answer(client, "search", {"query": "voucher"})
    assert "Checkout.place" in await answer(client, "get_impact", {"diff": "HEAD"})


async def test_the_entry_that_setup_writes_starts_the_server(shop):
    await anyio.run_process([BINARY, "setup", "-y"], cwd=shop, env={"PATH": os.defpath})
    entry = json.loads((shop / ".mcp.json").read_text())["mcpServers"]["ctxgraph"]
    async with connect(shop, entry["command"], entry["args"]) as client:
        assert "Adjust" in await answer(client, "get_callers", {"symbol": "Store.Put"})
        (shop / "hub.py").write_text("def hub(): ...\n" + "".join(f"def f{n}(): hub()\n" for n in range(500)))
        refusal = await answer(client, "get_graph_json", {"query": "hub.py::hub"}, is_error=True)
        assert "--max-reply-kb is 48" in refusal
