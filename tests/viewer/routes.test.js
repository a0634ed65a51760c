// Routes, and the requests that lead from one language to another.

import assert from "node:assert/strict";
import { test } from "node:test";

import { dot, find, heading, open, rowsUnder } from "./driver.js";
import { repository } from "./support.js";

// The routes are declared in one part, and one of them is answered in another.
const shop = repository({
  "go.mod": "module m",
  "wiring/routes.go": `package wiring
import ("net/http"; "m/orders")
func Register(mux *http.ServeMux) {
	mux.HandleFunc("GET /api/orders/{id}", orders.Show)
	mux.HandleFunc("GET /api/count", func(w http.ResponseWriter, r *http.Request) {
		orders.Count()
	})
	orders.Count()
}`,
  "orders/orders.go": `package orders
import "net/http"
func Show(w http.ResponseWriter, r *http.Request) {}
func Count() {}`,
  "web/api.js": "export function loadOrder(id) { return fetch(`/api/orders/${id}`); }",
});

test("a request is an arrow to the part that answers it, and leads on to the handler", async (t) => {
  const page = await open(t, shop);
  const ends = (all) => all.map(({ dataset }) => `${dataset.from} > ${dataset.to}`);
  assert.deepEqual(await page.locator(".arrow.request").evaluateAll(ends), ["web > orders"]);
  assert.match(await page.textContent(".part[data-name=orders]"), /go · 1 file1 route/);
  assert.match(await page.textContent(".part[data-name=web]"), /javascript/);
  await page.click(".label:has-text('1 request')");
  await page.click("#panel .row:has-text('GET /api/orders/{id}')");
  assert.deepEqual(await page.locator(".users .name").allTextContents(), ["loadOrder"]);
  await page.dblclick(".used .neighbour:has-text('Show')");
  assert.deepEqual(await page.locator(".users .mark").allTextContents(), ["through GET /api/orders/{id}"]);
  assert.deepEqual(await rowsUnder(page, "Requested by"), ["loadOrder web/api.js:1"]);
});

test("a route is found and drawn, and makes the calls of its nameless handler", async (t) => {
  const page = await open(t, shop);
  await find(page, "get /api/count");
  await page.reload();
  assert.equal(await heading(page), "GET /api/count");
  assert.deepEqual(await rowsUnder(page, "Callees"), ["Count orders/orders.go:4"]);
  await find(page, "Count");
  const listed = JSON.parse(shop("callers", "Count", "--json")).calls.items;
  const expected = listed.map(({ source, path, lines }) => `${source.qualified_name} ${path}:${lines}`);
  assert.deepEqual((await rowsUnder(page, "Callers")).sort(), expected.sort());
  assert.equal(expected.length, 2);
  await page.click("#show-map");
  await page.click("#fit");
  assert.equal((await dot(page, "GET /api/count")).kind, "route");
});
