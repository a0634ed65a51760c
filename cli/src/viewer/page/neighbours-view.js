// The neighbours of one item, from the same relations that its panel lists.

import { byId, counted } from "./dom.js";
import { drawNeighbours } from "./neighbours.js";
import { placeOfRelation } from "./panel.js";
import { BY_MEMBERS, doubtOf, rankInBundle, relationsOf } from "./relations.js";

/** @import { Place } from "./address.js" */
/** @import { Host, View } from "./app.js" */
/** @import { Item } from "./graph.js" */
/** @import { Relation } from "./relations.js" */

/** @implements {View} */
export class NeighboursView {
  element = byId("neighbours");
  status = "";
  #host;
  /** @type {Item | undefined} */
  #centre;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Place} place */
  show({ at: centre }) {
    if (centre === this.#centre) return;
    this.#centre = centre;
    const { graph, filter } = this.#host;
    const all = relationsOf(graph, centre);
    const relations = all.filter((relation) => filter.showsRelation(relation));
    const [users, used] = [true, false].map((side) => merged(relations.filter(({ incoming }) => incoming === side)));
    const model = { centre: { item: centre, name: centre.title, kind: centre.kind, place: centre.place }, users, used };
    drawNeighbours(this.element, model, {
      select: ({ item }) => this.#host.select({ on: item }, () => this.#host.open(item)),
      open: ({ item }) => this.#host.open(item),
    });
    const hidden = all.length > relations.length ? ` The filters hide ${counted(all.length - relations.length, "relation")}.` : "";
    this.status = (relations.length > 0 ? "Double-click a neighbour to go on." : "No edge that is shown enters or leaves it.") + hidden;
  }

  forget() {
    this.#centre = undefined;
  }
}

/**
 * One neighbour for each item, with its most telling relation.
 * @param {Relation[]} relations
 */
function merged(relations) {
  const rank = (/** @type {Relation} */ it) => rankInBundle(it.kind) + (it.way === BY_MEMBERS ? 100 : 0);
  const ranked = relations.toSorted((a, b) => Number(a.other.isAside) - Number(b.other.isAside) || rank(a) - rank(b));
  return [...Map.groupBy(ranked, ({ other }) => other)].map(([item, all]) => {
    const telling = all.filter((it) => rank(it) === rank(all[0]));
    const place = placeOfRelation({ ...all[0], edges: telling.flatMap(({ edges }) => edges) });
    const marks = [...new Set(telling.flatMap(marksOf))];
    return { item, name: item.title, kind: item.kind, place, edge: all[0].kind, marks, faint: item.isAside };
  });
}

/** @param {Relation} relation */
function marksOf(relation) {
  const { other, incoming, kind, way } = relation;
  const isDispatched = !incoming && kind === "calls" && other.parent?.kind === "interface";
  return [isDispatched ? "through an interface" : way === BY_MEMBERS ? "uses a member" : way, doubtOf(relation)].filter(Boolean);
}
