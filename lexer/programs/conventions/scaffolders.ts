import { matchesWildcard } from "../../text/wildcard.ts";
import type { Invocation } from "../program.ts";

interface Scaffolder {
  /** The program and any subcommand, as wildcard patterns. */
  command: string;
  /** It empties its folder only with one of these. */
  flags?: string[];
  /** The flags that name the folder. Without any, that is the first operand. */
  folder?: string[];
}

const SCAFFOLDERS: Scaffolder[] = [
  { command: "create-*", flags: ["--overwrite", "--override"] },
  { command: "create-vue", flags: ["--force"] },
  { command: "create-*app", flags: ["--force"] },
  { command: "vue create", flags: ["-f", "--force"] },
  { command: "laravel new", flags: ["-f", "--force"] },
  { command: "giget *", flags: ["--force-clean", "--forceClean"] },
  { command: "venv", flags: ["--clear"] },
  { command: "virtualenv", flags: ["--clear"] },
  { command: "vite build", flags: ["--emptyOutDir"], folder: ["--outDir"] },
  { command: "hugo", flags: ["--cleanDestinationDir"], folder: ["-d", "--destination"] },
  { command: "tsup", flags: ["--clean"], folder: ["-d", "--out-dir"] },
  { command: "webpack", flags: ["--output-clean"], folder: ["-o", "--output-path"] },
  { command: "jekyll build", folder: ["-d", "--destination"] },
  { command: "mkdocs build", folder: ["-d", "--site-dir"] },
];

/** Reports the folder that a generator empties before it fills it. */
export function emptiesFolder(call: Invocation): void {
  const { program, flags: given } = call.run;
  // It packs a folder, and overwrites only the image.
  if (program === "create-dmg") return;
  for (const { command, flags, folder } of SCAFFOLDERS) {
    const [name, subcommand] = command.split(" ");
    if (!matchesWildcard(name, program) || (flags && !call.has(...flags))) continue;
    const at = subcommand ? call.operands.findIndex(({ text }) => matchesWildcard(subcommand, text)) : -1;
    if (subcommand && at === -1) continue;
    const operands = call.operands.slice(at + 1);
    const values = new Set(given.map(({ names, maybeValue }) => flags?.includes(names[0]) ? undefined : maybeValue));
    const named = (folder ?? ["--dir"]).flatMap((flag) => call.values(flag)).at(-1);
    const path = folder ? named : named ?? operands.find((word) => !values.has(word)) ?? operands.at(-1);
    // Starting afresh is what they are for, so only work that has no other copy counts, even at the project's root.
    if (path) call.remove(path, { recursive: true, only: { skips: [".git"], partial: true } });
  }
}
