// Puts the cards of parts in rows, and draws the arrows among them.

import { detour, labelShape, lineShape, port } from "./arrows.js";
import { element, shape } from "./dom.js";
import { depthOf, impliedOf, layOut, upwardOf } from "./layers.js";

/** @import { Bend, Seat } from "./arrows.js" */
/** @import { Dependency, Part } from "./parts.js" */

/** Up to so many arrows are always drawn, and beyond that so many for each part. */
const FEW_ARROWS = 16;
const ARROWS_PER_PART = 1.7;
/** So many rows fit a screen. */
const MOST_ROWS = 9;
const LEAST_ROW_GAP = 30;
const GREATEST_ROW_GAP = 84;

export class Diagram {
  element = element("div", "diagram");
  #wires = shape("svg", {});
  #cards;
  #dependencies;
  #upward;
  #select;
  /** @type {Map<Dependency, SVGElement[]>} The line, and the label if it has one. */
  #arrows = new Map();

  /**
   * @param {Map<Part, HTMLElement>} cards
   * @param {Dependency[]} dependencies Among those parts, the heaviest first.
   * @param {(dependency: Dependency) => void} select
   */
  constructor(cards, dependencies, select) {
    this.#cards = cards;
    this.#dependencies = dependencies;
    this.#select = select;
    const weighty = dependencies.filter(({ weight }) => weight > 0);
    const ranked = weighty.toSorted((a, b) => Number(a.isRequest) - Number(b.isRequest));
    this.#upward = upwardOf([...cards.keys()], ranked);
    /** Those that are drawn at rest. */
    this.resting = telling([...cards.keys()], weighty, this.#upward);
    this.element.append(...cards.values(), this.#wires);
  }

  get hasCycle() {
    return [...this.resting].some((it) => this.#upward.has(it) && !it.isRequest);
  }

  /**
   * @param {number} width
   * @param {number} height It takes more if it must.
   */
  arrange(width, height) {
    const arrows = [...this.resting].map((dependency) => {
      const isUpward = this.#upward.has(dependency);
      const [from, to] = isUpward ? [dependency.to, dependency.from] : [dependency.from, dependency.to];
      const lane = isUpward ? `up to ${from.name}` : styleOf(dependency, false);
      return { from, to, lane, isUpward, dependency };
    });
    const layout = layOut([...this.#cards.keys()], arrows, width);
    const seats = this.#seat(layout.rows, height);
    const seatOf = (/** @type {object} */ key) => /** @type {Seat} */ (seats.get(key));
    this.element.style.width = `${layout.width}px`;

    /** @type {Map<Dependency, Bend[]>} */
    const courses = new Map();
    const legs = arrows.map((arrow) => ({ ...arrow, slots: layout.courses.get(arrow) ?? [] }));
    for (const leg of legs) {
      const { slots, from, to } = leg;
      // Arrows leave and enter a card side by side, in the order of where they go.
      const exits = legs.filter((it) => it.from === from).map((it) => ({ key: it, x: it.slots[1].x }));
      const entry = (/** @type {typeof leg} */ it) => (it.slots.length > 2 ? it.slots[it.slots.length - 2] : it);
      const entries = legs.filter((it) => it.to === to).map((it) => ({ key: entry(it), x: it.slots[it.slots.length - 2].x }));
      const bends = [
        { x: port(seatOf(from), exits, leg), y: seatOf(from).bottom },
        ...slots.slice(1, -1).map(seatOf).flatMap(({ x, top, bottom }) => [{ x, y: top }, { x, y: bottom }]),
        { x: port(seatOf(to), entries, entry(leg)), y: seatOf(to).top },
      ];
      courses.set(leg.dependency, leg.isUpward ? bends.reverse() : bends);
    }

    /** @type {(Bend & {width: number})[]} */
    const labels = [];
    const heaviest = Math.max(1, ...this.#dependencies.filter(({ to }) => !to.isGenerated).map(({ weight }) => weight));
    const rows = layout.rows.map((row) => row.flatMap(({ box }) => (box ? [seatOf(box)] : [])));
    this.#arrows = new Map(
      this.#dependencies.map((dependency) => {
        const course = courses.get(dependency);
        const bends = course ?? detour(seatOf(dependency.from), seatOf(dependency.to), rows);
        const line = lineShape(dependency, bends, Math.min(1, dependency.weight / heaviest));
        const shapes = [line, ...(course ? labelShape(dependency, bends, labels) : [])];
        for (const made of shapes) {
          made.classList.add(styleOf(dependency, this.#upward.has(dependency)), course ? "resting" : "spare");
          Object.assign(made.dataset, { from: dependency.from.name, to: dependency.to.name });
          made.addEventListener("click", () => this.#select(dependency));
        }
        return [dependency, shapes];
      }),
    );
    // The heaviest lines lie on top, and the labels above them.
    const shapes = [...this.#arrows.values()].reverse();
    this.#wires.replaceChildren(...shapes.map(([line]) => line), ...shapes.flatMap((it) => it.slice(1)));
  }

  /**
   * Shows all the arrows of a part, or one arrow, and dims the rest.
   * @param {Part | Dependency | undefined} focus
   */
  light(focus) {
    const lit = this.#dependencies.filter((it) => it === focus || it.from === focus || it.to === focus);
    this.element.classList.toggle("focused", lit.length > 0);
    for (const [dependency, shapes] of this.#arrows) {
      for (const made of shapes) made.classList.toggle("lit", lit.includes(dependency));
    }
    for (const [part, card] of this.#cards) {
      card.classList.toggle("lit", lit.some(({ from, to }) => from === part || to === part));
      card.classList.toggle("focus", part === focus);
    }
  }

  /**
   * Places the cards, whose text decides their height.
   * @param {{box: Part | undefined, x: number, width: number}[][]} rows
   * @param {number} height
   * @returns {Map<object, Seat>} For each part, and for each lane.
   */
  #seat(rows, height) {
    const cardsOf = (/** @type {typeof rows[0]} */ row) =>
      row.flatMap(({ box, x, width }) => (box ? [{ card: /** @type {HTMLElement} */ (this.#cards.get(box)), x, width }] : []));
    for (const { card, x, width } of rows.flatMap(cardsOf)) {
      Object.assign(card.style, { left: `${x - width / 2}px`, width: `${width}px`, height: "" });
    }
    /** @type {number[]} */
    let heights = [];
    let gap = 0;
    for (const density of ["roomy", "compact"]) {
      this.element.dataset.density = density;
      heights = rows.map((row) => Math.max(...cardsOf(row).map(({ card }) => card.offsetHeight)));
      gap = (height - heights.reduce((sum, it) => sum + it, 0)) / Math.max(1, rows.length - 1);
      if (gap >= 1.5 * LEAST_ROW_GAP) break;
    }
    gap = Math.floor(Math.max(LEAST_ROW_GAP, Math.min(GREATEST_ROW_GAP, gap)));
    /** @type {Map<object, Seat>} */
    const seats = new Map();
    let top = 0;
    for (const [index, row] of rows.entries()) {
      for (const slot of row) seats.set(slot.box ?? slot, { x: slot.x, width: slot.width, top, bottom: top + heights[index] });
      for (const { card } of cardsOf(row)) Object.assign(card.style, { top: `${top}px`, height: `${heights[index]}px` });
      top += heights[index] + gap;
    }
    this.element.style.height = `${Math.max(0, top - gap)}px`;
    return seats;
  }
}

/**
 * Chooses the arrows that tell the most: requests, each part's heaviest in and out, those that no
 * chain of others implies, and then the heaviest. Where nearly everything depends on everything,
 * light arrows would string the parts out in one column, so they are given up until the rows fit.
 * @param {Part[]} parts
 * @param {Dependency[]} weighty The heaviest first.
 * @param {Set<Dependency>} upward
 */
function telling(parts, weighty, upward) {
  if (weighty.length <= FEW_ARROWS) return new Set(weighty);
  const downward = weighty.filter((it) => !upward.has(it));
  const groups = [...Map.groupBy(downward, ({ to }) => to).values(), ...Map.groupBy(downward, ({ from }) => from).values()];
  const needed = [...weighty.filter(({ isRequest }) => isRequest), ...groups.map(([heaviest]) => heaviest)];
  for (let count = weighty.length; ; count = Math.floor(0.9 * count)) {
    const candidates = weighty.slice(0, count);
    const chained = candidates.filter((it) => !upward.has(it));
    const implied = impliedOf(parts, chained);
    const chosen = new Set([...needed, ...chained.filter((it) => !implied.has(it))]);
    for (const dependency of candidates) {
      if (chosen.size < Math.max(FEW_ARROWS, ARROWS_PER_PART * parts.length)) chosen.add(dependency);
    }
    const arrows = [...chosen].map((it) => (upward.has(it) ? { from: it.to, to: it.from } : it));
    if (count <= parts.length || depthOf(parts, arrows) <= MOST_ROWS) return chosen;
  }
}

/**
 * @param {Dependency} dependency
 * @param {boolean} isUpward
 */
function styleOf({ isRequest, to, weight }, isUpward) {
  return isRequest ? "request" : isUpward ? "upward" : to.isGenerated || weight === 0 ? "aside" : "plain";
}
