// The data of the page as objects: a tree of items in preorder, and the edges across it.

/**
 * @typedef {[number, number, string, string, number, number, string, string, number, number[]]} ItemRow
 * @typedef {[number, number, number, number, number[]]} EdgeRow
 *
 * @typedef {object} PageData What html.rs writes.
 * @property {string} title
 * @property {number | null} focus
 * @property {string[]} nodeKinds
 * @property {string[]} edgeKinds
 * @property {ItemRow[]} items
 * @property {EdgeRow[]} edges
 *
 * @typedef {{source: Item, target: Item, kind: string, guess: boolean, lines: number[]}} Edge
 */

/** A folder, a file or a symbol. */
export class Item {
  /** @type {Item[]} */
  children = [];
  /** @type {Edge[]} */
  outgoing = [];
  /** @type {Edge[]} */
  incoming = [];
  /** The mean radius of its children. */
  grain = 0;

  /**
   * @param {number} id
   * @param {ItemRow} row
   * @param {string} kind
   * @param {Item | undefined} parent
   */
  constructor(id, row, kind, parent) {
    const [, , name, fullName, line, flags, signature, summary, unknownCalls, circle] = row;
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

  /** @param {Item} other */
  holds(other) {
    return this.id <= other.id && other.id < this.end;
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
      if (item.isFolder) item.inTests = item.children.every((child) => child.inTests);
    }
    this.root = items[0];
    this.root.name = data.title;
    this.root.fullName ||= data.title;
    /** @type {Edge[]} */
    this.edges = data.edges.map(([from, to, kind, guess, lines]) => {
      const [source, target] = [items[from], items[to]];
      const edge = { source, target, kind: data.edgeKinds[kind], guess: guess === 1, lines };
      source.outgoing.push(edge);
      target.incoming.push(edge);
      return edge;
    });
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
