// The details of an item: the tooltip, and the panel with its relations.

import { anchor, button, byId, counted, element, swatch } from "./dom.js";
import { BY_MEMBERS, doubtOf, relationsOf } from "./relations.js";
import { itemRow, section } from "./rows.js";

/** @import { Filter } from "./filter.js" */
/** @import { Point } from "./gestures.js" */
/** @import { Graph, Item } from "./graph.js" */
/** @import { Relation } from "./relations.js" */
/** @import { Visit } from "./rows.js" */

/** @typedef {(Node | string | false | undefined)[]} Details Only the nodes are shown. */

const MOST_LINES = 12;

/** For each kind of edge, the headings of those that come in and those that go out. */
const HEADINGS = {
  calls: ["Callers", "Callees"],
  extends: ["Extended by", "Extends"],
  implements: ["Implemented by", "Implements"],
  handles: ["Handles", "Handled by"],
  requests: ["Requested by", "Requests"],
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
 * @param {Details | undefined} details
 * @param {() => void} close
 */
export function showPanel(details, close) {
  const panel = byId("panel");
  panel.hidden = !details;
  if (!details) return;
  const cross = button("close", close, "×");
  cross.ariaLabel = "Close";
  panel.replaceChildren(...details.filter((detail) => detail instanceof Node), cross);
  panel.scrollTop = 0;
}

/**
 * @param {Graph} graph
 * @param {Filter} filter
 * @param {Item} item
 * @param {Visit} visit
 * @returns {Details}
 */
export function itemDetails(graph, filter, item, visit) {
  const holder = item.isSymbol ? item.file : item.parent;
  const owners = item.owner ? [item.owner] : [];
  const relations = relationsOf(graph, item).filter(({ kind, incoming }) => kind !== "defines" || !incoming);
  const shown = relations.filter((relation) => filter.showsRelation(relation));
  const children = item.children.filter((child) => filter.showsInside(child));
  const hidden = relations.length - shown.length + item.children.length - children.length;
  return [
    element("div", "kind faint", swatch(item.kind), item.kind),
    element("h2", "", item.title),
    holder && anchor("place", () => visit(holder), item.place),
    item.signature && element("pre", "", item.signature),
    item.summary && element("p", "", item.summary),
    item.unknownCalls > 0 && unknownCallsNote(item),
    hidden > 0 && element("p", "faint", `The filters hide ${counted(hidden, "row")}.`),
    section("Member of", owners, (owner) => itemRow(owner, owner.title, owner.place, visit)),
    ...relationSections(shown, visit),
    section(item.isSymbol ? "Members" : "Contents", children, (child) =>
      itemRow(child, child.name, child.isSymbol ? `line ${child.line}` : "", visit),
    ),
  ];
}

/**
 * A user is placed by the lines of its uses, and anything else by its own line.
 * @param {Relation} relation
 */
export function placeOfRelation({ other, incoming, kind, edges }) {
  if (other.isFolder) return "";
  // The line of a `defines` is the member's, which may be in another file.
  const uses = incoming && kind !== "defines" ? edges.flatMap((edge) => edge.lines) : [];
  const lines = [...new Set(uses)].sort((a, b) => a - b);
  if (lines.length === 0) return other.place;
  const rest = lines.length > MOST_LINES ? ` and ${lines.length - MOST_LINES} more` : "";
  return `${other.file.fullName}:${lines.slice(0, MOST_LINES).join(", ")}${rest}`;
}

/** @param {Item} folder */
function contents(folder) {
  const folders = folder.children.filter((child) => child.isFolder).length;
  const files = folder.children.length - folders;
  return [folders && counted(folders, "folder"), files && counted(files, "file")].filter(Boolean).join(", ");
}

/** @param {Item} item */
function unknownCallsNote({ unknownCalls, name, isConstructor, parent }) {
  const calls = `${counted(unknownCalls, "call")} of a “${isConstructor ? parent?.name : name}”`;
  return element("p", "caution", `${calls} could not be resolved; ctxgraph callers says where.`);
}

/**
 * @param {Relation[]} relations
 * @param {Visit} visit
 */
function relationSections(relations, visit) {
  const row = (/** @type {Relation} */ relation) => {
    const made = itemRow(relation.other, relation.other.title, placeOfRelation(relation), visit);
    if (doubtOf(relation)) made.lastChild?.before(element("span", "caution", doubtOf(relation)));
    return made;
  };
  const ofMembers = relations.filter(({ way }) => way === BY_MEMBERS);
  const sections = Object.entries(HEADINGS).flatMap(([kind, [headingIn, headingOut]]) => {
    const ofKind = relations.filter((relation) => relation.kind === kind && relation.way !== BY_MEMBERS);
    const ways = new Set(["", ...ofKind.map(({ way }) => way)]);
    return [
      ...[...ways].map((way) => section(headingIn, ofKind.filter((it) => it.incoming && it.way === way), row, way)),
      section(headingOut, ofKind.filter(({ incoming }) => !incoming), row),
    ];
  });
  return [...sections, section(`Uses ${BY_MEMBERS}`, ofMembers, row)];
}
