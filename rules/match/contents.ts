// Keys that look at what a file holds, or at what a copy is for.
import { basename, type FileEffect, type Host, matchesWildcard } from "../../lexer/mod.ts";
import { entriesOf, secretOf } from "../secrets/env-files.ts";
import { hasSecret } from "../secrets/mod.ts";
import { namesSecret } from "../secrets/names.ts";
import type { MatchContext } from "./context.ts";

const LONGEST_READ = 1 << 20;
const LONGEST_PATTERN = 500;
/** Where the file shows no such line, the name alone must tell. */
const NAMES_A_SETTING =
  /(?:^|_)(?:port|host(?:name)?|env|level|debug|name|region|model|id|mode|version|user(?:name)?|timeout|enabled|dir|path|bucket|domain|tz|locale|provider|driver|endpoint|origins?|(?:api|app|base|site|public|frontend|backend|server)_url)$|^(?:next|expo)_public_/;

/** The start of the one file that an effect reads, if it can be seen. */
export function textRead({ path, only, remote }: FileEffect, host: Host): string | undefined {
  return only || remote ? undefined : host.readText(path, LONGEST_READ, { orInConfig: true });
}

/** Whether a search picks lines of `NAME=value` by their names, and none of them holds a secret. */
export function picksSettings(effect: FileEffect, host: Host): boolean {
  const wanted = effect.matching?.flatMap(wildcardsOf);
  if (!wanted?.length || !wanted.every((pattern) => /^\*?\w\w[\w*]*(?:=[\w*]*)?$/.test(pattern))) return false;
  const lines = textRead(effect, host)?.split(/\r?\n/);
  return wanted.every((pattern) => {
    const picked = lines?.filter((line) => matchesWildcard(pattern, line.toLowerCase().replace(/^\s*export /, "")));
    if (picked?.length) return picked.every(isSetting);
    const [name] = pattern.replaceAll("*", "").split("=");
    return NAMES_A_SETTING.test(name) && !namesSecret(name);
  });
}

function isSetting(line: string): boolean {
  const [entry] = entriesOf(line);
  return !hasSecret(line) && (entry ? secretOf(entry) === undefined && line.length < 300 : line.startsWith("#"));
}

/**
 * Wildcard patterns, in lower case, for at least the lines that a simple regex matches. What is not simple stays in
 * them.
 */
function wildcardsOf(regex: string): string[] {
  if (regex.length > LONGEST_PATTERN) return [""];
  const plain = regex.replace(/\\([()|+?])/g, "$1").replace(/\(\?(?::|<=)/g, "(").replace(/\\[bK<>]/g, "")
    .replace(/\([^()]*\)[?*]|(?:\[\[:\w+:\]\]|\[[^\]]*\]|\\[swdS]|[. ])[*+?]?/g, "\0");
  const [, before = "", choices = plain, after = ""] = /^([^(|]*)\(([^()]*)\)([^(|]*)$/.exec(plain) ?? [];
  return choices.split("|").map((choice) => {
    const whole = before + choice + after;
    // A repetition that is left makes the letter before it optional.
    if (whole.includes("*")) return "";
    return `\0${whole}\0`.replace(/^\0\^|\$\0$/g, "").replace(/\0+/g, "*").toLowerCase();
  });
}

/** Whether a write is the copy of a file under its own name and an ending such as `.bak` or the time. */
export function isBackup({ kind, by, path }: FileEffect, { effects }: MatchContext): boolean {
  if (kind !== "write" || by?.operands.length !== 2 || !/^(?:cp|mv|install|rsync)$/.test(by.program)) return false;
  const [source, target] = [basename(by.operands[0].text), basename(path)];
  if (!target.startsWith(source)) return false;
  const ending = target.slice(source.length, source.length + 100);
  return /^~$|^[._-](?:.*[._-])?(?:bak|bkp|backup|orig|old|save|\d{4}-?\d\d)/.test(ending) ||
    (/^[._-]\0/.test(ending) && effects.some((effect) => effect.kind === "run" && effect.program === "date"));
}
