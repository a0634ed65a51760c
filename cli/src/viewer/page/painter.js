// Paints a frame on the canvas: holders, edges, nodes, then labels.

import { Labeller } from "./labels.js";
import { Pen } from "./pen.js";

/** @import { Box, Camera } from "./camera.js" */
/** @import { Item } from "./graph.js" */
/** @import { Bundle } from "./relations.js" */

/**
 * @typedef {object} Dot An item's circle, in pixels.
 * @property {Item} item
 * @property {number} x
 * @property {number} y
 * @property {number} r
 * @property {boolean} open Whether its children are drawn.
 * @property {Box} [label] Where the painter put its label.
 *
 * @typedef {object} Frame
 * @property {Dot[]} dots Holders come before what they hold.
 * @property {Bundle[]} resting
 * @property {Bundle[]} lit The edges of the focus.
 * @property {Item | undefined} focus
 * @property {(item: Item) => Dot} locate Also for items off the screen.
 */

const DIMMED = 0.3;

export class Painter {
  #context;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser has no canvas");
    this.#context = context;
    this.#camera = camera;
    this.pen = new Pen(context);
  }

  /** @param {Frame} frame */
  paint({ dots, resting, lit, focus, locate }) {
    const context = this.#context;
    const scale = context.canvas.width / this.#camera.width;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    this.pen.ink("ground", 1);
    context.fillRect(0, 0, this.#camera.width, this.#camera.height);

    const near = new Set(lit.flatMap(({ from, to }) => [from, to]));
    /** @param {Item} item */
    const isNear = (item) => near.has(item) || item === focus;
    /** @param {Item} item */
    const strength = (item) => (!focus || isNear(item) || focus.holds(item) ? 1 : DIMMED);

    for (const dot of dots) if (dot.open) this.#holder(dot, focus !== undefined && isNear(dot.item));
    for (const bundle of resting) {
      const weight = bundle.from.isAside || bundle.to.isAside ? 0.2 : Math.min(0.8, 0.3 + 0.05 * Math.log2(bundle.count));
      const alpha = weight * Math.min(strength(bundle.from), strength(bundle.to));
      this.#edge(bundle, locate(bundle.from), locate(bundle.to), alpha, false);
    }
    const litAlpha = Math.max(0.3, 0.9 - lit.length / 250);
    for (const bundle of lit) this.#edge(bundle, locate(bundle.from), locate(bundle.to), litAlpha, true);
    for (const dot of dots) if (!dot.open) this.#node(dot, strength(dot.item), dot.item === focus);

    new Labeller(this.pen, this.#camera, dots).writeAll(focus, isNear);
  }

  /**
   * @param {Dot} dot
   * @param {number} margin
   */
  #circle({ x, y, r }, margin = 0) {
    this.#context.beginPath();
    this.#context.arc(x, y, Math.max(r, 0.8) + margin, 0, 2 * Math.PI);
  }

  /**
   * @param {Dot} dot
   * @param {boolean} isLit
   */
  #holder(dot, isLit) {
    const { width, height } = this.#camera;
    // A circle that dwarfs the screen would only darken all of it.
    const fade = Math.min(1, 2 - dot.r / Math.hypot(width, height) / 0.6);
    this.#circle(dot);
    if (fade > 0) {
      this.pen.ink(dot.item.kind, fade * (isLit ? 0.11 : 0.06));
      this.#context.fill();
    }
    this.pen.ink(dot.item.kind, isLit ? 0.95 : dot.item.isFolder ? 0.38 : 0.55);
    this.#context.lineWidth = isLit ? 1.6 : 1;
    this.#context.stroke();
  }

  /**
   * @param {Dot} dot
   * @param {number} alpha
   * @param {boolean} isFocus
   */
  #node(dot, alpha, isFocus) {
    const { item } = dot;
    this.#circle(dot);
    const strength = alpha * (item.isAside ? 0.4 : 1);
    // What can be opened is a tinted ring, on which a name can be read.
    const isRing = dot.r > 3 && (!item.isSymbol || item.children.length > 0);
    if (isRing) {
      this.pen.ink("ground", alpha);
      this.#context.fill();
      this.pen.ink(item.kind, 0.9 * strength);
      this.#context.lineWidth = 1.2;
      this.#context.stroke();
    }
    this.pen.ink(item.kind, strength * (isRing ? 0.36 : 0.92));
    this.#context.fill();
    if (!isFocus) return;
    this.#circle(dot, 3);
    this.pen.ink("ink", 0.9);
    this.#context.lineWidth = 1.6;
    this.#context.stroke();
  }

  /**
   * A curve from rim to rim. It bends to its right, so that opposite edges do not cover each other.
   * @param {Bundle} bundle
   * @param {Dot} from
   * @param {Dot} to
   * @param {number} alpha
   * @param {boolean} isLit
   */
  #edge({ kind, count, guess }, from, to, alpha, isLit) {
    const context = this.#context;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(dx, dy) - from.r - to.r;
    if (length < (isLit ? 1 : 4) || this.#passesBy(from, to)) return;
    const bend = (0.13 * length) / Math.hypot(dx, dy);
    const middle = (from.r + length / 2) / Math.hypot(dx, dy);
    const via = { x: from.x + dx * middle - dy * bend, y: from.y + dy * middle + dx * bend };
    const [start, end] = [rimPoint(from, via), rimPoint(to, via)];
    const width = Math.min((isLit ? 1.1 : 0.8) + 0.3 * Math.log2(count), 1 + Math.min(from.r, to.r) / 6, 3.5);
    this.pen.ink(kind, alpha);
    context.lineWidth = width;
    if (guess) context.setLineDash([4, 4]);
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.quadraticCurveTo(via.x, via.y, end.x, end.y);
    context.stroke();
    if (guess) context.setLineDash([]);
    if (length < 12 || (!isLit && to.r < 5)) return;
    const angle = Math.atan2(via.y - end.y, via.x - end.x);
    const size = 4.5 + 1.4 * width;
    context.beginPath();
    context.moveTo(end.x, end.y);
    for (const turn of [-0.42, 0.42]) {
      context.lineTo(end.x + size * Math.cos(angle + turn), end.y + size * Math.sin(angle + turn));
    }
    context.fill();
  }

  /**
   * Whether both ends lie beyond the same side of the screen.
   * @param {Dot} a
   * @param {Dot} b
   */
  #passesBy(a, b) {
    const { width, height } = this.#camera;
    return Math.max(a.x, b.x) < 0 || Math.max(a.y, b.y) < 0 || Math.min(a.x, b.x) > width || Math.min(a.y, b.y) > height;
  }
}

/**
 * @param {Dot} dot
 * @param {{x: number, y: number}} towards
 */
function rimPoint({ x, y, r }, towards) {
  const share = (r + 1) / Math.hypot(towards.x - x, towards.y - y);
  return { x: x + (towards.x - x) * share, y: y + (towards.y - y) * share };
}
