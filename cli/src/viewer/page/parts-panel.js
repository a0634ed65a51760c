// The panel of a part, and of an arrow between two parts.

import { amountOf } from "./arrows.js";
import { anchor, button, counted, element, figure, swatch } from "./dom.js";
import { endsOf, isDependency } from "./parts.js";
import { itemRow, linkRow, section } from "./rows.js";

/** @import { Host } from "./app.js" */
/** @import { Edge, Item } from "./graph.js" */
/** @import { Details } from "./panel.js" */
/** @import { Dependency, Part } from "./parts.js" */

/**
 * @param {Host} host
 * @param {Part} part
 * @param {{dependencies: Dependency[], partOf: (item: Item) => Part | undefined}} relations
 * @param {() => void} open
 * @returns {Details}
 */
export function partDetails(host, part, { dependencies, partOf }, open) {
  const visit = (/** @type {Item} */ item) => host.visit(item);
  const row = (/** @type {Dependency} */ it) => {
    const other = it.from === part ? it.to : it.from;
    const remark = amountOf(it) + (it.weight === 0 ? ", all of tests, generated code or guesses" : "");
    return linkRow(kindOf(other), other.name, remark, () => host.select({ part: it.from.name, to: it.to.name + (it.isRequest ? REQUESTS : "") }));
  };
  /** @type {Item[][]} The far ends of the edges that leave the folder, and of those that enter it. */
  const beyond = [[], []];
  for (const edge of host.graph.edges.filter((it) => isDependency(it) && host.filter.showsEdge(it))) {
    const [source, ends] = [edge.source, endsOf(edge)];
    const own = ends.find((end) => partOf(end) === part);
    if (own && !partOf(source)) beyond[1].push(source.besides(own));
    if (partOf(source) !== part) continue;
    const others = ends.filter((end) => !partOf(end) && !end.holds(source));
    beyond[0].push(...new Set(others.map((end) => end.besides(source))));
  }
  const [usedBeyond, usersBeyond] = beyond.map(mostFrequent);
  const beyondRow = (/** @type {[Item, number]} */ [item, count]) => itemRow(item, item.fullName, counted(count, "edge"), visit);
  const contents = part.item?.children ?? part.members;
  return [
    element("div", "kind faint", swatch(kindOf(part)), part.item?.kind ?? "group"),
    element("h2", "", part.item?.fullName ?? part.name),
    part.item?.summary && element("p", "", part.item.summary),
    button("open", open, part.item?.kind === "file" ? "Show its neighbours" : "Show its parts"),
    section("Depends on", dependencies.filter(({ from }) => from === part), row),
    section("Used by", dependencies.filter(({ to }) => to === part), row),
    section("Depends on, elsewhere", usedBeyond, beyondRow),
    section("Used by, elsewhere", usersBeyond, beyondRow),
    section("Routes", part.routes, (route) => itemRow(route, route.title, route.place, visit)),
    section("Contents", contents.filter((it) => host.filter.showsInside(it)), (it) => itemRow(it, it.name, "", visit)),
  ];
}

/** Ends the name of an arrow's target where the arrow is one of requests. No path holds it. */
export const REQUESTS = "//requests";

/**
 * @param {Host} host
 * @param {Dependency} dependency
 * @returns {Details}
 */
export function dependencyDetails(host, dependency) {
  const { from, to, isRequest, edges } = dependency;
  const link = (/** @type {Part} */ part) => anchor("", () => host.select({ part: part.name, on: part.item }), part.name);
  /** @type {[string, (edge: Edge) => boolean][]} */
  const shares = [
    ["from tests", ({ source }) => source.inTests],
    ["to generated code", ({ target }) => target.isGenerated],
    ["guessed", ({ guess }) => guess],
  ];
  const remarks = shares.flatMap(([what, test]) => (edges.some(test) ? [`${figure(edges.filter(test).length)} ${what}`] : []));
  const row = (/** @type {[Item, number]} */ [item, count]) =>
    itemRow(item, item.title, `${item.isFolder ? "" : `${item.place} · `}${counted(count, "edge")}`, (it) => host.visit(it));
  return [
    element("div", "kind faint", isRequest ? "sends requests to" : "depends on"),
    element("h2", "", link(from), " → ", link(to)),
    element("p", "", amountOf(dependency), remarks.length > 0 ? `: ${remarks.join(", ")}.` : "."),
    section(isRequest ? "Routes" : "What is used", mostFrequent(edges.map(({ target }) => target)), row),
    section("By", mostFrequent(edges.map(({ source }) => source)), row),
  ];
}

/** @param {Part} part */
function kindOf(part) {
  return part.item?.kind ?? "folder";
}

/**
 * @param {Item[]} items
 * @returns {[Item, number][]} Tests and generated code last.
 */
function mostFrequent(items) {
  /** @type {Map<Item, number>} */
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => Number(a.isAside) - Number(b.isAside) || ofB - ofA);
}
