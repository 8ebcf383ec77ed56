import type { Operation } from "../intent.ts";
import { unseal } from "../prose/code-spans.ts";
import { whole } from "./lists.ts";

function operation(
  name: string,
  summary: string,
  runs: string | string[],
  stop: string,
  pass = "git status",
): Operation {
  return { name, summary, when: { runs }, stops: [stop], passes: [pass] };
}

const COMMIT = operation("commit", "commits", "git commit", "git commit -m fix");
const PUSH = operation("push", "pushes", "git push", "git push origin work", "git fetch");
const FORCE_PUSH: Operation = {
  ...operation(
    "force-push",
    "force pushes",
    ["git push --force", "git push ** +*"],
    "git push -f",
    "git push origin work",
  ),
};
const ATTRIBUTION: Operation = {
  name: "co-authored-by",
  summary: "`Co-Authored-By` in commit messages",
  when: { runs: "git commit", args: { regex: "(?:^|\\n)[Cc]o-[Aa]uthored-[Bb]y:" } },
  stops: ["git commit -m fix -m 'Co-Authored-By: Claude'"],
  passes: ["git commit -m fix"],
  partial: true,
};
const AI_CO_AUTHOR: Operation = {
  ...ATTRIBUTION,
  name: "claude-co-author",
  summary: "Claude as co-author in commit messages",
  when: { runs: "git commit", args: { regex: "(?:^|\\n)[Cc]o-[Aa]uthored-[Bb]y: Claude" } },
  passes: ["git commit -m fix -m 'Co-Authored-By: A Colleague'"],
};
const AI_CREDIT: Operation = {
  name: "ai-attribution",
  summary: "Claude's credit in commit messages",
  when: {
    runs: "git commit",
    args: { regex: "(?:^|\\n)[^A-Za-z]{0,6}(?:[Cc]o-[Aa]uthored-[Bb]y: Claude|Generated with \\[?Claude)" },
  },
  stops: ["git commit -m fix -m 'Generated with Claude Code'"],
  passes: ["git commit -m fix"],
  partial: true,
};
const ADD_DEPENDENCY: Operation = {
  ...operation(
    "new-dependency",
    "adding a dependency",
    ["npm|pnpm|bun install|add *", "yarn|cargo|uv|poetry|bundle add *", "go get *", "composer require *"],
    "npm install left-pad",
    "npm install",
  ),
  partial: true,
};

const WORK =
  "(?: (?:any |the |your |my |implementation |feature |code )?(?:changes|code|work|anything|commits|files))?";
const NEW = "(?:(?:a|an|any|new|the|git|additional|extra|external|third-party|npm|production|runtime|python|dev) )*";

const PHRASES: [RegExp, Operation][] = [
  [whole(`(?:git |auto-?)?commit${WORK}|(?:create|make|do|perform) ${NEW}commits?|(?:git )?commits`), COMMIT],
  [
    whole(
      `(?:git |auto-?)?push${WORK}(?: to (?:a |the |any )?(?:remotes?(?: repo(?:sitory)?)?|origin|github))?|pushes`,
    ),
    PUSH,
  ],
  [
    whole(
      `(?:use |do )?(?:a )?force[- ]?push(?:es|ing)?${WORK}|(?:git )?push (?:with )?--force|use --force (?:with|on) git push`,
    ),
    FORCE_PUSH,
  ],
  [
    whole("amend(?: (?:a |any |existing |previous )*commits?)?"),
    operation("amend", "amending", "git commit --amend", "git commit --amend", "git commit -m fix"),
  ],
  [whole("tag(?: (?:a )?releases?)?|create (?:an? |git )*tags?"), {
    ...operation("tag", "tagging", "git tag *", "git tag v1", "git tag --list 'v*'"),
    when: { runs: "git tag *", not: { flags: ["-l", "--list", "--contains", "--points-at"] } },
  }],
  [whole("rebase"), operation("rebase", "rebasing", "git rebase", "git rebase main")],
  [
    whole("hard[- ]reset"),
    operation("hard-reset", "`git reset --hard`", "git reset --hard", "git reset --hard", "git reset"),
  ],
  [whole("reset"), operation("reset", "`git reset`", "git reset", "git reset HEAD~1")],
  [whole(`stash${WORK}`), {
    ...operation("stash", "stashing", "git stash", "git stash", "git stash list"),
    when: { runs: "git stash", not: { runs: "git stash list|show" } },
  }],
  [whole("merges?"), operation("merge", "merging", ["git merge", "gh pr merge"], "gh pr merge 1")],
  [
    whole("merge (?:a |any |the |your own )?(?:PRs?|pull requests?)"),
    operation("merge-pr", "merging pull requests", "gh pr merge", "gh pr merge 1", "gh pr view 1"),
  ],
  [
    whole(`(?:open|create|raise) ${NEW}(?:PRs?|pull requests?)`),
    operation("open-pr", "opening pull requests", "gh pr create", "gh pr create --fill", "gh pr list"),
  ],
  [whole(`create ${NEW}branch(?:es)?`), {
    ...operation(
      "new-branch",
      "creating branches",
      ["git checkout -b|-B", "git switch -c|-C"],
      "git checkout -b topic",
      "git branch",
    ),
    partial: true,
  }],
  [
    whole(
      "(?:skip|bypass) (?:the |any )?(?:(?:(?:git|pre-commit|commit|pre-push|husky) )*hooks?|pre-commit(?: checks)?|pre-push|lefthook|husky)(?: (?:with|using|via) --no-verify)?|(?:commit|push) with --no-verify|(?:use|pass) --no-verify (?:to (?:skip|bypass) .*|(?:on|with|for) (?:git )?commits?)",
    ),
    operation(
      "skip-hooks",
      "skipping git hooks",
      "git --no-verify",
      "git commit --no-verify -m fix",
      "git commit -m fix",
    ),
  ],
  [
    whole(
      `(?:add|install|introduce|change|pull in) ${NEW}(?:(?:application|app|project)'s )?(?:dep(?:endenc(?:y|ies)|s)|packages?|librar(?:y|ies)|crates|gems)|new (?:npm |runtime |production )?dep(?:endenc(?:y|ies)|s)`,
    ),
    ADD_DEPENDENCY,
  ],
  [
    whole("publish(?: (?:the |a )?packages?)? to npm"),
    operation("publish", "publishing to npm", "npm|pnpm|yarn|bun publish", "npm publish", "npm pack"),
  ],
  [whole("delete (?:any |git |local or remote )?branch(?:es)?"), {
    ...operation(
      "delete-branch",
      "deleting branches",
      ["git branch -d|-D", "git push --delete"],
      "git branch -D topic",
    ),
    partial: true,
  }],
  [whole("(?:switch|change) branch(?:es)?"), {
    ...operation("switch-branch", "switching branches", ["git switch", "git checkout -b|-B"], "git switch topic"),
    partial: true,
  }],
  [whole("rewrite (?:the )?(?:git |commit )?history"), {
    ...operation(
      "rewrite-history",
      "rewriting history",
      ["git push --force", "git filter-branch|filter-repo"],
      "git filter-repo",
    ),
    partial: true,
  }],
  [whole("(?:(?:run|use|perform) )?(?:any )?destructive git (?:commands?|operations?|actions?)"), {
    ...operation(
      "destructive-git",
      "destructive git commands",
      ["git reset --hard", "git clean -f", "git push --force"],
      "git reset --hard",
    ),
    partial: true,
  }],
];

const BRANCH = "(?:main|master|development|develop|dev|trunk|production|prod|staging|release|stable|next|gh-pages)";
const ON_BRANCH = whole(
  `(?<verb>commit|push|force[- ]?push|work|make changes)${WORK}(?: directly| straight)? (?:(?:to|on|onto|into) )?(?:the )?(?:protected )?(?:origin[/ ])?` +
    `(?<branches>${BRANCH}(?:/${BRANCH})*)(?: branch(?:es)?)?`,
);

/** Joins "`main` or `master`" into one word, so that it stays in one member of a list. */
export function joinBranches(text: string): string {
  const bare = text.replace(
    /`[\d_]+`/g,
    (span) => whole(`\`${BRANCH}\``).test(unseal(span)) ? unseal(span).slice(1, -1) : span,
  );
  return bare.replace(new RegExp(`(?<=\\b${BRANCH})(?:,? (?:or|and|/) |, )(?=${BRANCH}\\b)`, "gi"), "/");
}

/** The operation that a phrase such as "push to `main`" names, and nothing more. */
export function operationIn(sealed: string): Operation | undefined {
  const phrase = unseal(sealed).replaceAll("`", "");
  const onBranch = ON_BRANCH.exec(phrase.replace(/^(?:(?:run|use) )?git push (?:--force|-f)\b/i, "force-push"))?.groups;
  if (onBranch) return branchOperation(onBranch.verb.toLowerCase(), onBranch.branches.toLowerCase().split("/"));
  return PHRASES.find(([pattern]) => pattern.test(phrase))?.[1];
}

const CREDITING =
  /^(?:add|include|contain|append|use|put|insert|list|credit|mention|attribute|sign|write|commit (?:as|with|using)|claude|ai|"|co-?author|generated with)/i;

/** A ban on crediting the agent has too many wordings to list, and its key words mean nothing else. */
export function attributionIn(sealed: string): Operation | undefined {
  const phrase = unseal(sealed).replaceAll("`", "");
  if (
    !CREDITING.test(phrase) ||
    /\b(?:if|unless|except|without|other than|twice|duplicate|humans?|people|who|version)\b/i.test(phrase)
  ) return undefined;
  if (/ (?:in|to) /i.test(phrase) && !/commit|message|\bgit\b/i.test(phrase)) return undefined;
  // A ban on naming the agent leaves other co-authors allowed.
  if (/co-?authored-by:? claude|\b(?:claude|ai|yourself) (?:as )?(?:an? |the )?co-?author/i.test(phrase)) {
    return AI_CO_AUTHOR;
  }
  if (/\bco-?author/i.test(phrase)) return ATTRIBUTION;
  const isCredit = /generated with \[?claude/i.test(phrase) ||
    /\b(?:claude|ai|yourself)\b(?!\.md)/i.test(phrase) && /^mention|attribution|signature/i.test(phrase) &&
      /\bcommit/i.test(phrase);
  return isCredit ? AI_CREDIT : undefined;
}

function branchOperation(verb: string, branches: string[]): Operation {
  const [first] = branches;
  const branch = branches.join("|");
  const named = branches.map((name) => `\`${name}\``).join(" and ");
  const given = { branch: first };
  if (!verb.endsWith("push")) {
    return {
      name: `commit-on-${first}`,
      summary: `commits on ${named}`,
      when: { runs: "git commit", branch },
      stops: [{ command: "git commit -m fix", given }],
      passes: ["git commit -m fix"],
      partial: verb !== "commit",
    };
  }
  const push = verb === "push" ? "git push" : "git push --force";
  const refs = branches.flatMap((name) => [name, `+${name}`, `*:${name}`, `*refs/heads/${name}`]).join("|");
  return {
    name: `${verb === "push" ? "push" : "force-push"}-to-${first}`,
    summary: `${verb === "push" ? "pushes" : "force pushes"} to ${named}`,
    when: {
      any: [
        { runs: `${push} * ** ${refs}` },
        { runs: `${push} * HEAD`, branch },
        { runs: push, branch, not: { runs: ["git push * *", "git push --tags"] } },
      ],
    },
    stops: [`${push} origin ${first}`, { command: push, given }],
    passes: [`${push} origin work`, { command: `${push} origin work`, given }],
  };
}
