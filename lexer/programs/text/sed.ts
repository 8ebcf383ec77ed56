import { derived, isKnown, joined } from "../../effects/value.ts";
import type { Invocation, Program } from "../program.ts";
import { inputOf, someLinesOf, transformed, transformedWith } from "../shared/streams.ts";

interface Script {
  inserted: string[];
  /** The patterns of its substitutions. */
  removed: string[];
  /** It replaces all that follows the `=` of every line. */
  masksValues: boolean;
  /** The files that `w` writes. */
  writes: string[];
}

function readScript(text: string): Script {
  const script: Script = { inserted: [], removed: [], masksValues: false, writes: [] };
  let at = 0;
  const upTo = (delimiter: string): string => {
    const start = at;
    while (at < text.length && text[at] !== delimiter) at += text[at] === "\\" ? 2 : 1;
    return text.slice(start, at++);
  };
  while (at < text.length) {
    const command = text[at++];
    if (command === "/") upTo("/");
    else if (command === "\\") upTo(text[at++]);
    else if (command === "s" || command === "y") {
      const delimiter = text[at++];
      const [pattern, replacement] = [upTo(delimiter), upTo(delimiter)];
      script.inserted.push(replacement);
      script.removed.push(pattern);
      script.masksValues ||= masksValue(pattern, replacement);
      while (at < text.length && "gpiImMe".includes(text[at])) at++;
    } else if ("aic".includes(command)) script.inserted.push(upTo("\n").replace(/^\\?\s*/, ""));
    else if ("wW".includes(command)) script.writes.push(upTo("\n").trim());
    else if ("#rR".includes(command)) upTo("\n");
    else if (":btT".includes(command)) { while (at < text.length && !";\n".includes(text[at])) at++; }
  }
  return script;
}

/** As in `s/=.+/=hidden/`. A pattern that names one variable leaves the others showing. */
function masksValue(pattern: string, replacement: string): boolean {
  const [, name] = /^(.{0,40})=(?:\\?\))?\.(?:\*|\\?\+)\$?$/.exec(pattern) ?? [];
  return name !== undefined && !/\w\w/.test(name.replace(/\[.*\]/, "")) && !replacement.includes("&");
}

function edit(call: Invocation): void {
  let files = call.operands;
  // BSD sed takes the backup suffix as a word of its own.
  if (call.has("-i") && !call.value("-i") && /^(?:\.\w+)?$/.test(files[0]?.text) && files.length > 1) {
    if (files[0].text === "" || !call.has("-e", "-f")) files = files.slice(1);
  }
  const parts = [...call.values("-e"), ...call.values("-f").map((file) => call.read(file))];
  const code = joined(parts.length > 0 ? parts : files.slice(0, 1), "\n");
  if (parts.length === 0) files = files.slice(1);
  const { inserted, removed, masksValues, writes } = readScript(code.text);
  call.run.isOpaque ||= !isKnown(code.text);
  const [text, replaces] = [inserted, removed].map((lines) =>
    lines.join("\n").replace(/\\(.)/gs, (_, letter: string) => letter === "n" ? "\n" : letter)
  );
  // With `-n`, one command prints only the lines that its address or its own pattern matches.
  const picked = call.has("-n") && code.text.length < 200 &&
    /^(?:\/([^/]+)\/ ?(?:s\/[^/]*\/[^/]*\/)?|s([/|#])([^/|#]+)\2[^/|#]*\2)g?p$/.exec(code.text);
  const input = inputOf(call, files, picked ? { matching: [picked[1] ?? picked[3]] } : undefined);
  for (const file of writes) call.write(file, { content: transformed(input) });
  if (call.has("-i")) {
    for (const file of files) call.write(file, { how: "edit", content: derived(text, code), replaces });
  } else if (inserted.length === 0) call.print(someLinesOf(input, call));
  else if (!masksValues) call.print(transformedWith(derived(text, code), input));
}

export const sed: Program = {
  options: "-e|--expression= -f|--file= -i|-I|--in-place=? -n|--quiet|--silent -E|-r|--regexp-extended -l=",
  abbreviates: true,
  optionsFirst: true,
  isTransparent: true,
  does: edit,
};
