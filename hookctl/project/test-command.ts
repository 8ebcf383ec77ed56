import { isObject, parseYaml } from "../../lexer/mod.ts";
import { banOn, LAUNCHER } from "./bans.ts";
import type { ProjectFiles } from "./files.ts";
import type { Mention } from "./instructions.ts";
import { type Detected, nodeManagerOf, PYTHON_FILES, pythonManagerOf } from "./toolchain.ts";

const TASK =
  /^(make|just|task|(?:npm|pnpm|yarn)(?: run)?|bun run|deno task|composer(?: run)?) ((?:(?:unit|quick|fast)[-_]?)?tests?(?:[-_:](?:unit|quick|fast|short))?)(?= |$)/;
const SCRIPT = /^(?:\.\/)?((?:bin\/|scripts?\/)?(?:run[-_])?tests?\.sh|(?:bin|scripts?)\/test)(?= |$)/;
/** Test runners, each with the files of which one marks the folder where it works. */
const RUNNERS: [RegExp, string[]][] = [
  [/^cargo (?:test|nextest run)/, ["Cargo.toml"]],
  [/^go test(?=.* \.\/\.\.\.)/, ["go.mod", "go.work"]],
  [/^(?:pytest|unittest(?: discover)?|(?:python3? |\.\/)manage\.py test)/, [
    ...PYTHON_FILES,
    "setup.py",
    "manage.py",
    "pytest.ini",
  ]],
  [/^(?:bin\/)?(?:rspec|rails test|rake (?:test|spec))/, ["Gemfile"]],
  [/^(?:jest|vitest (?:--)?run|bun test)/, ["package.json"]],
  [/^deno test/, ["deno.json", "deno.jsonc"]],
  [/^(?:\.\/)?(?:vendor\/bin\/(?:phpunit|pest)|php artisan test)/, ["composer.json"]],
  [/^(?:\.\/gradlew|gradle) test/, ["gradlew", "build.gradle", "build.gradle.kts"]],
  [/^(?:\.\/mvnw|mvn)(?: -[qB])* test/, ["pom.xml"]],
  [/^mix test/, ["mix.exs"]],
  [/^swift test/, ["Package.swift"]],
  [/^(?:dart|flutter) test/, ["pubspec.yaml"]],
  [/^dune (?:runtest|test)/, ["dune-project"]],
  [/^sbt test/, ["build.sbt"]],
  [/^zig build test/, ["build.zig"]],
];
/** Arguments that neither pick out a few tests nor keep the runner watching. Any other text is never copied. */
const WHOLE_RUN =
  /^(?: (?:-[qvxsA]+|-race|-short|-count=1|-tags[= ][\w,]+|-n auto|--(?:quiet|verbose|workspace|all|all-features|all-targets|locked|no-fail-fast|parallel|run)|\.\/\.\.\.|(?:tests?|spec)\/?))*$/;

/**
 * The command that runs the project's tests: by its instructions, or else its tasks, its CI or its language. It is a
 * forbidden one only where the instructions name no other.
 */
export function testCommandOf(files: ProjectFiles, mentions: Mention[]): Detected | undefined {
  const runsTests = ({ value }: Detected): boolean => isWholeTestRun(value, files);
  const told = mentions.filter(({ isBan, isName, text }) => !isBan && (!isName || text.includes("/")))
    .map(({ text, place }) => ({ value: text, file: place })).filter(runsTests);
  // Past a forbidden task, the runner's own command would mostly be the same run under another name.
  return told.find(({ value }) => !banOn(value, mentions, files)) ?? told[0] ?? tasksOf(files)[0] ??
    stepsOfCi(files).find(runsTests) ?? usualCommandOf(files);
}

/** Whether a command runs the tests from the project's root, and nothing else. */
function isWholeTestRun(command: string, files: ProjectFiles): boolean {
  const bare = command.replace(LAUNCHER, "");
  const isWhole = (start: RegExpExecArray | null): start is RegExpExecArray =>
    start !== null && WHOLE_RUN.test(bare.slice(start[0].length));
  if (!/^[\w ./:=,-]+$/.test(command)) return false;
  const [task, script] = [TASK.exec(bare), SCRIPT.exec(bare)];
  if (isWhole(task)) return Boolean(fileWithTask(task[1], task[2], files));
  if (isWhole(script)) return command.includes("/") && Boolean(files.find(script[1]));
  return RUNNERS.some(([runner, marks]) => isWhole(runner.exec(bare)) && files.find(...marks));
}

function fileWithTask(runner: string, name: string, files: ProjectFiles): string | undefined {
  const inJson = (key: string, ...names: string[]): string | undefined =>
    names.find((file) => {
      const task = files.field(file, key, name);
      return task && !/no test specified|--watch\b(?!=false|All=false)/.test(JSON.stringify(task));
    });
  switch (runner.split(" ")[0]) {
    case "make":
      return files.findWith(new RegExp(`^${name}[ \\t]*:(?!=)`, "m"), "GNUmakefile", "makefile", "Makefile");
    case "just":
      // A parameter without a default must be given.
      return files.findWith(
        new RegExp(`^@?${name}(?: +(?:\\*\\S+|\\S+=\\S+))* *:(?!=)`, "m"),
        "justfile",
        "Justfile",
        ".justfile",
      );
    case "task":
      return ["Taskfile.yml", "Taskfile.yaml"].find((file) => Object(parseYaml(files.text(file))).tasks?.[name]);
    case "deno":
      return inJson("tasks", "deno.json", "deno.jsonc");
    case "composer":
      return inJson("scripts", "composer.json");
    default:
      return inJson("scripts", "package.json");
  }
}

function tasksOf(files: ProjectFiles): Detected[] {
  const node = nodeManagerOf(files)?.value ?? "npm";
  const runners = ["make", "just", "task", node === "bun" ? "bun run" : node, "deno task", "composer"];
  return runners.flatMap((runner) => {
    const file = fileWithTask(runner, "test", files);
    return file ? [{ value: `${runner} test`, file }] : [];
  });
}

/** The lines that CI runs in the project's root. */
function stepsOfCi(files: ProjectFiles): Detected[] {
  const workflows = files.list(".github/workflows").map((name) => `.github/workflows/${name}`);
  return [...workflows, ".gitlab-ci.yml", ".circleci/config.yml"].flatMap((file) => {
    const lines: string[] = [];
    // YAML's aliases can lead to one node many times.
    const seen = new Set<unknown>();
    const visit = (node: unknown, isScript: boolean): void => {
      if (seen.has(node)) return;
      if (typeof node === "string") {
        if (isScript && !/\bcd /.test(node)) lines.push(...node.split("\n"));
        return;
      }
      seen.add(node);
      if (Array.isArray(node)) node.forEach((item) => visit(item, isScript));
      else if (isObject(node) && !(node["working-directory"] ?? Object(node.defaults).run?.["working-directory"])) {
        for (const [key, value] of Object.entries(node)) visit(value, /^(?:run|script|command)$/.test(key));
      }
    };
    visit(parseYaml(files.text(file)), false);
    return lines.map((line) => ({ value: line.trim(), file }));
  });
}

function usualCommandOf(files: ProjectFiles): Detected | undefined {
  const python = pythonManagerOf(files)?.value;
  const pytest = files.find("pytest.ini", "conftest.py") ?? files.findWith(/pytest/, ...PYTHON_FILES);
  const candidates: [value: string, file: string | false | undefined][] = [
    ["deno test --permit-no-files", files.find("deno.json", "deno.jsonc")],
    ["cargo test", files.find("Cargo.toml")],
    ["go test ./...", files.find("go.mod")],
    ["bundle exec rspec", files.find(".rspec")],
    ["bin/rails test", files.find("test") && files.find("bin/rails")],
    ["mix test", files.find("mix.exs")],
    ["./gradlew test", files.find("gradlew")],
    ["mvn -q test", files.find("pom.xml")],
    // Python comes last, since projects in other languages keep scripts in it.
    ["python3 manage.py test", !pytest && files.find("manage.py")],
    [
      python ? `${python} run pytest -q` : "pytest -q",
      pytest ??
        (files.find("tests", "test") && !files.find("CMakeLists.txt") && files.find(...PYTHON_FILES, "setup.py")),
    ],
  ];
  const [value, file] = candidates.find(([, file]) => file) ?? [];
  return value && file ? { value, file } : undefined;
}
