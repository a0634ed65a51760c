// The legend, whose entries switch kinds of nodes and edges on and off.

import { button, byId, element, figure, swatch } from "./dom.js";
import { EDGE_ORDER } from "./relations.js";

/** @import { Edge, Graph, Item } from "./graph.js" */
/** @import { Relation } from "./relations.js" */

export class Filter {
  /** @type {Set<string>} Kinds, and `tests`, `generated` and `guesses`. */
  #hidden = new Set();
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #changed;

  /**
   * @param {Graph} graph
   * @param {string[]} nodeKinds
   * @param {() => void} changed
   */
  constructor(graph, nodeKinds, changed) {
    this.#changed = changed;
    const items = graph.items.slice(1);
    const kinds = [...new Set(["folder", "package", ...nodeKinds])];
    const files = items.filter((item) => item.kind === "file");
    const guesses = graph.edges.filter((edge) => edge.guess).length;
    const dashed = swatch("references", "dash");
    const pale = () => element("span", "dot pale");
    dashed.style.background = "repeating-linear-gradient(90deg, var(--faint) 0 3px, #0000 3px 5px)";
    byId("legend").append(
      element("h3", "", "Nodes"),
      ...tally(items, kinds).flatMap(([kind, count]) => this.#entry(kind, count, swatch(kind))),
      ...this.#entry("tests", files.filter((file) => file.inTests).length, pale()),
      ...this.#entry("generated", files.filter((file) => file.isGenerated).length, pale()),
      element("h3", "", "Edges"),
      ...tally(graph.edges, EDGE_ORDER).flatMap(([kind, count]) => this.#entry(kind, count, swatch(kind, "dash"))),
      ...this.#entry("guesses", guesses, dashed),
      element("p", "faint", "Click an entry to hide it."),
    );
  }

  get hidden() {
    return [...this.#hidden];
  }

  set hidden(names) {
    this.#hidden = new Set(names.filter((name) => this.#buttons.has(name)));
    for (const [name, entry] of this.#buttons) entry.ariaPressed = String(!this.#hidden.has(name));
  }

  /** @param {Item} item */
  showsItem(item) {
    return !this.#hidden.has(item.kind) && this.showsInside(item);
  }

  /**
   * The methods of a hidden class stay, but nothing in a hidden test does.
   * @param {Item} item
   */
  showsInside(item) {
    return !(item.inTests && this.#hidden.has("tests")) && !(item.isGenerated && this.#hidden.has("generated"));
  }

  /** @param {Edge} edge */
  showsEdge(edge) {
    if (this.#hidden.size === 0) return true;
    return this.#showsKind(edge.kind, edge.guess) && this.showsItem(edge.source) && this.showsItem(edge.target);
  }

  /**
   * Only the far end counts, so that an item which is asked for by name keeps its relations.
   * @param {Relation} relation
   */
  showsRelation({ other, kind, incoming, edges }) {
    const showsEnd = (/** @type {Edge} */ edge) => this.showsItem(incoming ? edge.source : edge.target);
    return this.#showsKind(kind, edges[0].guess) && this.showsInside(other) && edges.some(showsEnd);
  }

  /**
   * @param {string} kind
   * @param {boolean} guess
   */
  #showsKind(kind, guess) {
    return !this.#hidden.has(kind) && !(guess && this.#hidden.has("guesses"));
  }

  /**
   * @param {string} name
   * @param {number} count
   * @param {Node} mark
   */
  #entry(name, count, mark) {
    if (count === 0) return [];
    const toggle = () => {
      this.hidden = this.#hidden.has(name) ? this.hidden.filter((it) => it !== name) : [...this.hidden, name];
      this.#changed();
    };
    const entry = button("", toggle, mark, name, element("span", "faint", figure(count)));
    entry.dataset.kind = name;
    entry.ariaPressed = "true";
    this.#buttons.set(name, entry);
    return [entry];
  }
}

/**
 * @param {{kind: string}[]} things
 * @param {string[]} kinds
 */
function tally(things, kinds) {
  const counts = new Map(kinds.map((kind) => [kind, 0]));
  for (const { kind } of things) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts];
}
