// Wires the commands, the servers and the panel into VS Code.

import * as vscode from "vscode";

import { registerMcpServer } from "./agents";
import { goToRoute, showCallers, showImpact } from "./lists";
import { Panel } from "./panel";
import { Servers } from "./servers";
import { complain } from "./words";

let running: Servers | undefined;

export function activate({ subscriptions, extensionUri }: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("ctxgraph", { log: true });
  const servers = (running = new Servers(log));
  const restarted = new vscode.EventEmitter<void>();
  let panel: Panel | undefined;

  const restart = async () => {
    await servers.stop();
    restarted.fire();
    await servers.get();
  };
  const commands: Record<string, () => Promise<void>> = {
    showGraph: async () => {
      await servers.get();
      await (panel ??= new Panel(servers, extensionUri, () => (panel = undefined))).show();
    },
    showCallers: () => showCallers(servers),
    showImpact: () => showImpact(servers),
    goToRoute: () => goToRoute(servers),
    restart,
  };
  for (const [name, run] of Object.entries(commands)) {
    subscriptions.push(vscode.commands.registerCommand(`ctxgraph.${name}`, () => run().catch(complain)));
  }
  subscriptions.push(
    log,
    restarted,
    registerMcpServer(restarted.event),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ctxgraph") && restart().catch(complain)),
  );
  servers.get().catch(complain);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
