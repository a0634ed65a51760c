// The shapes of the arrows between parts.

import { counted, figure, shape } from "./dom.js";

/** @import { Dependency } from "./parts.js" */

/**
 * @typedef {{x: number, y: number}} Bend A line passes it vertically.
 * @typedef {{x: number, width: number, top: number, bottom: number}} Seat Of a card or a lane.
 */

/** @param {Dependency} dependency */
export function amountOf({ isRequest, edges }) {
  return counted(edges.length, isRequest ? "request" : "edge");
}

/**
 * Where on a card's rim one of its lines is attached.
 * @param {Seat} seat
 * @param {{key: object, x: number}[]} lines Those of one key are one line.
 * @param {object} key
 */
export function port(seat, lines, key) {
  const keys = [...new Set(lines.toSorted((a, b) => a.x - b.x).map((line) => line.key))];
  return seat.x + (keys.indexOf(key) - (keys.length - 1) / 2) * Math.min(56, (seat.width - 16) / keys.length);
}

/**
 * The course of an arrow that has no lane, since it is drawn only for the part in focus. It slips
 * past the side of a card in each row that it crosses.
 * @param {Seat} from
 * @param {Seat} to
 * @param {Seat[][]} rows The cards.
 * @returns {Bend[]}
 */
export function detour(from, to, rows) {
  const isDown = to.top > from.top;
  // Opposite arrows keep apart.
  const clearance = isDown ? 5 : 10;
  const crossed = rows.filter(([{ top }]) => (top - from.top) * (to.top - top) > 0);
  const bends = crossed.flatMap((row) => {
    const { top, bottom } = row[0];
    const wish = from.x + ((to.x - from.x) * (top - from.top)) / (to.top - from.top);
    const inWay = row.find((seat) => Math.abs(seat.x - wish) < seat.width / 2 + clearance);
    const x = inWay ? inWay.x + (wish < inWay.x ? -1 : 1) * (inWay.width / 2 + clearance) : wish;
    return [{ x, y: top }, { x, y: bottom }];
  });
  if (!isDown) bends.reverse();
  /** @type {(seat: Seat, towards: {x: number}) => number} */
  const rim = ({ x, width }, towards) => x + 0.4 * width * Math.tanh((towards.x - x) / 160) + (isDown ? -7 : 7);
  const start = { x: rim(from, bends[0] ?? to), y: isDown ? from.bottom : from.top };
  return [start, ...bends, { x: rim(to, bends.at(-1) ?? from), y: to.top < from.top ? to.bottom : to.top }];
}

/**
 * @param {Dependency} dependency
 * @param {Bend[]} bends
 * @param {number} share Its weight, of the heaviest arrow's.
 */
export function lineShape(dependency, bends, share) {
  const width = dependency.isRequest ? 2.4 : 1 + 3.6 * Math.sqrt(share);
  const [tip, beforeTip] = [bends[bends.length - 1], bends[bends.length - 2]];
  const [size, sense] = [4.5 + 1.1 * width, tip.y >= beforeTip.y ? 1 : -1];
  const line = [...bends.slice(0, -1), { x: tip.x, y: tip.y - sense * size }];
  const curves = line.slice(1).map(({ x, y }, before) => {
    // Between two cards of one row it arches over them.
    const half = tip.y === beforeTip.y ? y - 16 : (line[before].y + y) / 2;
    return `C${line[before].x} ${half} ${x} ${half} ${x} ${y}`;
  });
  const d = `M${line[0].x} ${line[0].y}${curves.join("")}`;
  const made = shape(
    "g",
    { class: "arrow" },
    titleShape(dependency),
    shape("path", { class: "grip", d }),
    shape("path", { class: "line", d, "stroke-width": width }),
    shape("path", { class: "tip", d: `M${tip.x} ${tip.y}l${-0.6 * size} ${-sense * size}h${1.2 * size}z` }),
  );
  made.style.setProperty("--strength", `${Math.round(42 + 48 * Math.sqrt(share))}%`);
  return made;
}

/**
 * The number of an arrow's edges, on its first curve, which no other arrow shares.
 * @param {Dependency} dependency
 * @param {Bend[]} bends
 * @param {(Bend & {width: number})[]} taken The places of other labels. Its own is added.
 * @returns {SVGElement[]} None if there is no room.
 */
export function labelShape(dependency, [start, next], taken) {
  const text = dependency.isRequest ? amountOf(dependency) : figure(dependency.edges.length);
  const width = 6.6 * text.length + 6;
  const spots = [0.42, 0.28, 0.56].map((t) => ({
    x: start.x + (next.x - start.x) * t * t * (3 - 2 * t),
    y: start.y + (next.y - start.y) * t * (1.5 - 1.5 * t + t * t),
    width,
  }));
  const spot = spots.find(({ x, y }) => taken.every((it) => Math.abs(x - it.x) > (width + it.width) / 2 || Math.abs(y - it.y) > 12));
  if (!spot) return [];
  taken.push(spot);
  const ground = shape("rect", { x: spot.x - width / 2, y: spot.y - 6.5, width, height: 13, rx: 5 });
  return [shape("g", { class: "label" }, titleShape(dependency), ground, shape("text", { x: spot.x, y: spot.y }, text))];
}

/** @param {Dependency} dependency */
function titleShape(dependency) {
  const { from, to, isRequest } = dependency;
  return shape("title", {}, `${from.name} ${isRequest ? "sends requests to" : "depends on"} ${to.name}: ${amountOf(dependency)}`);
}
