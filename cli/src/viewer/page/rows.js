// The rows and sections of the panel and of the search's results.

import { anchor, breakable, button, element, figure, swatch } from "./dom.js";

/** @import { Item } from "./graph.js" */

/** @typedef {(item: Item) => void} Visit */

const ROWS_AT_FIRST = 12;

/**
 * @param {string} kind
 * @param {string} name
 * @param {string} remark
 * @param {() => void} follow
 */
export function linkRow(kind, name, remark, follow) {
  return anchor("row", follow, swatch(kind), breakable("name", name), breakable("place", remark));
}

/**
 * @param {Item} item
 * @param {string} name
 * @param {string} remark
 * @param {Visit} visit
 */
export function itemRow(item, name, remark, visit) {
  const row = linkRow(item.kind, name, remark, () => visit(item));
  row.title = `${item.kind} ${item.title}\n${item.place}`;
  return row;
}

/**
 * @template T
 * @param {string} heading
 * @param {T[]} entries
 * @param {(entry: T) => Node} row
 */
export function section(heading, entries, row, remark = "") {
  if (entries.length === 0) return undefined;
  const made = element("section", "", element("h3", "", `${heading} · ${figure(entries.length)}`));
  if (remark) made.append(element("div", "faint", remark));
  made.append(...entries.slice(0, ROWS_AT_FIRST).map(row));
  if (entries.length <= ROWS_AT_FIRST) return made;
  const showAll = () => {
    for (const entry of entries.slice(ROWS_AT_FIRST)) made.append(row(entry));
    /** @type {HTMLElement} */ (more.nextElementSibling).focus();
    more.remove();
  };
  const more = made.appendChild(button("more", showAll, `Show ${figure(entries.length - ROWS_AT_FIRST)} more`));
  return made;
}
