// Chooses the edges that the map draws at rest inside one circle.

import { Bundler } from "./relations.js";

/** @import { Filter } from "./filter.js" */
/** @import { Graph, Item } from "./graph.js" */

const LEAST_TIES_PER_CHILD = 2;
/** A circle with few children shares so many ties among them. */
const TIES_PER_HOLDER = 30;

/**
 * The strongest few bundles of each child to its siblings. A hidden child gives way to what it
 * holds, so the calls among functions remain when their files are hidden.
 * @param {Graph} graph
 * @param {Filter} filter
 * @param {Item} holder
 */
export function tiesIn(graph, filter, holder) {
  /** @type {(item: Item) => Item[]} */
  const shownIn = (item) => item.children.flatMap((child) => (filter.showsItem(child) ? [child] : shownIn(child)));
  const children = new Set(shownIn(holder));
  const bundler = new Bundler();
  for (const child of children) {
    graph.eachCrossing(child, (edge, far, incoming) => {
      // A type that has the shape of an interface does not depend on it.
      if (incoming || edge.lines.length === 0 || !holder.holds(far) || !filter.showsEdge(edge)) return;
      /** @type {Item | undefined} */
      let sibling = far;
      while (sibling && !children.has(sibling)) sibling = sibling.parent;
      if (sibling) bundler.add(child, sibling, edge);
    });
  }
  const most = Math.max(LEAST_TIES_PER_CHILD, TIES_PER_HOLDER / children.size);
  /** @type {Map<Item, number>} */
  const drawn = new Map();
  const bundles = bundler.bundles().sort((a, b) => Number(a.to.isAside) - Number(b.to.isAside));
  return bundles.filter(({ from }) => {
    const earlier = drawn.get(from) ?? 0;
    drawn.set(from, earlier + 1);
    return earlier < most;
  });
}
