// Gives a graph to Cytoscape, which draws it on a canvas: users to the left, what they use to the right.

import cytoscape from "cytoscape";
import dagre from "cytoscape-dagre";

import type { Graph } from "../answers";
import { elements } from "./elements";
import { onThemeChange, styles } from "./theme";

cytoscape.use(dagre);

const LAYOUT = { name: "dagre", rankDir: "LR", nodeSep: 6, rankSep: 72, fit: false };
const MARGIN = 16;

/** Below this the names cannot be read, so a new graph is shown in part, around its centre. */
const READABLE_ZOOM = 0.6;

interface Actions {
  open(id: string): void;
  expand(id: string): void;
  describe(text: string | undefined): void;
}

export class Drawing {
  private readonly cy: cytoscape.Core;
  private drawn = "";
  /** The user has moved or zoomed it since it was last placed. */
  private isMoved = false;

  constructor(
    host: HTMLElement,
    private readonly actions: Actions,
  ) {
    const cy = (this.cy = cytoscape({ container: host, style: styles(), minZoom: 0.1, maxZoom: 2.5, boxSelectionEnabled: false }));
    cy.on("onetap", "node", ({ target }) => actions.open(target.id()));
    cy.on("dbltap", "node", ({ target }) => actions.expand(target.id()));
    cy.on("mouseover select", "node, edge", ({ target }) => actions.describe(target.data("detail")));
    cy.on("mouseout", "node, edge", () => actions.describe(undefined));
    cy.on("mouseover select", "node", ({ target }) => target.connectedEdges().addClass("lit"));
    cy.on("mouseout unselect", "node", ({ target }) => target.connectedEdges().removeClass("lit"));
    cy.on("dragpan scrollzoom pinchzoom", () => (this.isMoved = true));
    cy.on("resize", () => this.isMoved || this.place());
    host.addEventListener("keydown", (event) => this.press(event));
    onThemeChange(() => cy.style(styles()));
  }

  /** A graph that is drawn already stays as the user has arranged it. */
  show(graph: Graph, expanded: string[]): void {
    const [added, centre] = [elements(graph, expanded), graph.nodes[0]?.id ?? ""];
    const drawn = JSON.stringify(added);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.isMoved &&= this.cy.$(".centre").id() === centre;
    this.cy.elements().remove();
    this.actions.describe(undefined);
    this.cy.add(added);
    this.cy.elements("node, .tree").layout(LAYOUT).run();
    this.cy.resize();
    if (this.isMoved) this.cy.center(this.cy.getElementById(expanded.at(-1) ?? centre));
    else this.place();
  }

  fit(): void {
    this.cy.fit(undefined, MARGIN);
    this.isMoved = false;
  }

  private place(): void {
    const { cy } = this;
    cy.fit(undefined, MARGIN);
    const isTooSmall = cy.zoom() < READABLE_ZOOM;
    cy.zoom(Math.min(Math.max(cy.zoom(), READABLE_ZOOM), 1));
    cy.center(isTooSmall ? cy.$(".centre") : undefined);
  }

  private press(event: KeyboardEvent): void {
    const [nodes, chosen] = [this.cy.nodes().toArray(), this.cy.$("node:selected")[0]];
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (step) {
      const next = nodes.at(chosen ? (nodes.findIndex((node) => node.same(chosen)) + step) % nodes.length : 0);
      this.cy.elements().unselect();
      this.cy.center(next?.select());
    } else if (chosen && (event.key === "Enter" || event.key === " ")) {
      this.actions[event.key === "Enter" ? "open" : "expand"](chosen.id());
    } else {
      return;
    }
    event.preventDefault();
  }
}
