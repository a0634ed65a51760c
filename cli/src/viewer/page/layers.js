// Lays boxes out in rows so that arrows point down, and leads each arrow between the boxes.
//
// This is Sugiyama's method. An arrow that crosses a row takes a lane in it, which it shares with
// the arrows that end where it does, so a line that is followed has only one end.

import { LANE_WIDTH, SLOT_GAP, spread, tidiestOrder } from "./slots.js";

/** @import { Slot } from "./slots.js" */

/**
 * @template Box
 * @typedef {{from: Box, to: Box}} Arrow
 */

/** A row is not filled with more boxes than can have this width. */
const FAIR_BOX_WIDTH = 150;

/**
 * The arrows that must point up, because earlier ones lead the other way.
 * @template Box
 * @template {Arrow<Box>} A
 * @param {Box[]} boxes
 * @param {A[]} arrows The most important first.
 */
export function upwardOf(boxes, arrows) {
  const reaches = reachOf(boxes, arrows);
  return new Set(arrows.filter(({ from, to }) => reaches(to, from)));
}

/**
 * The arrows that a longer chain of arrows implies.
 * @template Box
 * @template {Arrow<Box>} A
 * @param {Box[]} boxes
 * @param {A[]} arrows
 */
export function impliedOf(boxes, arrows) {
  const reaches = reachOf(boxes, arrows);
  return new Set(arrows.filter(({ from, to }) => boxes.some((box) => reaches(from, box) && reaches(box, to))));
}

/**
 * How many rows the boxes need at least.
 * @template Box
 * @param {Box[]} boxes
 * @param {Arrow<Box>[]} arrows
 */
export function depthOf(boxes, arrows) {
  return new Set(assignRows(boxes, arrows, Infinity)).size;
}

/**
 * @template Box
 * @template {Arrow<Box> & {lane: string}} A
 * @param {Box[]} boxes
 * @param {A[]} arrows They point down and form no circle. Only those of one `lane` may share it.
 * @param {number} width
 * @returns {{rows: Slot<Box>[][], courses: Map<A, Slot<Box>[]>, width: number}} Wider only if it must be.
 */
export function layOut(boxes, arrows, width) {
  const rowOf = assignRows(boxes, arrows, Math.max(2, Math.floor(width / (FAIR_BOX_WIDTH + SLOT_GAP))));
  /** @type {Slot<Box>[][]} */
  const rows = [];
  /** @type {(box: Box | undefined, row: number) => Slot<Box>} */
  const addSlot = (box, row) => {
    const slot = { box, row, x: 0, width: LANE_WIDTH, above: [], below: [] };
    (rows[row] ??= []).push(slot);
    return slot;
  };
  const slots = boxes.map((box, index) => addSlot(box, rowOf[index]));
  /** @type {Map<string, Slot<Box>>} */
  const lanes = new Map();
  const courses = new Map(
    arrows.map((arrow) => {
      const [start, end] = [arrow.from, arrow.to].map((box) => slots[boxes.indexOf(box)]);
      const course = [start];
      for (let row = start.row + 1; row < end.row; row++) {
        const key = `${row} ${slots.indexOf(end)} ${arrow.lane}`;
        const lane = lanes.get(key) ?? addSlot(undefined, row);
        lanes.set(key, lane);
        course.push(lane);
      }
      course.push(end);
      for (const [index, slot] of course.slice(1).entries()) {
        if (slot.above.includes(course[index])) continue;
        slot.above.push(course[index]);
        course[index].below.push(slot);
      }
      return [arrow, course];
    }),
  );
  const tidiest = tidiestOrder(rows);
  return { rows: tidiest, courses, width: spread(tidiest, width) };
}

/**
 * Whether arrows lead from one box to another. An arrow that would close a circle is passed over.
 * @template Box
 * @param {Box[]} boxes
 * @param {Arrow<Box>[]} arrows
 */
function reachOf(boxes, arrows) {
  const below = new Map(boxes.map((box) => [box, /** @type {Set<Box>} */ (new Set())]));
  const reaches = (/** @type {Box} */ a, /** @type {Box} */ b) => Boolean(below.get(a)?.has(b));
  for (const { from, to } of arrows) {
    if (reaches(to, from)) continue;
    const reached = boxes.filter((box) => box === to || reaches(to, box));
    for (const box of boxes.filter((it) => it === from || reaches(it, from))) {
      for (const other of reached) below.get(box)?.add(other);
    }
  }
  return reaches;
}

/**
 * The row of each box: below all that point at it, and in a row that has room.
 * @template Box
 * @param {Box[]} boxes
 * @param {Arrow<Box>[]} arrows
 * @param {number} mostInRow
 */
function assignRows(boxes, arrows, mostInRow) {
  const pairs = arrows.map(({ from, to }) => [boxes.indexOf(from), boxes.indexOf(to)]);
  const sources = boxes.map((_, box) => pairs.filter(([, to]) => to === box).map(([from]) => from));
  const targets = boxes.map((_, box) => pairs.filter(([from]) => from === box).map(([, to]) => to));
  const rowOf = boxes.map(() => 0);
  const highest = (/** @type {number} */ box) => Math.max(0, ...sources[box].map((it) => rowOf[it] + 1));
  for (let round = 0; round < boxes.length; round++) boxes.forEach((_, box) => (rowOf[box] = highest(box)));
  const downwards = () => [...boxes.keys()].sort((a, b) => rowOf[a] - rowOf[b]);
  // A box with more arrows out than in shortens them by sinking.
  for (const box of downwards().reverse()) {
    if (targets[box].length > sources[box].length) rowOf[box] = Math.min(...targets[box].map((it) => rowOf[it])) - 1;
  }
  /** @type {number[]} */
  const filled = [];
  for (const box of downwards()) {
    let row = Math.max(rowOf[box], highest(box));
    while (filled[row] >= mostInRow) row++;
    filled[row] = (filled[row] ?? 0) + 1;
    rowOf[box] = row;
  }
  const used = [...new Set(rowOf)].sort((a, b) => a - b);
  return rowOf.map((row) => used.indexOf(row));
}
