// Shows words that may quote the repository. VS Code reads `[a](b)` as a link and `$(a)` as an icon.

import * as vscode from "vscode";

const NOTE_MS = 15_000;

/** For a notification, a list or the status bar. An invisible character breaks the syntax. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

export function reason(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim();
}

export function complain(error: unknown): void {
  void vscode.window.showErrorMessage(plain(`ctxgraph: ${reason(error)}`));
}

/** A remark that needs no answer. */
export function note(text: string): void {
  vscode.window.setStatusBarMessage(plain(text), NOTE_MS);
}
