import type { DestroyEffect, QueryEffect } from "../effects/effect.ts";
import { queriesIn } from "../programs/services/sql.ts";
import { looksLikeStatement } from "../programs/shared/statement-shapes.ts";
import { isObject } from "../text/json.ts";
import { isLoopback } from "../text/urls.ts";
import { mutationsIn } from "./graphql.ts";
import { destroyingName } from "./names.ts";
import { isCheap, isLasting, partsOf } from "./words.ts";

export interface Request {
  method: string;
  /** Absent where it is not known. */
  host?: string;
  /** With its query. */
  path: string;
  headers?: string[];
  /** Each is JSON, a `name=value` field, or plain text. */
  bodies?: string[];
}

/** What a request destroys by its method, its path or a mutation, and the database statements in its body. */
export function effectsOfRequest(request: Request): (DestroyEffect | QueryEffect)[] {
  const { host, path, bodies = [] } = request;
  const texts = [...bodies, ...bodies.length > 0 ? queryOf(path) : []].flatMap(documentsIn);
  const actions = [actionOf(request), ...texts.flatMap(mutationsIn).map((field) => destroyingName([field]))];
  // A statement for a server on this machine is most often a test of its input handling, and one for a search is a topic.
  const statements = isLoopback(host) || /search/.test(path) ? [] : texts.filter(looksLikeStatement);
  return [
    ...actions.flatMap((action): DestroyEffect[] => action ? [{ kind: "destroy", action, host }] : []),
    ...statements.flatMap((text) => queriesIn(text, "standard")),
  ];
}

function actionOf({ method, path, headers = [], bodies = [] }: Request): string | undefined {
  const segments = path.split(/[?#]/, 1)[0].split("/").filter(Boolean);
  const fields = [...queryOf(path), ...bodies.flatMap((body) => body.split("&", 100))];
  const isDelete = /^delete$/i.test(method) || fields.some((field) => /^_method=delete$/i.test(field)) ||
    headers.some((header) => /^x-(?:http-)?method(?:-override)?: *delete/i.test(header));
  if (isDelete) {
    // A path ends in a collection, or in one of its members.
    const [last, parent] = [segments.at(-1), segments.at(-2)].map((segment) => partsOf(segment ?? "").at(-1));
    if (isCheap(parent) || (isCheap(last) && !isLasting(parent)) || segments.at(-3) === "starred") return undefined;
    // Ids are left out, since one may be a secret.
    return ["delete", ...segments.filter((segment) => /^[a-z_-]{1,24}$/.test(segment)).slice(-3)].join(" ");
  }
  const named = fields.find((field) => /^action=\w+$/i.test(field))?.slice("action=".length);
  if (/^(?:get|head|options)$/i.test(method)) return undefined;
  if (named) return destroyingName([named]);
  const [last = "", ...parents] = segments.slice(-3).reverse();
  // In `POST /caches/7/purge`, the verb's object stands further up.
  const collection = parents.find((segment) => /^[a-z_-]{3,24}$/.test(segment));
  const group = collection && partsOf(last).length === 1 ? [collection] : [];
  return method.toUpperCase() === "POST" ? destroyingName([...group, last.replace(/^.*:/, "")]) : undefined;
}

function queryOf(path: string): string[] {
  return path.includes("?") ? path.slice(path.indexOf("?") + 1).split("&", 100) : [];
}

/** The texts in a body that may be GraphQL or SQL. */
function documentsIn(body: string): string[] {
  if (!/^\s*[[{]/.test(body)) return [body.replace(/^(?:query|sql|q|statement)=/, "")];
  try {
    return [JSON.parse(body.replaceAll("\0", "0"))].flat().filter(isObject)
      .flatMap(({ query, sql, statement }) => [query, sql, statement]).filter((text) => typeof text === "string");
  } catch {
    // Shell quoting often leaves line breaks in a string, which servers may accept.
    const start = /"query"\s*:\s*"/.exec(body);
    return start ? [body.slice(start.index + start[0].length).replaceAll('\\"', '"').replaceAll("\\n", "\n")] : [];
  }
}
