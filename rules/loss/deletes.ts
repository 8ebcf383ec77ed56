import {
  basename,
  type Change,
  dirname,
  displayed,
  type FileEffect,
  type Host,
  isInside,
  isKnown,
  mayTakeBelow,
  memoizeWeakly,
  pathsTaken,
  remembered,
  resolvePath,
  shortPath,
  takes,
  UNKNOWN_FOLDER,
  visibleTop,
} from "../../lexer/mod.ts";
import { placeOf, projectFolderAround } from "../match/places.ts";
import { realPathOf } from "../match/spellings.ts";
import { type Loss, Losses } from "./loss.ts";
import { isGenerated, isInCache, isOutput } from "./outputs.ts";
import type { Timeline } from "./timeline.ts";
import { addRepository, addUntracked, isSymlink, overlapOf, type Sweep } from "./untracked.ts";
import { isReplaced, shareOfWordsLost } from "./words.ts";

/** How many folder entries are looked at to turn a glob or a search into paths that git can be asked about. */
const MOST_WALKED = 2000;

const LONGEST_COMPARED = 1 << 20;

/** What deleting or replacing files would destroy. */
export function lossOfDelete(effect: FileEffect, timeline: Timeline): Loss {
  const { host } = timeline;
  if (effect.only?.empty || keepsContent(effect, host)) return false;
  // Moving a file somewhere first does not make it any less the only copy.
  const losses = [effect, ...timeline.movesInto(effect)].map((each) =>
    placeOf(each, host) === "project" ? lossInProject(each, timeline) : lossElsewhere(each, timeline)
  );
  return losses.includes(undefined) ? undefined : losses.find((loss) => loss) ?? false;
}

/** Whether a file is written again with most of what it holds, as when an agent rewrites it whole to change a part. */
function keepsContent({ path, content, how }: FileEffect, host: Host): boolean {
  const before = how === "replace" && content && isKnown(content.text)
    ? host.readText(path, LONGEST_COMPARED)
    : undefined;
  return before !== undefined && !isReplaced(shareOfWordsLost(before, content!.text));
}

/** The gate cannot look outside the project, so everything there counts as lost, except temp files and caches. */
function lossElsewhere(effect: FileEffect, timeline: Timeline): Loss {
  const { host } = timeline;
  const { path, remote, only, recursive } = effect;
  const names = path.split("/");
  const isScratch = (name: string): boolean => remote ? isOutput(name, "scratch") : SCRATCH.test(name);

  if (effect.ifUnset || lastNamesOf(effect).every(isScratch) || (remote && names.some(isGenerated))) return false;

  // A path with an unknown part is judged by the folder before that part.
  const unknownAt = names.findIndex((name) => !isKnown(name));
  const folder = unknownAt === -1 ? path : names.slice(0, unknownAt).join("/");
  if (unknownAt !== -1 && (!(recursive || only) || effect.chain)) return false;
  if (
    folder === "" ? !remote || !isKnown(path.slice(UNKNOWN_FOLDER.length)) : !isOutside({ ...effect, path: folder })
  ) {
    return false;
  }
  if (!recursive && !only && timeline.isGone(path, effect)) return false;
  return `whatever is at ${displayed(shortPath(realPathOf(effect, host), host))}`;

  function isOutside(known: FileEffect): boolean {
    return placeOf(known, host) === "outside" && !isInCache(realPathOf(known, host), host.realPath(host.home));
  }
}

/** The names, or patterns for them, of what an effect takes. */
function lastNamesOf({ path, only }: FileEffect): string[] {
  return only?.names ?? [basename(only ? only.glob ?? "*" : path)];
}

/** What programs leave behind wherever they run. */
const SCRATCH = /^(?:__pycache__|\.DS_Store)$|\.(?:pyc|pid|sock|lock)$/;

function lossInProject(given: FileEffect, timeline: Timeline): Loss {
  const { host } = timeline;
  const effect = { ...given, path: realPathOf(given, host) };
  const { path, only, recursive } = effect;
  const project = host.realPath(host.project);
  const root = isInside(path, project) ? project : projectFolderAround(path, host) ?? project;
  const kind = host.stat(path).kind;
  const isCache = isInCache(path, host.home) && !isInCache(root, host.home);
  if (kind === "missing" || isCache || timeline.isGone(given.path, given)) return false;
  if (!only && ((kind === "directory" && !recursive) || isSymlink(path, host))) return false;

  const losses = new Losses(host);
  const isTaken = (each: string, isDirectory: boolean): boolean =>
    (each === path ? !only : takes(effect, each, isDirectory)) && !timeline.isGone(each, given);
  const sweep: Sweep = {
    top: root,
    takes: isTaken,
    enters: (folder) => (folder === path || mayTakeBelow(effect, folder)) && !timeline.isGone(folder, given),
    sparesOwn: true,
  };
  const isDeclaredOutput = effect.chain !== undefined &&
    (lastNamesOf(effect).every((name) => isOutput(name, "scripted")) ||
      (path !== root && isOutput(basename(path), "scripted")));
  // A project's own clean-up script may delete ignored files that look compiled, such as `*.js`.
  const ofScript: Sweep = {
    ...sweep,
    takes: (each, isDirectory) => isTaken(each, isDirectory) && !isOutput(basename(each), "scripted"),
  };
  let isAnswered = true;
  for (const target of targetsOf(effect, root, timeline)) {
    const nested = basename(target) === ".git" ? dirname(target) : target;
    if (nested !== project && isTaken(target, true) && (nested === root || holdsRepository(nested, host))) {
      addRepository(nested, host, losses);
      continue;
    }
    const directory = visibleTop(target, host) ?? root;
    const changes = changesAround(target, directory, given, timeline);
    isAnswered &&= changes !== undefined;
    for (const change of changes ?? []) {
      const from = overlapOf(change.path, target);
      if (!from || losses.isFull || change.state === "deleted") continue;
      if (change.state === "untracked" || change.state === "ignored") {
        const isUnwanted = effect.chain && (change.state === "ignored" || !holdsRepository(directory, host));
        if (!isDeclaredOutput) addUntracked(change, from, isUnwanted ? ofScript : sweep, timeline, losses);
      } else if (isTaken(from, false) && !host.journal.authorshipOf(from).isOwn) {
        losses.add(from, change.state === "unverified" ? change.state : "modified");
      }
    }
    for (const module of submodulesOf(directory, host)) {
      if (isInside(module, target) && isTaken(module, true)) addRepository(module, host, losses);
    }
  }
  return losses.loss || (isAnswered ? losses.loss : undefined);
}

/** The paths to ask git about: what the effect takes, less known output. */
function targetsOf(effect: FileEffect, root: string, timeline: Timeline): string[] {
  const { host } = timeline;
  const { path, only, recursive } = effect;
  if (path.slice(root.length).split("/").some(isGenerated)) {
    const isRepository = !only && isGenerated(basename(path)) && !path.includes("/node_modules");
    return isRepository && holdsRepository(path, host) ? [path] : [];
  }
  if (!only) return [path];
  if (only.names?.every((name) => name.split("/").some(isGenerated)) || only.glob?.split("/").some(isGenerated)) {
    return [];
  }
  if (!timeline.spend(host.list(path)?.length ?? 0)) return [path];
  const enters = (name: string): boolean => name !== ".git" && !isGenerated(name);
  const { paths, complete } = pathsTaken({ ...effect, recursive: false }, host, { most: MOST_WALKED, enters });
  if (!complete) return [path];
  return paths.flatMap((taken) =>
    (recursive || !taken.isDirectory) && !isGenerated(basename(taken.path)) ? taken.path : []
  );
}

/** The changes that bear on a path. Without a repository, every file is untracked. */
function changesAround(path: string, directory: string, effect: FileEffect, timeline: Timeline): Change[] | undefined {
  // For a path in `build/`, git is asked about all of `build/`: it is output only if it holds no tracked file.
  const names = path.slice(directory.length).split("/");
  const outputAt = names.findIndex((name) => isOutput(name));
  const root = outputAt === -1 ? path : directory + names.slice(0, outputAt + 1).join("/");
  if (timeline.host.git.changes(directory, root, true) === null) return [{ path: root, state: "untracked" }];
  return timeline.changesAt(effect, { kind: "git", directory, paths: [{ root }] }, true, false);
}

function holdsRepository(folder: string, host: Host): boolean {
  const { kind } = host.stat(`${folder}/.git`);
  return kind === "directory" || kind === "file";
}

const knownSubmodules = memoizeWeakly((_: Host) => new Map<string, string[]>());

/** The checked-out submodules, of which `git status` says nothing. */
function submodulesOf(top: string, host: Host): string[] {
  return remembered(knownSubmodules(host), top, () => {
    const lines = host.readText(`${top}/.gitmodules`, 1 << 16)?.matchAll(/^[ \t]*path ?= ?(.+)/gm) ?? [];
    return Array.from(lines, ([, path]) => resolvePath(top, path.trim())).filter((path) => holdsRepository(path, host));
  });
}
