// The details of an item: the tooltip, and the panel with its relations.

import { anchor, byId, counted, element, figure, swatch } from "./dom.js";
import { relationsOf } from "./relations.js";

/** @import { Point } from "./gestures.js" */
/** @import { Graph, Item } from "./graph.js" */
/** @import { Relation } from "./relations.js" */

/** @typedef {(item: Item | undefined) => void} Visit */

const ROWS_AT_FIRST = 12;

/** For each kind of edge, the headings of those that come in and those that go out. */
const HEADINGS = {
  calls: ["Callers", "Callees"],
  extends: ["Extended by", "Extends"],
  implements: ["Implemented by", "Implements"],
  overrides: ["Overridden by", "Overrides"],
  imports: ["Imported by", "Imports"],
  defines: ["Member of", "Members in other files"],
  returns: ["Returned by", "Returns"],
  params: ["Taken by", "Takes"],
  references: ["Referenced by", "References"],
};

/**
 * @param {Item | undefined} item
 * @param {Point} at
 */
export function showTip(item, at) {
  const tip = byId("tip");
  tip.hidden = !item;
  if (!item) return;
  tip.replaceChildren(
    element("div", "", swatch(item.kind), element("b", "", item.title), element("span", "faint", ` ${item.kind}`)),
    element("div", "faint", item.isFolder ? contents(item) : item.place),
    element("div", "", item.summary),
  );
  const { clientWidth, clientHeight } = byId("canvas");
  tip.style.left = `${Math.max(4, Math.min(at.x + 14, clientWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${at.y + tip.offsetHeight + 26 > clientHeight ? at.y - tip.offsetHeight - 12 : at.y + 18}px`;
}

/**
 * @param {Graph} graph
 * @param {Item | undefined} item
 * @param {Visit} visit
 */
export function showPanel(graph, item, visit) {
  const panel = byId("panel");
  panel.hidden = !item;
  if (!item) return;
  const close = element("button", "close", "×");
  close.ariaLabel = "Close";
  close.addEventListener("click", () => visit(undefined));
  const holder = item.isSymbol ? item.file : item.parent;
  const details = [
    close,
    element("div", "kind faint", swatch(item.kind), item.kind),
    element("h2", "", item.title),
    holder && anchor("place", () => visit(holder), item.place),
    item.signature && element("pre", "", item.signature),
    item.summary && element("p", "", item.summary),
    item.unknownCalls > 0 && unknownCallsNote(item),
    ...relationSections(relationsOf(graph, item), item, visit),
    section(item.isSymbol ? "Members" : "Contents", item.children, (child) =>
      itemRow(child, child.name, child.isSymbol ? `line ${child.line}` : "", visit),
    ),
  ];
  panel.replaceChildren(...details.filter((detail) => detail instanceof Node));
  panel.scrollTop = 0;
}

/**
 * @param {Item} item
 * @param {string} name
 * @param {string} place
 * @param {Visit} visit
 */
export function itemRow(item, name, place, visit) {
  const parts = [swatch(item.kind), element("span", "name", name), element("span", "place", place)];
  const row = anchor("row", () => visit(item), ...parts);
  row.title = `${item.kind} ${item.title}\n${item.place}`;
  return row;
}

/** @param {Item} folder */
function contents(folder) {
  const folders = folder.children.filter((child) => child.isFolder).length;
  const files = folder.children.length - folders;
  return [folders && counted(folders, "folder"), files && counted(files, "file")].filter(Boolean).join(", ");
}

/** @param {Item} item */
function unknownCallsNote({ unknownCalls, name }) {
  const calls = counted(unknownCalls, "call");
  return element("p", "caution", `${calls} of a “${name}” could not be resolved; ctxgraph callers says where.`);
}

/**
 * @param {Relation[]} relations
 * @param {Item} item
 * @param {Visit} visit
 */
function relationSections(relations, item, visit) {
  const row = (/** @type {Relation} */ relation) => relationRow(relation, item, visit);
  return Object.entries(HEADINGS).flatMap(([kind, [headingIn, headingOut]]) => {
    const ofKind = relations.filter(({ edges }) => edges[0].kind === kind);
    const having = (/** @type {Item | undefined} */ through) =>
      ofKind.filter((relation) => relation.incoming && relation.through === through);
    const throughs = [...new Set(ofKind.flatMap(({ through }) => through ?? []))];
    return [
      section(headingIn, having(undefined), row),
      ...throughs.map((through) => section(headingIn, having(through), row, `through ${through.title}`)),
      section(headingOut, ofKind.filter(({ incoming }) => !incoming), row),
    ];
  });
}

/**
 * A user is listed with the lines of its uses, and anything else with its own place.
 * @param {Relation} relation
 * @param {Item} item
 * @param {Visit} visit
 */
function relationRow({ other, incoming, edges }, item, visit) {
  const lines = [...new Set(edges.flatMap((edge) => edge.lines))].sort((a, b) => a - b);
  const at = incoming && lines.length > 0 ? lines.join(", ") : other.line;
  const near = item.isSymbol && !other.isFolder ? `${other.file.name}:${at}` : (other.parent?.fullName ?? "");
  const row = itemRow(other, other.title, other.isFolder ? "" : near, visit);
  if (edges[0].guess) row.lastChild?.before(element("span", "caution", "guess"));
  return row;
}

/**
 * @template T
 * @param {string} heading
 * @param {T[]} entries
 * @param {(entry: T) => Node} row
 */
function section(heading, entries, row, remark = "") {
  if (entries.length === 0) return undefined;
  const made = element("section", "", element("h3", "", `${heading} · ${figure(entries.length)}`));
  if (remark) made.append(element("div", "faint", remark));
  made.append(...entries.slice(0, ROWS_AT_FIRST).map(row));
  if (entries.length > ROWS_AT_FIRST) {
    const more = made.appendChild(element("button", "more", `Show ${figure(entries.length - ROWS_AT_FIRST)} more`));
    more.addEventListener("click", () => {
      more.remove();
      for (const entry of entries.slice(ROWS_AT_FIRST)) made.append(row(entry));
    });
  }
  return made;
}
