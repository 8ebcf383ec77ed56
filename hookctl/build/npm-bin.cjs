#!/usr/bin/env node
// The command of the npm package. Node only finds Deno, wherever the package manager has put it, and hands over.
const { spawnSync } = require("node:child_process");
const { constants } = require("node:os");
const process = require("node:process");

function fail(cause) {
  console.error(`hookctl: ${cause}`);
  process.exit(1);
}

function findDeno() {
  try {
    // What Deno's own command does where its install script has not run.
    return require("deno/install_api.cjs").runInstall();
  } catch (error) {
    const advice = error.code === "MODULE_NOT_FOUND" ? " Install hookctl again, with its optional dependencies." : "";
    fail(`cannot find Deno for this machine: ${error.message.split("\n")[0]}.${advice}`);
  }
}

/** Inside a workspace, npx moves up to its package.json, which would change what a relative path means. */
function userFolder() {
  const { npm_command: command, npm_lifecycle_script: script, INIT_CWD: typedIn } = process.env;
  return command === "exec" && /^\W?hookctl\W?$/.test(script) && typedIn?.startsWith(`${process.cwd()}/`)
    ? typedIn
    : undefined;
}

if (process.platform === "win32") fail("Windows is not supported. Use WSL.");
const args = [`${__dirname}/launcher.sh`, findDeno(), ...process.argv.slice(2)];
const { status, signal, error } = spawnSync("/bin/sh", args, { cwd: userFolder(), stdio: "inherit" });
if (error) fail(error.message);
process.exit(status ?? 128 + constants.signals[signal]);
