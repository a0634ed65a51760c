// Writes as many names as fit without overlap: those near the focus first, then the largest.

/** @import { Box, Camera } from "./camera.js" */
/** @import { Item } from "./graph.js" */
/** @import { Dot } from "./painter.js" */
/** @import { Pen } from "./pen.js" */

const MOST_LABELS = 260;

/** Serves for one frame. */
export class Labeller {
  #pen;
  #camera;
  #dots;
  /** The dots that a label must not cover. */
  #closed;
  /** @type {Box[]} */
  #taken = [];

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Dot[]} dots
   */
  constructor(pen, camera, dots) {
    this.#pen = pen;
    this.#camera = camera;
    this.#dots = dots;
    this.#closed = dots.filter((dot) => !dot.open && dot.r >= 3);
  }

  /**
   * @param {Item | undefined} focus
   * @param {(item: Item) => boolean} isNear
   */
  writeAll(focus, isNear) {
    /** @param {Dot} dot */
    const urgency = ({ item, r }) => r + (item === focus ? 2e9 : isNear(item) || isTop(item) ? 1e9 : 0);
    const named = this.#dots.filter((dot) => isNear(dot.item) || isTop(dot.item) || dot.r >= (dot.open ? 15 : 4.5));
    for (const dot of named.sort((a, b) => urgency(b) - urgency(a)).slice(0, 3 * MOST_LABELS)) {
      if (this.#taken.length >= MOST_LABELS) break;
      const alpha = !focus || isNear(dot.item) || focus.holds(dot.item) || dot.item.holds(focus) ? 1 : 0.45;
      if (dot.open) this.#heading(dot, alpha);
      else this.#label(dot, alpha, isNear(dot.item) || isTop(dot.item));
    }
  }

  /**
   * The name of an open circle, on its upper rim, or failing that its lower.
   * @param {Dot} dot
   * @param {number} alpha
   */
  #heading(dot, alpha) {
    const size = dot.r > 110 ? 14 : dot.r > 45 ? 12 : 11;
    const font = `600 ${size}px`;
    const text = shortened(dot.item.name, 32);
    const width = this.#pen.measure(text, font);
    if (width > 3.2 * dot.r && !isTop(dot.item)) return;
    const y = [dot.y - dot.r, dot.y + dot.r].find((it) => this.#claim(dot, dot.x - width / 2, it, width, size));
    if (y !== undefined) this.#pen.write(text, font, dot.x - width / 2, y, "ink", alpha);
  }

  /**
   * The name of a closed circle: inside it, or else below or above it where it covers no other, or
   * else across it if it overhangs only a little.
   * @param {Dot} dot
   * @param {number} alpha
   * @param {boolean} isLit
   */
  #label(dot, alpha, isLit) {
    const { name, kind } = dot.item;
    const names = kind === "file" ? [name, name.replace(/\.\w+$/, "")] : [name];
    const inside = names.find((it) => this.#pen.measure(it, "11px") + 5 < 2 * dot.r);
    const text = inside ?? shortened(name, 28);
    const width = this.#pen.measure(text, "11px");
    if (!inside && !isLit && width > (dot.item.isSymbol ? 16 : 6) * dot.r) return;
    const x = dot.x - width / 2;
    const covers = (/** @type {number} */ y) =>
      this.#closed.some((it) => Math.abs(it.y - y) < it.r + 3 && Math.abs(it.x - dot.x) < it.r * 0.8 + width / 2);
    const beside = inside ? [] : [dot.y + dot.r + 8, dot.y - dot.r - 7].filter((it) => isLit || !covers(it));
    const across = inside || (dot.r >= 14 && width < 3.2 * dot.r) ? [dot.y] : [];
    const y = [...beside, ...across].find((it) => this.#claim(dot, x, it, width, 11));
    if (y !== undefined) this.#pen.write(text, "11px", x, y, "ink", alpha * (isLit ? 1 : 0.85), !inside);
  }

  /**
   * Reserves room for a dot's label, if it is free and on the screen.
   * @param {Dot} dot
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} size
   */
  #claim(dot, x, y, width, size) {
    const box = { left: x - 3, right: x + width + 3, top: y - size / 2 - 1, bottom: y + size / 2 + 1 };
    const overlaps = (/** @type {Box} */ other) =>
      box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    if (y < 0 || y > this.#camera.height || this.#taken.some(overlaps)) return false;
    this.#taken.push(box);
    dot.label = box;
    return true;
  }
}

/**
 * A folder at the top is named however small it is.
 * @param {Item} item
 */
function isTop(item) {
  return item.isFolder && item.parent?.id === 0;
}

/**
 * @param {string} text
 * @param {number} most
 */
function shortened(text, most) {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}
