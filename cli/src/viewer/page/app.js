// Holds what is selected and shown, and wires the parts of the page together.

import { Camera } from "./camera.js";
import { byId, counted } from "./dom.js";
import { FanScene } from "./fan.js";
import { Filter } from "./filter.js";
import { watchGestures } from "./gestures.js";
import { Graph } from "./graph.js";
import { MapScene } from "./map.js";
import { Painter } from "./painter.js";
import { showPanel, showTip } from "./panel.js";
import { watchSearch } from "./search.js";

/** @import { Point } from "./gestures.js" */
/** @import { Item, PageData } from "./graph.js" */
/** @import { Dot, Frame, Scene } from "./painter.js" */

const GREATEST_ZOOM = 8;

class App {
  canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
  camera = new Camera();
  painter = new Painter(this.canvas, this.camera);
  /** @type {Item | undefined} */
  selected;
  /** @type {Item | undefined} */
  hovered;
  /** @type {Frame | undefined} */
  frame;
  /** Whether the screen is behind the state. */
  stale = false;

  /** @param {PageData} data */
  constructor(data) {
    this.graph = new Graph(data);
    this.filter = new Filter(this.graph, data.nodeKinds, () => this.refilter());
    this.map = new MapScene(this.graph, this.filter);
    /** @type {Scene} */
    this.scene = this.map;
    this.describe(data.title);
    this.watchCanvas();
    this.watchControls();
    watchSearch(this.graph, this.filter, (item) => this.visit(item));

    const focus = data.focus === null ? undefined : this.graph.items[data.focus];
    this.select(focus);
    if (focus && !focus.isFolder) this.showFan(focus);
    else this.camera.jump(this.map.closeUp(focus ?? this.graph.root, this.camera));
    history.replaceState(this.bookmark(), "");
  }

  /** @param {string} title */
  describe(title) {
    const { items, edges } = this.graph;
    const files = counted(items.filter((item) => item.kind === "file").length, "file");
    const symbols = counted(items.filter((item) => item.isSymbol).length, "symbol");
    document.title = `${title} · ctxgraph`;
    byId("title").textContent = title;
    byId("totals").textContent = `${files} · ${symbols} · ${counted(edges.length, "edge")}`;
  }

  watchCanvas() {
    new ResizeObserver(() => {
      this.measure();
      this.paint();
    }).observe(this.canvas);
    watchGestures(this.canvas, {
      dots: () => this.frame?.dots ?? [],
      hover: (dot, at) => this.hover(dot?.item, at),
      click: (dot) => this.click(dot),
      doubleClick: ({ item }) => this.remember(() => this.showFan(item)),
      zoom: (at, factor) => this.zoom(at, factor),
      drag: (dot, dx, dy) => {
        byId("tip").hidden = true;
        if (dot) this.scene.move(dot.item, dx / this.camera.zoom, dy / this.camera.zoom);
        else this.camera.pan(dx, dy);
        this.redraw();
      },
    });
  }

  watchControls() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const recolour = () => {
      this.painter.pen.forgetColours();
      this.redraw();
    };
    dark.addEventListener("change", recolour);
    byId("theme").addEventListener("click", () => {
      const { dataset } = document.documentElement;
      dataset.theme = (dataset.theme ? dataset.theme === "dark" : dark.matches) ? "light" : "dark";
      recolour();
    });
    byId("fit").addEventListener("click", () => this.fit());
    byId("show-map").addEventListener("click", () => this.remember(() => this.showMap(this.selected)));
    byId("show-fan").addEventListener("click", () => this.remember(() => this.selected && this.showFan(this.selected)));
    addEventListener("popstate", ({ state }) => {
      const item = this.graph.items[state?.item];
      if (item && state.fan) this.showFan(item);
      else this.showMap(item);
    });
    addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const middle = { x: this.camera.width / 2, y: this.camera.height / 2 };
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      "/": () => byId("search").focus(),
      Escape: () => this.visit(undefined),
      0: () => this.fit(),
      "+": () => this.zoom(middle, 1.4),
      "=": () => this.zoom(middle, 1.4),
      "-": () => this.zoom(middle, 1 / 1.4),
    };
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {Item | undefined} item
   * @param {Point} at
   */
  hover(item, at) {
    showTip(item, at);
    if (item === this.hovered) return;
    this.hovered = item;
    this.canvas.style.cursor = item ? "pointer" : "";
    this.redraw();
  }

  /**
   * On the map, a click on a closed circle opens it.
   * @param {Dot | undefined} dot
   */
  click(dot) {
    const opens = dot && this.scene === this.map && !dot.open && dot.item.children.length > 0;
    if (opens) this.visit(dot.item);
    else this.select(dot?.item);
  }

  /**
   * Goes to an item in the present view.
   * @param {Item | undefined} item
   */
  visit(item) {
    if (!item) this.select(undefined);
    else this.remember(() => (this.scene === this.map ? this.showMap(item) : this.showFan(item)));
  }

  /**
   * Takes a step that the browser's Back button undoes.
   * @param {() => void} step
   */
  remember(step) {
    history.replaceState(this.bookmark(), "");
    step();
    history.pushState(this.bookmark(), "");
  }

  bookmark() {
    const { scene } = this;
    return scene instanceof FanScene ? { item: scene.centre.id, fan: true } : { item: this.selected?.id };
  }

  /** @param {Item | undefined} item */
  showMap(item) {
    const wasShown = this.scene === this.map;
    this.scene = this.map;
    this.select(item);
    const pose = this.map.closeUp(item ?? this.graph.root, this.camera);
    if (wasShown) this.camera.fly(pose);
    else this.camera.jump(pose);
  }

  /** @param {Item} item */
  showFan(item) {
    this.scene = new FanScene(this.graph, this.filter, item);
    this.select(item);
    this.camera.jump(this.scene.whole(this.camera));
  }

  /** @param {Item | undefined} item */
  select(item) {
    this.selected = item;
    this.hover(undefined, { x: 0, y: 0 });
    showPanel(this.graph, item, (next) => this.visit(next));
    byId("show-map").ariaPressed = String(this.scene === this.map);
    byId("show-fan").ariaPressed = String(this.scene !== this.map);
    byId("show-fan").toggleAttribute("disabled", !item && this.scene === this.map);
    this.measure();
    this.redraw();
  }

  refilter() {
    for (const scene of new Set([this.map, this.scene])) scene.refilter();
    this.redraw();
  }

  fit() {
    this.camera.fly(this.scene.whole(this.camera));
    this.redraw();
  }

  /**
   * @param {Point} at
   * @param {number} factor
   */
  zoom(at, factor) {
    const least = this.scene.whole(this.camera).zoom / 3;
    this.camera.zoomAt(at.x, at.y, Math.min(Math.max(this.camera.zoom * factor, least), GREATEST_ZOOM));
    this.hover(undefined, at);
    this.redraw();
  }

  measure() {
    this.camera.resize(Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight));
  }

  redraw() {
    if (this.stale) return;
    this.stale = true;
    requestAnimationFrame(() => {
      this.stale = false;
      if (this.camera.advance()) this.redraw();
      this.paint();
    });
  }

  paint() {
    const { canvas, camera, scene } = this;
    const [width, height] = [camera.width, camera.height].map((it) => Math.round(it * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.frame = scene.frame(camera, this.hovered ?? this.selected);
    this.painter.paint(this.frame);
    if (byId("status").textContent !== scene.status) byId("status").textContent = scene.status;
  }
}

// A canvas has no elements to inspect, so tests read the last frame from here.
Object.assign(window, { viewer: new App(JSON.parse(byId("data").textContent ?? "")) });
