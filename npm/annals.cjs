#!/usr/bin/env node
// Runs the annals binary, which npm has installed as the one optional dependency that fits this machine.
const { spawn } = require("node:child_process");

function fail(message) {
  console.error(`annals: error: ${message}`);
  process.exit(1);
}

function findBinary() {
  const name = `@annals/${process.platform}-${process.arch}`;
  if (!(name in require("./package.json").optionalDependencies)) {
    fail(`there is no release for ${process.platform} on ${process.arch}\n  Build annals with Go.`);
  }
  try {
    return require.resolve(`${name}/annals${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(`the package ${name} is not installed\n  Install annals again on this machine, without --omit=optional.`);
  }
}

const annals = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
annals.on("error", (error) => fail(error.message));
annals.on("exit", (status, signal) => process.exit(status ?? 128 + require("node:os").constants.signals[signal]));

process.on("SIGTERM", () => annals.kill("SIGTERM"));
process.on("SIGINT", () => {
  // A terminal sends Ctrl-C to annals too, and a second one would end it before it has cleaned up.
  if (!process.stdin.isTTY) annals.kill("SIGINT");
});
