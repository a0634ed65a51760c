// Draws one node between what uses it and what it uses: in three columns, or in one if the host is
// narrow. It needs nothing of the page but a host, neighbours.css and palette.css.

import { breakable, button, element, figure, openable, shape, swatch } from "./dom.js";

/**
 * @typedef {object} Subject
 * @property {string} name
 * @property {string} kind A kind of node.
 * @property {string} place
 *
 * @typedef {object} Wire
 * @property {string} edge A kind of edge.
 * @property {string[]} [marks] Why the edge is not plain, as in `through Base.put`. They dash it.
 * @property {boolean} [faint]
 */

const NEIGHBOURS_AT_FIRST = 14;
/** Faint ones come last, and only fill a list up to this length. */
const FAINT_AT_FIRST = 5;
const WIDE_ENOUGH_FOR_COLUMNS = 620;

/**
 * Replaces the children of `host`, which is the element that scrolls.
 * @template {Subject} T
 * @param {HTMLElement} host
 * @param {{centre: T, users: (T & Wire)[], used: (T & Wire)[]}} model
 * @param {{select: (node: T) => void, open: (node: T) => void}} actions
 */
export function drawNeighbours(host, { centre, users, used }, actions) {
  /** @type {{row: HTMLElement, wire: Wire, isUser: boolean}[]} */
  const wired = [];
  const wires = shape("svg", { "aria-hidden": "true" });

  /** @type {(node: T & Partial<Wire>, className: string) => HTMLElement} */
  const card = (node, className) => {
    const title = element("span", "title", swatch(node.kind), breakable("name", node.name));
    const marks = (node.marks ?? []).map((mark) => element("span", "mark", mark));
    const place = breakable("place", [node.edge, node.place].filter(Boolean).join(" · "));
    const select = () => actions.select(node);
    const made = openable(className, { select, open: () => actions.open(node) }, title, place, ...marks);
    made.classList.toggle("pale", Boolean(node.faint));
    return made;
  };

  /** @type {(nodes: (T & Wire)[], isUser: boolean) => HTMLElement} */
  const column = (nodes, isUser) => {
    const heading = element("h3", "", `${isUser ? "Used by" : "Uses"} · ${figure(nodes.length)}`);
    const made = element("div", isUser ? "users" : "used", heading);
    const add = (/** @type {T & Wire} */ node) => {
      wired.push({ row: made.appendChild(card(node, "neighbour")), wire: node, isUser });
    };
    const atFirst = Math.min(NEIGHBOURS_AT_FIRST, Math.max(FAINT_AT_FIRST, nodes.findLastIndex((node) => !node.faint) + 1));
    nodes.slice(0, atFirst).forEach(add);
    if (nodes.length <= atFirst) return made;
    const showAll = () => {
      nodes.slice(atFirst).forEach(add);
      /** @type {HTMLElement} */ (more.nextElementSibling).focus();
      more.remove();
      rewire();
    };
    const more = made.appendChild(button("more", showAll, `Show ${figure(nodes.length - atFirst)} more`));
    return made;
  };

  const middle = card(centre, "centre");
  const drawing = element("div", "neighbours", wires, column(users, true), middle, column(used, false));
  const rewire = () => {
    const isNarrow = host.clientWidth < WIDE_ENOUGH_FOR_COLUMNS;
    drawing.classList.toggle("narrow", isNarrow);
    const [origin, hub] = [drawing.getBoundingClientRect(), middle.getBoundingClientRect()];
    const group = shape("g", { transform: `translate(${-origin.left} ${-origin.top})` });
    for (const { row, wire, isUser } of wired) {
      const course = (isNarrow ? stackedCourse : levelCourse)(row.getBoundingClientRect(), hub, isUser);
      group.append(wireShape(wire, course));
    }
    wires.replaceChildren(group);
  };

  host.replaceChildren(drawing);
  rewire();
  host.scrollTop = Math.max(0, middle.offsetTop + middle.offsetHeight / 2 - host.clientHeight / 2);
  if (!drawing.classList.contains("narrow")) host.scrollTop = 0;
  // In columns the centre stays in sight, so its wires move with the scrolling.
  host.onscroll = rewire;
  const resized = new ResizeObserver(() => (drawing.isConnected ? requestAnimationFrame(rewire) : resized.disconnect()));
  resized.observe(drawing);
}

/** @typedef {{path: string, x: number, y: number, angle: number}} Course A line, and its tip. */

/**
 * From left to right.
 * @param {DOMRect} row
 * @param {DOMRect} hub
 * @param {boolean} isUser
 * @returns {Course}
 */
function levelCourse(row, hub, isUser) {
  const [from, to] = isUser ? [row, hub] : [hub, row];
  const [startY, y] = [from, to].map((box) => box.top + box.height / 2);
  const [x, half] = [to.left - 1, (from.right + to.left - 8) / 2];
  return { path: `M${from.right} ${startY}C${half} ${startY} ${half} ${y} ${x - 7} ${y}`, x, y, angle: 0 };
}

/**
 * From top to bottom, along the left margin.
 * @param {DOMRect} row
 * @param {DOMRect} hub
 * @param {boolean} isUser
 * @returns {Course}
 */
function stackedCourse(row, hub, isUser) {
  const [lane, level] = [hub.left + 13, row.top + 13];
  if (isUser) return { path: `M${row.left} ${level}H${lane + 9}q-9 0 -9 9V${hub.top - 7}`, x: lane, y: hub.top - 1, angle: 90 };
  return { path: `M${lane} ${hub.bottom}V${level - 9}q0 9 9 9H${row.left - 7}`, x: row.left - 1, y: level, angle: 0 };
}

/**
 * @param {Wire} wire
 * @param {Course} course
 */
function wireShape({ edge, marks, faint }, { path, x, y, angle }) {
  const tip = shape("path", { class: "tip", d: "M0 0l-8 -4v8z", transform: `translate(${x} ${y}) rotate(${angle})` });
  const made = shape("g", { class: `${marks?.length ? "marked" : ""} ${faint ? "pale" : ""}` }, shape("path", { d: path }), tip);
  made.style.color = `var(--${edge})`;
  return made;
}
