// Finds the binary. A workspace has no say in this: opening a repository must not run its code.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import * as vscode from "vscode";

const NAME = process.platform === "win32" ? "ctxgraph.exe" : "ctxgraph";
/** Where a `.vsix` for one platform has the binary. This code runs from `dist/`. */
const BUNDLED = path.join(__dirname, "..", "bin");

/** The user's choice, else the extension's own binary, else one on PATH. An error says how to mend it. */
export function findBinary(): string {
  const chosen = vscode.workspace.getConfiguration("ctxgraph").inspect<string>("path")?.globalValue;
  if (chosen) {
    const file = chosen.replace(/^~(?=[\\/])/, () => os.homedir());
    if (isProgram(file)) return file;
    throw new Error(`the setting ctxgraph.path must be the absolute path of a program, not ${chosen}`);
  }
  const folders = [BUNDLED, ...(process.env.PATH ?? "").split(path.delimiter)];
  const found = folders.map((folder) => path.join(folder, NAME)).find(isProgram);
  if (found) return found;
  throw new Error("the binary is not on PATH. Install the .vsix for your platform, which holds it, or set ctxgraph.path.");
}

/** A relative path does not count, since it could start in the workspace. */
function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return path.isAbsolute(file) && fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
