// The opening view: the parts of a folder in layers, each above those that it depends on.

import { Diagram } from "./diagram.js";
import { anchor, breakable, byId, counted, element, openable } from "./dom.js";
import { REQUESTS, dependencyDetails, partDetails } from "./parts-panel.js";
import { mainParts, partsOf, relate, sizer } from "./parts.js";

/** @import { Place } from "./address.js" */
/** @import { Host, View } from "./app.js" */
/** @import { Item } from "./graph.js" */
/** @import { Dependency, Part } from "./parts.js" */

const LANGUAGE_COLOURS = 5;
const NAMES_ON_A_CARD = 7;
const MARGIN = 14;

/** @implements {View} */
export class PartsView {
  element = byId("parts");
  status = "";
  #host;
  /** The most used first. */
  #languages;
  /** @type {ReturnType<PartsView["divide"]> | undefined} */
  #division;
  /** @type {Diagram | undefined} */
  #diagram;
  /** @type {Part | Dependency | undefined} */
  #selected;
  /** The size for which the diagram is arranged. */
  #size = "";

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#languages = languagesOf(host.graph.items.filter(({ kind }) => kind === "file")).map(([name]) => name);
    new ResizeObserver(() => this.#arrange()).observe(this.element);
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("a, button, .arrow, .label") && target.isConnected) host.select({});
    });
  }

  /** @param {Place} place */
  details(place) {
    const { division, selected } = this.#read(place);
    if (!selected) return undefined;
    if ("edges" in selected) return dependencyDetails(this.#host, selected);
    return partDetails(this.#host, selected, division, () => this.#open(division, selected));
  }

  /** @param {Place} place */
  show(place) {
    const { division, selected } = this.#read(place);
    this.#selected = selected;
    if (!this.#diagram) this.#build(division);
    this.#arrange();
    this.#diagram?.light(selected);
  }

  forget() {
    this.#division = this.#diagram = undefined;
  }

  /**
   * The parts of a folder, or of the group in it that `groups` leads to.
   * @param {Item} folder
   * @param {string[]} groups
   */
  divide(folder, groups) {
    const { graph, filter } = this.#host;
    const divided = (/** @type {Item[]} */ items) => partsOf(graph, folder, items.filter((it) => filter.showsInside(it)));
    let parts = divided(folder.children);
    for (const group of groups) parts = divided(parts.find(({ name }) => name === group)?.members ?? folder.children);
    parts = parts.filter(({ members }) => members.some((it) => filter.showsInside(it)));
    const isMixed = new Set(parts.map(({ files }) => languagesOf(files)[0]?.[0])).size > 1;
    return { folder, groups, parts, isMixed, ...relate(graph, filter, parts) };
  }

  /** @param {Place} place */
  #read({ at, groups = [], part, to }) {
    if (this.#division?.folder !== at || String(this.#division.groups) !== String(groups)) this.forget();
    const division = (this.#division ??= this.divide(at, groups));
    const isArrow = (/** @type {Dependency} */ it) => it.from.name === part && it.to.name + (it.isRequest ? REQUESTS : "") === to;
    return { division, selected: to ? division.dependencies.find(isArrow) : division.parts.find(({ name }) => name === part) };
  }

  /** @param {ReturnType<PartsView["divide"]>} division */
  #build(division) {
    const { parts, dependencies } = division;
    const sizeOf = sizer(this.#host.graph, parts.flatMap(({ members }) => members));
    const tied = mainParts(parts, dependencies, sizeOf);
    const drawable = dependencies.filter(({ from, to }) => tied.includes(from) && tied.includes(to));
    const card = (/** @type {Part} */ part) => this.#card(division, part, sizeOf);
    const diagram = new Diagram(new Map(tied.map((part) => [part, card(part)])), drawable, ({ from, to, isRequest }) =>
      this.#host.select({ part: from.name, to: to.name + (isRequest ? REQUESTS : "") }),
    );
    const apart = parts.filter((part) => !tied.includes(part));
    const shelf = element("div", tied.length > 0 ? "shelf" : "shelf alone", ...apart.map(card));
    if (apart.length > 0 && tied.length > 0) shelf.prepend(element("span", "faint", "Apart:"));
    this.element.replaceChildren(this.#trail(division), diagram.element, shelf);
    this.element.scrollTop = 0;
    this.#diagram = diagram;
    this.#size = "";
    this.status = parts.length === 0 ? this.#emptiness() : partsStatus(diagram, dependencies.length);
  }

  #emptiness() {
    return this.#host.graph.root.children.length === 0 ? "No file is indexed." : "The filters hide everything here.";
  }

  #arrange() {
    const { offsetWidth, offsetHeight, firstElementChild: trail, lastElementChild: shelf } = this.element;
    if (!this.#diagram || offsetWidth === 0 || this.#size === `${offsetWidth} ${offsetHeight}`) return;
    this.#size = `${offsetWidth} ${offsetHeight}`;
    const taken = (trail?.clientHeight ?? 0) + (shelf?.clientHeight ?? 0);
    this.#diagram.arrange(this.element.clientWidth - 2 * MARGIN, offsetHeight - taken - 2);
    this.#diagram.light(this.#selected);
  }

  /**
   * The folders above this one, as links.
   * @param {{folder: Item, groups: string[]}} division
   */
  #trail({ folder, groups }) {
    /** @type {[string, Place][]} */
    const steps = groups.map((name, index) => [name, { view: "parts", at: folder, groups: groups.slice(0, index + 1) }]);
    for (let at = /** @type {Item | undefined} */ (folder); at; at = at.parent) steps.unshift([at.name, { view: "parts", at }]);
    const links = steps.slice(0, -1).flatMap(([name, place]) => [anchor("", () => this.#host.go(place), name), " / "]);
    return element("nav", "trail", ...(links.length > 0 ? [...links, element("b", "", steps[steps.length - 1][0])] : []));
  }

  /**
   * @param {ReturnType<PartsView["divide"]>} division
   * @param {Part} part
   * @param {(item: Item) => number} sizeOf
   */
  #card(division, part, sizeOf) {
    const own = part.files.filter((file) => !file.isAside);
    const files = own.length > 0 && !part.isGenerated ? own : part.files;
    const languages = languagesOf(files).filter(([, count], rank) => rank === 0 || count >= files.length / 10).map(([name]) => name);
    const facts = [
      part.inTests ? "tests" : part.isGenerated ? "generated" : division.isMixed && languages.join(", "),
      part.item?.kind !== "file" && counted(files.length, "file"),
    ];
    const head = element("span", "head", breakable("name", part.name), element("span", "facts", facts.filter(Boolean).join(" · ")));
    if (part.routes.length > 0) head.append(element("span", "routes", counted(part.routes.length, "route")));
    const about = element("span", "about", gist(part.item) || namesIn(part, sizeOf));
    const open = () => this.#open(division, part);
    const card = openable("part", { select: () => this.#host.select({ part: part.name, on: part.item }, open), open }, head, about);
    card.dataset.name = part.name;
    card.title = about.textContent ?? "";
    card.classList.toggle("aside", part.inTests || part.isGenerated);
    card.style.setProperty("--colour", `var(--language-${this.#languages.indexOf(languages[0]) % LANGUAGE_COLOURS})`);
    for (const type of ["pointerenter", "focus"]) card.addEventListener(type, () => this.#diagram?.light(part));
    for (const type of ["pointerleave", "blur"]) card.addEventListener(type, () => this.#diagram?.light(this.#selected));
    return card;
  }

  /**
   * @param {{folder: Item, groups: string[]}} division
   * @param {Part} part
   */
  #open({ folder, groups }, { item, name }) {
    if (item) this.#host.open(item);
    else this.#host.go({ view: "parts", at: folder, groups: [...groups, name] });
  }
}

/**
 * @param {Item[]} files
 * @returns {[string, number][]} The most used first.
 */
function languagesOf(files) {
  const groups = [...Map.groupBy(files, ({ language }) => language)];
  return groups.sort((a, b) => b[1].length - a[1].length).map(([name, ofIt]) => [name, ofIt.length]);
}

/**
 * A summary, less its opening if that only repeats the name: "Package wal provides a log".
 * @param {Item | undefined} item
 */
function gist(item) {
  const words = item?.summary.split(" ") ?? [];
  return words.slice(words.slice(0, 2).indexOf(item?.name.split("/").at(-1) ?? "") + 1).join(" ");
}

/**
 * The names of the largest things in a part. A folder that holds nearly all of it is looked into.
 * @param {Part} part
 * @param {(item: Item) => number} sizeOf
 */
function namesIn({ item, members, isGenerated }, sizeOf) {
  let inside = item?.children ?? members;
  for (;;) {
    const large = inside.find((it) => item && it.isFolder && !isGenerated && sizeOf(it) > 0.85 * sizeOf(item));
    if (!large) break;
    inside = [...large.children, ...inside.filter((it) => it !== large)];
  }
  inside = inside.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const own = inside.filter((it) => (isGenerated ? !it.inTests : !it.isAside));
  const names = (own.length > 0 ? own : inside).map(({ kind, name }) => (kind === "file" ? name.replace(/\.\w+$/, "") : name));
  return names.slice(0, NAMES_ON_A_CARD).join(", ") + (names.length > NAMES_ON_A_CARD ? ", …" : "");
}

/**
 * @param {Diagram} diagram
 * @param {number} total
 */
function partsStatus({ resting, hasCycle }, total) {
  const sentences = [
    total === 0 ? "No part depends on another." : "An arrow means “depends on”.",
    hasCycle && "One that points up closes a cycle.",
    resting.size < total && `${resting.size} of ${total} are drawn: click a part for all of its own.`,
    "Double-click a part to open it.",
  ];
  return sentences.filter(Boolean).join(" ");
}
