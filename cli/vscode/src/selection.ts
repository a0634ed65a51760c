// Chooses what the panel draws, from the graph of its centre and those of the expanded nodes.

import type { Graph, GraphEdge, GraphNode } from "./answers";

/** More nodes of one graph cannot be read. */
const MOST_NODES = 40;

export function select(graphs: Graph[]): { graph: Graph; notice: string } {
  const [all, drawn] = [new Set<string>(), new Map<string, GraphNode>()];
  for (const { nodes } of graphs) {
    nodes.forEach((node) => all.add(node.id));
    const added = nodes.filter((node) => !drawn.has(node.id)).slice(0, MOST_NODES);
    added.forEach((node) => drawn.set(node.id, node));
  }
  const edges = new Map<string, GraphEdge>();
  for (const edge of graphs.flatMap((graph) => graph.edges)) {
    if (drawn.has(edge.source) && drawn.has(edge.target)) edges.set(`${edge.source} ${edge.kind} ${edge.target}`, edge);
  }
  const notice =
    drawn.size < all.size
      ? `Too large to read: these are the ${drawn.size} closest of ${all.size} nodes. ` +
        "Lower the depth, choose one direction, or use Show Callers for a full list."
      : "";
  return { graph: { nodes: [...drawn.values()], edges: [...edges.values()] }, notice };
}
