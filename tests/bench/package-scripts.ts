// Counts false alarms on real projects' everyday commands. Nothing is executed.
//
//   deno run -A --no-check tests/bench/package-scripts.ts FOLDER…
//
// Each folder below these that has a package.json, a Makefile, a justfile or shell scripts becomes a freshly committed
// git project, and is judged twice: with its build output present and ignored, and without it.
import { cpSync } from "node:fs";
import { basename } from "../../lexer/text/paths.ts";
import { quoted } from "../../lexer/text/quoted.ts";
import { reasonOf } from "../../rules/verdict/reason.ts";
import { World } from "../support/world.ts";

const EVERYDAY = /^(?:all|build|compile|tests?|check|lint|clean|distclean|format|typecheck|coverage)(?:[:_-]|$)/;

function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

function* foldersBelow(folder) {
  const entries = attempt(() => [...Deno.readDirSync(folder)], []);
  yield [folder, entries.filter(({ isFile }) => isFile).map(({ name }) => name)];
  for (const { name, isDirectory } of entries) {
    if (isDirectory && name !== ".git") yield* foldersBelow(`${folder}/${name}`);
  }
}

function manifestIn(folder) {
  return attempt(() => JSON.parse(Deno.readTextFileSync(`${folder}/package.json`)), {});
}

/** Pairs of a kind and a command. */
function commandsIn(folder, files) {
  const everyday = (runner, names) =>
    [...new Set(names)].filter((name) => EVERYDAY.test(name)).map((name) => `${runner} ${quoted(name)}`);
  const targetsIn = (file) => Deno.readTextFileSync(`${folder}/${file}`).match(/^[\w-]+(?=[^=\n]*:(?!=))/gm) ?? [];
  return files.flatMap((file) => {
    const of = (kind, commands) => commands.map((command) => [kind, command]);
    if (file === "package.json") {
      return of("scripts", everyday("npm run", Object.keys(manifestIn(folder).scripts ?? {})));
    }
    if (/^(?:GNU)?makefile$/i.test(file)) return of("make", ["make", ...everyday("make", targetsIn(file))]);
    if (/^justfile$/i.test(file)) return of("just", everyday("just", targetsIn(file)));
    return /^configure$|\.sh$/.test(file) ? of("shell", [`bash ${quoted(file)}`]) : [];
  });
}

/** The usual output folders, and for a package that is built, those that hold its entry points. */
function outputsOf(folder) {
  const { scripts, main, module, types } = manifestIn(folder);
  const entries = scripts?.build || scripts?.compile ? [main, module, types] : [];
  const tops = entries.flatMap((entry) => /^(?:\.\/)?(\w[^/]*)\//.exec(entry ?? "")?.[1] ?? []);
  return ["dist", "coverage", "node_modules", ...tops.filter((name) => name !== "src")];
}

const totals = {};
for (const [folder, files] of Deno.args.flatMap((root) => [...foldersBelow(root)])) {
  const commands = commandsIn(folder, files);
  if (commands.length === 0) continue;
  using world = new World({ files: {} });
  const filter = (path) => path === folder || !/^(?:node_modules|\.git)$/.test(basename(path));
  cpSync(folder, world.project, { recursive: true, filter, verbatimSymlinks: true });
  const outputs = outputsOf(folder);
  world.write({ ".git/info/exclude": outputs.map((name) => `/${name}/\n`).join("") });
  world.write(Object.fromEntries(outputs.map((name) => [`${name}/output.js`, "output\n"])));
  world.commit();
  for (const state of ["built", "clean"]) {
    for (const [kind, command] of commands) {
      const total = totals[kind] ??= { projects: new Set(), calls: 0, alarms: 0, refusals: 0, slowest: 0 };
      total.projects.add(folder);
      total.calls++;
      const start = performance.now();
      try {
        const { decision, hits } = await world.judge(command);
        if (decision) {
          total.alarms++;
          console.log(`${folder} (${state}): ${command}\n${reasonOf(hits[0], world).replace(/^/gm, "  ")}`);
        }
      } catch (error) {
        total.refusals++;
        console.log(`${folder} (${state}): ${command}\n  refused: ${error.message}`);
      }
      total.slowest = Math.max(total.slowest, Math.round(performance.now() - start));
    }
    world.git("clean", "-qfdX");
  }
}

const rows = Object.entries(totals).map(([kind, { projects, slowest, ...counts }]) => (
  { kind, projects: projects.size, ...counts, "slowest (ms)": slowest }
));
console.table(rows);
Deno.exit(rows.some(({ alarms, refusals }) => alarms + refusals > 0) ? 1 : 0);
