// The map: circles within circles, each of which opens when it is large enough on the screen.
//
// At rest only the strongest ties among siblings are drawn, so no zoom shows a tangle. An item in
// focus shows all its edges.

import { Bundler } from "./relations.js";
import { tiesIn } from "./ties.js";

/** @import { Camera, Pose } from "./camera.js" */
/** @import { Filter } from "./filter.js" */
/** @import { Graph, Item } from "./graph.js" */
/** @import { Dot, Frame } from "./painter.js" */
/** @import { Bundle } from "./relations.js" */

/** A circle opens when its typical child would have this radius, in pixels. */
const FOLDER_GRAIN = 2.2;
/** Symbols are all of a size, so files open together at one zoom, and then types at another. */
const FILE_ZOOM = 0.6;
const SYMBOL_ZOOM = 1.25;
/** Ties are left out of a circle with a smaller radius, in pixels, since none could be followed. */
const TIED_RADIUS = 95;
/** A graph of so few edges is drawn with all of them. */
const FEW_EDGES = 400;
/** Hiding files brings every symbol onto the screen, and a frame cannot draw all their ties. */
const MOST_TIES = 1500;
const CLOSEST_ZOOM = 3.2;

export class MapScene {
  #graph;
  #filter;
  /** @type {Map<Item, Bundle[]>} */
  #ties = new Map();
  /** @type {{item: Item, zoom: number, bundles: Bundle[]} | undefined} */
  #lit;

  /**
   * @param {Graph} graph
   * @param {Filter} filter
   */
  constructor(graph, filter) {
    this.#graph = graph;
    this.#filter = filter;
  }

  get status() {
    if (this.#graph.root.children.length === 0) return "No file is indexed.";
    return this.#isSmall() ? "" : "The strongest ties are drawn. Point at a node for all of its edges.";
  }

  refilter() {
    this.#ties.clear();
    this.#lit = undefined;
  }

  /** @param {Camera} camera */
  whole(camera) {
    const box = { left: -1, right: 1, top: -1, bottom: 1 };
    for (const { x, y, r } of this.#graph.root.children) {
      box.left = Math.min(box.left, x - r);
      box.right = Math.max(box.right, x + r);
      box.top = Math.min(box.top, y - r);
      box.bottom = Math.max(box.bottom, y + r);
    }
    return camera.framing(box, CLOSEST_ZOOM);
  }

  /**
   * A pose in which an item is open and, if it is a symbol, some of its surroundings show.
   * @param {Item} item
   * @param {Camera} camera
   * @returns {Pose}
   */
  closeUp(item, camera) {
    if (!item.parent) return this.whole(camera);
    const { x, y } = item.centre();
    const r = item.r * (item.isFolder ? 1.05 : 1.2);
    const { zoom } = camera.framing({ left: -r, right: r, top: -r, bottom: r }, CLOSEST_ZOOM);
    let needed = 0;
    for (let holder = item; holder.parent; holder = holder.parent) {
      if (holder.children.length > 0) needed = Math.max(needed, 1.05 * openingZoom(holder));
    }
    return { x, y, zoom: Math.max(zoom, needed) };
  }

  /**
   * @param {Camera} camera
   * @param {Item | undefined} focus
   * @returns {Frame}
   */
  frame(camera, focus) {
    /** @type {Dot[]} */
    const dots = [];
    const opened = [this.#graph.root];
    for (const holder of opened) {
      const { x, y } = holder.centre();
      for (const item of holder.children) {
        const dot = this.#dot(item, x + item.x, y + item.y, camera);
        if (!isOnScreen(dot, camera) || !this.#filter.showsInside(item)) continue;
        if (this.#filter.showsItem(item)) dots.push(dot);
        if (dot.open) opened.push(item);
      }
    }
    const resting = this.#isSmall() ? this.#everyEdge(camera.zoom) : this.#tiesOn(opened, dots, camera.zoom);
    const shown = focus && this.#standIn(focus, camera.zoom);
    /** @param {Item} item */
    const locate = (item) => {
      const { x, y } = item.centre();
      return this.#dot(item, x, y, camera);
    };
    return { dots, resting, lit: focus ? this.#edgesOf(focus, camera.zoom) : [], focus: shown, locate };
  }

  /**
   * Moves an item. Its siblings give way, and its holders grow around it.
   * @param {Item} item
   * @param {number} dx
   * @param {number} dy
   */
  move(item, dx, dy) {
    item.x += dx;
    item.y += dy;
    for (let moved = item; moved.parent; moved = moved.parent) {
      const holder = moved.parent;
      giveWay(moved, holder.children);
      const reach = (/** @type {Item} */ child) => Math.hypot(child.x, child.y) + child.r + 2;
      holder.r = holder.children.reduce((r, child) => Math.max(r, reach(child)), holder.restingRadius);
    }
  }

  /**
   * @param {Item} item
   * @param {number} x
   * @param {number} y
   * @param {Camera} camera
   * @returns {Dot}
   */
  #dot(item, x, y, camera) {
    const open = this.#isOpen(item, camera.zoom);
    // Up close, a symbol grows more slowly than the room around it, which its label then gets.
    const scale = item.isSymbol && !open ? Math.min(camera.zoom, camera.zoom ** 0.55) : camera.zoom;
    return { item, x: camera.screenX(x), y: camera.screenY(y), r: item.r * scale, open };
  }

  #isSmall() {
    return this.#graph.edges.length <= FEW_EDGES;
  }

  /**
   * @param {Item} item
   * @param {number} zoom
   */
  #isOpen(item, zoom) {
    return item.children.length > 0 && (zoom >= openingZoom(item) || !this.#filter.showsItem(item));
  }

  /**
   * The item itself, or the outermost closed circle that holds it.
   * @param {Item} item
   * @param {number} zoom
   */
  #standIn(item, zoom) {
    let shown = item;
    for (let above = item.parent; above?.parent; above = above.parent) {
      if (!this.#isOpen(above, zoom)) shown = above;
    }
    return shown;
  }

  /** @param {number} zoom */
  #everyEdge(zoom) {
    const bundler = new Bundler();
    for (const edge of this.#graph.edges.filter((it) => this.#filter.showsEdge(it))) {
      bundler.add(this.#standIn(edge.source, zoom), this.#standIn(edge.target, zoom), edge);
    }
    return bundler.bundles();
  }

  /**
   * @param {Item} item
   * @param {number} zoom
   */
  #edgesOf(item, zoom) {
    if (this.#lit?.item === item && this.#lit.zoom === zoom) return this.#lit.bundles;
    const bundler = new Bundler();
    const near = this.#standIn(item, zoom);
    this.#graph.eachCrossing(item, (edge, far, incoming) => {
      if (!this.#filter.showsEdge(edge)) return;
      const large = peer(far, item);
      const other = this.#standIn(this.#filter.showsItem(large) ? large : far, zoom);
      bundler.add(incoming ? other : near, incoming ? near : other, edge);
    });
    this.#lit = { item, zoom, bundles: bundler.bundles() };
    return this.#lit.bundles;
  }

  /**
   * @param {Item[]} opened
   * @param {Dot[]} dots
   * @param {number} zoom
   */
  #tiesOn(opened, dots, zoom) {
    const tied = opened.filter((it) => !it.parent || (it.r * zoom >= TIED_RADIUS && this.#filter.showsItem(it)));
    const onScreen = new Set(dots.map(({ item }) => item));
    const ties = tied.flatMap((holder) => {
      const known = this.#ties.get(holder) ?? tiesIn(this.#graph, this.#filter, holder);
      this.#ties.set(holder, known);
      return known;
    });
    return ties.filter(({ from, to }) => onScreen.has(from) || onScreen.has(to)).slice(0, MOST_TIES);
  }
}

/** @param {Item} item */
function openingZoom(item) {
  if (item.isFolder) return FOLDER_GRAIN / item.grain;
  return item.isSymbol ? SYMBOL_ZOOM : FILE_ZOOM;
}

/**
 * The far end of an edge at the scale of the near one, so that a large item has few, thick edges.
 * @param {Item} far
 * @param {Item} near
 */
function peer(far, near) {
  if (near.isFolder) return far.besides(near);
  if (near.isSymbol && near.end - near.id < 10) return far;
  return far.file === near.file ? far.besides(near) : far.file;
}

/**
 * @param {Dot} dot
 * @param {Camera} camera
 */
function isOnScreen({ x, y, r }, { width, height }) {
  return x + r > 0 && x - r < width && y + r > 0 && y - r < height;
}

/**
 * Pushes circles out of the way of one that moved, and others out of theirs.
 * @param {Item} moved
 * @param {Item[]} siblings
 */
function giveWay(moved, siblings) {
  const pushers = new Set([moved]);
  for (const pusher of pushers) {
    for (const other of siblings) {
      const [dx, dy] = [other.x - pusher.x || 0.01, other.y - pusher.y];
      const distance = Math.hypot(dx, dy);
      const overlap = pusher.r + other.r + 1 - distance;
      if (overlap <= 0 || pushers.has(other)) continue;
      other.x += (dx / distance) * overlap;
      other.y += (dy / distance) * overlap;
      pushers.add(other);
    }
  }
}
