// Gathers edges: into the relations that a panel lists, and into the bundles that are drawn.

/** @import { Edge, Graph, Item } from "./graph.js" */

/**
 * @typedef {object} Relation The edges of one kind between an item and one other.
 * @property {Item} other
 * @property {boolean} incoming
 * @property {Item | undefined} through The method or class that the calls name instead.
 * @property {Edge[]} edges
 *
 * @typedef {object} Bundle The edges from one circle to another, drawn as one line.
 * @property {Item} from
 * @property {Item} to
 * @property {number} count
 * @property {string} kind The most telling kind among them.
 * @property {boolean} guess Whether all of them are guesses.
 */

/** The most telling first. */
export const EDGE_ORDER = [
  "extends",
  "implements",
  "overrides",
  "calls",
  "imports",
  "defines",
  "returns",
  "params",
  "references",
];

/**
 * A symbol relates to symbols. A file or a folder relates to files and packages.
 * @param {Graph} graph
 * @param {Item} item
 * @returns {Relation[]} In the order of paths and lines, but tests last.
 */
export function relationsOf(graph, item) {
  /** @type {Map<string, Relation>} */
  const found = new Map();
  /** @type {(edge: Edge, far: Item, incoming: boolean, through?: Item) => void} */
  const add = (edge, far, incoming, through) => {
    const other = item.isSymbol ? far : far.file;
    const key = `${other.id} ${edge.kind} ${incoming} ${edge.guess} ${through?.id}`;
    const relation = found.get(key) ?? { other, incoming, through, edges: [] };
    relation.edges.push(edge);
    found.set(key, relation);
  };
  graph.eachCrossing(item, (edge, far, incoming) => {
    // The overrides of a type's methods only repeat what the type extends or implements.
    const isOwn = item === (incoming ? edge.target : edge.source);
    if (isOwn || edge.kind !== "overrides") add(edge, far, incoming);
  });
  for (const edge of item.outgoing.filter((it) => it.target === item)) {
    add(edge, item, true);
    add(edge, item, false);
  }
  for (const through of standsInFor(item)) {
    for (const edge of through.incoming) {
      if (edge.kind === "calls") add(edge, edge.source, true, through);
    }
  }
  return [...found.values()].sort((a, b) => Number(a.other.inTests) - Number(b.other.inTests) || a.other.id - b.other.id);
}

/**
 * What a call may name and still run this item: a method that it overrides, or its class.
 * @param {Item} item
 */
function standsInFor(item) {
  if (item.isConstructor) return item.parent?.isSymbol ? [item.parent] : [];
  const reached = new Set([item]);
  for (const method of reached) {
    for (const edge of method.outgoing) {
      if (edge.kind === "overrides") reached.add(edge.target);
    }
  }
  reached.delete(item);
  return [...reached];
}

export class Bundler {
  /** @type {Map<number, Bundle>} */
  #bundles = new Map();

  /**
   * @param {Item} from
   * @param {Item} to
   * @param {Edge} edge
   */
  add(from, to, { kind, guess }) {
    if (from.holds(to) || to.holds(from)) return;
    const key = from.id * 2 ** 24 + to.id;
    const bundle = this.#bundles.get(key);
    if (!bundle) {
      this.#bundles.set(key, { from, to, count: 1, kind, guess });
      return;
    }
    bundle.count += 1;
    bundle.guess &&= guess;
    if (rankInBundle(kind) < rankInBundle(bundle.kind)) bundle.kind = kind;
  }

  /** The heaviest first. */
  bundles() {
    return [...this.#bundles.values()].sort((a, b) => b.count - a.count);
  }
}

/**
 * Between two files, one subclass among a hundred calls should not set the colour.
 * @param {string} kind
 */
function rankInBundle(kind) {
  return kind === "calls" ? -1 : EDGE_ORDER.indexOf(kind);
}
