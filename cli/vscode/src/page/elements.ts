// Turns a graph into Cytoscape's boxes and arrows.
//
// With every arrow at full strength even twenty nodes are a tangle. So the arrows of a tree, which
// say why each node is there, decide the layout, and the others are faint until a node is pointed at.

import type { ElementDefinition } from "cytoscape";

import type { Graph, GraphEdge, GraphNode } from "../answers";
import { widthOf } from "./theme";

const MOST_CHARACTERS = 36;

/** Most arrows are of these kinds, so they carry no word. */
const USUAL = ["calls", "references"];

/** All the edges from one node to another. */
type Arrow = [GraphEdge, ...GraphEdge[]];

export function elements({ nodes, edges }: Graph, expanded: string[]): ElementDefinition[] {
  const arrows = new Map<string, Arrow>();
  for (const edge of edges) arrows.set(idOf(edge), [edge, ...(arrows.get(idOf(edge)) ?? [])]);
  const inTree = tree(nodes[0]?.id ?? "", [...arrows.values()]);
  const names = new Map(nodes.map((node) => [node.id, node.label]));
  const role = ({ id }: GraphNode, index: number) => (index === 0 ? "centre" : expanded.includes(id) ? "expanded" : "");
  return [
    ...nodes.map((node, index) => ({ data: box(node), classes: role(node, index) })),
    // The layout puts the last one at the top.
    ...[...arrows.values()].reverse().map((arrow) => line(arrow, names, inTree.has(arrow))),
  ];
}

/** Reaches each node by the fewest arrows, and by one that goes on in the same direction if it can. */
function tree(centre: string, arrows: Arrow[]): Set<Arrow> {
  const [chosen, reached] = [new Set<Arrow>(), new Set([centre])];
  // By node, whether the arrow that reached it points away from the centre.
  let level = new Map<string, boolean | undefined>([[centre, undefined]]);
  while (level.size > 0) {
    const steps = arrows.flatMap((arrow) => {
      const [{ source, target }] = arrow;
      const step = (from: string, to: string, isOutward: boolean) =>
        level.has(from) ? [{ arrow, to, isOutward, turns: level.get(from) !== isOutward }] : [];
      return [...step(source, target, true), ...step(target, source, false)];
    });
    const cost = ({ arrow, turns }: (typeof steps)[number]) => 4 * Number(turns) + 2 * Number(isUnsure(arrow)) + Number(!has(arrow, "calls"));
    level = new Map();
    for (const { arrow, to, isOutward } of steps.sort((a, b) => cost(a) - cost(b))) {
      if (reached.has(to)) continue;
      reached.add(to);
      chosen.add(arrow);
      level.set(to, isOutward);
    }
  }
  return chosen;
}

function box({ id, label: name, kind, path }: GraphNode) {
  const isPlace = kind === "file" || kind === "package";
  const lines = (isPlace ? [name] : [name, path.split("/").slice(-2).join("/")]).map(shortened);
  const detail = isPlace ? `${kind} ${path}` : `${kind} ${name}, in ${path}`;
  return { id, name, kind, detail, label: lines.join("\n"), width: Math.max(...lines.map(widthOf)) };
}

function line(arrow: Arrow, names: Map<string, string>, isInTree: boolean): ElementDefinition {
  const [{ source, target }] = arrow;
  const kinds = arrow.map(({ kind, confidence }) => (confidence ? `${kind} (${confidence})` : kind)).sort();
  const detail = `${names.get(source)} ${kinds.join(", ")} ${names.get(target)}`;
  const label = kinds.find((kind) => !USUAL.includes(kind)) ?? "";
  const classes = { tree: isInTree, unsure: isUnsure(arrow), calls: has(arrow, "calls") };
  return {
    data: { id: idOf(arrow[0]), source, target, detail, label },
    classes: Object.entries(classes).flatMap(([name, applies]) => (applies ? [name] : [])),
  };
}

function idOf({ source, target }: GraphEdge): string {
  return `${source} ${target}`;
}

function has(arrow: Arrow, kind: string): boolean {
  return arrow.some((edge) => edge.kind === kind);
}

function isUnsure(arrow: Arrow): boolean {
  return arrow.every((edge) => edge.confidence);
}

/** The end of a name tells the most. */
function shortened(text: string): string {
  const characters = [...text.replace(/\s/g, " ")];
  return (characters.length > MOST_CHARACTERS ? ["…", ...characters.slice(1 - MOST_CHARACTERS)] : characters).join("");
}
