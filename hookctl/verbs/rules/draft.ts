import { claude } from "../../../gate/mod.ts";
import {
  type Effect,
  effectsOf,
  escapeWildcards,
  type FileEffect,
  isFileEffect,
  isInside,
  isKnown,
  quoted,
  type Run,
  shortPath,
} from "../../../lexer/mod.ts";
import { type Condition, exampleHost, type Folders, prove, type Rule } from "../../../rules/mod.ts";

/** What a rule is about: its condition, words for its id and its reason, and near misses that it should pass. */
interface Candidate {
  when: Condition;
  name: string;
  phrase: string;
  nearMisses: string[];
}

/** Commands that lead up to or follow the one that mattered. */
const INCIDENTAL_PROGRAMS =
  /^(?:cd|pushd|popd|echo|printf|true|false|export|set|ls|cat|grep|head|tail|tee|sleep|pwd|wc|sort|yes|mkdir)$/;

/** A proven rule against what the command does, or nothing if it does nothing that a rule could name. */
export async function draftRule(command: string, folders: Folders, action: "deny" | "ask"): Promise<Rule | undefined> {
  const effects = effectsOf({ kind: "shell", command }, folders.project, exampleHost({}, folders));
  for (const { when, name, phrase, nearMisses } of candidatesIn(effects, folders)) {
    const id = `${action === "ask" ? "confirm" : "no"}-${name}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(
      0,
      60,
    ).replace(/-$/, "");
    const reason = action === "ask"
      ? `${phrase} needs the user's approval.`
      : `${phrase} is not allowed here. Say what you need, and let the user do it.`;
    const rule: Rule = {
      id,
      when,
      [action]: reason,
      examples: { stops: [command], passes: [...nearMisses, `echo ${quoted(command)}`] },
    };
    const failed = (await prove(rule, claude, folders)).filter(({ failure }) => failure);
    if (failed.some(({ shouldFire, variant }) => shouldFire || variant)) continue;
    rule.examples!.passes = rule.examples!.passes!.filter((example) =>
      !failed.some((trial) => trial.example === example)
    );
    return rule;
  }
}

/** What a rule against the command could be about, the likeliest first. */
function* candidatesIn(effects: Effect[], folders: Folders): Iterable<Candidate> {
  const query = effects.findLast((effect) => effect.kind === "query" && !effect.statement.startsWith("SELECT"));
  if (query?.kind === "query") {
    const start = query.statement.split(" ").slice(0, 3).join(" ");
    yield { when: { query: [start, `${start} *`] }, name: start, phrase: `\`${start}\``, nearMisses: [] };
  }
  const parents = new Set(effects.flatMap((effect) => effect.kind === "run" ? effect.by ?? [] : []));
  const runs = effects.filter((effect): effect is Run => effect.kind === "run" && !parents.has(effect));
  const run = runs.findLast(({ program }) => !INCIDENTAL_PROGRAMS.test(program)) ?? runs.at(-1);
  const files = effects.filter(isFileEffect).filter(({ path, ifUnset, remote }) =>
    isKnown(path) && !ifUnset && !remote && !path.startsWith("/dev/") &&
    (!path.startsWith("/tmp/") || isInside(path, folders.home))
  );
  if (!run?.subcommands.length) {
    for (const kind of ["delete", "write", "read"] as const) {
      const touched = files.filter((file) => file.kind === kind && file.how !== "load" && file.how !== "create");
      const isJustItsLog = kind !== "delete" && run && !INCIDENTAL_PROGRAMS.test(run.program) &&
        touched.every((file) => /^(?:replace|append)$/.test(file.how) && /\.(?:log|out)$/.test(file.path));
      if (touched.length > 0 && !isJustItsLog) yield candidateForFiles(touched, folders);
    }
  }
  if (run && isKnown(run.program)) yield candidateForRun(run);
}

function candidateForFiles(files: FileEffect[], folders: Folders): Candidate {
  const { kind } = files[0];
  const globs = [
    ...new Set(files.map(({ path, only }) => {
      const start = escapeWildcards(shortPath(path, folders));
      const rest = only?.glob ?? (only?.names?.length === 1 ? `**/${only.names[0]}` : undefined);
      return rest ? `${start}/${rest}`.replace(/^\.\//, "") : start;
    })),
  ];
  const [verb, key] =
    ({ delete: ["Deleting", "deletes"], write: ["Changing", "writes"], read: ["Reading", "reads"] } as const)[kind];
  return {
    when: { [key]: globs.length === 1 ? globs[0] : globs },
    name: `${verb}-${globs[0]}`,
    phrase: `${verb} ${globs.join(", ")}`,
    nearMisses: [
      `ls ${quoted(shortPath(files[0].path, folders))}`,
      { delete: "rm other.txt", write: "echo text > other.txt", read: "cat other.txt" }[kind],
    ],
  };
}

function candidateForRun({ program, operands, subcommands, flags }: Run): Candidate {
  const certain = operands.filter((operand) => !flags.some((flag) => flag.maybeValue === operand)).map(({ text }) =>
    text
  );
  const switches = [
    ...new Set(flags.filter(({ value, maybeValue }) => !value && !maybeValue).map(({ names }) => names.at(-1)!)),
  ]
    .filter((flag) => !/^-[^-]./.test(flag) || flags.length === 1);
  const isName = (text: string): boolean => /^[a-z][\w:-]*$/i.test(text);
  const named = certain.findIndex((text) => !isName(text));
  // Where a switch marks the command, as in `git push --tags`, the operands after the subcommand are left out.
  const depth = switches.length > 0
    ? Math.max(subcommands.length, program === "git" ? 1 : 2)
    : Math.max(subcommands.length, 2);
  const words = [program, ...certain.slice(0, Math.min(depth, named === -1 ? depth : named))];
  const pattern = [...words, ...switches].join(" ");
  const nearMisses = [...switches.length > 0 ? [words.join(" ")] : [], `${program} --help`];
  return { when: { runs: pattern }, name: pattern, phrase: `\`${pattern}\``, nearMisses };
}
