// The rule language in Claude Code's words, with every lazy module loaded so that tests can call it directly.
import { claude } from "../../gate/mod.ts";
import { loadLazyModules } from "../../lexer/mod.ts";
import * as rules from "../../rules/mod.ts";

await loadLazyModules();

export const validate = (text) => rules.validate(text, claude);
export const jsonSchema = () => rules.jsonSchema(claude);
export const prove = (rule, folders) => rules.prove(rule, claude, folders);
export const eventOfExample = (example, event, folders) => rules.eventOfExample(example, event, folders, claude);
export { exampleHost } from "../../mod.ts";
