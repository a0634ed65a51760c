// A committed copy of examples/shop in a temporary folder, with a home of its own.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** A path from the root of ctxgraph's source. */
export function source(file) {
  return path.join(import.meta.dirname, "../../..", file);
}

/** `files` are more files, by path. In `env`, the binary of CTXGRAPH_BIN is on PATH. */
export function shop(files = {}) {
  if (!fs.existsSync(process.env.CTXGRAPH_BIN ?? "")) throw new Error("CTXGRAPH_BIN must name the ctxgraph binary");
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "ctxgraph-editor-")));
  const [root, home, bin] = ["shop", "home", "bin"].map((name) => path.join(scratch, name));
  fs.cpSync(source("examples/shop"), root, { recursive: true, filter: (file) => !file.includes(".ctxgraph/index") });
  for (const [file, text] of Object.entries(files)) write(path.join(root, file), text);
  [home, bin].forEach((folder) => fs.mkdirSync(folder));
  fs.symlinkSync(path.resolve(process.env.CTXGRAPH_BIN), path.join(bin, "ctxgraph"));

  // An installed ctxgraph must not stand in for the one under test.
  const others = process.env.PATH.split(path.delimiter).filter((folder) => !fs.existsSync(path.join(folder, "ctxgraph")));
  const env = { HOME: home, PATH: [bin, ...others].join(path.delimiter), LANG: "C.UTF-8" };
  const git = (...args) => execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: root, env });
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-q", "-m", "shop");
  return { root, home, env, remove: () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }) };
}

export function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
