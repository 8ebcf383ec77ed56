import { counted, excerpt, redacted } from "../../../rules/mod.ts";
import { type Assessment, failureInWords } from "../../agents/claude/hook-test/assess.ts";
import type { HookRun } from "../../agents/claude/hook-test/mistakes.ts";
import { isStop } from "../../agents/claude/hooks/result.ts";
import { styled, table } from "../../cli/terminal.ts";

const LONGEST_OUTPUT = 2000;

export interface Report extends Assessment {
  event: string;
  /** The place of the handler whose settings were used. */
  wiredAt?: string;
  runs: HookRun[];
  ok: boolean;
}

export function reportAsJson(report: Report): unknown {
  const { ok, event, wiredAt, failure, latency, slips, falseAlarms, mistakes, runs } = report;
  const spelling = ({ variant, label }: HookRun): unknown => ({ variant, command: redacted(label) });
  return {
    ok,
    event,
    wiredAt,
    failure,
    latency,
    slips: slips.map(spelling),
    falseAlarms: falseAlarms.map(spelling),
    mistakes,
    trials: runs.map(({ role, label, variant, stdin, result, outcome, milliseconds }) => ({
      role,
      label: redacted(label),
      variant,
      verdict: outcome.verdict,
      reason: outcome.reason && excerpt(outcome.reason, LONGEST_OUTPUT),
      exitCode: result.code ?? null,
      milliseconds,
      stdin: redacted(stdin),
      stdout: excerpt(result.stdout, LONGEST_OUTPUT),
      stderr: excerpt(result.stderr, LONGEST_OUTPUT),
    })),
  };
}

export function reportAsText(report: Report): string {
  const { ok, event, wiredAt, failure, latency, slips, falseAlarms, mistakes, runs } = report;
  const line = (text: string, length: number): string => excerpt(text, length).replaceAll("\n", "\\n");
  const rows = runs.filter(({ variant }) => !variant).map(({ role, label, result: { code }, outcome }) => [
    role,
    line(label, 48),
    styled(isStop(outcome.verdict) ? "yellow" : "green", outcome.verdict),
    styled("dim", `${code === undefined ? "timed out" : `exit ${code}`}  ${line(outcome.reason ?? "", 60)}`.trimEnd()),
  ]);
  const respelled = runs.filter(({ role }) => role === "respelling").length;
  const listed = (each: HookRun[]): string[][] =>
    each.map(({ variant, label }) => ["", `${variant}: ${line(label, 100)}`]);
  const summary = [
    ...failure ? [["On failure", failureInWords(event, failure)]] : [],
    ["Latency", `${latency.median} ms median, ${latency.max} ms at most`],
    ...respelled > 0 ? [["Respellings", `${slips.length} of ${respelled} slip through`], ...listed(slips)] : [],
    ...falseAlarms.length > 0
      ? [["Mentions", "it also stops these, which run nothing harmful"], ...listed(falseAlarms)]
      : [],
  ];
  const warnings = mistakes.filter(({ level }) => level === "warn").length;
  return [
    `${styled("bold", event)} hook${wiredAt ? `, as wired at ${wiredAt}` : ""}`,
    table(rows, "  "),
    table(summary),
    ...mistakes.map(({ id, level, problem, fix }) =>
      `${level === "fail" ? styled("red", "FAIL") : styled("yellow", "WARN")} ${id}: ${problem}\n     Fix: ${fix}`
    ),
    `${ok ? styled("green", "Passed") : styled("red", "Failed")}: ${counted(mistakes.length - warnings, "mistake")}, ${
      counted(warnings, "warning")
    }.`,
  ].join("\n\n");
}
