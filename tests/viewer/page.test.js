// Drives the map, the search and the history with a real mouse and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import { dot, drag, drawn, find, heading, near, open, openMap, pixel, rowsUnder } from "./driver.js";
import { AWKWARD, MARKUP, repository } from "./support.js";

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

test("hovering lights the neighbours, dims the rest and shows the summary", async (t) => {
  const page = await openMap(t, small);
  const [put, check, general] = await Promise.all(["Memory.put", "check", "general"].map((it) => dot(page, it)));
  const before = [await pixel(page, check), await pixel(page, general)];
  await page.mouse.move(put.x, put.y);
  assert.deepEqual((await drawn(page)).lit, ["Memory.put > Base.put", "Memory.put > check", "direct > Memory.put"]);
  assert.match(await page.innerText("#tip"), /Keeps a key in memory\./);
  assert.deepEqual(await pixel(page, check), before[0]);
  assert.notDeepEqual(await pixel(page, general), before[1]);
});

test("a click opens a panel whose links lead on, and Back returns", async (t) => {
  const page = await openMap(t, small);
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
  const page = await openMap(t, large);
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
  const page = await openMap(t, small);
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
  const page = await openMap(t, small);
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
  const page = await openMap(t, large);
  assert.deepEqual((await drawn(page)).kinds, ["file", "folder"]);
  const file = await dot(page, "part0/file0.py");
  await page.mouse.move(file.x, file.y);
  await page.mouse.wheel(0, -900);
  await page.waitForFunction(() => window.viewer.views.map.frame.dots.some(({ item }) => item.isSymbol));
  near((await dot(page, "part0/file0.py")).x, file.x);
  await page.click("#fit");
  assert.deepEqual((await drawn(page)).kinds, ["file", "folder"]);
  await page.mouse.click(file.x, file.y);
  assert.ok((await drawn(page)).kinds.includes("function"));
  assert.equal(await heading(page), "file0.py");
});

test("the canvas follows the colour scheme and the switch", async (t) => {
  const page = await openMap(t, small);
  const isLight = async () => (await drawn(page)) && (await pixel(page, { x: 200, y: 80 }))[0] > 200;
  assert.ok(await isLight());
  await page.click("#theme");
  assert.ok(!(await isLight()));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(page.url().replace("&theme=dark", ""));
  assert.ok(!(await isLight()));
});

test("markup in names, paths and docstrings stays text", async (t) => {
  const page = await open(t, repository(AWKWARD), "__init__");
  assert.match(await page.textContent("#neighbours"), /<b>bold &amp;/);
  await page.reload();
  assert.equal(await heading(page), "__init__");
  await page.click("#show-parts");
  assert.match(await page.textContent("#parts"), /<b>bold &amp;/);
  await page.goBack();
  await page.click("#show-map");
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
  assert.equal(await page.textContent("#status"), "No file is indexed.");
});

test("with only classes and functions shown, the calls among them are drawn", async (t) => {
  const page = await openMap(t, large);
  for (const kind of ["folder", "file"]) await page.click(`#legend [data-kind=${kind}]`);
  const { kinds, resting } = await drawn(page);
  assert.deepEqual(kinds, ["function"]);
  assert.ok(resting.includes("f0 > f1"));
});

test("with packages hidden, the ties among their files are drawn", async (t) => {
  const calls = Array.from({ length: 450 }, (_, n) => `func F${n}() { b.G() }\n`).join("");
  const files = { "go.mod": "module m", "a/a.go": `package a\nimport "m/b"\n${calls}`, "b/b.go": "package b\nfunc G() {}" };
  const page = await openMap(t, repository(files));
  assert.ok((await drawn(page)).resting.includes("a > b"));
  await page.click("#legend [data-kind=package]");
  assert.ok((await drawn(page)).resting.includes("a/a.go > b/b.go"));
});

test("a double click where the panel opens shows the neighbours", async (t) => {
  const page = await openMap(t, large);
  await drag(page, { x: 180, y: 60 }, 1100 - (await dot(page, "part0/file0.py")).x, 0);
  const file = await dot(page, "part0/file0.py");
  await page.mouse.move(file.x, file.y);
  await page.mouse.down();
  await page.mouse.up();
  assert.ok(await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).closest("#panel") !== null, file));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await page.textContent("#neighbours .centre .name"), "file0.py");
  assert.equal(await heading(page), "file0.py");
});

test("Back returns to the symbol before, and a reload keeps the view", async (t) => {
  const page = await openMap(t, small);
  for (const name of ["direct", "general", "check"]) {
    const { x, y } = await dot(page, name);
    await page.mouse.click(x, y);
    assert.equal(await heading(page), name);
    await page.click("#fit");
  }
  await page.click("#legend [data-kind=extends]");
  await page.click("#theme");
  await page.goBack();
  await page.waitForSelector("#panel h2:text-is('general')");
  await page.keyboard.press("ArrowLeft");
  const before = await drawn(page);
  assert.ok(!before.resting.includes("Memory > Base"));
  await page.reload();
  assert.deepEqual(await drawn(page), before);
  assert.equal(await heading(page), "general");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await page.getAttribute("#legend [data-kind=extends]", "aria-pressed"), "false");
});

test("an address that names what is gone opens on the parts", async (t) => {
  const page = await open(t, small);
  await page.goto(`${page.url().split("#")[0]}#view=neighbours&at=gone.py::f&on=%&hide=nothing&theme=x`);
  assert.ok(await page.isVisible("#parts .part[data-name=store]"));
});

test("the keyboard searches anew, enters the panel and pans", async (t) => {
  const page = await openMap(t, small);
  await find(page, "direct");
  await find(page, "check");
  assert.equal(await page.inputValue("#search"), "check");
  assert.equal(await page.evaluate(() => document.activeElement.id), "panel");
  const before = await dot(page, "check");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowUp");
  const after = await dot(page, "check");
  near(after.x, before.x - 80);
  near(after.y, before.y + 80);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await heading(page), "Memory.put");
  assert.equal(await page.evaluate(() => document.activeElement.id), "panel");
});

test("a path and a line find the definition there", async (t) => {
  const page = await open(t, small);
  const expected = { "store/memory.py:3": "Memory.put", "memory.py:5:9": "Memory.put", "memory.py:2": "Memory", "api.py:1": "api.py" };
  for (const [text, name] of Object.entries(expected)) {
    await find(page, text);
    assert.equal(await heading(page), name, text);
  }
  assert.deepEqual(await rowsUnder(page, "Contents"), ["direct line 3", "general line 5"]);
  await page.fill("#search", "emory.py:3");
  assert.match(await page.innerText("#results"), /Nothing/);
});
