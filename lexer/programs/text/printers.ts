import { derived, derivedFromAll, EMPTY, isKnown, joined, UNKNOWN, type Value } from "../../effects/value.ts";
import { basename, dirname } from "../../text/paths.ts";
import { transparent } from "../lookup.ts";
import type { Invocation, Program, Programs } from "../program.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", e: "\x1b", "\\": "\\", '"': '"', "'": "'" };
const CONVERSION = /%([-+ #0]{0,5}[\d*]{0,9}(?:\.[\d*]{1,9})?)([a-z%])/gi;

function unescaped(text: string): string {
  return text.replace(/\\(?:x([\da-f]{1,2})|(0?[0-7]{1,3})|(.))/gi, (whole, hex, octal, letter) => {
    if (letter) return ESCAPES[letter] ?? whole;
    // A NUL here separates items, and must not read as something unknown.
    return String.fromCharCode((hex ? parseInt(hex, 16) : parseInt(octal, 8)) || 10);
  });
}

/** Keeps globs and listings whole for a reader such as `xargs`. */
function itemsIn(words: Value[]): Value[] | undefined {
  return words.some((word) => word.pattern || word.listing) ? words : undefined;
}

function echo(call: Invocation): void {
  const first = call.operands.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const options = call.operands.slice(0, first === -1 ? undefined : first).map(({ text }) => text).join("");
  const words = first === -1 ? [] : call.operands.slice(first);
  const text = words.map((word) => word.text).join(" ");
  const line = (options.includes("e") ? unescaped(text) : text) + (options.includes("n") ? "" : "\n");
  call.print({ ...derivedFromAll(line, words), items: itemsIn(words) });
}

function printf(call: Invocation): void {
  const [format = EMPTY, ...values] = call.operands[0]?.text === "--" ? call.operands.slice(1) : call.operands;
  const template = unescaped(format.text);
  let text = "";
  let used = 0;
  do {
    const before = used;
    text += template.replace(CONVERSION, (_, modifiers: string, letter: string) => {
      if (letter === "%") return "%";
      const value = (values[used++] ?? EMPTY).text;
      return letter === "b" ? unescaped(value) : modifiers === "" && "sdiq".includes(letter) ? value : UNKNOWN;
    });
    if (used === before || text.length > 8 << 20) break;
  } while (used < values.length);
  call.print({ ...derivedFromAll(text, [format, ...values]), items: itemsIn(values) });
}

function mktemp(call: Invocation): void {
  const [template] = call.operands;
  const folder = call.value("-p")?.text || (template && !call.has("-t", "--tmpdir") ? "." : call.host.temp[0]);
  // Each call gets a name of its own, which no real file has.
  const name = `${template?.text ?? "tmp.XXXXXX"}${call.earlier.length}`;
  const path = call.resolve(name[0] === "/" ? name : `${folder}/${name}`);
  if (call.has("-d")) call.makeDirectory(path);
  call.print({ text: `${path}\n` });
}

/** A program that prints something that it works out from a path. */
function printsPath(options: string, transform: (path: Value, call: Invocation) => string): Program {
  return {
    options,
    does(call) {
      const [path] = call.operands;
      if (!path) return;
      const isPlain = !path.pattern && !path.listing && (isKnown(path.text) || path.text.includes("/"));
      call.print(derived(`${isPlain ? transform(path, call) : UNKNOWN}\n`, path));
    },
  };
}

function decodesBase64(call: Invocation): void {
  const input = call.operands.length > 0 ? joined(call.operands.map((file) => call.read(file)), "") : call.stdin;
  const digits = input.text.replace(/[\s=]/g, "");
  const isDecodable = call.has("-d") && digits.length % 4 !== 1 && !/[^a-z\d+/]/i.test(digits);
  call.print(derived(isDecodable ? atob(digits) : UNKNOWN, input, ...call.values("-i").map((file) => call.read(file))));
}

/** Programs whose output can be worked out, so that it can be followed into a variable, a file or a shell. */
export const programs: Programs = transparent({
  "echo|print": { optionsEndAt: 0, does: echo },
  printf: { optionsEndAt: 0, does: printf },
  pwd: { options: "", does: (call) => call.print({ text: `${call.run.cwd}\n` }) },
  mktemp: { options: "-d|--directory -p= --tmpdir=? -t --suffix=", does: mktemp },
  dirname: printsPath("", ({ text }) => dirname(text)),
  basename: printsPath(
    "-s|--suffix=",
    ({ text }, call) => basename(text, (call.value("-s") ?? call.operands[1])?.text),
  ),
  "realpath|grealpath": printsPath(
    "--relative-to=",
    (path, call) => call.has("--relative-to") ? UNKNOWN : call.resolve(path),
  ),
  "readlink|greadlink": printsPath(
    "-f|-e|-m|--canonicalize",
    (path, call) => call.has("-f") ? call.resolve(path) : UNKNOWN,
  ),
  base64: { options: "-d|-D|--decode -w|--wrap= -i|--input=", does: decodesBase64 },
});
