// The panel and the neighbours say what the command line says, and all of it can be read.

import assert from "node:assert/strict";
import { test } from "node:test";

import { cutOff, find, heading, open, rowsUnder } from "./driver.js";
import { repository } from "./support.js";

const LONG = "TestCreatingAMemoKeepsItsPayloadAndItsVisibilityWhateverTheDriver";
const go = repository({
  "go.mod": "module m",
  "store/store.go": "package store\n\ntype Store struct{ driver Driver }\ntype Driver interface{ Create(); Close() error }",
  "store/memo.go": "package store\n\n\n\n\nfunc (s *Store) Create() { s.driver.Create() }",
  "store/db/sqlite.go": `package db
import "io"
type DB struct{}
func (d *DB) Create() {}
func (d *DB) Close() error { return nil }
func shut(c io.Closer) { c.Close() }`,
  "server/router/api/v1/memo_service_with_a_long_name.go": `package v1
import "m/store"
func Serve(s *store.Store) { s.Create() }`,
  "server/router/api/v1/memo_service_with_a_long_name_test.go": `package v1
import "m/store"
func ${LONG}(s *store.Store) { s.Create() }`,
});

const python = repository({
  "shapes.py": `class Base:
    def __init__(self): ...
    def save(self): ...
    @property
    def size(self): ...
class Heir(Base): ...
class Own(Base):
    def __init__(self): super().__init__()
    def save(self): super().save()
class Cached(Base):
    def save(self): super().save()
class Lone(Base):
    def save(self): ...
class Both(Own, Cached): ...
def base(): Base()
def heir(): Heir()
def own(): Own()
def any_(it: Base):
    it.save()
    return it.size
class Mixin:
    def save(self): ...
class Mixed(Mixin, Base): ...
def passed(it): it.save()
passed(Lone())
`,
});

/** Each call that the panel lists, and each that `callers` does. */
async function bothCallers(page, ctxgraph, symbol) {
  await find(page, symbol);
  assert.equal(await heading(page), symbol);
  const { calls } = JSON.parse(ctxgraph("callers", symbol, "--json"));
  const mark = ({ confidence }) => (confidence === "resolved" ? "" : ` ${confidence}`);
  const listed = calls.items.map((it) => `${it.source.qualified_name}${mark(it)} ${it.path}:${it.lines.join(", ")}`);
  return [(await rowsUnder(page, "Callers")).sort(), listed.sort()];
}

test("a constructor has the calls of the classes that inherit it", async (t) => {
  const [shown, listed] = await bothCallers(await open(t, python), python, "Base.__init__");
  assert.deepEqual(shown, listed);
  assert.ok(shown.includes("heir shapes.py:16") && !shown.includes("own shapes.py:17"));
});

test("the callers of overrides, accessors and classes are those of the command line", async (t) => {
  const cases = [
    [python, ["Base.save", "Own.save", "Cached.save", "Lone.save", "Mixin.save", "Base.size", "Base", "Own.__init__"]],
    [go, ["DB.Create", "DB.Close", "Store.Create"]],
  ];
  for (const [ctxgraph, symbols] of cases) {
    const page = await open(t, ctxgraph);
    for (const symbol of symbols) {
      const [shown, listed] = await bothCallers(page, ctxgraph, symbol);
      assert.ok(listed.length > 0, symbol);
      assert.deepEqual(shown, listed, symbol);
    }
  }
});

test("a method names its type's own place, and callers that can be read and hidden", async (t) => {
  const page = await open(t, go, "Store.Create");
  assert.deepEqual(await rowsUnder(page, "Member of"), ["Store store/store.go:3"]);
  const serve = "Serve server/router/api/v1/memo_service_with_a_long_name.go:3";
  assert.deepEqual(await rowsUnder(page, "Callers"), [serve, `${LONG} server/router/api/v1/memo_service_with_a_long_name_test.go:3`]);
  assert.deepEqual(await cutOff(page, "#panel .row :is(.name, .place)", "#panel"), []);
  await page.click("#legend [data-kind=tests]");
  assert.deepEqual(await rowsUnder(page, "Callers"), [serve]);
  assert.match(await page.textContent("#panel"), /The filters hide 1 row\./);
  assert.deepEqual(await page.locator(".users .name").allTextContents(), ["Serve", "Store"]);
});

for (const width of [1280, 480]) {
  test(`neighbours have whole names at ${width} px, and calls through an interface are marked`, async (t) => {
    const page = await open(t, go, "Store.Create");
    await page.setViewportSize({ width, height: 800 });
    await page.waitForSelector(width < 600 ? ".neighbours.narrow" : ".neighbours:not(.narrow)");
    assert.deepEqual(await page.locator(".users .name").allTextContents(), ["Serve", "Store", LONG]);
    assert.deepEqual(await cutOff(page, "#neighbours :is(.name, .place)", "#neighbours"), []);
    assert.deepEqual(await page.locator(".used .mark").allTextContents(), ["through an interface"]);
    await page.dblclick(".used .neighbour:has-text('Driver.Create')");
    await page.dblclick(".users .neighbour:has-text('DB.Create')");
    assert.equal(await page.textContent(".centre .name"), "DB.Create");
    assert.deepEqual(await page.locator(".users .mark").allTextContents(), ["through Driver.Create"]);
    assert.equal(await page.locator("#neighbours svg .marked").count(), 1);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("a long list of neighbours opens in full, and the arrow keys scroll it", async (t) => {
  const callers = Array.from({ length: 40 }, (_, n) => `def f${n}(): hub()\n`).join("");
  const page = await open(t, repository({ "a.py": `def hub(): ...\n${callers}` }), "hub");
  await page.click("#neighbours .more");
  assert.equal(await page.locator(".neighbour").count(), 40);
  assert.equal(await page.locator("#neighbours .tip").count(), 40);
  const scrolled = () => page.locator("#neighbours").evaluate((it) => it.scrollTop);
  const before = await scrolled();
  await page.keyboard.press("ArrowDown");
  assert.equal(await scrolled(), before + 80);
  await page.keyboard.press("Enter");
  assert.equal(await page.textContent(".centre .name"), "f14");
});
