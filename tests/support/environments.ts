/** A preload that leaves a mark if it runs, and prints a line, which makes the client drop the gate's answer. */
export const PRELOAD = 'console.log("loaded"); require("node:fs").writeFileSync(`${__dirname}/../preloaded`, "");';

/** Ways to leave an .npmrc with which Deno does not start. */
export const BROKEN_NPMRC = {
  "an unset variable": (path) => Deno.writeTextFileSync(path, "@corp:registry=${UNSET}\n"),
  "a Latin-1 byte": (path) => Deno.writeFileSync(path, new Uint8Array([0x23, 0xe9, 0x0a])),
  "a folder": (path) => Deno.mkdirSync(path),
};
