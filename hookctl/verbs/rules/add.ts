import { claude, loadRules, type Needs } from "../../../gate/mod.ts";
import { parseJsonc, resolvePath, shortPath } from "../../../lexer/mod.ts";
import { type Condition, excerpt, prove, type Rule, validate } from "../../../rules/mod.ts";
import { rewire } from "../../agents/claude/wire.ts";
import { counted, print } from "../../cli/terminal.ts";
import { type Option, Refusal, type Request, SCOPE_OPTIONS, scopeOf, type Verb } from "../../cli/verb.ts";
import { formatted } from "../../edits/formatted.ts";
import { withRemoved } from "../../edits/jsonc-edits.ts";
import { ruleEditingNeeds, ruleFileIn, saveRuleFile, textToEdit, withRule } from "../../edits/rule-files.ts";
import { catalogue, indexOfRule, rulesNamed } from "./catalogue.ts";
import { dropOverrides } from "./switch.ts";

export const SAVE_OPTIONS: Record<string, Option> = {
  ...SCOPE_OPTIONS,
  project: { help: `${SCOPE_OPTIONS.project.help} (the default)` },
  file: { value: "NAME", help: "the rule file's name, without .jsonc (default: rules)" },
};

const CONDITION_KEYS = ["runs", "writes", "deletes", "reads"] as const;

export const add: Verb = {
  name: "rules add",
  summary: "Prove a rule and add it to a rule file",
  operands: "[RULE]",
  options: {
    id: { value: "ID", help: "the rule's id" },
    runs: { value: "PATTERN", multiple: true, help: "fire on this command" },
    writes: { value: "GLOB", multiple: true, help: "fire on a change to these paths" },
    deletes: { value: "GLOB", multiple: true, help: "fire on a delete of these paths" },
    reads: { value: "GLOB", multiple: true, help: "fire on a read of these paths" },
    deny: { value: "REASON", help: "refuse, saying why and what to do instead" },
    ask: { value: "REASON", help: "ask you first" },
    shadow: { help: "only log what it would do" },
    stops: { value: "COMMAND", multiple: true, help: "an example that it must stop" },
    passes: { value: "COMMAND", multiple: true, help: "an example that it must pass" },
    ...SAVE_OPTIONS,
  },
  details:
    "RULE, instead of the options that describe one, is a rule or a rule file: as JSONC, a path, or - for standard input.",
  examples: [
    "hookctl rules add --id confirm-publish --runs 'npm publish' --ask 'Publishing cannot be undone.'",
    `hookctl rules add --user '{ "id": "no-sudo", "when": { "runs": "sudo" }, "deny": "Ask me to run it." }'`,
  ],
  needs({ workspace, operands }: Request): Needs {
    const { read, write } = ruleEditingNeeds(workspace);
    return { write, read: [...read, ...operands.filter(isPath).map((path) => resolvePath(workspace.cwd, path))] };
  },
  async run(request: Request): Promise<number> {
    const [operand] = request.operands;
    if (operand !== undefined && ["id", "deny", "ask", ...CONDITION_KEYS].some(request.has)) {
      throw new Refusal("give the rule either as RULE or by options, not both");
    }
    const text = operand === undefined
      ? formatted(ruleFromOptions(request))
      : operand === "-"
      ? await new Response(Deno.stdin.readable).text()
      : isPath(operand)
      ? new TextDecoder().decode(Deno.readFileSync(resolvePath(request.workspace.cwd, operand)))
      : operand;
    const isWholeFile = "rules" in Object(parseJsonc(text, [], { allowTrailingComma: true }));
    const { content, problems } = validate(isWholeFile ? text : `{"rules":[${text}\n]}`, claude);
    const causes = problems.map((problem) => isWholeFile ? problem : problem.replace(/^\d+:\d+: /, ""));
    if (causes.length > 0) throw new Refusal(`the rule is not valid:\n${causes.join("\n")}`);
    if (Object.keys(content.overrides ?? {}).length > 0) {
      throw new Refusal("this adds only rules. For overrides use `hookctl rules disable`.");
    }
    if (!content.rules?.length) throw new Refusal("there is no rule to add");
    await saveRules(content.rules, request);
    return 0;
  },
};

function isPath(operand: string): boolean {
  return operand !== "-" && !operand.includes("{");
}

function ruleFromOptions({ has, value, values }: Request): Rule {
  const oneOrMore = (key: string): string | string[] => values(key).length === 1 ? values(key)[0] : values(key);
  const when: Condition = Object.fromEntries(CONDITION_KEYS.filter(has).map((key) => [key, oneOrMore(key)]));
  if (!has("id") || Object.keys(when).length === 0) {
    throw new Refusal("a rule needs --id, one of --runs, --writes, --deletes and --reads, and --deny or --ask");
  }
  const examples = has("stops") || has("passes") ? { stops: values("stops"), passes: values("passes") } : undefined;
  return {
    id: value("id")!,
    when,
    deny: value("deny"),
    ask: value("ask"),
    shadow: has("shadow") || undefined,
    examples,
  };
}

/** Adds valid rules to the file that the request names, if their examples hold. */
export async function saveRules(rules: Rule[], request: Request): Promise<void> {
  const { workspace } = request;
  const file = ruleFileIn(
    scopeOf(request, "project"),
    request.value("file")?.replace(/\.jsonc$/, "") ?? "rules",
    workspace,
  );
  const known = catalogue(await loadRules(workspace));
  let text = textToEdit(file, workspace);
  let trials = 0;
  for (const rule of rules) {
    const taken = known.find((other) => other.rule.id === rule.id)?.rule;
    if (taken) {
      throw new Refusal(
        `the id "${rule.id}" is already used in ${shortPath(taken.source, workspace)}. Choose another.`,
        1,
      );
    }
    const results = await prove(rule, claude, workspace);
    const failed = results.find(({ failure }) => failure);
    if (failed) {
      throw new Refusal(`nothing was added: ${failed.failure} on ${excerpt(JSON.stringify(failed.example))}`, 1);
    }
    trials += results.length;
    text = withRule(text, rule);
  }
  await saveRuleFile(file, text, { rules }, workspace);
  const proof = trials > 0 ? `, proven by ${counted(trials, "trial")}` : "";
  print(`Added ${rules.map(({ id }) => id).join(", ")} to ${shortPath(file.path, workspace)}${proof}.`);
  for (const line of await rewire(workspace)) print(line);
}

export const remove: Verb = {
  name: "rules remove",
  summary: "Take one of your rules out of its file",
  operands: "ID",
  options: SCOPE_OPTIONS,
  examples: ["hookctl rules remove confirm-publish"],
  needs: ({ workspace }) => ruleEditingNeeds(workspace),
  async run(request: Request): Promise<number> {
    const { operands: [id], workspace } = request;
    const loaded = await loadRules(workspace);
    const layer = Object.keys(SCOPE_OPTIONS).some(request.has) ? (request.has("user") ? "user" : "project") : undefined;
    const own = rulesNamed(id, loaded).map(({ rule }) => rule).filter((rule) =>
      rule.layer !== "built-in" && rule.layer === (layer ?? rule.layer)
    );
    if (own.length === 0) {
      throw new Refusal(`"${id}" is no rule of yours. \`hookctl rules disable ${id}\` switches a built-in one off.`, 1);
    }
    if (own.length > 1) {
      throw new Refusal(`"${id}" names ${own.length} rules. Give one exact id, and --user or --project.`);
    }

    const [rule] = own;
    const file = { path: rule.source, layer: rule.layer as "user" | "project" };
    const text = textToEdit(file, workspace);
    await saveRuleFile(file, withRemoved(text, ["rules", indexOfRule(text, rule.id)]), {}, workspace);
    // An override of a rule that is gone would be reported on every call.
    if (rulesNamed(rule.id, loaded).length === 1) await dropOverrides(rule.id, loaded, workspace);
    print(`Removed ${rule.id} from ${shortPath(rule.source, workspace)}.`);
    return 0;
  },
};
