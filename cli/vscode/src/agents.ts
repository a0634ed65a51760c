// Offers `ctxgraph mcp` to the editor's agents.

import * as vscode from "vscode";

import { findBinary } from "./binary";

/** What `ctxgraph setup` writes too. */
const MAX_REPLY_KB = "48";

/** `changed` fires when the binary may be another. */
export function registerMcpServer(changed: vscode.Event<void>): vscode.Disposable {
  const emitter = new vscode.EventEmitter<void>();
  const fire = () => emitter.fire();
  // Some editors that run these extensions do not have this API.
  const provider = vscode.lm?.registerMcpServerDefinitionProvider?.("ctxgraph", {
    onDidChangeMcpServerDefinitions: emitter.event,
    provideMcpServerDefinitions() {
      const repos = (vscode.workspace.workspaceFolders ?? []).flatMap((folder) => ["--repo", folder.uri.fsPath]);
      const args = ["mcp", "--max-reply-kb", MAX_REPLY_KB, ...repos];
      try {
        return repos.length > 0 ? [new vscode.McpStdioServerDefinition("ctxgraph", findBinary(), args)] : [];
      } catch {
        // The start of the language server has told the user that there is no binary.
        return [];
      }
    },
  });
  return vscode.Disposable.from(emitter, changed(fire), vscode.workspace.onDidChangeWorkspaceFolders(fire), ...(provider ? [provider] : []));
}
