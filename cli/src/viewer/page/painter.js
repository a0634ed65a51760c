// Paints a frame on the canvas: holders, edges, nodes, then as many labels as fit without overlap.

import { element } from "./dom.js";

/** @import { Box, Camera, Pose } from "./camera.js" */
/** @import { Item } from "./graph.js" */
/** @import { Bundle } from "./relations.js" */

/**
 * @typedef {object} Dot An item's circle, in pixels.
 * @property {Item} item
 * @property {number} x
 * @property {number} y
 * @property {number} r
 * @property {boolean} open Whether its children are drawn.
 * @property {-1 | 0 | 1} [side] In a fan: where its caption goes.
 * @property {Box} [label] Where the painter put its label.
 *
 * @typedef {object} Frame
 * @property {Dot[]} dots Holders come before what they hold.
 * @property {Bundle[]} resting
 * @property {Bundle[]} lit The edges of the focus.
 * @property {Item | undefined} focus
 * @property {(item: Item) => Dot} locate Also for items off the screen.
 *
 * @typedef {object} Scene
 * @property {string} status
 * @property {(camera: Camera, focus: Item | undefined) => Frame} frame
 * @property {(camera: Camera) => Pose} whole
 * @property {(item: Item, dx: number, dy: number) => void} move
 * @property {() => void} refilter
 */

const MOST_LABELS = 220;
const DIMMED = 0.3;

export class Painter {
  #context;
  #camera;
  #family = getComputedStyle(document.body).fontFamily;
  /** @type {Map<string, string>} */
  #colours = new Map();
  /** @type {Map<string, number>} */
  #widths = new Map();
  /** @type {Box[]} */
  #taken = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser has no canvas");
    this.#context = context;
    this.#camera = camera;
  }

  forgetColours() {
    this.#colours.clear();
  }

  /** @param {Frame} frame */
  paint({ dots, resting, lit, focus, locate }) {
    const context = this.#context;
    const scale = context.canvas.width / this.#camera.width;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    this.#ink("ground", 1);
    context.fillRect(0, 0, this.#camera.width, this.#camera.height);

    const near = new Set(lit.flatMap(({ from, to }) => [from, to]));
    /** @param {Item} item */
    const isNear = (item) => near.has(item) || item === focus;
    /** @param {Item} item */
    const strength = (item) => (!focus || isNear(item) || focus.holds(item) ? 1 : DIMMED);

    for (const dot of dots) if (dot.open) this.#holder(dot, focus !== undefined && isNear(dot.item));
    for (const bundle of resting) {
      const alpha = 0.42 * Math.min(strength(bundle.from), strength(bundle.to));
      this.#edge(bundle, locate(bundle.from), locate(bundle.to), alpha, false);
    }
    const litAlpha = Math.max(0.3, 0.9 - lit.length / 250);
    for (const bundle of lit) this.#edge(bundle, locate(bundle.from), locate(bundle.to), litAlpha, true);
    for (const dot of dots) if (!dot.open) this.#node(dot, strength(dot.item), dot.item === focus);

    this.#taken = [];
    /** @param {Dot} dot */
    const urgency = ({ item, r }) => r + (item === focus ? 2e9 : isNear(item) ? 1e9 : 0);
    const named = dots.filter((dot) => isNear(dot.item) || dot.side !== undefined || dot.r >= (dot.open ? 17 : 4.5));
    for (const dot of named.sort((a, b) => urgency(b) - urgency(a)).slice(0, 3 * MOST_LABELS)) {
      if (this.#taken.length >= MOST_LABELS) break;
      const alpha = strength(dot.item) === 1 || (focus && dot.item.holds(focus)) ? 1 : 0.45;
      if (dot.side !== undefined) this.#caption(dot, alpha);
      else if (dot.open) this.#heading(dot, alpha);
      else this.#label(dot, alpha, isNear(dot.item));
    }
  }

  /**
   * Sets the colour of what is drawn next.
   * @param {string} name A variable of the style sheet.
   * @param {number} alpha
   */
  #ink(name, alpha) {
    let colour = this.#colours.get(name);
    if (!colour) {
      // Only an element's computed colour settles `light-dark()`.
      const probe = document.body.appendChild(element("span", ""));
      probe.style.color = `var(--${name})`;
      colour = getComputedStyle(probe).color;
      probe.remove();
      this.#colours.set(name, colour);
    }
    this.#context.fillStyle = this.#context.strokeStyle = colour;
    this.#context.globalAlpha = alpha;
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
      this.#ink(dot.item.kind, fade * (isLit ? 0.13 : 0.075));
      this.#context.fill();
    }
    this.#ink(dot.item.kind, isLit ? 0.95 : dot.item.isFolder ? 0.35 : 0.55);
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
    this.#ink(item.kind, alpha * (item.inTests ? 0.4 : item.isFolder ? 0.55 : 0.92));
    this.#context.fill();
    if (!isFocus) return;
    this.#circle(dot, 3);
    this.#ink("ink", 0.9);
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
    this.#ink(kind, alpha);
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

  /**
   * The name of an open circle, on its upper rim, or failing that its lower.
   * @param {Dot} dot
   * @param {number} alpha
   */
  #heading(dot, alpha) {
    const size = dot.r > 110 ? 14 : dot.r > 45 ? 12 : 11;
    const font = `600 ${size}px`;
    const text = shortened(dot.item.name, 32);
    const width = this.#measure(text, font);
    if (width > 3.2 * dot.r) return;
    const y = [dot.y - dot.r, dot.y + dot.r].find((it) => this.#claim(dot, dot.x - width / 2, it, width, size));
    if (y !== undefined) this.#write(text, font, dot.x - width / 2, y, "ink", alpha);
  }

  /**
   * The name of a closed circle, inside it or below it.
   * @param {Dot} dot
   * @param {number} alpha
   * @param {boolean} isLit
   */
  #label(dot, alpha, isLit) {
    const text = shortened(dot.item.name, 28);
    const width = this.#measure(text, "11px");
    // A long name on a small circle would hide the circles around it.
    if (!isLit && width > (dot.item.isSymbol ? 12 : 5) * dot.r) return;
    const y = width + 6 < 2 * dot.r ? dot.y : dot.y + dot.r + 8;
    if (!this.#claim(dot, dot.x - width / 2, y, width, 11)) return;
    if (y === dot.y) this.#write(text, "11px", dot.x - width / 2, y, "ink", alpha, false);
    else this.#write(text, "11px", dot.x - width / 2, y, isLit || dot.item.isSymbol ? "ink" : "faint", alpha);
  }

  /**
   * In a fan: the full name next to the circle, and beyond it as much of its place as fits.
   * @param {Dot} dot
   * @param {number} alpha
   */
  #caption(dot, alpha) {
    const { item, side } = dot;
    const font = side ? "12.5px" : "600 15px";
    const text = shortened(item.title, 38);
    const width = this.#measure(text, font);
    const x = side ? dot.x + side * (dot.r + 7) - (side < 0 ? width : 0) : dot.x - width / 2;
    const y = side ? dot.y : dot.y + dot.r + 17;
    if (!this.#claim(dot, x, y, width, 11)) return;
    this.#write(text, font, x, y, "ink", alpha);
    if (!side || item.isFolder) return;
    const room = (side < 0 ? x : this.#camera.width - x - width) - 16;
    const path = item.isSymbol ? item.file.fullName : item.fullName.slice(0, -item.name.length);
    const endings = path.split("/").map((_, skipped, parts) => parts.slice(skipped).join("/"));
    const place = endings.slice(item.isSymbol ? -2 : -3).find((it) => this.#measure(it, "11px") <= room);
    if (!place) return;
    const placeX = side < 0 ? x - 8 - this.#measure(place, "11px") : x + width + 8;
    this.#write(place, "11px", placeX, y, "faint", alpha);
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

  /**
   * @param {string} text
   * @param {string} font
   */
  #measure(text, font) {
    const key = `${font} ${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      this.#context.font = `${font} ${this.#family}`;
      width = this.#context.measureText(text).width;
      this.#widths.set(key, width);
    }
    return width;
  }

  /**
   * @param {string} text
   * @param {string} font
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   * @param {number} alpha
   */
  #write(text, font, x, y, colour, alpha, halo = true) {
    const context = this.#context;
    context.font = `${font} ${this.#family}`;
    context.textBaseline = "middle";
    if (halo) {
      this.#ink("ground", 0.8 * alpha);
      context.lineJoin = "round";
      context.lineWidth = 3.5;
      context.strokeText(text, x, y);
    }
    this.#ink(colour, alpha);
    context.fillText(text, x, y);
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

/**
 * @param {string} text
 * @param {number} most
 */
function shortened(text, most) {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}
