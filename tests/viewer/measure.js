// Times a repository's page: writing it, opening it, and frames while the map is dragged.
// Usage: CTXGRAPH_BIN=... node tests/viewer/measure.js REPOSITORY

import fs from "node:fs";
import { pathToFileURL } from "node:url";

import { launch, runnerIn, settled } from "./support.js";

async function timed(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

/** The median time from one frame to the next, while the camera moves. */
function frameTime(page) {
  return page.evaluate(async () => {
    const times = [];
    for (let frame = 0; frame <= 120; frame++) {
      window.viewer.views.map.camera.pan(frame % 40 < 20 ? 3 : -3, 0);
      window.viewer.views.map.redraw();
      times.push(await new Promise(requestAnimationFrame));
    }
    const gaps = times.slice(1).map((time, before) => time - times[before]);
    return Math.round(gaps.sort((a, b) => a - b)[60]);
  });
}

const ctxgraph = runnerIn(process.argv[2]);
const file = ctxgraph("view", "--no-open").trim();
const writeMs = await timed(() => ctxgraph("view", "--no-open"));
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const openMs = await timed(() => page.goto(pathToFileURL(file).href).then(() => page.waitForSelector(".part")));
await page.click("#show-map");
await settled(page);
const wholeFrameMs = await frameTime(page);
await page.evaluate(() => (window.viewer.views.map.camera.zoom = 1));
const closeFrameMs = await frameTime(page);
await browser.close();
console.log({ megabytes: +(fs.statSync(file).size / 1e6).toFixed(1), writeMs, openMs, wholeFrameMs, closeFrameMs });
