// What the extension and its page say to each other.

import type { Graph } from "./answers";

export const DIRECTIONS = { both: "Both", callers: "Users", deps: "Uses" } as const;
export const DEPTHS = [1, 2, 3, 4];

export interface Reach {
  direction: keyof typeof DIRECTIONS;
  depth: number;
}

export interface Controls extends Reach {
  follows: boolean;
}

export type FromPage =
  | { type: "ready" }
  | { type: "centre" }
  | { type: "controls"; controls: Controls }
  | { type: "open" | "expand"; id: string };

/** All that the page shows. */
export interface View {
  controls: Controls;
  graph: Graph;
  /** The nodes whose neighbours were added. */
  expanded: string[];
  /** Why the graph is missing or is not whole. */
  notice: string;
}
