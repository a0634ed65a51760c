// The neighbours of one item: what uses it fans out to the left, and what it uses to the right.

import { figure } from "./dom.js";
import { Bundler, relationsOf } from "./relations.js";

/** @import { Camera } from "./camera.js" */
/** @import { Filter } from "./filter.js" */
/** @import { Graph, Item } from "./graph.js" */
/** @import { Dot, Frame, Scene } from "./painter.js" */
/** @import { Bundle } from "./relations.js" */

/** @typedef {{x: number, y: number, side: -1 | 0 | 1}} Seat */

const MOST_PER_SIDE = 32;
const FAN_REACH = 215;
const CAPTION_WIDTH = 290;

/** @implements {Scene} */
export class FanScene {
  status = "";
  #graph;
  #filter;
  /** @type {Map<Item, Seat>} */
  #seats = new Map();
  /** @type {Bundle[]} */
  #bundles = [];

  /**
   * @param {Graph} graph
   * @param {Filter} filter
   * @param {Item} centre
   */
  constructor(graph, filter, centre) {
    this.#graph = graph;
    this.#filter = filter;
    this.centre = centre;
    this.refilter();
  }

  refilter() {
    const { centre } = this;
    const bundler = new Bundler();
    for (const { other, incoming, edges } of relationsOf(this.#graph, centre)) {
      for (const edge of edges.filter((it) => this.#filter.showsEdge(it))) {
        bundler.add(incoming ? other : centre, incoming ? centre : other, edge);
      }
    }
    const bundles = bundler.bundles();
    // What both uses it and is used by it sits on the side of the heavier bundle.
    /** @type {Map<Item, -1 | 1>} */
    const sides = new Map();
    for (const { from, to } of bundles) {
      const other = from === centre ? to : from;
      if (!sides.has(other)) sides.set(other, from === centre ? 1 : -1);
    }
    this.#seats = new Map([[centre, { x: 0, y: 0, side: 0 }]]);
    for (const side of /** @type {const} */ ([-1, 1])) {
      const items = [...sides.keys()].filter((item) => sides.get(item) === side);
      items.sort((a, b) => Number(a.inTests) - Number(b.inTests));
      this.#seat(items.slice(0, MOST_PER_SIDE), side);
    }
    this.#bundles = bundles.filter(({ from, to }) => this.#seats.has(from) && this.#seats.has(to));
    this.status = fanStatus(this.#seats.size - 1, sides.size);
  }

  /** @param {Camera} camera */
  whole(camera) {
    const seats = [...this.#seats.values()];
    const height = Math.max(...seats.map(({ y }) => Math.abs(y))) + 12;
    const reach = (/** @type {number} */ side) =>
      seats.some((seat) => seat.side === side) ? FAN_REACH + CAPTION_WIDTH : CAPTION_WIDTH / 2;
    return camera.framing({ left: -reach(-1), right: reach(1), top: -height, bottom: height }, 1.15);
  }

  /**
   * @param {Camera} camera
   * @param {Item | undefined} focus
   * @returns {Frame}
   */
  frame(camera, focus) {
    /** @type {(item: Item) => Dot} */
    const locate = (item) => {
      const { x, y, side } = this.#seats.get(item) ?? { x: 0, y: 0, side: 0 };
      const r = (side === 0 ? 17 : 6) * camera.zoom;
      return { item, x: camera.screenX(x), y: camera.screenY(y), r, open: false, side };
    };
    const shown = focus && this.#seats.has(focus) ? focus : this.centre;
    const lit = this.#bundles.filter(({ from, to }) => from === shown || to === shown);
    const resting = shown === this.centre ? [] : this.#bundles;
    return { dots: [...this.#seats.keys()].map(locate), resting, lit, focus: shown, locate };
  }

  /**
   * @param {Item} item
   * @param {number} dx
   * @param {number} dy
   */
  move(item, dx, dy) {
    const seat = this.#seats.get(item);
    if (seat) Object.assign(seat, { x: seat.x + dx, y: seat.y + dy });
  }

  /**
   * Seats items on an arc, in the order of their paths and lines.
   * @param {Item[]} items
   * @param {-1 | 1} side
   */
  #seat(items, side) {
    const pitch = Math.min(48, 720 / items.length);
    for (const [row, item] of items.sort((a, b) => a.id - b.id).entries()) {
      const y = (row - (items.length - 1) / 2) * pitch;
      this.#seats.set(item, { x: side * FAN_REACH * Math.sqrt(1 - (y / 470) ** 2), y, side });
    }
  }
}

/**
 * @param {number} shown
 * @param {number} total
 */
function fanStatus(shown, total) {
  if (total === 0) return "No edge that is shown enters or leaves it.";
  const cut = ` ${shown} of ${figure(total)} are drawn; the panel lists them all.`;
  return `Its users are on the left, what it uses on the right.${shown < total ? cut : ""}`;
}
