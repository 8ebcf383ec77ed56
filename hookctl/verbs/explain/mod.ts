import { causeOf } from "../../../gate/mod.ts";
import { type Effect, isUnreadableCall, type Run, shortPath, type Wording } from "../../../lexer/mod.ts";
import {
  describe,
  excerpt,
  listOf,
  patternOf,
  Secrets,
  stepsOf,
  withHostAnswers,
  wordingIn,
} from "../../../rules/mod.ts";
import { CALL_OPTIONS, describedCall, judgeWithWarnings } from "../../cli/judge-call.ts";
import { columns, print, printJson, styled, unbroken, widthOf } from "../../cli/terminal.ts";
import { JSON_OPTION, Refusal, type Request, type Verb } from "../../cli/verb.ts";

export const explain: Verb = {
  name: "explain",
  summary: "Show how a command is parsed and which effects it has",
  operands: "COMMAND",
  options: { ...CALL_OPTIONS, json: JSON_OPTION },
  details: "Each effect stands under the command that causes it. A … is a value that is unknown until run time.\n" +
    "Each command comes with a pattern that matches it, for a rule's `runs`.",
  examples: [`hookctl explain 'cd src && sudo sh -c "rm -rf ../build"'`],
  async run(request: Request): Promise<number> {
    const event = await describedCall(request);
    const { verdict, host } = await judgeWithWarnings(event, request).catch((error) => {
      throw isUnreadableCall(error) ? new Refusal(causeOf(error, event.call), 1) : error;
    });

    const secrets = Secrets.of(event, host);
    const context = { event, effects: verdict.effects, host };
    const wordings = await withHostAnswers(
      host,
      () => new Map(verdict.effects.map((each) => [each, wordingIn(context, each)])),
    );
    const effects = verdict.effects.filter((effect) => effect.kind !== "variable" || effect.how !== "load").map((
      effect,
    ) => ({
      kind: effect.kind,
      description: effect.kind === "git"
        ? `git ${effect.discards ? `discards ${effect.discards}` : "changes its state"}`
        : describe(effect, host, secrets),
      ...effect.kind === "run" && partsOf(effect, secrets),
      ...effect.kind === "run" && effect.cwd !== event.cwd &&
        { cwd: excerpt(shortPath(effect.cwd, host), 4096, secrets) },
      ...textsOf(wordings.get(effect)!, secrets),
      ..."path" in effect && { path: excerpt(effect.path, 4096, secrets), how: effect.how },
      depth: depthOf(effect),
      span: effect.span,
      chain: stepsOf(effect, secrets),
      rules: verdict.hits.filter((hit) => hit.effects.includes(effect)).map((hit) => hit.rule.id),
    }));
    if (request.has("json")) printJson({ verdict: verdict.decision ?? "pass", effects });
    else {
      for (const effect of effects) {
        const { description, pattern, operands, flags, dryRun, cwd, depth, chain, rules } = effect;
        const notes = [
          operands?.length && `operands: ${operands.join(" ")}`,
          flags?.length && `flags: ${flags.join(" ")}`,
          pattern && `pattern: "${pattern}"`,
          cwd && `cwd: ${cwd}`,
          dryRun && "does nothing",
          chain && `in ${chain.at(-1)}`,
        ].filter(Boolean).join("; ");
        const fired = rules.length > 0 ? `  ${styled("red", `← ${rules.join(", ")}`)}` : "";
        const indent = "  ".repeat(depth);
        const line = indent + description + (notes && `  ${styled("dim", `(${notes})`)}`) + fired;
        const fits = !notes || widthOf(line) <= columns();
        print(fits ? line : `${indent}${description}${fired}\n${indent}    ${styled("dim", `(${notes})`)}`);
        for (const key of ["title", "message", "newBranch"] as const) {
          for (const text of listOf(effect[key])) {
            print(`${"  ".repeat(depth + 1)}${key}: ${unbroken(JSON.stringify(text))}`);
          }
        }
      }
      print(`${effects.length === 0 ? "no effects\n" : ""}\nverdict: ${verdict.decision ?? "pass"}`);
    }
    return 0;
  },
};

function partsOf(
  run: Run,
  secrets: Secrets,
): { program: string; pattern?: string; operands?: string[]; flags: string[]; dryRun: boolean } {
  const { program, operands, subcommands, flags, dryRun, words } = run;
  // A secret may be known as one only beside its flag, so the parts of such a command are not listed.
  const whole = words.map((word) => word.text).join(" ");
  const isSafe = secrets.placesIn(whole).length === 0;
  const pattern = patternOf(
    isSafe ? run : {
      ...run,
      operands: operands.slice(0, subcommands.length),
      spellings: undefined,
      flags: dryRun ? [dryRun] : [],
    },
  );
  return {
    program: excerpt(program, undefined, secrets),
    pattern: pattern && excerpt(pattern, 4096, secrets) === pattern ? pattern : undefined,
    operands: isSafe ? operands.slice(0, 20).map(({ text }) => excerpt(text, 40)) : undefined,
    flags: (isSafe ? flags : []).map(({ names, value }) =>
      excerpt(names.at(-1)!) + (value ? `=${excerpt(value.text, 40)}` : "")
    ),
    dryRun: dryRun !== undefined,
  };
}

function textsOf(
  { title, message, newBranches }: Wording,
  secrets: Secrets,
): { title?: string; message?: string; newBranch?: string[] } {
  const shown = (text: string): string => excerpt(text, 1000, secrets);
  return {
    title: title && shown(title),
    message: message && shown(message),
    newBranch: newBranches?.length ? newBranches.map(shown) : undefined,
  };
}

function depthOf({ by }: Effect): number {
  return by ? 1 + depthOf(by) : 0;
}
