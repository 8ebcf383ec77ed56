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
