import type { ProjectFiles } from "./files.ts";
import { projectPaths } from "./project-paths.ts";
import { readSources } from "./sources.ts";

/** A command that an instruction file shows in code, or words that it forbids. */
export interface Mention {
  text: string;
  /** The file and line. */
  place: string;
  isBan: boolean;
  /** It is not in code, so only its first words may be a command. */
  isProse?: boolean;
  /** It is a single word in a sentence, so it may only name a tool. */
  isName?: boolean;
  /** The whole paragraph or list item. */
  context: string;
}

const NEGATION = String.raw`(?:\b(?:never|not(?! \w+ing\b)|don['’]?t|no|avoid|instead of|rather than)\b|[❌🚫⛔])`;
const USE = String.raw`(?:ever |directly )?(?:run(?:ning)?|us(?:e|ing)|call(?:ing)?|invok(?:e|ing)|execut(?:e|ing))\b`;
/** "Never run …" and "not `x`" forbid what follows. "Never skip `x`" does not. */
const BAN_START = new RegExp(String.raw`${NEGATION}[\s:*_]*(?:${USE}|(?=(?:bare |plain |raw )?\x60))`, "iu");
const PROSE_BAN = new RegExp(String.raw`${NEGATION}[\s*_]+(?:${USE}[\s*_]+)?(?=([a-z][\w -]{0,40}))`, "giu");
const BAN_END =
  /\b(?:is|are) (?:\w+ )?(?:forbidden|banned|prohibited|not allowed)\b|\b(?:must|should) (?:never|not) be (?:run|used)/i;
/** What stands after one of these is no longer what the sentence forbids. */
const CLAUSE_END =
  /[.;!)](?:\s|$)|\s[-–]+\s|[—→]|[,:(] ?(?=(?:always |please )?(?:use|run|prefer)\b)|\b(?:without|until|unless|before|but|because|since)\b/gi;
const FORBIDDING_TITLE =
  /\b(?:forbidden|prohibited|banned|never|don['’]?ts?|do not|wrong|bad)\b|^\W*avoid\b|\bto avoid\W*$|[❌🚫⛔]/iu;
/** Such a title is also, or only, above what is to be done. */
const MIXED_TITLE = /\b(?:do['’]?s|do (?:and|&|\/)|always|without|until|unless|before|forget|skip|instead)\b/i;
/** In a longer sentence, the negation is seldom about the list or sample that follows. */
const LONGEST_TITLE_WORDS = 10;
const CODE_SPAN = /`([^`]+)`/g;

/** The commands in the instruction files that hold for the whole project, in their order. */
export function mentionsIn(files: ProjectFiles): Mention[] {
  const { workspace } = files;
  const inSettings = projectPaths(`${workspace.project}/.claude`, []).map((path) => `.claude/${path}`);
  const paths = ["CLAUDE.md", ...inSettings, ...files.list(".")];
  return readSources(workspace, paths, []).flatMap(({ name, text, reach: { layer, folder } }) =>
    // The commands of a personal file stay out of rules that may be committed. Its bans count.
    layer === "user" || folder !== ""
      ? []
      : mentionsOfFile(name, text).filter(({ isBan }) => isBan || layer === "project")
  );
}

function mentionsOfFile(name: string, markdown: string): Mention[] {
  const mentions: Mention[] = [];
  const lines = markdown.split(/\r?\n/);
  /** Whether the heading of each level forbids. */
  const headings: boolean[] = [];
  let leadForbids = false;
  /** In a code sample: whether the comment above forbids. */
  let sample: { forbids: boolean } | undefined;
  for (let index = 0; index < lines.length; index++) {
    const place = `${name}:${index + 1}`;
    let line = lines[index].trim();
    const isUnderBan = leadForbids || (headings.at(-1) ?? false);
    if (/^(?:```|~~~)[^`]*$/.test(line)) {
      if (sample) leadForbids = false;
      sample = sample ? undefined : { forbids: isUnderBan };
    } else if (sample) {
      const [text, remark = ""] = line.replace(/^\$ /, "").split(/(?:^|\s)#/).map((part) => part.trim());
      const isBan = forbids(remark) || (isUnderBan && !/\b(?:instead|good|correct|use)\b|✅/i.test(remark));
      if (text) mentions.push({ text, place, isBan: isBan || sample.forbids, context: line });
      else sample.forbids = isBan;
    } else if (/^#+ /.test(line)) {
      const level = line.indexOf(" ");
      headings.length = level - 1;
      headings.push(forbids(line) && !line.includes("`"));
      leadForbids = false;
      for (const mention of mentionsOfText(line, false)) mentions.push({ ...mention, place, context: line });
    } else if (line) {
      const isItem = /^(?:[-*+]|\d+[.)]) /.test(line);
      while (/^\s*(?![-*+] |\d+[.)] |```|~~~|[#|])\S/.test(lines[index + 1] ?? "")) line += ` ${lines[++index].trim()}`;
      if (!isItem) leadForbids = /:\**$/.test(line) && !line.includes("`") && forbids(line.split(/\. /).at(-1)!);
      const found = mentionsOfText(line.replace(/^(?:[-*+]|\d+[.)]) /, ""), isItem && isUnderBan);
      for (const mention of found) mentions.push({ ...mention, place, context: line });
    }
  }
  return mentions;
}

function forbids(title: string): boolean {
  return title.split(" ").length <= LONGEST_TITLE_WORDS && FORBIDDING_TITLE.test(title) && !MIXED_TITLE.test(title);
}

/** `isUnderBan`: it is an item of a list of forbidden things, so its first clause is one. */
function mentionsOfText(text: string, isUnderBan: boolean): Pick<Mention, "text" | "isBan" | "isProse" | "isName">[] {
  // Blanking keeps every offset, and the punctuation of code out of the sentences.
  const prose = text.replace(CODE_SPAN, (span) => `\`${"x".repeat(span.length - 2)}\``);
  const ends = [...prose.matchAll(CLAUSE_END)].map(({ 0: { length }, index }) => index + length);
  const inCode = [0, ...ends].flatMap((start, number) => {
    const clause = prose.slice(start, ends[number]);
    const isAllBan = BAN_END.test(clause) ||
      (isUnderBan && number === 0 && !/^\W*(?:always|use|prefer)\b/i.test(clause));
    const from = BAN_START.exec(clause)?.index ?? (isAllBan && !MIXED_TITLE.test(clause) ? 0 : Infinity);
    return [...clause.matchAll(CODE_SPAN)].map(({ 0: { length }, index }) => ({
      text: text.slice(start + index + 1, start + index + length - 1).trim(),
      isBan: index >= from,
      isName: !text.slice(start + index, start + index + length).includes(" "),
    }));
  });
  const inProse = [...prose.matchAll(PROSE_BAN)].map(([, words]) => ({ text: words, isBan: true, isProse: true }));
  return [...inCode, ...inProse];
}
