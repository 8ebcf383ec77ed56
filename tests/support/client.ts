import { npmPackage } from "./packages.ts";
import { spawn } from "./world.ts";

const CLIENT = "@anthropic-ai/claude-code@2.1.358";
const DEADLINE_MILLISECONDS = 90_000;

/** A step of a script: the model runs a shell command. */
export const bash = (command) => ({ tool: "Bash", input: { command } });

/**
 * Runs the real Claude Code client in a world, unattended, against a scripted model on loopback. Each step of the
 * script is one answer: `{ tool, input }` calls a tool, and a string is said and ends the turn. After the last step the
 * model says "Done.". The tools that the script calls are allowed, so only a hook or a deny rule stops them.
 *
 * It returns `results` (`{ text, isError }` for each call, as the model got it), `requests` (the body of each request
 * to the model), `denials` (the refused calls), `rows` (the client's own output) and `stderr`.
 */
export async function runClient(world, script, { prompt = "go", args = [], env = {}, cwd = world.project } = {}) {
  const program = await clientProgram();
  const model = scriptedModel(world, script);
  const { requests } = model;
  try {
    const tools = new Set(["Bash", ...script.flatMap((step) => step.tool ?? [])]);
    const { CLAUDE_PROJECT_DIR: _, ...ofWorld } = world.env;
    const { code, stdout, stderr } = await spawn(program, [
      ...["-p", prompt, "--output-format", "stream-json", "--verbose", "--include-hook-events"],
      ...["--permission-mode", "default", "--allowedTools", [...tools].join(","), ...args],
    ], {
      cwd,
      signal: AbortSignal.timeout(DEADLINE_MILLISECONDS),
      env: { ...ofWorld, ...model.env, ...env },
    });
    const rows = stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
    const last = rows.findLast(({ type }) => type === "result");
    if (!last) throw new Error(`the client ended with code ${code} and no result: ${stderr}`);
    return { results: resultsIn(requests.at(-1)), requests, denials: last.permission_denials, rows, stderr };
  } finally {
    await model[Symbol.asyncDispose]();
  }
}

/** The scripted model alone. `env` points a client at it. Declare it with `await using`. */
export function scriptedModel(world, script) {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (new URL(request.url).pathname !== "/v1/messages") return new Response("{}", { status: 404 });
    const body = await request.json();
    // A request without tools is one of the client's own errands, such as naming the session.
    if (!body.tools?.length) return answer("Done.", body.model);
    return answer(script[requests.push(body) - 1] ?? "Done.", body.model);
  });
  Deno.mkdirSync(`${world.root}/tmp`, { recursive: true });
  const env = {
    TMPDIR: `${world.root}/tmp`,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.addr.port}`,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  return { requests, env, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** The native program, which comes in a package of its own for each platform. */
export async function clientProgram() {
  const scope = `${await npmPackage(CLIENT)}/@anthropic-ai`;
  const names = [...Deno.readDirSync(scope)].map(({ name }) => name).sort();
  return `${scope}/${names.find((name) => name.startsWith("claude-code-"))}/claude`;
}

function answer(step, model) {
  const isCall = typeof step !== "string";
  const id = crypto.randomUUID().replaceAll("-", "");
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = isCall
    ? [
      { type: "tool_use", id: `toolu_${id}`, name: step.tool, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
    ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: step }];
  const events = {
    message_start: { message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage } },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: isCall ? "tool_use" : "end_turn" }, usage },
    message_stop: {},
  };
  const body = Object.entries(events).map(([type, data]) =>
    `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`
  );
  return new Response(body.join(""), { headers: { "content-type": "text/event-stream" } });
}

function resultsIn(request) {
  const blocks = request?.messages.flatMap(({ content }) => content) ?? [];
  return blocks.filter(({ type }) => type === "tool_result").map(({ content, is_error }) => ({
    text: typeof content === "string" ? content : content.map(({ text }) => text ?? "").join("\n"),
    isError: is_error === true,
  }));
}
