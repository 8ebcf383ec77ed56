import { basename } from "../../lexer/mod.ts";
import type { ProjectFiles } from "./files.ts";
import type { Mention } from "./instructions.ts";

/** Words that only start the real program. */
export const LAUNCHER =
  /^(?:\w+=\S* )*(?:(?:uv|poetry|pdm|pipenv) run (?:--[\w-]+ )*|(?:bundle|pnpm|yarn) exec |(?:npx|bunx|fvm) )?(?:python3? -m )?/;
const RUNS_TESTS = /^(?!test |echo |printf )(?:\S+ ){0,2}\S*(?:test|spec|jest)\b/;
const WHOLE_SUITE =
  /^(?:the )?(?:full|entire|whole|all)(?: the)? (?:tests?|specs?|suite)\b|^(?:the )?test(?:s| suite)(?: yourself| locally| automatically| unless\b.*)? *$/i;

/** The instruction that forbids a command, or a test runner that it starts. */
export function banOn(command: string, mentions: Mention[], files: ProjectFiles): Mention | undefined {
  const started = [command, ...files.commandsStartedBy(command).filter((each) => RUNS_TESTS.test(each))].map((each) =>
    wordsOf(each.replace(LAUNCHER, ""))
  );
  return mentions.find(({ text, isBan, isProse, context }) => {
    if (!isBan) return false;
    // "Never run `go test` directly" and "not `go test`; use `make test`" are about the way to start it.
    const isAboutTheWay = /\b(?:directly|bare|plain|raw)\b/i.test(context) ||
      (text !== command && context.includes(`\`${command}\``));
    const banned = wordsOf(isAboutTheWay ? text : text.replace(LAUNCHER, ""));
    return (isAboutTheWay ? [wordsOf(command)] : started).some((words) => {
      if (!isProse) return banned[0] === words[0] && banned.every((word) => words.includes(word));
      // "Don't make …" is no ban on `make test`.
      const name = /^[a-z]+$/.test(words[1] ?? "") ? words.slice(0, 2) : words.slice(0, 1);
      return name.every((word, index) => banned[index] === word) &&
        (name.length > 1 || !/^(?:make|just|go|task|test)$/.test(name[0]));
    });
  });
}

/** The instruction that forbids running all tests, by whatever command. */
export function banOnAllTests(mentions: Mention[]): Mention | undefined {
  return mentions.find(({ text, isProse, context }) =>
    isProse && WHOLE_SUITE.test(text) && /\brun(?:ning)?[\s*_]+$/i.test(context.slice(0, context.indexOf(text)))
  );
}

/** `npm run test` is `npm test`, and `bin/rails` is `rails`. */
function wordsOf(command: string): string[] {
  const [program, ...rest] = command.toLowerCase().trim().split(/\s+/);
  return [
    basename(program),
    ...rest.filter((word, index) => (index > 0 || word !== "run") && !/^(?:\.\.\.|…|\*)$/.test(word)),
  ];
}
