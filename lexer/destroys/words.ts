import { STRONG_VERBS, WEAK_VERBS } from "../programs/shared/destroying-verbs.ts";

type Test = (word?: string) => boolean;

/** A test for any of these words, which are space-separated. */
export function oneOf(words: string): Test {
  const set = new Set<string | undefined>(words.split(" "));
  return (word) => set.has(word);
}

/** Like {@link oneOf}, and for their plurals. */
function nouns(words: string): Test {
  const has = oneOf(words);
  return (word = "") => has(word) || has(word.replace(/s$/, "")) || has(word.replace(/ies$/, "y").replace(/es$/, ""));
}

/** The words of `deleteBucket`, `drop-database` or `kv:purge_all`, in lower case. */
export function partsOf(name: string): string[] {
  return name.replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, "$1$2 ").toLowerCase().match(/[a-z\d]+/g) ?? [];
}

export const isStrongVerb: Test = oneOf(STRONG_VERBS);
export const isDestroyingVerb: Test = oneOf(`${STRONG_VERBS} ${WEAK_VERBS}`);

/** After one of these, a destroying verb is only a name or a topic: `get job delete-carts`, `undo_delete`. */
export const isOtherVerb: Test = oneOf(
  "get list ls show describe read view cat inspect info status help explain find grep count check validate verify " +
    "lint format fmt test bench simulate preview estimate can is add create new init generate gen g make install set put " +
    "edit rename enable disable cancel undo abort restore recover send ask say echo print drag click checkout switch " +
    "diff why chat prompt produce consume pub sub enqueue press hover references definition diagnostics",
);

/** Things that are quickly made again, or are a small part of a document or a screen. */
export const isCheap: Test = nouns(
  "cache cookie session process pod breakpoint watchpoint scroll pit label tag tagging reaction comment assignee " +
    "reviewer watcher star starred bookmark highlight selection notification todo line text char character word " +
    "paragraph slide cell range symbol import element shape annotation marker tab window pane down venv virtualenv " +
    "emulator simulator toolchain worktree clipboard transient",
);

/** These make anything cheap: `delete_temp_table`, `clear_local_storage`. */
export const isCheapKind: Test = oneOf(
  "local temp tmp temporary pending draft mock browser browsing console form sticky",
);

/** A first subcommand or a server that holds the program's own settings, or a drawing or page that is being edited. */
export const isCheapArea: Test = oneOf(
  "config configure settings alias aliases plugin plugins extension extensions completion profile hooks cache docker " +
    "podman playwright puppeteer selenium chrome devtools editor figma excalidraw drawio blender unity unreal godot " +
    "debugger browser",
);

/** Things that `remove` only takes off a list, from where they can be added again. */
export const isListed: Test = nouns(
  "package pkg dependency dep module mod component platform library lib tool target remote source link path skill mcp",
);

/** Things that hold data, or that others rely on. */
export const isLasting: Test = nouns(
  "database db table collection index indice schema keyspace dataset data record document bucket volume disk store kv " +
    "snapshot backup queue topic stream offset cluster instance server vm machine deployment service app application " +
    "site stack release chart namespace project workspace environment env secret key credential certificate lease " +
    "variable var account user tenant org organization team repository repo branch domain dns zone channel " +
    "subscription vault migrate rule policy group version trash factory",
);
