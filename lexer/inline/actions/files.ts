import { derived, isKnown, UNKNOWN, type Value } from "../../effects/value.ts";
import type { WriteOptions } from "../../programs/program.ts";
import { basename } from "../../text/paths.ts";
import { type Datum, type Handle, madeFrom, NOTHING, saysSomething } from "../datum.ts";
import { isOn, type Site } from "./action.ts";
import { runCommand } from "./processes.ts";

/** The paths that the arguments name, where anything is known of them. */
function pathsOf({ interpreter }: Site, data: Datum[]): Value[] {
  interpreter.deeds++;
  const paths = data.flatMap((datum) => datum.list ?? datum);
  interpreter.step(paths.length);
  return paths.filter((path) => path.listing || saysSomething(path)).map((path) => interpreter.valueOf(path));
}

function remove(site: Site, data: Datum[], recursive = isOn(site.option("recursive"))): void {
  for (const path of pathsOf(site, data)) site.call.remove(path, { recursive });
}

function read(site: Site, datum: Datum): Datum {
  if (datum.number === 0) return site.call.stdin;
  const [path] = pathsOf(site, [datum]);
  return path ? site.call.read(path) : madeFrom([datum]);
}

/** The content as it goes to a file. What came from that same file is not a copy. */
function writtenBack(content: Value, path: string): Value {
  const carries = content.carries?.filter((effect) => effect.kind === "variable" || effect.path !== path);
  return carries?.length === content.carries?.length ? content : { ...content, carries };
}

function write(site: Site, data: Datum[], options?: WriteOptions): void {
  const paths = pathsOf(site, data);
  // Wherever it goes, what is written may matter.
  if (!paths.length && options?.content && saysSomething(options.content)) paths.push(NOTHING);
  for (const path of paths) {
    const content = options?.content && writtenBack(options.content, site.call.resolve(path));
    const isEdit = content !== options?.content && options!.how === "replace" && !isKnown(content!.text);
    site.call.write(path, { ...options, content, how: isEdit ? "edit" : options?.how });
  }
}

function transfer(site: Site, isMove: boolean, recursive = isOn(site.option("recursive"))): void {
  const { call, first, args } = site;
  const target = args[1] ?? site.option("dst") ?? NOTHING;
  // Outside Ruby, a copy of a tree merges with a folder that is there.
  const isInto = saysSomething(target) && call.isDirectory(target) &&
    !(recursive && !site.interpreter.language.bareCalls);
  for (const source of first.list ?? [first]) {
    const place = isInto ? derived(`${target.text}/${basename(source.text)}`, target) : target;
    const [path] = pathsOf(site, [source]);
    const content = path && call.read(path, { recursive });
    write(site, [place], { content, recursive: recursive || undefined });
    if (path && isMove) call.remove(path, { movedTo: place, recursive: true });
  }
}

/** The mode is in the letters of C's `fopen`. */
function open(site: Site, path: Datum, mode: string): Datum {
  const content = /[wxa]/.test(mode) ? NOTHING : read(site, path);
  if (!/[wxa+]/.test(mode)) return content;
  const how = mode.includes("a") ? "append" : /[wx]/.test(mode) ? "replace" : "edit";
  const [word = NOTHING] = pathsOf(site, [path]);
  const handle: Handle = {
    path: site.interpreter.cwd && word.text[0] !== UNKNOWN ? { ...word, text: site.call.resolve(word) } : word,
    how,
  };
  if (word !== NOTHING) site.interpreter.unwritten.add(handle);
  return { ...content, handle };
}

/** Writes to an open file. The first write is also what reports the opening. */
export function put(site: Site, { handle }: Datum, content: Value): void {
  if (!handle) return;
  site.interpreter.unwritten.delete(handle);
  write(site, [handle.path], { how: handle.how, content });
  if (handle.how === "replace") handle.how = "append";
}

function writeWhole(site: Site, appends: boolean): void {
  const { interpreter, first, option, args } = site;
  appends ||= isOn(option("append")) || /a/.test((option("flag") ?? option("mode"))?.text ?? "");
  write(site, [first], {
    how: appends ? "append" : "replace",
    content: interpreter.valueOf(args[1] ?? option("data") ?? NOTHING),
  });
}

/** Perl's `open`, which assigns to its first argument and may start a command. */
function openHandle(site: Site): void {
  const { first, second, args: [, , ...rest] } = site;
  const [, before, name, after] = /^\s*(\+?[<>]{1,2}|\|-?|-\||)([^]*?)(\|?)$/.exec(second.text.trim())!;
  const target = rest[0] ?? derived(name.trim(), second);
  const mode = before.replace(">>", "a").replace(">", "w");
  first.store?.(
    before.includes("|") || after
      ? runCommand(site, rest.length ? rest : [target], before[0] !== "|")
      : open(site, target, mode),
  );
}

export const fileActions = {
  remove: (site: Site): void => remove(site, [site.first]),
  removeAll: (site: Site): void =>
    remove(site, site.args.length ? site.args : [site.interpreter.variables.get("$_") ?? NOTHING]),
  removeTree: (site: Site): void => remove(site, [site.first], true),
  removeTrees: (site: Site): void => remove(site, site.args.filter(({ fields }) => !fields), true),
  move: (site: Site): void => transfer(site, true),
  copy: (site: Site): void => transfer(site, false),
  copyTree: (site: Site): void => transfer(site, false, true),
  makeFolder: (site: Site): void => pathsOf(site, [site.first]).forEach((path) => site.call.makeDirectory(path)),
  touch: (site: Site): void => write(site, [site.first], { how: "create" }),
  truncate: (site: Site): void => write(site, [site.first]),
  changeMode: (site: Site): void => write(site, [site.first], { how: "attributes" }),
  changeModeOfRest: (site: Site): void => write(site, site.args.slice(1), { how: "attributes" }),
  link: (site: Site): void => {
    for (const path of pathsOf(site, [site.second])) {
      site.call.write(path, { how: "create", onLink: true });
      site.call.link(path, site.first);
    }
  },
  open: (site: Site): Datum => open(site, site.first, (site.option("mode") ?? site.second).text.split(":")[0]),
  create: (site: Site): Datum => open(site, site.first, site.option("flags")?.text ?? "w"),
  openHandle,
  read: (site: Site): Datum => read(site, site.first),
  readSettings: (site: Site): Datum => ({
    ...madeFrom([read(site, site.args[0] ?? { text: ".env" })]),
    type: "settings",
  }),
  readLines: (site: Site): Datum => {
    if (!isOn(site.option("inplace"))) return site.args.length ? read(site, site.first) : site.call.stdin;
    write(site, [site.first], { how: "edit" });
    return NOTHING;
  },
  save: (site: Site): void => write(site, [site.second]),
  readLine: ({ interpreter, first }: Site): Datum => {
    interpreter.variables.set("$_", first);
    return first;
  },
  write: (site: Site): void => writeWhole(site, false),
  append: (site: Site): void => writeWhole(site, true),
  put: (site: Site): void => put(site, site.first, site.interpreter.join(site.second.list ?? site.args.slice(1))),
  dump: (site: Site): Datum => {
    const content = site.interpreter.valueOf(site.first);
    if (site.second.name === "sys.stdout") site.interpreter.output.push(content);
    put(site, site.second, content);
    return content;
  },
  pipe: (site: Site): void => {
    if (site.second.name === "process.stdout") site.interpreter.output.push(site.interpreter.valueOf(site.first));
    put(site, site.second, site.interpreter.valueOf(site.first));
  },
};
