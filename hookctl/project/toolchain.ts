import type { ProjectFiles } from "./files.ts";

const NODE_LOCKFILES = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
};
const PYTHON_LOCKFILES = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile.lock": "pipenv" };
/** Where a Python project names its tools. */
export const PYTHON_FILES = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

/** Something about the project, and the file that shows it. */
export interface Detected {
  value: string;
  file: string;
}

export function nodeManagerOf(files: ProjectFiles): Detected | undefined {
  const declared = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(String(files.field("package.json", "packageManager")));
  return declared ? { value: declared[0], file: "package.json" } : managerOf(files, NODE_LOCKFILES);
}

export function pythonManagerOf(files: ProjectFiles): Detected | undefined {
  return managerOf(files, PYTHON_LOCKFILES);
}

function managerOf(files: ProjectFiles, lockfiles: Record<string, string>): Detected | undefined {
  const file = files.find(...Object.keys(lockfiles));
  return file ? { value: lockfiles[file], file } : undefined;
}

/** The command that runs the project's tests. A task that the project defines beats a language's own runner. */
export function testCommandOf(files: ProjectFiles): Detected | undefined {
  const script = files.field("package.json", "scripts", "test");
  const node = nodeManagerOf(files)?.value ?? "npm";
  const python = pythonManagerOf(files)?.value;
  const deno = files.find("deno.json", "deno.jsonc");
  const pytest = files.find("pytest.ini", "conftest.py") ?? files.findWith(/pytest/, ...PYTHON_FILES);
  const candidates: [value: string, file: string | false | undefined][] = [
    ["make test", files.findWith(/^test[ \t]*:(?!=)/m, "GNUmakefile", "Makefile", "makefile")],
    ["just test", files.findWith(/^@?test(?: [^:\n]*)?:(?!=)/m, "justfile", "Justfile")],
    [
      node === "bun" ? "bun run test" : `${node} test`,
      typeof script === "string" && !script.includes("no test specified") && "package.json",
    ],
    [deno && files.field(deno, "tasks", "test") ? "deno task test" : "deno test --permit-no-files", deno],
    ["cargo test", files.find("Cargo.toml")],
    ["go test ./...", files.find("go.mod")],
    ["python3 manage.py test", !pytest && files.find("manage.py")],
    [
      python ? `${python} run pytest -q` : "pytest -q",
      pytest ?? (files.find("tests", "test") && files.find(...PYTHON_FILES, "setup.py")),
    ],
    ["bundle exec rspec", files.find(".rspec")],
    ["mix test", files.find("mix.exs")],
    ["./gradlew test", files.find("gradlew")],
    ["mvn -q test", files.find("pom.xml")],
  ];
  const [value, file] = candidates.find(([, file]) => file) ?? [];
  return value && file ? { value, file } : undefined;
}
