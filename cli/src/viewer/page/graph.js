// The data of the page as objects: a tree of items in preorder, and the edges across it.

/**
 * @typedef {[number, number, string, string, number, number, string, string, number, number[], number[], string]} ItemRow
 * @typedef {[number, number, number, number, number[]]} EdgeRow
 *
 * @typedef {object} PageData What data.rs writes.
 * @property {string} title
 * @property {number | null} focus
 * @property {string[]} nodeKinds
 * @property {string[]} edgeKinds
 * @property {ItemRow[]} items
 * @property {EdgeRow[]} edges
 * @property {[number, string, number][]} entrances
 * @property {EdgeRow[][]} outsideCalls
 *
 * @typedef {object} Edge
 * @property {Item} source
 * @property {Item} target
 * @property {string} kind
 * @property {boolean} guess
 * @property {boolean} flow
 * @property {boolean} fixed Whether it runs its target and no override, as `super().save()` does.
 * @property {number[]} lines None if it is written nowhere, as when a type has an interface's shape.
 *
 * @typedef {object} Entrance Edges that name something else, and whose calls may run an item.
 * @property {string} route As in the JSON of `callers`.
 * @property {Item | undefined} by What they name, if that is in the repository.
 * @property {Edge[]} edges
 */

/** A folder, a file or a symbol. */
export class Item {
  /** @type {Item[]} */
  children = [];
  /** @type {Edge[]} */
  outgoing = [];
  /** @type {Edge[]} */
  incoming = [];
  /** @type {Entrance[]} */
  entrances = [];
  /** The mean radius of its children. */
  grain = 0;

  /**
   * @param {number} id
   * @param {ItemRow} row
   * @param {string} kind
   * @param {Item | undefined} parent
   */
  constructor(id, row, kind, parent) {
    const [, , name, fullName, line, flags, signature, summary, unknownCalls, circle, span, language] = row;
    this.id = id;
    /** One past the id of its last descendant. */
    this.end = id + 1;
    this.kind = kind;
    this.parent = parent;
    this.name = name;
    this.fullName = fullName || name;
    this.line = line;
    this.inTests = (flags & 1) !== 0;
    this.isConstructor = (flags & 2) !== 0;
    this.isGenerated = (flags & 4) !== 0;
    this.isAccessor = (flags & 8) !== 0;
    this.span = span;
    this.language = language;
    this.signature = signature;
    this.summary = summary;
    this.unknownCalls = unknownCalls;
    this.isFolder = kind === "folder" || kind === "package";
    this.isSymbol = !this.isFolder && kind !== "file";
    /** @type {Item} The file of a symbol; otherwise itself. */
    this.file = this.isSymbol && parent ? parent.file : this;
    // The centre is relative to the parent's.
    this.x = circle[0] / 10;
    this.y = circle[1] / 10;
    this.r = circle[2] / 10;
    /** Its radius before any child was dragged. */
    this.restingRadius = this.r;
  }

  /** `path:line` for a symbol, else the path. */
  get place() {
    return this.isSymbol ? `${this.file.fullName}:${this.line}` : this.fullName;
  }

  /** The name that tells it apart outside its holder. */
  get title() {
    return this.kind === "file" ? this.name : this.fullName;
  }

  /** Whether it is a test or was written by a program, and so says little of the design. */
  get isAside() {
    return this.inTests || this.isGenerated;
  }

  /** @returns {Item | undefined} The definition that it is a member of, which may be in another file. */
  get owner() {
    if (this.parent?.isSymbol) return this.parent;
    return this.incoming.find(({ kind, source }) => kind === "defines" && source.isSymbol)?.source;
  }

  /** @param {Item} other */
  holds(other) {
    return this.id <= other.id && other.id < this.end;
  }

  /**
   * Its largest holder that does not hold `near`, or else itself.
   * @param {Item} near
   */
  besides(near) {
    let item = /** @type {Item} */ (this);
    while (item.parent && !item.parent.holds(near)) item = item.parent;
    return item;
  }

  /** Its centre on the whole map. */
  centre() {
    let { x, y } = this;
    for (let above = this.parent; above; above = above.parent) {
      x += above.x;
      y += above.y;
    }
    return { x, y };
  }
}

export class Graph {
  /** @type {Item[]} */
  items = [];

  /** @param {PageData} data */
  constructor(data) {
    const { items } = this;
    for (const [id, row] of data.items.entries()) {
      const parent = id === 0 ? undefined : items[row[0]];
      const item = new Item(id, row, data.nodeKinds[row[1]] ?? "folder", parent);
      parent?.children.push(item);
      items.push(item);
    }
    for (const item of items.toReversed().filter((it) => it.children.length > 0)) {
      item.end = item.children[item.children.length - 1].end;
      item.grain = item.children.reduce((sum, child) => sum + child.r, 0) / item.children.length;
      if (!item.isFolder) continue;
      item.inTests = item.children.every((child) => child.inTests);
      item.isGenerated = !item.inTests && item.children.every((child) => child.isAside);
    }
    this.root = items[0];
    this.root.name = data.title;
    this.root.fullName ||= data.title;
    /** @type {(row: EdgeRow) => Edge} */
    const edgeOf = ([from, to, kind, flags, lines]) => {
      const [guess, flow, fixed] = [(flags & 1) !== 0, (flags & 2) !== 0, (flags & 4) !== 0];
      return { source: items[from], target: items[to], kind: data.edgeKinds[kind], guess, flow, fixed, lines };
    };
    this.edges = data.edges.map(edgeOf);
    for (const edge of this.edges) {
      edge.source.outgoing.push(edge);
      edge.target.incoming.push(edge);
    }
    const outsideCalls = data.outsideCalls.map((rows) => rows.map(edgeOf));
    for (const [id, route, index] of data.entrances) {
      const by = route === "outside" ? undefined : items[index];
      items[id].entrances.push({ route, by, edges: by?.incoming ?? outsideCalls[index] });
    }
  }

  /**
   * An item and all that it holds.
   * @param {Item} item
   */
  within(item) {
    return this.items.slice(item.id, item.end);
  }

  /**
   * Visits the edges that enter or leave an item, with all that it holds.
   * @param {Item} item
   * @param {(edge: Edge, far: Item, incoming: boolean) => void} visit
   */
  eachCrossing(item, visit) {
    for (let id = item.id; id < item.end; id++) {
      for (const edge of this.items[id].incoming) {
        if (!item.holds(edge.source)) visit(edge, edge.source, true);
      }
      for (const edge of this.items[id].outgoing) {
        if (!item.holds(edge.target)) visit(edge, edge.target, false);
      }
    }
  }
}
