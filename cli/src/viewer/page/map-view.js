// The map on its canvas: the camera, the pointer, and when to paint.

import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { MapScene } from "./map.js";
import { Painter } from "./painter.js";
import { showTip } from "./panel.js";

/** @import { Place } from "./address.js" */
/** @import { Host, View } from "./app.js" */
/** @import { Pose } from "./camera.js" */
/** @import { Point } from "./gestures.js" */
/** @import { Item } from "./graph.js" */
/** @import { Dot, Frame } from "./painter.js" */

const GREATEST_ZOOM = 8;

/** @implements {View} */
export class MapView {
  element = /** @type {HTMLCanvasElement} */ (byId("canvas"));
  camera = new Camera();
  /** @type {Frame | undefined} */
  frame;
  /** Whether the screen is behind the state. */
  stale = false;
  #painter = new Painter(this.element, this.camera);
  #host;
  #scene;
  /** @type {Item | undefined} */
  #selected;
  /** @type {Item | undefined} */
  #hovered;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#scene = new MapScene(host.graph, host.filter);
    new ResizeObserver(() => this.#paint()).observe(this.element);
    watchGestures(this.element, {
      dots: () => this.frame?.dots ?? [],
      hover: (dot, at) => this.#hover(dot?.item, at),
      click: (dot) => this.#click(dot),
      zoom: (at, factor) => this.zoom(factor, at),
      drag: (dot, dx, dy) => {
        byId("tip").hidden = true;
        if (dot) this.#scene.move(dot.item, dx / this.camera.zoom, dy / this.camera.zoom);
        else this.camera.pan(dx, dy);
        this.redraw();
      },
    });
  }

  get status() {
    return this.#scene.status;
  }

  /** @param {Place} place */
  show({ on }) {
    this.#selected = on;
    this.#hover(undefined, { x: 0, y: 0 });
    this.#measure();
    this.redraw();
  }

  /**
   * @param {Item | Pose} goal
   * @param {boolean} isInSight Whether the user can follow a flight there.
   */
  turnTo(goal, isInSight) {
    const pose = "zoom" in goal ? goal : this.#scene.closeUp(goal, this.camera);
    if (isInSight) this.camera.fly(pose);
    else this.camera.jump(pose);
    this.redraw();
  }

  forget() {
    this.#scene.refilter();
  }

  recolour() {
    this.#painter.pen.forgetColours();
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {Point} at
   */
  zoom(factor, at = { x: this.camera.width / 2, y: this.camera.height / 2 }) {
    const least = this.#scene.whole(this.camera).zoom / 3;
    this.camera.zoomAt(at.x, at.y, Math.min(Math.max(this.camera.zoom * factor, least), GREATEST_ZOOM));
    this.#hover(undefined, at);
    this.redraw();
  }

  redraw() {
    if (this.stale) return;
    this.stale = true;
    requestAnimationFrame(() => {
      this.stale = false;
      if (this.camera.advance()) this.redraw();
      this.#paint();
    });
  }

  /**
   * @param {Item | undefined} item
   * @param {Point} at
   */
  #hover(item, at) {
    showTip(item, at);
    if (item === this.#hovered) return;
    this.#hovered = item;
    this.element.style.cursor = item ? "pointer" : "";
    this.redraw();
  }

  /**
   * A click on a closed circle opens it.
   * @param {Dot | undefined} dot
   */
  #click(dot) {
    this.#host.select({ on: dot?.item }, dot && (() => this.#host.go({ view: "neighbours", at: dot.item, on: dot.item })));
    if (dot && !dot.open && dot.item.children.length > 0) this.turnTo(dot.item, true);
  }

  #measure() {
    this.camera.resize(Math.max(1, this.element.clientWidth), Math.max(1, this.element.clientHeight));
  }

  #paint() {
    const { element: canvas, camera } = this;
    if (canvas.hidden) return;
    this.#measure();
    const [width, height] = [camera.width, camera.height].map((it) => Math.round(it * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.frame = this.#scene.frame(camera, this.#hovered ?? this.#selected);
    this.#painter.paint(this.frame);
  }
}
