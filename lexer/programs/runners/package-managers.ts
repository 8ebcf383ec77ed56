import type { Invocation, Program, Programs } from "../program.ts";
import { execPackage, nodePackages } from "./node-packages.ts";
import { wrapper } from "./wrappers.ts";

/** Runs a program in a Python project's environment. A script or a module goes to Python itself. */
function runsInEnvironment(call: Invocation): void {
  const { operands } = call;
  const first = operands[0]?.text ?? "";
  const python = call.has("--module") ? ["python", "-m"] : first === "-" || first.endsWith(".py") ? ["python"] : [];
  call.exec([...python.map((text) => ({ text })), ...operands], { cwd: call.value("--directory") });
}

function environmentManager(options: string): Program {
  return { options, subcommands: { run: { optionsEndAt: 1, does: runsInEnvironment } } };
}

const UV_OPTIONS = "--directory= --project= -p|--python= -w|--with= --with-editable= --with-requirements= --from= " +
  "--extra= --group= --only-group= --no-group= --package= --env-file= --index= -i|--index-url= --extra-index-url= " +
  "--config-file= --cache-dir= --color= -m|--module";
const tool: Program = { optionsEndAt: 1, does: (call) => execPackage(call, call.operands) };
const conda = environmentManager("-n|--name= -p|--prefix= --cwd|--directory= -c|--channel=");

export const programs: Programs = {
  ...nodePackages,
  uv: {
    options: UV_OPTIONS,
    subcommands: { run: { optionsEndAt: 1, does: runsInEnvironment }, tool: { subcommands: { run: tool } } },
  },
  uvx: { ...tool, options: UV_OPTIONS },
  "pip|pip3": {},
  pipx: { options: "--spec= --python= --pip-args= -i|--index-url=", subcommands: { run: tool } },
  poetry: environmentManager("-C|--directory= -P|--project="),
  pipenv: environmentManager("--python="),
  pdm: environmentManager("-p|--project= --venv="),
  hatch: environmentManager("-e|--env= -p|--project="),
  rye: environmentManager("--pyproject="),
  pixi: environmentManager("-e|--environment= --manifest-path="),
  conda,
  mamba: conda,
  micromamba: conda,
  "bundle|bundler": { subcommands: { "exec|e": wrapper("--gemfile="), "install|i": {} } },
  composer: { subcommands: { exec: wrapper("-d|--working-dir="), "install|i": {}, "remove|rm|uninstall": {} } },
};
