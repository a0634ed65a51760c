// One browser for a file of tests, and ways to read the page in it.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, settled } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Opens a page, and fails the test if it errs or asks for anything but itself. */
export async function open(t, ctxgraph, ...args) {
  const url = pathToFileURL(ctxgraph("view", "--no-open", ...args).trim()).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, colorScheme: "light" });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  // Reading pixels, which only the tests do, draws a hint on speed.
  page.on("console", (message) => message.text().includes("getImageData") || trouble.push(message.text()));
  page.on("dialog", (dialog) => trouble.push(dialog.message()));
  page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

export async function openMap(t, ctxgraph, ...args) {
  const page = await open(t, ctxgraph, ...args);
  await page.click("#show-map");
  return page;
}

export async function find(page, text) {
  await page.keyboard.press("/");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** The rows under a heading of the panel, each as its texts joined by spaces. */
export function rowsUnder(page, title) {
  const rows = page.locator("#panel section", { has: page.locator("h3", { hasText: new RegExp(`^${title} ·`) }) }).locator(".row");
  return rows.evaluateAll((all) => all.map((row) => [...row.children].map((it) => it.textContent).join(" ").trim()));
}

/** The texts of these elements that are cut off, or that reach past the side of `frame`. */
export function cutOff(page, selector, frame) {
  return page.locator(selector).evaluateAll((all, frame) => {
    const { left, right } = document.querySelector(frame).getBoundingClientRect();
    const isCut = (it) => {
      const range = document.createRange();
      range.selectNodeContents(it);
      const [text, box] = [range.getBoundingClientRect(), it.closest("a, button").getBoundingClientRect()];
      return text.left < Math.max(left, box.left) || text.right > Math.min(right, box.right, innerWidth) || text.bottom > box.bottom + 1;
    };
    return all.length > 0 ? all.filter(isCut).map((it) => it.textContent) : ["nothing is shown"];
  }, frame);
}

/** The map's last frame, in the window's coordinates. */
export async function drawn(page) {
  await settled(page);
  return page.evaluate(() => {
    const { frame, element: canvas } = window.viewer.views.map;
    const { left, top } = canvas.getBoundingClientRect();
    const ends = ({ from, to }) => `${from.fullName} > ${to.fullName}`;
    return {
      dots: frame.dots.map(({ item, x, y, r }) => ({ name: item.fullName, kind: item.kind, x: x + left, y: y + top, r })),
      kinds: [...new Set(frame.dots.map(({ item }) => item.kind))].sort(),
      resting: frame.resting.map(ends),
      lit: frame.lit.map(ends).sort(),
    };
  });
}

export async function dot(page, name) {
  const found = (await drawn(page)).dots.find((it) => it.name === name);
  assert.ok(found, `${name} is not drawn`);
  return found;
}

export async function drag(page, { x, y }, dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up();
}

export function pixel(page, { x, y }) {
  return page.evaluate(([x, y]) => {
    const canvas = window.viewer.views.map.element;
    const { left, top } = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data.slice(0, 3)];
  }, [x, y]);
}

export const heading = (page) => page.textContent("#panel h2");
export const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 2, `${actual} is not ${expected}`);
