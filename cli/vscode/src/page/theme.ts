// The look of the drawing. A canvas cannot use CSS variables, so they are read from the page.

import type cytoscape from "cytoscape";

const FONT_SIZE = 12;

/** By colour, the kinds of node that have it. */
const KINDS = {
  "charts-purple": ["function", "method"],
  "charts-yellow": ["class", "interface", "type"],
  "charts-blue": ["field", "variable"],
  "charts-green": ["route"],
};

const ruler = document.createElement("canvas").getContext("2d");

function variable(name: string): string {
  return getComputedStyle(document.body).getPropertyValue(`--vscode-${name}`).trim();
}

export function styles(): cytoscape.StylesheetJson {
  const [ink, paper] = [variable("editor-foreground"), variable("editor-background")];
  const node = {
    shape: "round-rectangle",
    label: "data(label)",
    width: "data(width)",
    height: 2 * FONT_SIZE,
    padding: "6px",
    color: ink,
    "font-family": variable("font-family"),
    "font-size": FONT_SIZE,
    "line-height": 1.2,
    "text-valign": "center",
    "text-wrap": "wrap",
    "background-color": paper,
    "border-color": ink,
    "border-width": 1.5,
  } as const;
  const edge = {
    width: 1,
    color: ink,
    "curve-style": "bezier",
    "line-color": ink,
    "line-opacity": 0.08,
    "target-arrow-color": ink,
    "arrow-scale": 0.8,
    "font-family": variable("font-family"),
    "font-size": FONT_SIZE - 2,
    "text-background-color": paper,
    "text-background-opacity": 1,
  } as const;
  const coloured = Object.entries(KINDS).map(([colour, kinds]) => ({
    selector: kinds.map((kind) => `node[kind = "${kind}"]`).join(", "),
    style: { "border-color": variable(colour) || ink },
  }));
  return [
    { selector: "node", style: node },
    { selector: "edge", style: edge },
    ...coloured,
    { selector: ".centre", style: { "border-width": 4 } },
    { selector: ".tree, .lit", style: { label: "data(label)", "line-opacity": 0.45, "target-arrow-shape": "triangle" } },
    { selector: ".tree", style: { "source-endpoint": "50% 0", "target-endpoint": "-50% 0" } },
    { selector: ".tree.calls, .lit.calls", style: { width: 1.8, "line-opacity": 0.8 } },
    { selector: ".expanded", style: { "border-width": 4, "border-style": "double" } },
    { selector: ".unsure", style: { "line-style": "dashed" } },
    { selector: "node:selected", style: { "outline-width": 2, "outline-offset": 2, "outline-color": variable("focusBorder") || ink } },
  ];
}

export function widthOf(text: string): number {
  if (!ruler) return text.length * FONT_SIZE;
  ruler.font = `${FONT_SIZE}px ${variable("font-family")}`;
  return ruler.measureText(text).width;
}

/** VS Code keeps the theme's variables in the style of the root. */
export function onThemeChange(changed: () => void): void {
  new MutationObserver(changed).observe(document.documentElement, { attributeFilter: ["style"] });
}
