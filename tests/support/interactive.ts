import { clientProgram, scriptedModel } from "./client.ts";
import { spawn } from "./world.ts";

const COLUMNS = 80;
const ROWS = 60;
const DEADLINE_MILLISECONDS = 90_000;
const POLL_MILLISECONDS = 150;
const SETTLE_MILLISECONDS = 700;
const QUESTION = /^ ❯ 1\. Yes/m;

/**
 * Starts the real Claude Code client in a world as a person has it, on an 80-column terminal, against the scripted
 * model of `runClient`. It needs tmux. Declare it with `await using`, after the world.
 *
 * It returns `requests`, as `runClient` does, and:
 * - `type(text)`, which submits a prompt, and `press(...keys)`, which takes tmux's names of keys;
 * - `answer(isYes)`, which waits for a permission prompt, answers it, and returns the screen that showed it;
 * - `screen()`, the text on the terminal, with what has scrolled off it;
 * - `waitFor(pattern)`, which returns the screen once it shows a string or matches a regex.
 */
export async function openClient(world, script, { args = [], env = {} } = {}) {
  const program = await clientProgram();
  const model = scriptedModel(world, script);
  const { CLAUDE_PROJECT_DIR: _, ...ofWorld } = world.env;
  const options = { cwd: world.project, env: { ...ofWorld, LANG: "C.UTF-8", ...model.env, ...env } };
  const tmux = async (...words) => {
    const server = ["-u", "-f", "/dev/null", "-S", `${world.root}/tmux`];
    const { code, stdout, stderr } = await spawn("tmux", [...server, ...words], options);
    if (code !== 0) throw new Error(`tmux ${words[0]} failed: ${stderr}`);
    return stdout;
  };
  const screen = async () => (await tmux("capture-pane", "-p", "-S", "-")).trimEnd();
  const press = (...keys) => tmux("send-keys", ...keys);
  const waitFor = (pattern) =>
    poll(screen, (text) => typeof pattern === "string" ? text.includes(pattern) : pattern.test(text), pattern);
  const type = async (text) => {
    const countIn = (shown) => shown.replace(/\s/g, "").split(`❯${text.replace(/\s/g, "")}`).length;
    const before = countIn(await screen());
    await press("-l", "--", text);
    await poll(screen, (now) => countIn(now) > before, text);
    // An Enter that comes too soon after the text is taken as part of a paste.
    await sleep(SETTLE_MILLISECONDS);
    await press("Enter");
  };
  const answer = async (isYes) => {
    const asked = await waitFor(QUESTION);
    const sent = model.requests.length;
    // A question takes no keys in its first moments.
    const pressAndLook = async () => {
      await sleep(SETTLE_MILLISECONDS);
      const now = await screen();
      if (!QUESTION.test(now) || model.requests.length > sent) return true;
      await press(isYes ? "Enter" : "Escape");
    };
    await poll(pressAndLook, Boolean, `an answer to be taken on\n${asked}`);
    return asked;
  };
  const close = async () => {
    try {
      // The client writes to its home as it ends, so it must be gone before the world is removed.
      const [isDead, pid] = (await tmux("display-message", "-p", "#{pane_dead} #{pane_pid}")).trim().split(" ");
      if (isDead === "0") Deno.kill(Number(pid), "SIGTERM");
      await poll(() => tmux("display-message", "-p", "#{pane_dead}"), (state) => state.trim() === "1", "the end");
    } finally {
      await tmux("kill-server").finally(model[Symbol.asyncDispose]);
    }
  };

  skipFirstQuestions(world, model.env.ANTHROPIC_API_KEY);
  const tools = new Set(["Bash", ...script.flatMap((step) => step.tool ?? [])]);
  const command = [program, "--permission-mode", "default", "--allowedTools", [...tools].join(","), ...args];
  try {
    await tmux(
      ...["set-option", "-g", "remain-on-exit", "on", ";"],
      ...["new-session", "-d", "-x", `${COLUMNS}`, "-y", `${ROWS}`, ...command],
    );
    await waitFor(/^❯/m);
  } catch (error) {
    await close().catch(() => {});
    throw error;
  }
  return { requests: model.requests, type, press, answer, screen, waitFor, [Symbol.asyncDispose]: close };
}

/** Answers what the client asks on its first start: the tour, trust in the folder, and whether to use the key. */
function skipFirstQuestions(world, key) {
  const file = "~/.claude.json";
  world.write({
    [file]: {
      ...world.exists(file) ? JSON.parse(world.read(file)) : {},
      hasCompletedOnboarding: true,
      projects: { [world.project]: { hasTrustDialogAccepted: true } },
      customApiKeyResponses: { approved: [key], rejected: [] },
    },
  });
}

async function poll(read, isReady, awaited) {
  const deadline = Date.now() + DEADLINE_MILLISECONDS;
  while (true) {
    const text = await read();
    if (isReady(text)) return text;
    if (Date.now() > deadline) throw new Error(`waited in vain for ${awaited}:\n${text}`);
    await sleep(POLL_MILLISECONDS);
  }
}

function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
