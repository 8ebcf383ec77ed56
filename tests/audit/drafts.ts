import "../support/language.ts";
import { findingsIn } from "../../hookctl/verbs/audit/findings.ts";
import { readDocument } from "../../hookctl/verbs/audit/prose/blocks.ts";

const REACH = { layer: "project", folder: "", isPartial: false };

export function findingsOf(text, { paths = [], ...reach } = {}) {
  const setting = { file: "CLAUDE.md", reach: { ...REACH, ...reach }, paths, testCommand: "make test" };
  return findingsIn(readDocument(text), setting);
}

export function draftsOf(text, options) {
  return findingsOf(text, options).flatMap((finding) => finding.proposals).flatMap((proposal) => proposal.drafts);
}
