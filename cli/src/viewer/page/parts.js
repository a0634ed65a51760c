// Divides a folder into its main parts, and works out which of them depends on which.

import { counted } from "./dom.js";

/** @import { Filter } from "./filter.js" */
/** @import { Edge, Graph, Item } from "./graph.js" */

/**
 * @typedef {object} Part
 * @property {string} name Its path within the folder, or what a group holds.
 * @property {Item | undefined} item None for a group.
 * @property {Item[]} members
 * @property {Item[]} files
 * @property {Item[]} routes Those that it answers.
 * @property {boolean} inTests Whether it holds only tests, among parts that do not.
 * @property {boolean} isGenerated Whether a program wrote most of its files.
 *
 * @typedef {object} Dependency
 * @property {Part} from
 * @property {Part} to
 * @property {boolean} isRequest
 * @property {Edge[]} edges
 * @property {number} weight How many of them are sure, and lie outside tests and stray generated files.
 */

const MOST_PARTS = 24;
/** A folder with this share of the code is never one part: `src`, or a project's only package. */
const DOMINANT_SHARE = 0.8;
/** Nor is one with this share that only groups others, as `apps` does, while the parts stay few. */
const GROUPING_SHARE = 0.15;
const FEW_PARTS = 12;
/** A part with this share of the code is among the main ones even if nothing ties it to them. */
const LARGE_SHARE = 0.05;
/** Loose files with less than this share, such as those that configure tools, are not. */
const TINY_SHARE = 0.01;
/** If nothing uses a part with this share of tests among its files, the rest only serve the tests. */
const TESTS_SHARE = 0.75;

/**
 * @param {Graph} graph
 * @param {Item} folder
 * @param {Item[]} members The folder's children, or a group of what it holds.
 * @returns {Part[]} The largest first.
 */
export function partsOf(graph, folder, members) {
  const sizeOf = sizer(graph, members);
  const total = (/** @type {Item[]} */ items) => items.reduce((sum, item) => sum + sizeOf(item), 0);
  const whole = total(members);
  const tops = unfolded(members, (item) => sizeOf(item) / whole);
  const pathOf = (/** @type {Item} */ item) => item.fullName.slice(folder.parent ? folder.fullName.length + 1 : 0);
  const onlyTests = members.every((item) => item.inTests);
  /** @type {(name: string, items: Item[]) => Part} */
  const part = (name, items) => {
    const item = items.length === 1 ? items[0] : undefined;
    const files = items.flatMap((it) => graph.within(it).filter(({ kind }) => kind === "file"));
    const written = files.filter((file) => !file.inTests);
    const isGenerated = 2 * written.filter((file) => file.isGenerated).length > written.length;
    const inTests = !onlyTests && written.length === 0;
    return { name: item ? pathOf(item) : name, item, members: items, files, routes: [], inTests, isGenerated };
  };

  const isTestFile = (/** @type {Item} */ item) => !onlyTests && item.inTests && !item.isFolder;
  const folders = tops.filter((item) => item.isFolder);
  const parts = folders.map((item) => part("", [item]));
  // Beside folders, the files that lie loose in one place are one part.
  const loose = tops.filter((item) => !item.isFolder && !isTestFile(item));
  for (const files of Map.groupBy(loose, ({ parent }) => parent).values()) {
    const isGroup = files.length > 2 && folders.length > 1 && total(files) < DOMINANT_SHARE * whole;
    const name = `${pathOf(files[0]).slice(0, -files[0].name.length) || "./"}*`;
    for (const items of isGroup ? [files] : files.map((file) => [file])) parts.push(part(name, items));
  }
  parts.sort((a, b) => total(b.members) - total(a.members));
  if (parts.length > MOST_PARTS) {
    const rest = parts.splice(MOST_PARTS - 1).flatMap((it) => it.members);
    parts.push(part(`${rest.length} more`, rest));
  }
  const tests = tops.filter(isTestFile);
  return tests.length > 0 ? [...parts, part(counted(tests.length, "test file"), tests)] : parts;
}

/**
 * Also gives each part its routes.
 * @param {Graph} graph
 * @param {Filter} filter
 * @param {Part[]} parts
 * @returns {{dependencies: Dependency[], partOf: (item: Item) => Part | undefined}} The heaviest first.
 */
export function relate(graph, filter, parts) {
  const owners = new Int16Array(graph.items.length).fill(-1);
  parts.forEach(({ members }, index) => members.forEach(({ id, end }) => owners.fill(index, id, end)));
  const partOf = (/** @type {Item} */ item) => /** @type {Part | undefined} */ (parts[owners[item.id]]);
  for (const route of graph.items.filter((item) => item.kind === "route" && !item.inTests && filter.showsItem(item))) {
    for (const part of new Set(answerers(route).map(partOf))) part?.routes.push(route);
  }

  const onlyTests = parts.every(({ files }) => files.every((file) => file.inTests));
  /** @type {(item: Item, part: Part) => boolean} */
  const counts = (item, part) => (onlyTests || !item.inTests) && (part.isGenerated || !item.isGenerated);
  /** @type {Map<number, Dependency>} */
  const found = new Map();
  for (const edge of graph.edges) {
    const from = partOf(edge.source);
    if (!from || !isDependency(edge) || !filter.showsEdge(edge)) continue;
    const isRequest = edge.kind === "requests";
    for (const end of endsOf(edge)) {
      const to = partOf(end);
      if (!to || to === from) continue;
      const key = 2 * (owners[edge.source.id] * parts.length + owners[end.id]) + Number(isRequest);
      const dependency = found.get(key) ?? { from, to, isRequest, edges: [], weight: 0 };
      if (dependency.edges.at(-1) === edge) continue;
      found.set(key, dependency);
      dependency.edges.push(edge);
      dependency.weight += Number(!edge.guess && counts(edge.source, from) && counts(end, to));
    }
  }
  return { dependencies: [...found.values()].sort((a, b) => b.weight - a.weight), partOf };
}

/**
 * The parts that go into the layers. The others are set apart.
 * @param {Part[]} parts
 * @param {Dependency[]} dependencies
 * @param {(item: Item) => number} sizeOf
 */
export function mainParts(parts, dependencies, sizeOf) {
  const size = (/** @type {Part} */ part) => part.members.reduce((sum, item) => sum + sizeOf(item), 0);
  const whole = parts.reduce((sum, part) => sum + size(part), 0);
  const weighty = dependencies.filter(({ weight }) => weight > 0);
  const kept = parts.filter((part) => {
    if (size(part) >= LARGE_SHARE * whole) return true;
    const isUsed = weighty.some(({ to }) => to === part);
    const servesTests = !isUsed && part.files.filter((file) => file.inTests).length >= TESTS_SHARE * part.files.length;
    const isSundry = !part.item && size(part) < TINY_SHARE * whole && weighty.every((it) => it.from !== part);
    return !servesTests && !isSundry && (isUsed || weighty.some(({ from }) => from === part));
  });
  return weighty.length > 0 ? kept : [];
}

/**
 * Whether the source of an edge needs its target. A type that happens to have the shape of an
 * interface does not, and neither does a route need its handler: it may be declared in a schema.
 * @param {Edge} edge
 */
export function isDependency({ kind, lines }) {
  return lines.length > 0 && kind !== "defines" && kind !== "handles";
}

/**
 * What the source of an edge needs. A request needs the code that answers it.
 * @param {Edge} edge
 */
export function endsOf({ kind, target }) {
  return kind === "requests" ? answerers(target) : [target];
}

/**
 * The code that answers a route: its handlers, or else the place that declares it.
 * @param {Item} route
 */
function answerers(route) {
  const handlers = route.outgoing.filter(({ kind, target }) => kind === "handles" && !target.isAside);
  return handlers.length > 0 ? handlers.map(({ target }) => target) : [route];
}

/**
 * Measures items by their files and symbols, less tests and generated code if there is anything else.
 * @param {Graph} graph
 * @param {Item[]} members
 * @returns {(item: Item) => number}
 */
export function sizer(graph, members) {
  const onlyAside = members.every((item) => item.isAside);
  const before = new Uint32Array(graph.items.length + 1);
  for (const item of graph.items) before[item.id + 1] = before[item.id] + Number(!item.isFolder && (onlyAside || !item.isAside));
  return (item) => before[item.end] - before[item.id];
}

/**
 * Replaces the folders that are too large to be one part by what they hold.
 * @param {Item[]} members
 * @param {(item: Item) => number} shareOf
 */
function unfolded(members, shareOf) {
  let tops = members;
  const isTooLarge = (/** @type {Item} */ item) => {
    if (!item.isFolder || item.children.length === 0 || shareOf(item) < GROUPING_SHARE) return false;
    const staysFew = tops.filter((it) => it.isFolder).length + item.children.length - 1 <= FEW_PARTS;
    return shareOf(item) >= DOMINANT_SHARE || (staysFew && item.children.every((child) => child.isFolder));
  };
  for (;;) {
    const [large] = tops.filter(isTooLarge).sort((a, b) => shareOf(b) - shareOf(a));
    if (!large) return tops;
    tops = tops.flatMap((item) => (item === large ? item.children : [item]));
  }
}
