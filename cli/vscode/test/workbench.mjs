// A real VS Code: code-server on loopback with the packaged extension, driven in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { write } from "./shop.mjs";

/** Only a failure waits this long. */
const PATIENCE_MS = 90_000;
const TRY_MS = 10_000;

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": false,
  "editor.autoClosingBrackets": "never",
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "window.commandCenter": false,
  "window.autoDetectColorScheme": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Repeats a check until it throws no more. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Workbench {
  async start({ root, home, env }) {
    this.root = root;
    const data = path.join(home, "data");
    write(path.join(data, "User/settings.json"), JSON.stringify(SETTINGS));
    const options = { env: { ...env, EXTENSIONS_GALLERY: "{}" }, cwd: home };
    // VS Code takes the PATH of a login shell.
    write(path.join(home, ".profile"), `export PATH='${env.PATH}'\n`);
    if (!process.env.CTXGRAPH_VSIX) throw new Error("CTXGRAPH_VSIX must name a .vsix from cli/packaging/package.py");
    this.extensions = path.join(home, "extensions");
    const folders = ["--user-data-dir", data, "--extensions-dir", this.extensions];
    execFileSync("code-server", [...folders, "--install-extension", path.resolve(process.env.CTXGRAPH_VSIX)], options);

    const quiet = ["telemetry", "update-check", "workspace-trust", "getting-started-override", "proxy"].map((it) => `--disable-${it}`);
    const args = [...folders, "--bind-addr", "127.0.0.1:0", "--auth", "none", ...quiet];
    this.server = spawn("code-server", args, { ...options, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    // A run that is interrupted must not leave a server that asks for no password.
    process.once("exit", () => this.kill());
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));
    let printed = "";
    this.server.stdout.on("data", (more) => (printed += more));
    const url = await eventually(() => printed.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0] ?? Promise.reject(new Error(printed)));

    const offline = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    this.browser = await chromium.launch({ executablePath: findChromium(), args: offline });
    this.page = await this.browser.newPage({ viewport: { width: 1440, height: 760 }, colorScheme: "light", locale: "en-US" });
    this.page.setDefaultTimeout(PATIENCE_MS);
    this.panel = this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await this.page.goto(`${url}/?folder=${encodeURIComponent(root)}`);
    await this.page.getByRole("treeitem", { name: "stock", exact: true }).waitFor();
    await this.run("View: Toggle Primary Side Bar Visibility");
  }

  async stop() {
    await this.browser?.close();
    if (this.kill()) await once(this.server, "exit");
  }

  /** Its group holds the extension host and our servers too. */
  kill() {
    return this.server?.exitCode === null && this.server.signalCode === null && process.kill(-this.server.pid, "SIGKILL");
  }

  rows() {
    return this.page.locator(".quick-input-widget .monaco-list-row").filter({ visible: true });
  }

  /** Types into the box at the top, and takes the first row, once that has a text. */
  async choose(typed, row) {
    const box = this.page.locator(".quick-input-box input");
    const focused = this.rows().and(this.page.locator(".focused"));
    // The list does not take in a command that is registered while it is open.
    await eventually(async () => {
      if (await box.isVisible()) await box.press("Escape", { timeout: TRY_MS });
      await this.page.keyboard.press("F1");
      await box.fill(typed, { timeout: TRY_MS });
      await focused.filter({ hasText: row }).waitFor({ timeout: TRY_MS });
    });
    await this.page.keyboard.press("Enter");
  }

  run(command) {
    return this.choose(`>${command}`, command);
  }

  /** Puts the cursor at the start of a text in a saved file. */
  async goTo(file, text) {
    const whole = fs.readFileSync(path.join(this.root, file), "utf8");
    if (!whole.includes(text)) throw new Error(`${file} does not hold ${text}`);
    const lines = whole.slice(0, whole.indexOf(text)).split("\n");
    await this.run("View: Focus First Editor Group");
    await this.choose(`${this.root}/${file}:${lines.length}:${lines.at(-1).length + 1}`, path.basename(file));
    await this.isAt(file, text);
  }

  /** Waits until the first group shows a file, with its cursor on the line of a text. */
  async isAt(file, text) {
    const lines = fs.readFileSync(path.join(this.root, file), "utf8").split("\n");
    const group = this.page.locator(".editor-group-container").first();
    await group.locator(`.monaco-editor[data-uri$="/${file}"]`).first().waitFor();
    const line = lines.findIndex((one) => one.includes(text)) + 1;
    await group.locator(".active-line-number", { hasText: new RegExp(`^${line}$`) }).first().waitFor();
  }

  /** What the panel's canvas shows: the centre comes first. */
  drawn() {
    return this.panel.locator("#graph").evaluate((host) =>
      host._cyreg.cy.nodes().map((node) => ({ name: node.data("name"), at: node.renderedPosition(), ink: node.style("color") })),
    );
  }

  /** `how` is `click` or `dblclick`. */
  async press(name, how) {
    await this.panel.getByRole("button", { name: "Fit" }).click();
    const { at } = (await this.drawn()).find((node) => node.name === name);
    await this.panel.locator("#graph")[how]({ position: at });
  }

  /** Keeps a picture in the folder of SCREENSHOTS, if that is set. */
  async screenshot(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error("install Chromium, or set CHROMIUM to its path");
  return found;
}
