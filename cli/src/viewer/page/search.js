// The search box. Every word must be in a name or a path, and a whole name comes first.
// `path:line` finds what is defined around that line.

import { byId, element, figure } from "./dom.js";
import { itemRow } from "./rows.js";

/** @import { Filter } from "./filter.js" */
/** @import { Graph, Item } from "./graph.js" */

const MOST_RESULTS = 30;

/**
 * @param {Graph} graph
 * @param {Filter} filter
 * @param {(item: Item) => void} visit
 */
export function watchSearch(graph, filter, visit) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("results");
  /** @type {HTMLElement[]} */
  let rows = [];
  let chosen = 0;

  const choose = (/** @type {number} */ index) => {
    chosen = (index + rows.length) % (rows.length || 1);
    rows.forEach((row, at) => (row.ariaSelected = String(at === chosen)));
    rows[chosen]?.scrollIntoView({ block: "nearest" });
  };
  const open = (/** @type {boolean} */ isOpen) => {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  };
  const follow = (/** @type {Item} */ item) => {
    input.blur();
    visit(item);
  };
  const update = () => {
    const text = input.value.trim();
    const found = text ? (atLine(graph, text) ?? matching(graph.items.filter((it) => filter.showsItem(it)), text)) : [];
    rows = found.slice(0, MOST_RESULTS).map((item) => itemRow(item, item.title, item.place, follow));
    rows.forEach((row) => (row.role = "option"));
    list.replaceChildren(...rows);
    if (found.length === 0) list.append(element("p", "faint", "Nothing that is shown has this name."));
    if (found.length > rows.length) list.append(element("p", "faint", `${rows.length} of ${figure(found.length)} shown`));
    open(text !== "");
    choose(0);
  };

  input.addEventListener("input", update);
  input.addEventListener("focus", () => {
    input.select();
    update();
  });
  input.addEventListener("blur", () => open(false));
  // Otherwise the press would take the focus and close the list before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter") rows[chosen]?.click();
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  });
}

/**
 * For `memo.go:109` or `store/memo.go:109:6`: the innermost definition there, in each such file.
 * @param {Graph} graph
 * @param {string} text
 */
function atLine(graph, text) {
  const [, path, digits] = /^(?:\.\/)?(.+?):(\d+)(?::\d+)?$/.exec(text) ?? [];
  const files = graph.items.filter((item) => path && item.kind === "file" && `/${item.fullName}`.endsWith(`/${path}`));
  if (files.length === 0) return undefined;
  const line = Number(digits);
  return files
    .sort((a, b) => a.fullName.length - b.fullName.length)
    .map((file) => {
      const around = graph.within(file).filter(({ isSymbol, span }) => isSymbol && span[0] <= line && line <= span[1]);
      return around.find((item) => item.line === line) ?? around.at(-1) ?? file;
    });
}

/**
 * @param {Item[]} items
 * @param {string} text
 * @returns {Item[]} The best first.
 */
function matching(items, text) {
  const words = text.toLowerCase().split(/\s+|::/);
  const last = words[words.length - 1];
  const ranked = items.flatMap((item) => {
    const [name, full] = [item.name.toLowerCase(), item.fullName.toLowerCase()];
    // Were a path enough, the name of a file would list every symbol in it.
    if (!words.some((word) => full.includes(word))) return [];
    const path = item.file.fullName.toLowerCase();
    if (!words.every((word) => full.includes(word) || path.includes(word))) return [];
    const tests = [item.name === text, name === last || full === last, name.startsWith(last), name.includes(last), true];
    const isValue = item.kind === "field" || item.kind === "variable";
    return [{ item, rank: 4 * tests.indexOf(true) + 2 * Number(item.isAside) + Number(isValue) }];
  });
  ranked.sort((a, b) => a.rank - b.rank || b.item.incoming.length - a.item.incoming.length);
  return ranked.map(({ item }) => item);
}
