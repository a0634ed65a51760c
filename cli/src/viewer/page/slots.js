// Orders the boxes and lanes within the rows of a diagram, and gives each its place.

/**
 * @template Box
 * @typedef {object} Slot A box or a lane in its row.
 * @property {Box | undefined} box
 * @property {number} row
 * @property {number} x Of its middle.
 * @property {number} width
 * @property {Slot<Box>[]} above
 * @property {Slot<Box>[]} below
 */

export const LANE_WIDTH = 4;
export const SLOT_GAP = 16;
const LEAST_BOX_WIDTH = 104;
const GREATEST_BOX_WIDTH = 250;
/** The rows are ordered from so many starts, and the tidiest result is kept. */
const STARTS = 24;
/** They are judged at one width, so that boxes do not change places when the panel opens. */
const JUDGED_WIDTH = 1000;
/** A crossing is as untidy as a line that runs so many pixels sideways. */
const CROSSING_COST = 120;

/**
 * @template Box
 * @param {Slot<Box>[][]} rows
 */
export function tidiestOrder(rows) {
  let best = { cost: Infinity, rows };
  // The same parts always get the same picture.
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647);
  for (let start = 0; start < STARTS; start++) {
    const tried = rows.map((row) => row.map((slot) => Object.assign(slot, { x: random() })).sort((a, b) => a.x - b.x));
    const crossings = untangle(tried);
    spread(tried, JUDGED_WIDTH);
    const sideways = tried.flat().flatMap(({ x, below }) => below.map((it) => Math.abs(it.x - x)));
    const cost = sideways.reduce((sum, it) => sum + it, CROSSING_COST * crossings);
    if (cost < best.cost) best = { cost, rows: tried };
  }
  return best.rows;
}

/**
 * Orders each row so that few lines cross. Meanwhile `x` is the place in the row.
 * @template Box
 * @param {Slot<Box>[][]} rows
 * @returns {number} How many still do.
 */
function untangle(rows) {
  const number = (/** @type {Slot<Box>[]} */ row) => row.forEach((slot, place) => (slot.x = (place + 0.5) / row.length));
  /** @type {(left: Slot<Box>, right: Slot<Box>, side: "above" | "below") => number} */
  const crossed = (left, right, side) => left[side].reduce((sum, a) => sum + right[side].filter((b) => b.x < a.x).length, 0);
  /** @type {(left: Slot<Box>, right: Slot<Box>) => number} */
  const cost = (left, right) => crossed(left, right, "above") + crossed(left, right, "below");
  rows.forEach(number);
  let best = { crossings: Infinity, rows };
  for (let sweep = 0; sweep < 6; sweep++) {
    const side = sweep % 2 === 0 ? "above" : "below";
    for (const row of side === "above" ? rows : rows.toReversed()) {
      for (const slot of row) slot.x = meanX(slot[side]) ?? slot.x;
      number(row.sort((a, b) => a.x - b.x));
    }
    for (const row of [...rows, ...rows.toReversed()]) {
      for (let place = 1; place < row.length; place++) {
        const [left, right] = [row[place - 1], row[place]];
        if (cost(right, left) < cost(left, right)) row.splice(place - 1, 2, right, left);
      }
      number(row);
    }
    const costs = rows.flatMap((row) => row.flatMap((left, place) => row.slice(place + 1).map((right) => cost(left, right))));
    const crossings = costs.reduce((sum, it) => sum + it, 0) / 2;
    if (crossings < best.crossings) best = { crossings, rows: rows.map((row) => [...row]) };
  }
  rows.splice(0, rows.length, ...best.rows);
  return best.crossings;
}

/**
 * Gives each slot its width, and a place near those that it is tied to.
 * @template Box
 * @param {Slot<Box>[][]} rows
 * @param {number} room
 * @returns {number} The width taken.
 */
export function spread(rows, room) {
  for (const row of rows) {
    const boxes = row.filter((slot) => slot.box);
    const free = room - (row.length - 1) * SLOT_GAP - (row.length - boxes.length) * LANE_WIDTH;
    // What the boxes leave over lets the lanes run straight.
    const fair = (boxes.length < row.length ? 0.88 : 1) * (free / boxes.length);
    for (const slot of boxes) slot.width = Math.floor(Math.max(LEAST_BOX_WIDTH, Math.min(GREATEST_BOX_WIDTH, fair)));
  }
  const width = Math.max(room, ...rows.map((row) => row.reduce((sum, slot) => sum + slot.width + SLOT_GAP, -SLOT_GAP)));
  for (const row of rows) settle(row, (slot) => ((row.indexOf(slot) + 0.5) / row.length) * width, width);
  for (let sweep = 0; sweep < 12; sweep++) {
    for (const row of sweep % 2 === 0 ? rows : rows.toReversed()) {
      settle(row, (slot) => meanX([...slot.above, ...slot.below]) ?? slot.x, width);
    }
  }
  const slots = rows.flat();
  const [left, right] = [Math.min(...slots.map((it) => it.x - it.width / 2)), Math.max(...slots.map((it) => it.x + it.width / 2))];
  for (const slot of slots) slot.x += (width - left - right) / 2;
  return width;
}

/**
 * Puts the slots of a row as near their wishes as their order and widths allow. Slots that would
 * overlap move as one block.
 * @template Box
 * @param {Slot<Box>[]} row
 * @param {(slot: Slot<Box>) => number} wish
 * @param {number} width
 */
function settle(row, wish, width) {
  /** @type {{slots: Slot<Box>[], shift: number}[]} */
  const blocks = [];
  let packed = 0;
  for (const [slot, wished] of row.map((it) => /** @type {const} */ ([it, wish(it)]))) {
    slot.x = packed + slot.width / 2;
    packed += slot.width + SLOT_GAP;
    let block = { slots: [slot], shift: wished - slot.x };
    for (let last = blocks.at(-1); last && last.shift > block.shift; last = blocks.at(-1)) {
      const slots = [...last.slots, ...block.slots];
      block = { slots, shift: (last.shift * last.slots.length + block.shift * block.slots.length) / slots.length };
      blocks.pop();
    }
    blocks.push(block);
  }
  for (const { slots, shift } of blocks) {
    for (const slot of slots) slot.x += Math.max(0, Math.min(shift, width - packed + SLOT_GAP));
  }
}

/** @param {{x: number}[]} slots */
function meanX(slots) {
  return slots.length > 0 ? slots.reduce((sum, { x }) => sum + x, 0) / slots.length : undefined;
}
