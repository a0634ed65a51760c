// The graph panel: keeps its centre and its controls, and sends the page what to show.

import * as vscode from "vscode";

import type { Graph } from "./answers";
import type { Focus } from "./language";
import type { Controls, FromPage, View } from "./messages";
import { select } from "./selection";
import type { Servers } from "./servers";
import { complain, reason } from "./words";

/** How long the cursor must rest before the graph follows it. */
const REST_MS = 250;

export class Panel {
  private readonly panel: vscode.WebviewPanel;
  private controls: Controls = { direction: "both", depth: 1, follows: false };
  private centre: Focus | undefined;
  private expanded: string[] = [];
  /** The last that had the cursor. VS Code names none while the panel has the focus. */
  private editor = vscode.window.activeTextEditor;
  /** Where a click on a node put the cursor. The graph does not follow it there. */
  private opened: vscode.Location | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** Counts the updates, so that a slow one cannot replace a later one. */
  private turn = 0;

  constructor(
    private readonly servers: Servers,
    home: vscode.Uri,
    closed: () => void,
  ) {
    const dist = vscode.Uri.joinPath(home, "dist");
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.panel = vscode.window.createWebviewPanel("ctxgraph", "Graph", place, { enableScripts: true, localResourceRoots: [dist] });
    this.panel.webview.html = html(this.panel.webview, dist);
    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message).catch(complain)),
      // A hidden page is loaded anew when it is shown.
      vscode.workspace.onDidSaveTextDocument(() => this.panel.visible && this.update()),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.moved(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.moved(textEditor)),
    );
    this.panel.onDidDispose(() => {
      listeners.dispose();
      clearTimeout(this.timer);
      this.turn = NaN;
      closed();
    });
  }

  async show(): Promise<void> {
    this.panel.reveal(undefined, true);
    await this.centreOnCursor();
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "centre":
        return this.centreOnCursor();
      case "open":
        return this.open(message.id);
      case "controls": {
        const startsToFollow = message.controls.follows && !this.controls.follows;
        this.controls = message.controls;
        return startsToFollow ? this.centreOnCursor() : this.update();
      }
      case "expand": {
        const others = this.expanded.filter((id) => id !== message.id);
        this.expanded = others.length < this.expanded.length ? others : [...others, message.id];
        return this.update();
      }
      case "ready":
        return this.update();
    }
  }

  private moved(editor: vscode.TextEditor | undefined): void {
    if (editor?.document.uri.scheme !== "file") return;
    this.editor = editor;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const isOpened = this.opened?.uri.fsPath === editor.document.uri.fsPath && this.opened.range.contains(editor.selection.active);
      if (this.controls.follows && this.panel.visible && !isOpened) this.centreOnCursor().catch(complain);
    }, REST_MS);
  }

  private async centreOnCursor(): Promise<void> {
    const focus = this.editor && (await (await this.servers.get()).language.focus(this.editor));
    if (focus && (focus.symbol.id !== this.centre?.symbol.id || focus.root.fsPath !== this.centre.root.fsPath)) {
      [this.centre, this.expanded] = [focus, []];
    }
    await this.update();
  }

  private async open(id: string): Promise<void> {
    if (!this.centre) return;
    const { uri, range } = (this.opened = await (await this.servers.get()).language.locate(this.centre.root, id));
    const columns = [this.editor?.viewColumn, vscode.ViewColumn.One];
    const viewColumn = columns.find((column) => column && column !== this.panel.viewColumn) ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(uri, { viewColumn, selection: range, preserveFocus: true });
  }

  private async update(): Promise<void> {
    const turn = ++this.turn;
    const empty = (notice: string) => ({ graph: { nodes: [], edges: [] }, notice });
    const shown = this.centre
      ? await this.graphs(this.centre).then(select, (error) => empty(`The saved files give no graph: ${reason(error)}`))
      : empty("Put the cursor in a source file of the workspace, and press Centre.");
    if (turn !== this.turn) return;
    this.panel.title = this.centre ? `Graph: ${this.centre.symbol.qualified_name}` : "Graph";
    await this.panel.webview.postMessage({ ...shown, controls: this.controls, expanded: this.expanded } satisfies View);
  }

  private async graphs({ root, symbol }: Focus): Promise<Graph[]> {
    const { controls, expanded } = this;
    const { tools } = await this.servers.get();
    const graphs = [await tools.graph(root.fsPath, symbol.id, controls)];
    for (const id of expanded) {
      // An edit may have removed the node, or the way to it.
      if (graphs.some(({ nodes }) => nodes.some((node) => node.id === id))) {
        graphs.push(await tools.graph(root.fsPath, id, { ...controls, depth: 1 }));
      }
    }
    return graphs;
  }
}

/** Nothing from the repository is in it. The page may load only its own script and styles. */
function html(webview: vscode.Webview, dist: vscode.Uri): string {
  const file = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  // Cytoscape adds an inline style sheet unless it finds one with this id.
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${file("page.css")}" id="__________cytoscape_stylesheet">
  </head>
  <body>
    <header>
      <label>Direction <select id="direction"></select></label>
      <label>Depth <select id="depth"></select></label>
      <label><input type="checkbox" id="follows"> Follow cursor</label>
      <button id="centre" title="Centre on the symbol at the cursor">Centre</button>
      <button id="fit" title="Show the whole graph">Fit</button>
    </header>
    <p id="notice" role="status"></p>
    <main id="graph" tabindex="0" role="application" aria-label="Graph. Arrows choose a node, Enter opens it, Space expands it."></main>
    <footer id="detail" aria-live="polite"></footer>
    <script nonce="${nonce}" src="${file("page.js")}"></script>
  </body>
</html>`;
}
