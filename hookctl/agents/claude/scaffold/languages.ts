/** The pieces of a scaffold in one language. Each uses only the language's standard library. */
export interface Language {
  /** The program that runs it. */
  program: string;
  extension: string;
  comment: string;
  imports(uses: { patterns: boolean; paths: boolean; runs: boolean; logs: boolean }): string;
  constant(name: string, literal: string): string;
  /** `applies`, which searches that field of the payload for `PATTERNS`. */
  applies(field: string[]): string;
  /** `run`, which runs `COMMAND` and gives its success and the end of its output. */
  run: string;
  /** `decide`, which returns a text for the agent or nothing. */
  decide: Record<
    "match" | "matchAndCheck" | "check" | "commandContext" | "context" | "notify" | "log" | "nothing",
    string
  >;
  main(parts: MainParts): string;
}

export interface MainParts {
  /** The JSON answer, with the variable `text` in it. */
  json?: string;
  /** The answer is also the text on stderr and exit 2. */
  exits: boolean;
  failsClosed: boolean;
  isStop: boolean;
}

const lines = (...each: (string | false | undefined)[]): string =>
  each.filter((line) => typeof line === "string").join("\n");
const NO_OBJECTION = 'No objection is no output. An "allow" would skip the user\'s permission prompt.';
const ONE_MORE_TURN = "The agent was sent back once already; again would be a loop.";
const TO_WRITE = "Nothing is done yet. Return a text for the agent, or nothing.";

const python: Language = {
  program: "python3",
  extension: "py",
  comment: "#",
  imports: ({ patterns, runs, logs }) =>
    ["json", "os", patterns && "re", runs && "subprocess", "sys", logs && "time"]
      .filter(Boolean).map((name) => `import ${name}`).join("\n"),
  constant: (name, literal) => `${name} = ${literal}`,
  applies: ([first, second]) =>
    lines(
      "def applies(event):",
      second === "file_path"
        ? lines(
          '    path = event["tool_input"].get("file_path") or event["tool_input"]["notebook_path"]',
          '    subject = os.path.relpath(path, os.environ["CLAUDE_PROJECT_DIR"])',
        )
        : second
        ? `    subject = event["${first}"]["${second}"]`
        : `    subject = ${
          first === "prompt" ? 'event["prompt"]' : 'json.dumps(event["tool_input"], ensure_ascii=False)'
        }`,
      "    return any(re.search(pattern, subject) for pattern in PATTERNS)",
    ),
  run: `def run(event):
    # The file's name travels in the environment, so it stays one literal word.
    file = event.get("tool_input", {}).get("file_path", "")
    if file and event["hook_event_name"] == "PostToolUse" and not os.path.exists(file):
        return True, ""
    done = subprocess.run(
        COMMAND, shell=True, cwd=os.environ["CLAUDE_PROJECT_DIR"], env=dict(os.environ, FILE=file),
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )
    output = done.stdout.decode(errors="replace")[-2000:]
    if done.returncode == 127:
        raise RuntimeError(output)
    return done.returncode == 0, output`,
  decide: {
    check:
      'def decide(event):\n    passed, output = run(event)\n    if not passed:\n        return MESSAGE + "\\n" + output',
    match: "def decide(event):\n    if applies(event):\n        return MESSAGE",
    matchAndCheck:
      'def decide(event):\n    passed, output = run(event) if applies(event) else (True, "")\n    if not passed:\n        return MESSAGE + "\\n" + output',
    commandContext: "def decide(event):\n    return run(event)[1]",
    context: "def decide(event):\n    return MESSAGE",
    notify: "def decide(event):\n    run(event)",
    nothing: `def decide(event):\n    # ${TO_WRITE}\n    return None`,
    log: `def decide(event):
    # Commands can hold secrets, so the log is private and outside the project.
    folder = os.path.join(os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude"), "hook-logs")
    os.makedirs(folder, exist_ok=True)
    tool_input = event.get("tool_input", {})
    row = {
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "event": event["hook_event_name"],
        "cwd": event["cwd"],
        "tool": event.get("tool_name"),
        "subject": tool_input.get("command") or tool_input.get("file_path") or event.get("prompt") or event.get("message"),
    }
    with open(os.open(os.path.join(folder, LOG), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "w") as log:
        log.write(json.dumps(row) + "\\n")`,
  },
  main: ({ json, exits, failsClosed, isStop }) =>
    lines(
      "try:",
      "    event = json.load(sys.stdin.buffer)",
      isStop && `    # ${ONE_MORE_TURN}`,
      `    text = ${isStop ? 'None if event["stop_hook_active"] else ' : ""}decide(event)`,
      "except Exception as error:",
      failsClosed
        ? '    text = f"{sys.argv[0]} failed, so it refuses: {error!r}"'
        : '    sys.exit(f"{sys.argv[0]} failed: {error!r}")',
      Boolean(json || exits) && `\n# ${NO_OBJECTION}\nif text:`,
      json && `    print(json.dumps(${json}))`,
      exits && "    print(text, file=sys.stderr)\n    sys.exit(2)",
    ),
};

const node: Language = {
  program: "node",
  extension: "mjs",
  comment: "//",
  imports: ({ paths, runs, logs }) =>
    lines(
      runs && 'import { spawnSync } from "node:child_process";',
      'import fs from "node:fs";',
      (paths || logs) && 'import path from "node:path";',
    ),
  constant: (name, literal) => `const ${name} = ${literal};`,
  applies: ([first, second]) =>
    lines(
      "function applies(event) {",
      second === "file_path"
        ? lines(
          "  const file = event.tool_input.file_path ?? event.tool_input.notebook_path;",
          "  const subject = path.relative(process.env.CLAUDE_PROJECT_DIR, file);",
        )
        : `  const subject = ${
          second ? `event.${first}.${second}` : first === "prompt" ? "event.prompt" : "JSON.stringify(event.tool_input)"
        };`,
      "  return PATTERNS.some((pattern) => subject.match(pattern));",
      "}",
    ),
  run: `function run(event) {
  // The file's name travels in the environment, so it stays one literal word.
  const FILE = event.tool_input?.file_path ?? "";
  if (FILE && event.hook_event_name === "PostToolUse" && !fs.existsSync(FILE)) return { passed: true, output: "" };
  const options = { shell: true, cwd: process.env.CLAUDE_PROJECT_DIR, env: { ...process.env, FILE }, maxBuffer: Infinity };
  const { status, stdout, stderr, error } = spawnSync(COMMAND, options);
  const output = \`\${stdout}\${stderr}\`.slice(-2000);
  if (error || status === 127) throw error ?? new Error(output);
  return { passed: status === 0, output };
}`,
  decide: {
    check:
      "function decide(event) {\n  const { passed, output } = run(event);\n  if (!passed) return `${MESSAGE}\\n${output}`;\n}",
    match: "function decide(event) {\n  if (applies(event)) return MESSAGE;\n}",
    matchAndCheck:
      "function decide(event) {\n  if (!applies(event)) return;\n  const { passed, output } = run(event);\n  if (!passed) return `${MESSAGE}\\n${output}`;\n}",
    commandContext: "function decide(event) {\n  return run(event).output;\n}",
    context: "function decide(event) {\n  return MESSAGE;\n}",
    notify: "function decide(event) {\n  run(event);\n}",
    nothing: `function decide(event) {\n  // ${TO_WRITE}\n}`,
    log: `function decide(event) {
  // Commands can hold secrets, so the log is private and outside the project.
  const folder = path.join(process.env.CLAUDE_CONFIG_DIR || path.join(process.env.HOME, ".claude"), "hook-logs");
  fs.mkdirSync(folder, { recursive: true });
  const subject = event.tool_input?.command ?? event.tool_input?.file_path ?? event.prompt ?? event.message;
  const row = { time: new Date(), event: event.hook_event_name, cwd: event.cwd, tool: event.tool_name, subject };
  fs.appendFileSync(path.join(folder, LOG), \`\${JSON.stringify(row)}\\n\`, { mode: 0o600 });
}`,
  },
  main: ({ json, exits, failsClosed, isStop }) =>
    lines(
      "let text;",
      "try {",
      '  const event = JSON.parse(fs.readFileSync(0, "utf8"));',
      isStop && `  // ${ONE_MORE_TURN}`,
      `  ${isStop ? "if (!event.stop_hook_active) " : ""}text = decide(event);`,
      "} catch (error) {",
      failsClosed
        ? "  text = `${process.argv[1]} failed, so it refuses: ${error}`;"
        : "  console.error(`${process.argv[1]} failed: ${error}`);\n  process.exitCode = 1;",
      "}",
      Boolean(json || exits) && `\n// ${NO_OBJECTION}\nif (text) {`,
      json && `  console.log(JSON.stringify(${json}));`,
      exits && "  console.error(text);\n  process.exitCode = 2;",
      Boolean(json || exits) && "}",
    ),
};

export const LANGUAGES: Record<string, Language> = { python, node };
