// The commands that end in a list of places: callers, the impact of changes, and routes.

import * as vscode from "vscode";

import type { Callers, Impact, Line, List, OpenRequests, Site, Symbol, Tests, Unresolved } from "./answers";
import type { Servers } from "./servers";
import { plain } from "./words";

interface Row extends Line {
  name: string;
  marks?: string[];
  text?: string | undefined;
}

type Item = vscode.QuickPickItem & { location?: vscode.Location };

export async function showCallers(servers: Servers): Promise<void> {
  const [{ language, tools }, editor] = [await servers.get(), vscode.window.activeTextEditor];
  const focus = editor && (await language.focus(editor));
  if (!focus) throw new Error("put the cursor in a source file of the workspace");
  const { root, symbol } = focus;
  const { calls, values, mentions, unresolved, open_requests } = await tools.json<Callers>(root.fsPath, "callers", "--", symbol.id);
  const open = mentions?.open.items.map((line) => ({ ...line, name: line.why }));
  const sections = {
    Calls: siteRows(calls),
    "Taken as a value": siteRows(values),
    "May mean it": open ?? unresolvedRows(unresolved),
    "May request it": requestRows(open_requests),
    "Not searched": fileRows(mentions?.unsearched),
  };
  await pick(`Callers of ${symbol.qualified_name}`, items(root, sections), "No callers were found");
}

export async function showImpact(servers: Servers): Promise<void> {
  const [{ language, tools }, editor] = [await servers.get(), vscode.window.activeTextEditor];
  const focus = editor && (await language.focus(editor));
  const folders = vscode.workspace.workspaceFolders ?? [];
  const folder = focus?.root ?? (folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0])?.uri;
  if (!folder) return;
  // A workspace folder may lie below the root, from which paths start.
  const root = focus?.root ?? vscode.Uri.file((await tools.json<{ root: string }>(folder.fsPath, "info")).root);
  const impact = await tools.json<Impact>(root.fsPath, "impact", "--diff");
  const sections = {
    Broken: siteRows(impact.broken),
    "Not analysed": fileRows(impact.not_analysed),
    Changed: impact.changes.items.map((change) => ({ ...symbolRow(change), marks: [change.status] })),
    Implementations: siteRows(impact.implementations),
    Users: siteRows(impact.users),
    Tests: testRows(impact.tests),
    "Possible tests": testRows(impact.possible_tests),
    "Unresolved calls": unresolvedRows(impact.unresolved),
    "Open requests": requestRows(impact.open_requests),
  };
  await pick("Impact of uncommitted changes", items(root, sections), "No definition has changed since the last commit");
}

export async function goToRoute(servers: Servers): Promise<void> {
  const routes = (await (await servers.get()).language.routes()).map(({ route, handler, location }) => ({
    label: plain(route.qualified_name),
    description: plain(`${handler.id === route.id ? "" : `${handler.qualified_name}, `}${handler.path}:${handler.line}`),
    location,
  }));
  await pick("Routes", routes, "No route was found");
}

/** One for each line, or for the source itself where the use is not written out. */
function siteRows(sites: List<Site>): Row[] {
  return sites.items.flatMap(({ source, target, path, lines, texts, confidence, route, distance }) => {
    const marks = [
      ...(confidence === "guess" || confidence === "flow" ? [confidence] : []),
      ...(route === "through" || route === "request" ? [`through ${target.qualified_name}`] : []),
      ...(distance > 1 ? [`${distance} steps away`] : []),
    ];
    const row = (line: number, index: number) => ({ name: source.qualified_name, path, line, marks, text: texts?.[index] });
    return (lines.length > 0 ? lines : [source.line]).map(row);
  });
}

function symbolRow({ qualified_name: name, path, line }: Symbol): Row {
  return { name, path, line };
}

function testRows(tests: Tests): Row[] {
  return tests.items.flatMap((file) => file.items.map(symbolRow));
}

function unresolvedRows(groups: Unresolved): Row[] {
  return groups.flatMap(({ name, items }) => items.map((call) => ({ ...call, name })));
}

function requestRows(requests: OpenRequests | undefined): Row[] {
  return requests?.items.map((request) => ({ ...request, name: request.url })) ?? [];
}

function fileRows(files: List<{ path: string; reason: string }> | undefined): Row[] {
  return files?.items.map(({ path, reason }) => ({ name: reason, path, line: 1 })) ?? [];
}

function items(root: vscode.Uri, sections: Record<string, Row[]>): Item[] {
  const item = ({ name, path, line, marks = [], text }: Row): Item => ({
    label: plain(name),
    description: plain([`${path}:${line}`, ...marks].join(", ")),
    detail: text && plain(text),
    location: new vscode.Location(vscode.Uri.joinPath(root, path), new vscode.Position(Math.max(line - 1, 0), 0)),
  });
  const filled = Object.entries(sections).filter(([, rows]) => rows.length > 0);
  return filled.flatMap(([label, rows]) => [{ label, kind: vscode.QuickPickItemKind.Separator }, ...rows.map(item)]);
}

async function pick(title: string, items: Item[], ifEmpty: string): Promise<void> {
  const placeHolder = items.length > 0 ? "Type to filter" : ifEmpty;
  const chosen = await vscode.window.showQuickPick(items, { title, placeHolder, matchOnDescription: true });
  if (chosen?.location) await vscode.window.showTextDocument(chosen.location.uri, { selection: chosen.location.range });
}
