// The legend, whose entries switch kinds of nodes and edges on and off.

import { byId, element, figure, swatch } from "./dom.js";
import { EDGE_ORDER } from "./relations.js";

/** @import { Edge, Graph, Item } from "./graph.js" */

export class Filter {
  /** @type {Set<string>} Kinds, and `tests` and `guesses`. */
  #hidden = new Set();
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
    const tests = items.filter((item) => item.inTests && !item.isSymbol && !item.isFolder).length;
    const guesses = graph.edges.filter((edge) => edge.guess).length;
    const [pale, dashed] = [swatch("file"), swatch("references", "dash")];
    pale.style.opacity = "0.4";
    dashed.style.background = "repeating-linear-gradient(90deg, var(--faint) 0 3px, #0000 3px 5px)";
    byId("legend").append(
      element("h3", "", "Nodes"),
      ...tally(items, kinds).flatMap(([kind, count]) => this.#entry(kind, count, swatch(kind))),
      ...this.#entry("tests", tests, pale),
      element("h3", "", "Edges"),
      ...tally(graph.edges, EDGE_ORDER).flatMap(([kind, count]) => this.#entry(kind, count, swatch(kind, "dash"))),
      ...this.#entry("guesses", guesses, dashed),
      element("p", "faint", "Click an entry to hide it. Scroll to zoom, drag to move. Double-click a node for its neighbours."),
    );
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
    return !(item.inTests && this.#hidden.has("tests"));
  }

  /** @param {Edge} edge */
  showsEdge(edge) {
    if (this.#hidden.size === 0) return true;
    const hidden = this.#hidden.has(edge.kind) || (edge.guess && this.#hidden.has("guesses"));
    return !hidden && this.showsItem(edge.source) && this.showsItem(edge.target);
  }

  /**
   * @param {string} name
   * @param {number} count
   * @param {Node} mark
   */
  #entry(name, count, mark) {
    if (count === 0) return [];
    const button = element("button", "", mark, name, element("span", "faint", figure(count)));
    button.dataset.kind = name;
    button.ariaPressed = "true";
    button.addEventListener("click", () => {
      if (!this.#hidden.delete(name)) this.#hidden.add(name);
      button.ariaPressed = String(!this.#hidden.has(name));
      this.#changed();
    });
    return [button];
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
