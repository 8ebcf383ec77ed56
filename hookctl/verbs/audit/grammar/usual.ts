import { whole } from "./lists.ts";

/** The commands that words such as "the linter" stand for, by job. */
export type Usual = Record<string, string | undefined>;

const SCRIPT = "(?:(?:npm|pnpm|yarn|bun|composer)(?: run)?|make|just|task|deno task|mise run)";
const PYTHON = "(?:uv run |poetry run |python3? -m )?";
const JVM = "(?:\\./gradlew|\\./mvnw|mvn)";

/** Each job's everyday names, and its plain commands. */
const JOBS: Record<string, [words: string, commands: string]> = {
  test: [
    "(?:unit )?tests?(?: suite)?|suite",
    `(?:${SCRIPT}|${JVM}|cargo|deno|dotnet|mix|flutter|swift|php artisan) test|go test \\./\\.\\.\\.|${PYTHON}pytest`,
  ],
  lint: [
    "lint(?:ers?|ing)?|clippy",
    `${SCRIPT} lint|cargo clippy.*|${PYTHON}ruff check(?: \\.)?|golangci-lint run|deno lint`,
  ],
  format: ["format(?:ters?|ting)?|fmt", `${SCRIPT} (?:format|fmt)|(?:cargo|deno) fmt|${PYTHON}ruff format(?: \\.)?`],
  types: ["type[- ]?check(?:s|er|ing)?", `${SCRIPT} type-?check|(?:npx )?tsc --noEmit`],
  build: ["(?:production )?builds?(?: commands?)?", `(?:${SCRIPT}|${JVM}|cargo|dotnet|swift) build`],
  serve: ["dev(?:elopment)? servers?", `${SCRIPT} dev`],
  deploy: ["deploy(?:s|ments?)?", `${SCRIPT} deploy`],
};

const WORDS = Object.values(JOBS).map(([words]) => words).join("|");
/** The pattern of a job's name, such as "the full test suite". */
export const JOB = `(?:(?:all|the|a|any|full|whole|entire|existing|project's) )*(?:${WORDS})`;

/** For each job, the one command that a file names for it. */
export function usualIn(codes: string[], testCommand: string | undefined): Usual {
  const usual: Usual = { test: testCommand };
  for (const [job, [, commands]] of Object.entries(JOBS)) {
    const pattern = whole(commands);
    const named = codes.filter((code) => pattern.test(code));
    if (new Set(named.map((code) => code.replace(" run ", " "))).size === 1) usual[job] = named[0];
  }
  return usual;
}

/** The command that a phrase such as "the linter" stands for. */
export function commandFor(phrase: string, usual: Usual): string | undefined {
  if (!whole(JOB).test(phrase)) return undefined;
  return usual[Object.keys(JOBS).find((job) => new RegExp(`\\b(?:${JOBS[job][0]})$`, "i").test(phrase))!];
}
