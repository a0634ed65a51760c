// Starts and stops the processes that the extension talks to.

import type * as vscode from "vscode";

import { findBinary } from "./binary";
import { LanguageServer } from "./language";
import { Tools } from "./tools";

interface Running {
  language: LanguageServer;
  tools: Tools;
}

export class Servers {
  private running: Promise<Running> | undefined;
  private stopped: Promise<unknown> = Promise.resolve();

  constructor(private readonly log: vscode.LogOutputChannel) {}

  /** After a failure it tries again, since the binary may have been installed meanwhile. */
  get(): Promise<Running> {
    if (this.running) return this.running;
    const starting = this.stopped.then(async () => {
      const binary = findBinary();
      return { language: await LanguageServer.start(binary, this.log), tools: new Tools(binary) };
    });
    starting.catch(() => {
      if (this.running === starting) this.running = undefined;
    });
    return (this.running = starting);
  }

  async stop(): Promise<void> {
    const stopping = this.running?.then(({ language, tools }) => Promise.allSettled([language.stop(), tools.stop()]));
    this.running = undefined;
    await (this.stopped = Promise.allSettled([this.stopped, stopping]));
  }
}
