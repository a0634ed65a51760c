// Temporary repositories, the binary and the browser.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const here = path.dirname(fileURLToPath(import.meta.url));
const binary = path.resolve(process.env.CTXGRAPH_BIN ?? path.join(here, "../../target/debug/ctxgraph"));

export const MARKUP = "</script><img src=x onerror=alert(1)><!-- & \"it\"";

/** Names that mean something in HTML, XML, DOT, Markdown or Mermaid. */
export const AWKWARD = {
  "<b>bold &amp; \"odd\" #1; `x`.py": `def __init__():\n    '''${MARKUP}'''\n    end()\ndef end(): ...\n`,
  "direction TB/größe.js": `export const table = { "<i>a</i>|]]>*b*": function () {} };\n`,
};

/** A temporary repository with these files, and a function that runs ctxgraph in it. */
export function repository(files) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "ctxgraph-"));
  process.on("exit", () => fs.rmSync(root, { recursive: true }));
  fs.mkdirSync(path.join(root, ".git"));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  return runnerIn(root);
}

export function runnerIn(root) {
  return (...args) => execFileSync(binary, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** Starts the Chromium that `CHROMIUM` names, or the first on the path. */
export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(path.delimiter).flatMap((it) => names.map((name) => path.join(it, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the map has drawn its present state. */
export function settled(page) {
  return page.waitForFunction(() => window.viewer?.views.map.frame && !window.viewer.views.map.stale);
}
