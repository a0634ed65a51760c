// Gives each export to a real reader, which must see the graph of the JSON Lines export.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { AWKWARD, launch, repository } from "./support.js";

const ctxgraph = repository({
  ...AWKWARD,
  "shop/cart.go": `package shop
type Priced interface{ Total() int }
type Cart struct{ n int }
func (c *Cart) Total() int { return c.n }
func Pay(p Priced) int { return p.Total() }
`,
});

const READ_GRAPHML = `
import json, sys, networkx
graph = networkx.read_graphml(sys.stdin.buffer, force_multigraph=True)
json.dump({"nodes": dict(graph.nodes(data=True)), "edges": list(graph.edges(data=True))}, sys.stdout)
`;

const through = (program, args, input) => JSON.parse(execFileSync(program, args, { input }));
const isSymbol = ({ kind }) => kind !== "file" && kind !== "package";
const caption = (node) => (isSymbol(node) ? [node.qualified_name, `${node.path}:${node.line}`] : [node.qualified_name]);

for (const [part, args] of [["the whole graph", []], ["the graph around a symbol", ["__init__"]]]) {
  const exported = (format) => ctxgraph("export", "--format", format, ...args);
  const rows = exported("jsonl").trim().split("\n").map((line) => JSON.parse(line));
  const nodes = rows.filter(({ type }) => type === "node");
  const edges = rows.filter(({ type }) => type === "edge").map(({ source, kind, target }) => [source, kind, target]);
  assert.ok(edges.length > 0);

  test(`Graphviz lays out ${part}`, () => {
    const graph = through("dot", ["-Tjson"], exported("dot"));
    const texts = (object) => object._ldraw_.filter(({ op }) => op === "T").map(({ text }) => text);
    assert.deepEqual(graph.objects.map(texts), nodes.map(caption));
    const read = graph.edges.map(({ tail, label, head }) => [graph.objects[tail].name, label, graph.objects[head].name]);
    assert.deepEqual(read.sort(), edges.toSorted());
  });

  test(`networkx reads ${part}`, () => {
    const graph = through(process.env.PYTHON ?? "python3", ["-c", READ_GRAPHML], exported("graphml"));
    assert.deepEqual(Object.keys(graph.nodes), nodes.map(({ id }) => id));
    for (const node of nodes) {
      for (const field of ["kind", "name", "path", "line", "signature", "summary"]) {
        assert.equal(graph.nodes[node.id][field] ?? "", node[field] ?? "");
      }
    }
    assert.deepEqual(graph.edges.map(([from, to, { kind }]) => [from, kind, to]).sort(), edges.toSorted());
  });

  test(`Mermaid parses and draws ${part}`, async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.addScriptTag({ path: fileURLToPath(new URL("node_modules/mermaid/dist/mermaid.min.js", import.meta.url)) });
    await page.evaluate(async (chart) => {
      document.body.innerHTML = (await window.mermaid.render("chart", chart)).svg;
    }, exported("mermaid"));
    const labels = await page.locator(".node .nodeLabel").allInnerTexts();
    assert.deepEqual(labels.map((label) => label.trim().split("\n")).sort(), nodes.map(caption).sort());
    assert.equal(await page.locator("path.flowchart-link").count(), edges.length);
  });
}
