// Headless Neovim as a second client of `ctxgraph lsp`, set up with the lines of the manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { shop, source, write } from "./shop.mjs";

test("Neovim finds definitions, references, calls and handlers, in unsaved buffers too", (t) => {
  const { root, home, env, remove } = shop();
  t.after(remove);
  const init = path.join(home, "init.lua");
  write(init, fs.readFileSync(source("docs/editors.md"), "utf8").match(/```lua\n([^`]*)```/)[1]);
  const args = ["--headless", "-n", "-i", "NONE", "-u", init, "-l", path.join(import.meta.dirname, "neovim.lua")];
  const seen = JSON.parse(execFileSync("nvim", args, { cwd: root, env, encoding: "utf8" }));

  assert.deepEqual(seen, {
    definition: "stock/lease/lessor.go Grant",
    references: ["stock/api/server.go Grant", "stock/lease/lessor_test.go Grant"],
    unsaved: ["stock/api/server.go Grant", "stock/api/server.go Grant", "stock/lease/lessor_test.go Grant"],
    callers: ["Server.handleGrant", "Server.handleCommit"],
    handler: "stock/api/server.go handleGrant",
    lenses: ["POST /grant: 1 request", "POST /commit: 1 request"],
    exit: 0,
  });
});
