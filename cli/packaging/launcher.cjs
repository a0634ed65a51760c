#!/usr/bin/env node
// Starts the binary that npm installed for this platform, and behaves as if it were that binary:
// the same stdin, stdout and stderr, the same signals, and the same exit code.
const { spawn } = require("node:child_process");
const os = require("node:os");

const { name, version, optionalDependencies } = require("./package.json");

const isWindows = process.platform === "win32";
/** Windows has no signals to pass on. There the binary ends when this process does. */
const SIGNALS = isWindows ? [] : ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"];

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const holder = `${name}-${platform}`;
  if (!(holder in optionalDependencies)) fail(`${name} has no binary for ${platform}. Build ctxgraph with cargo`);
  try {
    return require.resolve(`${holder}/bin/ctxgraph${isWindows ? ".exe" : ""}`);
  } catch {
    const glibc = process.platform === "linux" ? ". It needs glibc; on Alpine, build ctxgraph with cargo" : "";
    fail(`the package ${holder}@${version} holds the binary, and is missing. Install it beside ${name}, without --omit=optional${glibc}`);
  }
}

const binary = findBinary();
// Listening first leaves no moment in which a signal would end only this process.
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });

child.on("error", (error) => fail(`cannot start ${binary}: ${error.message}`));
child.on("exit", (code, signal) => {
  if (signal === null) process.exit(code);
  // Node ignores some signals, such as SIGPIPE. For those, end with the code that a shell would give.
  process.exitCode = 128 + os.constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
