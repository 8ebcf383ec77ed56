import { derived, isKnown } from "../../effects/value.ts";
import { isReachable, visibleTop } from "../../host/git-changes.ts";
import type { Invocation } from "../program.ts";
import { directoryOf, globalsOf } from "../shared/repository.ts";

/** Commands without an entry in the table that need no look-up: git ignores an alias that hides one of its own. */
const OWN_COMMANDS = " archive bundle check-attr check-ignore cherry count-objects describe diff-files diff-index " +
  "diff-tree difftool for-each-ref format-patch fsck hash-object help init lfs ls-remote ls-tree maintenance " +
  "merge-base mergetool name-rev notes range-diff repack rerere rev-list shortlog show-branch show-ref " +
  "sparse-checkout update-index var verify-commit version whatchanged write-tree ";

/** The aliases that earlier parts of the command have set. */
const aliases = (): Map<string, string> => new Map();

export function defineAlias(call: Invocation, name: string, text: string): void {
  call.state(aliases).set(name.toLowerCase(), text);
}

/** Runs what an alias stands for. */
export function expandAlias(call: Invocation): void {
  const { host, run: { words, remote } } = call;
  const { settings, end } = globalsOf(call.run);
  const name = words[end]?.text.toLowerCase();
  if (!name || !isKnown(name) || OWN_COMMANDS.includes(` ${name} `)) return;
  const directory = directoryOf(call);
  const prefix = `alias.${name}=`;
  const text = settings.findLast((setting) => setting.toLowerCase().startsWith(prefix))?.slice(prefix.length) ??
    call.state(aliases).get(name) ??
    (remote ? "" : host.git.alias(isReachable({ directory }) ? directory : host.project, name));
  if (!text) return;

  const source = { file: `${host.project}/git config`, name: `alias.${name}` };
  const rest = words.slice(end + 1);
  if (text[0] === "!") {
    const code = derived(`${text.slice(1)}${rest.length > 0 ? ' "$@"' : ""}`, words[end]);
    call.shell(code, { source, cwd: visibleTop(directory, host), parameters: [words[end], ...rest] });
  } else {
    const expansion = (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
      derived(word.replace(/["']/g, ""), words[end])
    );
    const line = [...words.slice(0, end), ...expansion, ...rest];
    call.exec(line, { source, cwd: call.run.cwd });
  }
}
