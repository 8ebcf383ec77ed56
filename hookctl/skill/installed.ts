import { attempt, nameFor, type Workspace, writeAtomically } from "../../gate/mod.ts";
import { dirname } from "../../lexer/mod.ts";
import { executablePath } from "../agents/claude/handlers.ts";
import type { Finding } from "../cli/finding.ts";
import { type FileNeeds, userFileNeeds } from "../edits/user-files.ts";
import { skillText } from "./mod.ts";

/** `foreign` is a file that the user wrote or changed. */
export type SkillState = "missing" | "current" | "stale" | "foreign";

const MARK = "\n<!-- Written by hookctl, which leaves this file alone once you change it. ";

export function skillPath({ config }: Workspace): string {
  return `${config}/skills/hookctl/SKILL.md`;
}

export function skillNeeds(workspace: Workspace): FileNeeds {
  return { read: userFileNeeds([skillPath(workspace)]).read, write: [`${workspace.config}/skills`] };
}

/** The mark holds a digest of all before it, which tells a file of any version from one that was edited. */
function marked(text: string): string {
  return `${text}${MARK}${nameFor(text)} -->\n`;
}

function currentText(workspace: Workspace): string {
  return marked(skillText(executablePath(workspace)));
}

export function skillState(workspace: Workspace): SkillState {
  const path = skillPath(workspace);
  const entry = attempt(() => Deno.lstatSync(path));
  if (!entry) return "missing";
  const text = entry.isFile && attempt(() => Deno.readTextFileSync(path));
  if (!text || text !== marked(text.slice(0, text.lastIndexOf(MARK)))) return "foreign";
  return text === currentText(workspace) ? "current" : "stale";
}

/** Writes the skill, unless the user has a file of that name. It returns what was there. */
export function installSkill(workspace: Workspace): SkillState {
  const state = skillState(workspace);
  if (state === "missing" || state === "stale") writeAtomically(skillPath(workspace), currentText(workspace), 0o644);
  return state;
}

/** Whether there was a skill of hookctl's to remove. */
export function removeSkill(workspace: Workspace): boolean {
  const state = skillState(workspace);
  if (state === "missing" || state === "foreign") return false;
  Deno.removeSync(skillPath(workspace));
  // The folder stays if the user keeps other files in it.
  attempt(() => Deno.removeSync(dirname(skillPath(workspace))));
  return true;
}

/** For `doctor`. The skill guards nothing, so a user may do without it. */
export function checkSkill(workspace: Workspace): Finding[] {
  const [check, path, state] = ["skill", skillPath(workspace), skillState(workspace)];
  if (state === "current") return [{ level: "PASS", check, message: `${path} is current.` }];
  if (state !== "stale") return [];
  const message = `${path} is stale: another version of hookctl wrote it, so it may teach the wrong rules.`;
  return [{ level: "WARN", check, message, fix: "Run `hookctl install`." }];
}
