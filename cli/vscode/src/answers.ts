// The parts of ctxgraph's JSON that the extension reads.

export interface Symbol {
  id: string;
  kind: string;
  qualified_name: string;
  path: string;
  line: number;
}

export interface List<T> {
  total: number;
  items: T[];
}

export interface Site {
  path: string;
  lines: number[];
  texts?: string[];
  kind: string;
  confidence: string;
  route: string;
  distance: number;
  source: Symbol;
  target: Symbol;
}

export interface Line {
  path: string;
  line: number;
}

export type Unresolved = (List<Line> & { name: string })[];

export type OpenRequests = List<Line & { url: string }>;

export interface Callers {
  calls: List<Site>;
  values: List<Site>;
  unresolved: Unresolved;
  open_requests?: OpenRequests;
  mentions?: { open: List<Line & { text?: string; why: string }>; unsearched?: List<{ path: string; reason: string }> };
}

export type Tests = List<List<Symbol>>;

export interface Impact {
  changes: List<Symbol & { status: string }>;
  broken: List<Site>;
  not_analysed: List<{ path: string; reason: string }>;
  implementations: List<Site>;
  users: List<Site>;
  tests: Tests;
  possible_tests: Tests;
  unresolved: Unresolved;
  open_requests?: OpenRequests;
}

export interface GraphNode {
  id: string;
  label: string;
  kind: string;
  path: string;
  score: number;
}

export interface GraphEdge {
  source: string;
  target: string;
  kind: string;
  /** Only on an edge that is less sure than `resolved`. */
  confidence?: string;
}

/** The centre comes first, then the nodes by falling score. */
export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}
