// Writes what the page shows into its address, and reads it back. Items go by their names, so an
// address outlasts a new page.

/** @import { Graph, Item } from "./graph.js" */

/**
 * @typedef {object} Place What the Back button returns to.
 * @property {"parts" | "map" | "neighbours"} view
 * @property {Item} at The folder whose parts are shown, or the item whose neighbours are.
 * @property {string[]} [groups] The names of the groups of parts that were opened within the folder.
 * @property {Item} [on] The selected item.
 * @property {string} [part] The name of the selected part.
 * @property {string} [to] With `part`: the selected arrow leads to the part of this name.
 *
 * @typedef {{hidden: string[], theme: string | undefined}} Settings What the Back button leaves alone.
 */

/**
 * @param {Graph} graph
 * @param {Place} place
 * @param {Settings} settings
 */
export function writeAddress(graph, { view, at, groups = [], on, part, to }, { hidden, theme }) {
  const fields = [
    ["view", view],
    ["at", at.parent && spelling(graph, at)],
    ...groups.map((group) => ["in", group]),
    ["on", on && spelling(graph, on)],
    ["part", part],
    ["to", to],
    ["hide", hidden.join(",")],
    ["theme", theme],
  ];
  const query = new URLSearchParams(/** @type {string[][]} */ (fields.filter(([, value]) => value)));
  return `#${String(query).replace(/%(2F|3A|2C)/g, decodeURIComponent)}`;
}

/**
 * What it names and the graph no longer has is left out.
 * @param {Graph} graph
 * @param {string} hash
 * @returns {{place: Place | undefined, settings: Settings}}
 */
export function readAddress(graph, hash) {
  const query = new URLSearchParams(hash.slice(1));
  const [view, theme, part, to] = ["view", "theme", "part", "to"].map((name) => query.get(name) ?? undefined);
  const [at = graph.root, on] = ["at", "on"].map((name) => spelled(graph, query.get(name)));
  const settings = { hidden: query.get("hide")?.split(",") ?? [], theme: ["light", "dark"].find((it) => it === theme) };
  const isValid = view === "map" || (view === "parts" && at.isFolder) || (view === "neighbours" && at !== graph.root);
  return { place: isValid ? { view, at, groups: query.getAll("in"), on, part, to } : undefined, settings };
}

/**
 * A path, or `path::Type.name`. The second of a name in its file ends in `~2`.
 * @param {Graph} graph
 * @param {Item} item
 */
function spelling(graph, item) {
  if (!item.isSymbol) return item.parent ? item.fullName : ".";
  const earlier = graph.items.slice(item.file.id, item.id).filter((it) => it.isSymbol && it.fullName === item.fullName);
  return `${item.file.fullName}::${item.fullName}${earlier.length > 0 ? `~${earlier.length + 1}` : ""}`;
}

/**
 * @param {Graph} graph
 * @param {string | null} text
 */
function spelled(graph, text) {
  if (!text) return undefined;
  const mayBe = (/** @type {Item} */ item) =>
    !item.isSymbol || (text.startsWith(item.file.fullName) && text.includes(item.fullName));
  return graph.items.find((item) => mayBe(item) && spelling(graph, item) === text);
}
