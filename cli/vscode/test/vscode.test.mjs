// The packaged extension in one session of VS Code. Each test puts the cursor where it needs it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";

import { shop, write } from "./shop.mjs";
import { Workbench, eventually } from "./workbench.mjs";

const [LESSOR, SERVER, CLIENT] = ["stock/lease/lessor.go", "stock/api/server.go", "orders/orders/stock.py"];
const MARKUP = "<img src=x onerror=alert(1)> $(bug) [a](command:b).py";

const crowd = Array.from({ length: 50 }, (_, number) => `def user${number}(): popular()\n`);
const copy = shop({
  "crowd.py": `def popular(): ...\n${crowd.join("")}`,
  "lone.py": "def lone(): ...\n",
  [MARKUP]: "from lone import lone\nlone()\n",
});
const code = new Workbench();

// The binary on PATH leaves a trace, since the extension should prefer its own.
const onPath = path.join(copy.home, "../bin/ctxgraph");
fs.rmSync(onPath);
fs.writeFileSync(onPath, `#!/bin/sh\ntouch "$0.ran"\nexec '${path.resolve(process.env.CTXGRAPH_BIN)}' "$@"\n`, { mode: 0o755 });

// The workspace asks for a binary of its own, which leaves a trace if it is run.
const [decoy, trace] = ["decoy.sh", "decoy.sh.ran"].map((name) => path.join(copy.root, name));
fs.writeFileSync(decoy, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
write(path.join(copy.root, ".vscode/settings.json"), JSON.stringify({ "ctxgraph.path": decoy }));

const names = async () => (await code.drawn()).map((node) => node.name);
const shows = (name) => eventually(async () => assert.ok((await names()).includes(name), `${name} in ${await names()}`));
const lacks = (name) => eventually(async () => assert.ok(!(await names()).includes(name), `no ${name}`));
const centres = (name) => eventually(async () => assert.equal((await names())[0], name));

async function graphOf(file, text, name) {
  await code.goTo(file, text);
  await code.run("ctxgraph: Show Graph");
  await centres(name);
}

before(() => code.start(copy));
afterEach((t) => code.screenshot(`after ${t.name}`));
after(() => code.stop().finally(copy.remove));

test("the panel centres on the cursor, and a click opens a node", async () => {
  await graphOf(LESSOR, "Grant(sku", "Lessor.Grant");
  await code.press("Server.handleGrant", "click");
  await code.isAt(SERVER, ") handleGrant(");
  await centres("Lessor.Grant");
});

test("a double click expands a node, and the controls set direction and depth", async () => {
  await graphOf(LESSOR, "Grant(sku", "Lessor.Grant");
  await lacks("decode");
  await code.press("Server.handleGrant", "dblclick");
  await shows("decode");
  await code.press("Server.handleGrant", "dblclick");
  await lacks("decode");

  await code.panel.getByLabel("Depth").selectOption("2");
  await shows("POST /grant");
  await code.panel.getByLabel("Direction").selectOption("deps");
  await lacks("Server.handleGrant");
  await code.panel.getByLabel("Depth").selectOption("1");
  await code.panel.getByLabel("Direction").selectOption("both");
  await shows("Server.handleGrant");
});

test("the panel follows the theme", async () => {
  await graphOf(SERVER, "handleGrant(w", "Server.handleGrant");
  await code.press("POST /grant", "dblclick");
  await shows("StockClient.reserve");
  const red = async () => Number((await code.drawn())[0].ink.match(/\d+/)[0]);
  assert.ok((await red()) < 128);
  await code.screenshot("light");
  await code.page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => assert.ok((await red()) > 128));
  await code.screenshot("dark");
});

test("the panel follows the cursor when it is asked to", async () => {
  await graphOf(LESSOR, "Grant(sku", "Lessor.Grant");
  await code.panel.getByLabel("Follow cursor").check();
  await code.goTo(SERVER, "var paid");
  await centres("Server.handleCommit");
  await code.panel.getByLabel("Follow cursor").uncheck();
});

test("a save updates the panel, and the impact of the change is listed", async () => {
  await graphOf(SERVER, "var paid", "Server.handleCommit");
  await lacks("Lessor.Grant");
  await code.goTo(SERVER, "var paid");
  await code.page.keyboard.insertText("s.Lessor.Grant(); ");
  await code.page.keyboard.press("Control+s");
  await shows("Lessor.Grant");

  await code.run("ctxgraph: Show Impact of Uncommitted Changes");
  await code.rows().filter({ hasText: /Server\.handleCommit.*changed/ }).waitFor();
  await code.rows().filter({ hasText: /StockClient\.commit.*POST \/commit/ }).click();
  await code.isAt(CLIENT, '"commit"');
});

test("callers are listed, and marked where they go through an interface", async () => {
  await code.goTo("stock/store/mem.go", "Put(sku");
  await code.run("ctxgraph: Show Callers");
  await code.rows().filter({ hasText: /Lessor\.Grant.*through Store\.Put/ }).click();
  await code.isAt(LESSOR, ".Put(");
});

test("definition leads from a request to its handler, and the lens leads back", async () => {
  await code.goTo(CLIENT, 'grant"');
  await code.page.keyboard.press("F12");
  await code.isAt(SERVER, ") handleGrant(");
  await code.page.getByRole("button", { name: "POST /grant: 1 request" }).click();
  await code.page.locator(`.peekview-widget .monaco-editor[data-uri$="/${CLIENT}"]`).waitFor();
  await code.page.keyboard.press("Escape");
});

test("a route is found by its name", async () => {
  await code.goTo(LESSOR, "Grant(sku");
  await code.run("ctxgraph: Go to Route");
  await code.rows().filter({ hasText: "POST /commit" }).click();
  await code.isAt(SERVER, ") handleCommit(");
});

test("a graph that is too large says so", async () => {
  await graphOf("crowd.py", "popular", "popular");
  assert.match(await code.panel.getByRole("status").innerText(), /Too large to read: these are the 40 closest of 51/);
});

test("a name stays text", async () => {
  await graphOf("lone.py", "lone", "lone");
  await code.panel.locator("#graph").press("ArrowUp");
  await code.panel.locator("#graph").press("ArrowUp");
  await code.panel.getByText(`file ${MARKUP}`).waitFor();
  assert.equal(await code.panel.locator("img").count(), 0);

  await code.goTo("lone.py", "lone");
  await code.run("ctxgraph: Show Callers");
  await code.rows().filter({ hasText: /<img src=x.*bug.*command:b/ }).waitFor();
  assert.equal(await code.rows().locator(".codicon-bug, img").count(), 0);
  await code.page.keyboard.press("Escape");
});

test("the MCP server is offered to the editor", async () => {
  await code.run("MCP: List Servers");
  await code.rows().filter({ hasText: "ctxgraph" }).first().waitFor();
  await code.page.keyboard.press("Escape");
});

test("the extension uses its own binary, and without one the binary on PATH", async () => {
  await graphOf(LESSOR, "Grant(sku", "Lessor.Grant");
  assert.ok(!fs.existsSync(`${onPath}.ran`));
  const installed = fs.readdirSync(code.extensions).find((name) => name.startsWith("ctxgraph."));
  fs.rmSync(path.join(code.extensions, installed, "bin/ctxgraph"));
  await code.run("ctxgraph: Restart Servers");
  await eventually(() => assert.ok(fs.existsSync(`${onPath}.ran`)));
  await graphOf(SERVER, "handleGrant(w", "Server.handleGrant");
});

test("only the user chooses the binary, and a missing one is explained", async () => {
  assert.ok(!fs.existsSync(trace));
  fs.rmSync(onPath);
  await code.run("ctxgraph: Restart Servers");
  await code.page.locator(".notification-toast", { hasText: /not on PATH.*vsix/ }).first().waitFor();
  assert.ok(!fs.existsSync(trace));
});
