// Gathers edges: into the relations that a panel lists, and into the bundles that are drawn.

/** @import { Edge, Entrance, Graph, Item } from "./graph.js" */

/**
 * @typedef {object} Relation The edges of one kind between an item and one other.
 * @property {Item} other
 * @property {boolean} incoming
 * @property {string} kind That of the edges, but the use of an accessor is a call.
 * @property {string} way How they get there if they name something else, as in `through Base.put`.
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
  "handles",
  "requests",
  "calls",
  "imports",
  "defines",
  "returns",
  "params",
  "references",
];

/** The `way` of the edges that end at a member of a type. */
export const BY_MEMBERS = "of its members";

/**
 * A symbol relates to symbols. A file or a folder relates to files and packages.
 * @param {Graph} graph
 * @param {Item} item
 * @returns {Relation[]} In the order of paths and lines, but tests and generated code last.
 */
export function relationsOf(graph, item) {
  /** @type {Map<string, Relation>} */
  const found = new Map();
  /** @type {(edge: Edge, incoming: boolean, way?: string) => void} */
  const add = (edge, incoming, way = "") => {
    const far = incoming ? edge.source : edge.target;
    const other = item.isSymbol ? far : far.file;
    const kind = isCall(edge) ? "calls" : edge.kind;
    const key = `${other.id} ${kind} ${incoming} ${edge.guess} ${edge.flow} ${way}`;
    const relation = found.get(key) ?? { other, incoming, kind, way, edges: [] };
    relation.edges.push(edge);
    found.set(key, relation);
  };
  if (item.isSymbol) {
    for (const edge of item.incoming) add(edge, true);
    for (const edge of item.outgoing) add(edge, false);
  }
  // What is nested in a function is no part of its face.
  if (item.kind !== "function" && item.kind !== "method") {
    const entered = new Set(item.entrances.map(({ by }) => by));
    graph.eachCrossing(item, (edge, _, incoming) => {
      const near = incoming ? edge.target : edge.source;
      // The overrides of a type's methods only repeat what the type extends or implements.
      if (edge.kind === "overrides" || (item.isSymbol && near === item)) return;
      if (incoming && entered.has(near) && isCall(edge)) return;
      add(edge, incoming, item.isSymbol && incoming ? BY_MEMBERS : "");
    });
  }
  for (const { route, by, edges } of entrancesOf(item)) {
    for (const edge of edges.filter(isCall)) {
      if (route !== "through" || mayRun(edge, item)) add(edge, true, wayOf(route, by));
    }
  }
  for (const { source: route } of item.incoming.filter(({ kind }) => kind === "handles")) {
    for (const edge of route.incoming) if (edge.kind === "requests") add(edge, true, `through ${route.title}`);
  }
  return [...found.values()].sort((a, b) => Number(a.other.isAside) - Number(b.other.isAside) || a.other.id - b.other.id);
}

/**
 * How sure a relation is, in words, unless it follows from the rules of scopes and types.
 * @param {Relation} relation
 */
export function doubtOf({ edges: [{ guess, flow }] }) {
  return guess ? "guess" : flow ? "flow" : "";
}

/**
 * Those that the page was given, and all that the item overrides.
 * @param {Item} item
 * @returns {Entrance[]}
 */
function entrancesOf(item) {
  const overridden = item.isConstructor ? new Set() : closure(item, "overrides", false);
  const given = item.entrances.filter(({ by }) => !overridden.has(by));
  return [...[...overridden].map((by) => ({ route: "through", by, edges: by.incoming })), ...given];
}

/**
 * Whether a call of what `method` stands in for may run it. A fixed call does so only from a sibling:
 * in `class Both(Logged, Cached)`, the `super().save()` of `Logged` runs `Cached.save`. This is
 * `siblings_of_owner` of the core, which would take too long for every method of a long chain.
 * @param {Edge} call
 * @param {Item} method
 */
function mayRun({ fixed, source }, method) {
  if (!fixed) return true;
  const [own, calling] = [method.owner, source.owner];
  if (!own || !calling || own === calling) return false;
  const [belowOwn, belowCalling] = [own, calling].map((it) => closure(it, "extends", true));
  return !belowOwn.has(calling) && !belowCalling.has(own) && [...belowOwn].some((it) => belowCalling.has(it));
}

/**
 * All that sure edges of one kind lead to from an item, or against their direction.
 * @param {Item} start
 * @param {string} kind
 * @param {boolean} backwards
 */
function closure(start, kind, backwards) {
  const reached = new Set([start]);
  for (const item of reached) {
    for (const edge of backwards ? item.incoming : item.outgoing) {
      if (edge.kind === kind && !edge.guess) reached.add(backwards ? edge.source : edge.target);
    }
  }
  reached.delete(start);
  return reached;
}

/** @param {Edge} edge */
function isCall({ kind, target }) {
  return kind === "calls" || (kind === "references" && target.isAccessor);
}

/**
 * @param {string} route
 * @param {Item | undefined} by
 */
function wayOf(route, by) {
  if (!by) return "through a base from outside the repository";
  return route === "twin" ? `through its twin in ${by.file.name}` : `through ${by.title}`;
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
export function rankInBundle(kind) {
  return kind === "calls" ? -1 : EDGE_ORDER.indexOf(kind);
}
