import { codeOf, seal } from "../prose/code-spans.ts";
import { whole } from "./lists.ts";

/** Names that can only mean a program. `eval`, `print` or `fetch` may as well mean a function. */
const PROGRAMS =
  "git|gh|jj|npm|npx|pnpm|pnpx|yarn|bun|bunx|deno|node|ts-node|tsx|tsc|pip3?|pipx|pipenv|poetry|conda|uvx?|python3?|pytest|" +
  "ruff|black|isort|flake8|pylint|mypy|pyright|tox|cargo|rustc|rustfmt|go|gofmt|goimports|golangci-lint|make|just|cmake|ctest|bazel|mvn|gradle|dotnet|" +
  "swift|swiftlint|swiftformat|xcodebuild|xcodegen|flutter|dart|pod|bundle|rubocop|rspec|gem|rails|rake|composer|php|phpunit|mix|docker|docker-compose|" +
  "podman|kubectl|helm|terraform|tofu|pulumi|cdk|aws|gcloud|az|ansible-playbook|vercel|netlify|wrangler|flyctl|heroku|firebase|supabase|prisma|" +
  "drizzle-kit|alembic|psql|mysql|sudo|rm|trash|chmod|chown|ssh|scp|rsync|curl|wget|grep|rg|fd|sed|awk|cat|pkill|killall|osascript|brew|apt|apt-get|" +
  "nix|nixos-rebuild|darwin-rebuild|systemctl|shellcheck|eslint|prettier|biome|jest|vitest|turbo|nx|mise|expo|eas|webpack|esbuild|\\./[\\w./-]+";
const PROGRAM = new RegExp(`^(?:${PROGRAMS})$`);
/** Outside a code span, only these words are surely part of the command. */
const ARGUMENTS =
  "-[\\w-]+|\\.(?:/\\S*)?|\\w+:[\\w:-]+|(?:test|lint|check|build|format|type)-[\\w-]+|install|ci|add|publish|run|dev|start|build|test|lint|format|fmt|check|typecheck|" +
  "clippy|vet|analyze|generate|verify|mod|tidy|push|pull|commit|reset|rebase|stash|clean|checkout|restore|merge|apply|destroy|deploy|delete|update|upgrade|" +
  "compose|up|down|system|prune|db|migrate|pytest|ruff|mypy|tsc|python|prisma";
const PLAIN_ARGUMENT = whole(ARGUMENTS);
const PLAIN_COMMAND = new RegExp(
  `(?<=^|\\b(?:run|running|with|using|and|then|sure|ensure|that|pass) |, |^ )(?:${PROGRAMS})(?: (?:${ARGUMENTS}))*(?=$|[ ,])`,
  "gi",
);
const MENTION = whole(
  "(?:(?:the|any|a|raw|plain|direct|destructive (?:git )?commands (?:like|such as)) )*(?<name>.+?)(?: (?:related )?(?:commands?|operations|scripts?|cli|flags?|option))?",
);
/** Git's subcommands, which authors often name without it. */
const GIT_SHORTHAND =
  /^(?:reset --hard|clean -\w+|push (?:-f|--force)|checkout(?: --| \.)?|branch -D|stash(?: drop)?|commit --amend|rebase)$/;

export function isProgram(name: string): boolean {
  return PROGRAM.test(name);
}

/** Makes code spans of the commands that stand without one, as in "run make test". */
export function sealCommands(text: string): string {
  return text.replace(
    PLAIN_COMMAND,
    (command) =>
      /^(?:make|just|go)$/i.test(command) ? command : seal(command.replace(/^[A-Za-z]+/, (name) => name.toLowerCase())),
  );
}

/**
 * The command that a phrase names, and nothing more. `isRun` says that the sentence runs it, so that an unknown
 * program is a program too.
 */
export function commandIn(phrase: string, isRun: boolean): string | undefined {
  const name = MENTION.exec(phrase)?.groups?.name.replace(/^ripgrep\b.*/i, "rg") ?? "";
  const code = codeOf(name);
  // "A plain `make build`" leaves its other forms allowed.
  if (/^(?:an? )?(?:raw|plain) /i.test(phrase) && (code ?? name).includes(" ")) return undefined;
  if (code && GIT_SHORTHAND.test(code)) return `git ${code}`;
  const [program, ...rest] = (code ?? name.replace(/^["'](.*)["']$/, "$1").toLowerCase()).split(" ");
  if (program.startsWith("-")) return rest.length ? undefined : FLAGS[program];
  if (code === undefined) {
    if (/^(?:Go|Python|Swift|Dart|PHP)$/.test(name)) return undefined;
    const isKnown = (PROGRAM.test(program) || isRun && program === "find") &&
      rest.every((word) => PLAIN_ARGUMENT.test(word));
    return isKnown ? name.replace(/^["'](.*)["']$/, "$1").replace(/^\S+/, program) : undefined;
  }
  const isShaped = /^(?:[A-Z_]+=\S* )*[a-z.][\w./-]*(?: |$)/.test(code) && !/[()]/.test(code);
  // A file's bare name, such as `build.gradle`, is no command.
  if (
    /\.(?!sh$)\w+$/.test(program) && !/^(?:scripts|bin|tools)\/.*\.(?:py|m?js)$/.test(program) &&
    !program.startsWith("./")
  ) return undefined;
  return isShaped && (isRun || PROGRAM.test(program) || /^[\w -]+ --?[a-z][\w -]*$/.test(code)) ? code : undefined;
}

/** Flags that belong to one program wherever they are named. */
const FLAGS: Record<string, string> = {
  "--no-verify": "git --no-verify",
  "--no-gpg-sign": "git --no-gpg-sign",
  "--amend": "git commit --amend",
  "--force-with-lease": "git push --force-with-lease",
};

/** A command's words without its trailing placeholders, unless a `runs` pattern would read them another way. */
export function patternOf(command: string): string | undefined {
  const pattern = command.replace(/(?: (?:<[^<>]*>|\[[^[\]]*\]|\.\.\.|…))+$/, "").replace(
    /^(?:npx|bunx|pnpm (?:exec|dlx)) (?=\w)/,
    "",
  );
  if (!/^[\w./-]+(?: [\w.:/=@+~-]+)*$/.test(pattern)) return undefined;
  return pattern.replace(/^\S*\//, "");
}
