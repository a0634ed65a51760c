// The panel's page: its controls, and what the mouse and the keys do to a node.

import { type Controls, DEPTHS, DIRECTIONS, type FromPage, type View } from "../messages";
import { Drawing } from "./drawing";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const HINT = "Click opens a node, double-click expands it. Bold arrows call; dashed ones are unsure.";

const extension = acquireVsCodeApi();
const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const [direction, depth] = [byId<HTMLSelectElement>("direction"), byId<HTMLSelectElement>("depth")];
const follows = byId<HTMLInputElement>("follows");

const drawing = new Drawing(byId("graph"), {
  open: (id) => extension.postMessage({ type: "open", id }),
  expand: (id) => extension.postMessage({ type: "expand", id }),
  describe: (text) => (byId("detail").textContent = text ?? HINT),
});

direction.append(...Object.entries(DIRECTIONS).map(([value, label]) => new Option(label, value)));
depth.append(...DEPTHS.map((value) => new Option(String(value))));
for (const control of [direction, depth, follows]) {
  control.addEventListener("change", () => {
    const controls = { direction: direction.value, depth: Number(depth.value), follows: follows.checked } as Controls;
    extension.postMessage({ type: "controls", controls });
  });
}
byId("centre").addEventListener("click", () => extension.postMessage({ type: "centre" }));
byId("fit").addEventListener("click", () => drawing.fit());
byId("detail").textContent = HINT;

window.addEventListener("message", ({ data: { controls, graph, expanded, notice } }: MessageEvent<View>) => {
  [direction.value, depth.value, follows.checked] = [controls.direction, String(controls.depth), controls.follows];
  byId("notice").textContent = notice;
  drawing.show(graph, expanded);
});
extension.postMessage({ type: "ready" });
