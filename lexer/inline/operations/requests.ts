import { isKnown, UNKNOWN } from "../../effects/value.ts";
import { reportRequest, splitUrl } from "../../programs/shared/requests.ts";
import type { Interpreter } from "../interpreter.ts";
import { type InlineValue, NOTHING } from "../values.ts";
import type { CallSite, ForeignCall, Operations } from "./operation.ts";

const METHOD = /^(?:get|post|put|patch|delete)$/i;
const ABSOLUTE = /^https?:\/\//;
const BODY_FIELDS = ["data", "json", "body", "files"];

function report(interpreter: Interpreter, url: string, method: string | undefined, bodies: InlineValue[]): void {
  const { host } = splitUrl(url);
  if (!ABSOLUTE.test(url) && (isKnown(url[0] ?? "") || !url.includes("/"))) return;
  // An address from the environment mostly falls back on the one that the code names.
  if (!host && /\/\/(?:localhost|127\.0\.0\.1)\b/.test(interpreter.code.text)) return;
  const call = interpreter.here();
  if (host) call.report({ kind: "fetch", host, span: interpreter.code.span });
  const documents = bodies.map((body) => body.fields?.get("query") ?? body).filter(({ fields }) => !fields);
  reportRequest(call, url, { method: method && isKnown(method) ? method : undefined, bodies: documents });
}

function request({ interpreter, call, first, args, fields, option }: CallSite, method?: string): InlineValue {
  // A credential in a header is no leak, but one in the body is.
  const options = args[1]?.fields ?? fields;
  const bodies = BODY_FIELDS.flatMap((name) => options?.get(name) ?? []);
  if (args[1] && !args[1].fields) bodies.unshift(args[1]);
  report(interpreter, (args[0] ?? option("url") ?? first).text, method ?? option("method")?.text, bodies);
  call.send(interpreter.join(bodies));
  // Rules see the response as the output of a program `fetch`, like any download.
  return { text: UNKNOWN, from: [{ ...call.run, program: "fetch" }] };
}

export const requestOperations = {
  request: (site) => request(site),
  requestDelete: (site) => request(site, "DELETE"),
} satisfies Operations;

/**
 * Reports the request that a call of any other HTTP client makes: one that names a method and a URL. Returns the
 * address that a client which it makes starts its paths with.
 */
export function callHttpClient(
  interpreter: Interpreter,
  { method, receiver, args, fields }: ForeignCall,
): string | undefined {
  const option = (...names: string[]): InlineValue | undefined =>
    names.map((name) => fields?.get(name) ?? args.find((each) => each.fields?.has(name))?.fields?.get(name)).find(
      Boolean,
    );
  const isNamedFirst = method === "request" && METHOD.test(args[0]?.text ?? "");
  const verb = METHOD.test(method) ? method : isNamedFirst ? args[0].text : option("method")?.text;
  const server = /^HTTPS?Connection$/.test(method) ? args[0] : option("hostname", "host");
  const base = option("baseURL", "base_url", "baseUrl", "prefixUrl")?.text ??
    (server && (verb || method.startsWith("HTTP")) ? `https://${server.text}` : receiver.baseUrl);
  if (!verb || !METHOD.test(verb)) return base;
  const owner = receiver.madeBy ?? receiver.name ?? "";
  // A crawler keeps URLs as keys.
  if (/(?:Set|Map|Redis)$|[Cc]ache/.test(owner)) return;
  const { text } = option("url", "path") ?? args[isNamedFirst ? 1 : 0] ?? NOTHING;
  const url = base && !ABSOLUTE.test(text) ? `${base.replace(/\/$/, "")}/${text.replace(/^\//, "")}` : text;
  // With an unknown start, it may as well be a key or a file's path.
  const isClient = base ||
    /(?:^|\.)(?:axios|got|ky|requests|httpx|Session|\w*Client)$/.test(owner);
  if (ABSOLUTE.test(url) || isClient) {
    const body = option(...BODY_FIELDS) ?? (isNamedFirst ? undefined : args[1]);
    report(interpreter, url, verb.toUpperCase(), body ? [body] : []);
  }
}
