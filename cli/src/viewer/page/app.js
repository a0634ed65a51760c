// Holds the place that is shown, keeps the browser's history of it, and wires the page together.

import { readAddress, writeAddress } from "./address.js";
import { byId, counted } from "./dom.js";
import { Filter } from "./filter.js";
import { watchSecondClicks } from "./gestures.js";
import { Graph } from "./graph.js";
import { MapView } from "./map-view.js";
import { NeighboursView } from "./neighbours-view.js";
import { itemDetails, showPanel } from "./panel.js";
import { PartsView } from "./parts-view.js";
import { watchSearch } from "./search.js";

/** @import { Place, Settings } from "./address.js" */
/** @import { Pose } from "./camera.js" */
/** @import { Item, PageData } from "./graph.js" */

/**
 * @typedef {Pick<App, "graph" | "filter" | "go" | "select" | "open" | "visit">} Host What a view may use.
 *
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {string} status
 * @property {(place: Place) => void} show
 * @property {() => void} forget Drops what it worked out with the filters as they were.
 */

const PAN_STEP = 80;

class App {
  #onSecondClick = watchSecondClicks();

  /** @param {PageData} data */
  constructor(data) {
    this.graph = new Graph(data);
    this.filter = new Filter(this.graph, data.nodeKinds, () => this.#refilter());
    this.views = { parts: new PartsView(this), map: new MapView(this), neighbours: new NeighboursView(this) };
    const focus = this.graph.items[data.focus ?? 0];
    /** @type {Place} */
    this.start = focus.isFolder ? { view: "parts", at: focus } : { view: "neighbours", at: focus, on: focus };
    this.place = this.start;
    this.#describe(data.title);
    this.#watchControls();
    watchSearch(this.graph, this.filter, (item) => {
      this.visit(item);
      byId("panel").focus();
    });
    this.#restore(true);
  }

  /**
   * Takes a step that the browser's Back button undoes.
   * @param {Place} place
   */
  go(place) {
    this.#record();
    this.#show(place);
    if (this.#address() !== location.hash) history.pushState({}, "", this.#address());
  }

  /**
   * Changes the selection and nothing else.
   * @param {Pick<Place, "on" | "part" | "to">} selection
   * @param {() => void} [secondClick] What follows if this is the first click of two.
   */
  select({ on, part, to }, secondClick) {
    this.go({ ...this.place, on, part, to });
    if (secondClick) this.#onSecondClick(secondClick);
  }

  /**
   * Shows the parts of a folder, or the neighbours of anything else.
   * @param {Item} item
   */
  open(item) {
    this.go({ view: item.isFolder ? "parts" : "neighbours", at: item, on: item.isFolder ? undefined : item });
  }

  /**
   * Follows a link to an item. The map stays the map.
   * @param {Item} item
   */
  visit(item) {
    if (this.place.view === "map") this.#showOnMap(item);
    else this.go({ view: item.isFolder ? "parts" : "neighbours", at: item, on: item });
  }

  /** @param {Item | undefined} item */
  #showOnMap(item) {
    const isInSight = this.place.view === "map";
    this.go({ view: "map", at: this.graph.root, on: item });
    this.views.map.turnTo(item ?? this.graph.root, isInSight);
  }

  /** @param {Place} place */
  #show(place) {
    const focused = document.activeElement;
    const hadFocusInPanel = byId("panel").contains(focused);
    this.place = place;
    const view = this.views[place.view];
    for (const [name, other] of Object.entries(this.views)) {
      other.element.hidden = other !== view;
      byId(`show-${name}`).ariaPressed = String(other === view);
    }
    byId("show-neighbours").toggleAttribute("disabled", !place.on?.parent && place.view !== "neighbours");
    byId("fit").hidden = place.view !== "map";
    byId("tip").hidden = true;
    // The panel comes first, since it takes its room from the view.
    const ofPart = place.view === "parts" ? this.views.parts.details(place) : undefined;
    const details = ofPart ?? (place.on && itemDetails(this.graph, this.filter, place.on, (item) => this.visit(item)));
    showPanel(details, () => this.select({}));
    view.show(place);
    byId("status").textContent = view.status;
    if (focused && !focused.checkVisibility()) (hadFocusInPanel && details ? byId("panel") : view.element).focus();
  }

  /** @returns {Settings} */
  #settings() {
    return { hidden: this.filter.hidden, theme: document.documentElement.dataset.theme };
  }

  #address() {
    return writeAddress(this.graph, this.place, this.#settings());
  }

  /** Brings the present entry of the history up to date. */
  #record() {
    history.replaceState({ pose: this.place.view === "map" ? this.views.map.camera.goal : undefined }, "", this.#address());
  }

  /**
   * Shows what the address says.
   * @param {boolean} withSettings
   */
  #restore(withSettings) {
    const { place = this.start, settings } = readAddress(this.graph, location.hash);
    /** @type {Pose | undefined} */
    const pose = history.state?.pose;
    if (withSettings) {
      this.filter.hidden = settings.hidden;
      this.#setTheme(settings.theme);
      for (const view of Object.values(this.views)) view.forget();
    }
    const isInSight = this.place.view === "map";
    this.#show(place);
    if (place.view === "map") this.views.map.turnTo(pose ?? place.on ?? this.graph.root, isInSight);
    this.#record();
  }

  #refilter() {
    for (const view of Object.values(this.views)) view.forget();
    this.#show(this.place);
    this.#record();
  }

  /** @param {string | undefined} theme */
  #setTheme(theme) {
    if (theme) document.documentElement.dataset.theme = theme;
    else delete document.documentElement.dataset.theme;
    this.views.map.recolour();
  }

  /** @param {string} title */
  #describe(title) {
    const { items, edges } = this.graph;
    const files = counted(items.filter((item) => item.kind === "file").length, "file");
    const symbols = counted(items.filter((item) => item.isSymbol).length, "symbol");
    document.title = `${title} · ctxgraph`;
    byId("title").textContent = title;
    byId("totals").textContent = `${files} · ${symbols} · ${counted(edges.length, "edge")}`;
  }

  #watchControls() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.addEventListener("change", () => this.views.map.recolour());
    const controls = {
      theme: () => {
        const { theme = dark.matches ? "dark" : "light" } = this.#settings();
        this.#setTheme(theme === "dark" ? "light" : "dark");
        this.#record();
      },
      fit: () => this.views.map.turnTo(this.graph.root, true),
      "show-legend": () => (byId("show-legend").ariaExpanded = String(byId("show-legend").ariaExpanded !== "true")),
      "show-parts": () => this.open(this.graph.root),
      "show-map": () => this.#showOnMap(this.place.on ?? (this.place.at.parent && this.place.at)),
      "show-neighbours": () => this.place.on && this.go({ view: "neighbours", at: this.place.on, on: this.place.on }),
    };
    for (const [id, press] of Object.entries(controls)) byId(id).addEventListener("click", press);
    // An address that was typed in has no state yet.
    addEventListener("popstate", ({ state }) => this.#restore(state === null));
    addEventListener("beforeunload", () => this.#record());
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { map } = this.views;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      "/": () => byId("search").focus(),
      Escape: () => this.select({}),
      ArrowLeft: () => this.#pan(-PAN_STEP, 0),
      ArrowRight: () => this.#pan(PAN_STEP, 0),
      ArrowUp: () => this.#pan(0, -PAN_STEP),
      ArrowDown: () => this.#pan(0, PAN_STEP),
      ...(this.place.view === "map" && {
        0: () => map.turnTo(this.graph.root, true),
        "+": () => map.zoom(1.4),
        "=": () => map.zoom(1.4),
        "-": () => map.zoom(1 / 1.4),
      }),
    };
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #pan(dx, dy) {
    if (this.place.view !== "map") return this.views[this.place.view].element.scrollBy(dx, dy);
    this.views.map.camera.pan(-dx, -dy);
    this.views.map.redraw();
  }
}

// A canvas has no elements to inspect, so tests read the map's last frame from here.
Object.assign(window, { viewer: new App(JSON.parse(byId("data").textContent ?? "")) });
