// A request to a forge and a call of an MCP tool are alike: the operation's name says what is made, and fields hold
// its texts under much the same names everywhere.
import { partsOf } from "../destroys/words.ts";
import { UNKNOWN } from "../effects/value.ts";
import { branchOfRef, commitWording, type Wording } from "./wording.ts";

const READS = /\b(?:get|list|search|find|read|view|show|fetch|query|log|diff)\b/;
const REMARK = /\b(?:comments?|reviews?|notes?|repl(?:y|ies))\b/;
const POST = /\b(?:pulls?|prs?|mrs?|merge requests?|issues?|releases?)\b/;
const COMMIT = /\b(?:commits?|tags?|merges?)\b/;
const FILES = /\b(?:contents|files?)\b/;
const BODY = /^(?:body|description|notes)$/;

/** `field` gives the text of the field whose name matches. */
export function wordingOfFields(operation: string, field: (name: RegExp) => string | undefined): Wording {
  const words = partsOf(operation).join(" ");
  if (READS.test(words)) return {};
  if (/\b(?:create|new|rename)\b/.test(words) && /\b(?:branch|branches|refs?)\b/.test(words) && !COMMIT.test(words)) {
    const name = field(/^new_(?:name|branch)$/) ?? field(/^(?:branch|branch_name)$/) ?? field(/^(?:name|ref)$/);
    if (name !== undefined) return { newBranches: name[0] === UNKNOWN ? [name] : branchOfRef(name) };
  }
  const message = field(/^(?:commit_|squash_commit_|merge_commit_)?message$/);
  if (POST.test(words)) {
    const body = field(BODY) ?? message ?? UNKNOWN;
    if (REMARK.test(words)) return { message: body };
    const title = field(/^(?:title|commit_title|summary)$/) ?? (/release/.test(words) ? field(/^name$/) : undefined);
    return { title: title ?? UNKNOWN, message: body };
  }
  if (REMARK.test(words)) {
    return { message: /commit|^add comment$|^create add comment$/.test(words) ? field(BODY) : undefined };
  }
  if (COMMIT.test(words)) return commitWording(message ?? UNKNOWN);
  // A chat tool sends a file with a message too, but to no repository.
  const isInRepository = /\bcontents\b/.test(words) || field(/^(?:branch|repo|repository)$/) !== undefined;
  return message !== undefined && FILES.test(words) && isInRepository ? commitWording(message) : {};
}
