// The client of `ctxgraph lsp`. Its ordinary features need no code here.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import type { Symbol } from "./answers";
import { note, plain } from "./words";

/** A node, and the repository that holds it. */
export interface Focus {
  root: vscode.Uri;
  symbol: Symbol;
}

export interface Route {
  route: Symbol;
  handler: Symbol;
  location: vscode.Location;
}

export class LanguageServer {
  private constructor(private readonly client: lsp.LanguageClient) {}

  static async start(binary: string, log: vscode.LogOutputChannel): Promise<LanguageServer> {
    const isFile = (document: vscode.TextDocument) => document.uri.scheme === "file";
    const client: lsp.LanguageClient = new lsp.LanguageClient(
      "ctxgraph",
      { command: binary, args: ["lsp"] },
      {
        // Where VS Code asks only one server, any that names a language or a scheme outranks this one.
        documentSelector: [{ language: "*" }],
        initializationOptions: { leave: vscode.workspace.getConfiguration("ctxgraph").get("leaveToOtherServers") },
        outputChannel: log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        middleware: {
          didOpen: async (document, next) => (isFile(document) ? next(document) : undefined),
          didChange: async (change, next) => (isFile(change.document) ? next(change) : undefined),
          executeCommand: (_, [uri, position, requests]) => showRequests(client, uri, position, requests),
          provideCodeLenses: async (document, token, next) => (await next(document, token))?.map(withPlainTitle),
        },
      },
    );
    client.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) => {
      if (type === lsp.MessageType.Info) note(message);
      else void vscode.window.showWarningMessage(plain(message));
    });
    await client.start();
    return new LanguageServer(client);
  }

  /** What the cursor is on, else the definition or the file that it is in. */
  async focus(editor: vscode.TextEditor): Promise<Focus | undefined> {
    const params = this.client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    const found = await this.client.sendRequest<{ root: string; symbol: Symbol } | null>("ctxgraph/symbolAt", params);
    return found ? { root: vscode.Uri.parse(found.root), symbol: found.symbol } : undefined;
  }

  async locate(root: vscode.Uri, symbol: string): Promise<vscode.Location> {
    const found = await this.client.sendRequest<lsp.Location>("ctxgraph/locate", { root: root.toString(), symbol });
    return this.client.protocol2CodeConverter.asLocation(found);
  }

  async routes(): Promise<Route[]> {
    const routes = await this.client.sendRequest<(Omit<Route, "location"> & { location: lsp.Location })[]>("ctxgraph/routes");
    return routes.map((route) => ({ ...route, location: this.client.protocol2CodeConverter.asLocation(route.location) }));
  }

  stop(): Promise<void> {
    return this.client.dispose();
  }
}

function withPlainTitle(lens: vscode.CodeLens): vscode.CodeLens {
  if (lens.command) lens.command.title = plain(lens.command.title);
  return lens;
}

/** The command of a code lens, and the only one that the server has. */
function showRequests(client: lsp.LanguageClient, uri: string, position: lsp.Position, requests: lsp.Location[]) {
  const to = client.protocol2CodeConverter;
  const locations = requests.map((request) => to.asLocation(request));
  return vscode.commands.executeCommand("editor.action.showReferences", to.asUri(uri), to.asPosition(position), locations);
}
