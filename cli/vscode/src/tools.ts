// Asks ctxgraph about the saved files: for graphs over MCP, and for lists on the command line.

import { execFile } from "node:child_process";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

import { version } from "../package.json";
import type { Graph } from "./answers";
import type { Reach } from "./messages";

/** A call may have to wait for the first build of a large repository. */
const TIMEOUT_MS = 30 * 60_000;

/** The server refuses a larger graph, with advice. It is far more than can be drawn. */
const MOST_GRAPH_KB = 8192;

export class Tools {
  /** One server for each repository, by its root. */
  private readonly servers = new Map<string, Promise<Client>>();

  constructor(private readonly binary: string) {}

  async graph(root: string, query: string, { direction, depth }: Reach): Promise<Graph> {
    const call = { name: "get_graph_json", arguments: { query, direction, depth } };
    const result = (await (await this.server(root)).callTool(call, undefined, { timeout: TIMEOUT_MS })) as CallToolResult;
    if (result.isError) throw new Error(result.content.map((part) => (part.type === "text" ? part.text : "")).join(""));
    return result.structuredContent as unknown as Graph;
  }

  /** What a command prints with `--json`. */
  json<T>(folder: string, ...args: string[]): Promise<T> {
    return new Promise<string>((resolve, reject) => {
      execFile(this.binary, ["-C", folder, "--json", ...args], { maxBuffer: Infinity }, (error, stdout, stderr) =>
        error ? reject(new Error(stderr.replace(/^error: /, "") || error.message)) : resolve(stdout),
      );
    }).then((text) => JSON.parse(text) as T);
  }

  async stop(): Promise<void> {
    await Promise.allSettled([...this.servers.values()].map(async (server) => (await server).close()));
  }

  /** One that has ended is started again at the next call. */
  private server(root: string): Promise<Client> {
    const running = this.servers.get(root);
    if (running) return running;
    const client = new Client({ name: "ctxgraph-vscode", version });
    const args = ["mcp", "--repo", root, "--max-reply-kb", String(MOST_GRAPH_KB)];
    const transport = new StdioClientTransport({ command: this.binary, args, env: process.env as Record<string, string> });
    const started = client.connect(transport).then(() => client);
    client.onclose = () => this.servers.delete(root);
    started.catch(client.onclose);
    this.servers.set(root, started);
    return started;
  }
}
