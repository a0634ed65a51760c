// Drives the page with a real mouse and keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { AWKWARD, MARKUP, launch, repository, settled } from "./support.js";

const small = repository({
  "store/base.py": "class Base:\n    def put(self, key): ...\n",
  "store/memory.py": `from .base import Base
class Memory(Base):
    def put(self, key: str) -> None:
        """Keeps a key in memory."""
        check(key)
def check(key): ...
`,
  "api.py": `from store.base import Base
from store.memory import Memory
def direct():
    Memory().put("a")
def general(store: Base):
    store.put("b")
`,
});

const functions = Array.from({ length: 12 }, (_, n) => `def f${n}(): f${(n + 1) % 12}()\n`).join("");
const large = repository(
  Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`part${n % 15}/file${n}.py`, functions])),
);

const browser = await launch();
after(() => browser.close());

/** Opens a page, and fails the test if it errs or asks for anything but itself. */
async function open(t, ctxgraph, ...args) {
  const url = pathToFileURL(ctxgraph("view", "--no-open", ...args).trim()).href;
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, colorScheme: "light" });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  // Reading pixels, which only the tests do, draws a hint on speed.
  page.on("console", (message) => message.text().includes("getImageData") || trouble.push(message.text()));
  page.on("dialog", (dialog) => trouble.push(dialog.message()));
  page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

/** The last frame, in the window's coordinates. */
async function drawn(page) {
  await settled(page);
  return page.evaluate(() => {
    const { frame, canvas } = window.viewer;
    const { left, top } = canvas.getBoundingClientRect();
    const ends = ({ from, to }) => `${from.fullName} > ${to.fullName}`;
    return {
      dots: frame.dots.map(({ item, x, y, r }) => ({ name: item.fullName, kind: item.kind, x: x + left, y: y + top, r })),
      kinds: [...new Set(frame.dots.map(({ item }) => item.kind))].sort(),
      resting: frame.resting.map(ends),
      lit: frame.lit.map(ends).sort(),
    };
  });
}

async function dot(page, name) {
  const found = (await drawn(page)).dots.find((it) => it.name === name);
  assert.ok(found, `${name} is not drawn`);
  return found;
}

async function drag(page, { x, y }, dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up();
}

function pixel(page, { x, y }) {
  return page.evaluate(([x, y]) => {
    const { canvas } = window.viewer;
    const { left, top } = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data.slice(0, 3)];
  }, [x, y]);
}

const heading = (page) => page.textContent("#panel h2");
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 2, `${actual} is not ${expected}`);

test("hovering lights the neighbours, dims the rest and shows the summary", async (t) => {
  const page = await open(t, small);
  const [put, check, general] = await Promise.all(["Memory.put", "check", "general"].map((it) => dot(page, it)));
  const before = [await pixel(page, check), await pixel(page, general)];
  await page.mouse.move(put.x, put.y);
  assert.deepEqual((await drawn(page)).lit, ["Memory.put > Base.put", "Memory.put > check", "direct > Memory.put"]);
  assert.match(await page.innerText("#tip"), /Keeps a key in memory\./);
  assert.deepEqual(await pixel(page, check), before[0]);
  assert.notDeepEqual(await pixel(page, general), before[1]);
});

test("a click opens a panel whose links lead on, and Back returns", async (t) => {
  const page = await open(t, small);
  const put = await dot(page, "Memory.put");
  await page.mouse.click(put.x, put.y);
  const text = await page.textContent("#panel");
  assert.match(text, /store\/memory\.py:3.*put\(self, key: str\) -> None.*Keeps a key/s);
  assert.match(text, /Callers · 1directapi\.py:4.*through Base\.putgeneralapi\.py:6.*Callees · 1check/s);
  await page.click("#panel a:has-text('direct')");
  assert.equal(await heading(page), "direct");
  await page.goBack();
  await page.waitForSelector("#panel h2:text-is('Memory.put')");
  await page.click("#panel a.place");
  assert.equal(await heading(page), "memory.py");
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#panel"));
});

test("search lists matches and goes to the chosen one", async (t) => {
  const page = await open(t, large);
  await page.keyboard.press("/");
  await page.keyboard.type("file123 f1");
  assert.deepEqual(await page.locator("#results .name").allTextContents(), ["f1", "f10", "f11"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#panel"), /f10part3\/file123\.py:11/);
  assert.ok((await drawn(page)).kinds.includes("function"));
  await page.fill("#search", "absent");
  assert.match(await page.innerText("#results"), /Nothing/);
});

test("the legend filters kinds of nodes and of edges", async (t) => {
  const page = await open(t, small);
  assert.ok((await drawn(page)).resting.includes("Memory > Base"));
  await page.click("#legend [data-kind=extends]");
  const { resting } = await drawn(page);
  assert.ok(!resting.includes("Memory > Base") && resting.includes("Memory.put > check"));
  await page.click("#legend [data-kind=class]");
  await page.click("#legend [data-kind=function]");
  assert.deepEqual((await drawn(page)).kinds, ["file", "folder", "method"]);
  await page.click("#legend [data-kind=function]");
  await dot(page, "check");
});

test("dragging moves a node, or the map", async (t) => {
  const page = await open(t, small);
  const start = await dot(page, "direct");
  await drag(page, start, 40, -30);
  const moved = await dot(page, "direct");
  near(moved.x, start.x + 40);
  near(moved.y, start.y - 30);
  assert.ok(await page.isHidden("#panel"));
  const check = await dot(page, "check");
  await drag(page, { x: 200, y: 80 }, 25, 0);
  near((await dot(page, "direct")).x, moved.x + 25);
  near((await dot(page, "check")).x, check.x + 25);
});

test("a large repository opens on its files, and symbols appear on zoom or click", async (t) => {
  const page = await open(t, large);
  assert.deepEqual((await drawn(page)).kinds, ["file", "folder"]);
  const file = await dot(page, "part0/file0.py");
  await page.mouse.move(file.x, file.y);
  await page.mouse.wheel(0, -900);
  await page.waitForFunction(() => window.viewer.frame.dots.some(({ item }) => item.isSymbol));
  near((await dot(page, "part0/file0.py")).x, file.x);
  await page.click("#fit");
  assert.deepEqual((await drawn(page)).kinds, ["file", "folder"]);
  await page.mouse.click(file.x, file.y);
  assert.ok((await drawn(page)).kinds.includes("function"));
  assert.equal(await heading(page), "file0.py");
});

test("a symbol opens on its neighbours, and a double click moves on", async (t) => {
  const page = await open(t, small, "Memory.put");
  const { dots } = await drawn(page);
  const centre = await dot(page, "Memory.put");
  assert.deepEqual(dots.filter(({ x }) => x < centre.x).map(({ name }) => name), ["direct", "general"]);
  assert.deepEqual(dots.filter(({ x }) => x > centre.x).map(({ name }) => name), ["Base.put", "check"]);
  const check = await dot(page, "check");
  await page.mouse.dblclick(check.x, check.y);
  assert.deepEqual((await drawn(page)).lit, ["Memory.put > check"]);
  await page.click("#show-map");
  assert.ok((await drawn(page)).kinds.includes("file"));
});

test("the canvas follows the colour scheme and the switch", async (t) => {
  const page = await open(t, small);
  const isLight = async () => (await drawn(page)) && (await pixel(page, { x: 200, y: 80 }))[0] > 200;
  assert.ok(await isLight());
  await page.click("#theme");
  assert.ok(!(await isLight()));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  assert.ok(!(await isLight()));
});

test("markup in names, paths and docstrings stays text", async (t) => {
  const page = await open(t, repository(AWKWARD), "__init__");
  const centre = await dot(page, "__init__");
  await page.mouse.move(centre.x, centre.y);
  for (const part of ["#tip", "#panel"]) {
    const text = await page.textContent(part);
    assert.ok(text.includes(MARKUP) && text.includes("<b>bold &amp;"), text);
  }
  await page.fill("#search", "<i>");
  assert.match(await page.innerText("#results"), /<i>a<\/i>/);
  assert.equal(await page.locator("img, i, #panel b").count(), 0);
});

test("an empty repository says so", async (t) => {
  const page = await open(t, repository({}));
  await settled(page);
  assert.equal(await page.textContent("#status"), "No file is indexed.");
});
