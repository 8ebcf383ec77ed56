import type { Spelling } from "../../effects/effect.ts";
import type { Invocation, Program, Programs } from "../program.ts";
import { execPackage, nodePackages } from "./node-packages.ts";
import { withScripts } from "./script-spellings.ts";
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
  "--config-file= --cache-dir= --color= -m|--module --frozen --locked --no-sync --isolated --no-project --no-dev " +
  "--all-extras --all-groups --active";
const PIP_OPTIONS = "-r|--requirement|--requirements= -c|--constraint|--constraints= -e|--editable= -t|--target= " +
  "-i|--index-url= -f|--find-links= -U|--upgrade -y|--yes -q|--quiet";
const tool: Program = { optionsEndAt: 1, does: (call) => execPackage(call, call.operands) };
const conda = environmentManager("-n|--name= -p|--prefix= --cwd|--directory= -c|--channel=");

export const programs: Programs = {
  ...nodePackages,
  uv: {
    options: UV_OPTIONS,
    subcommands: {
      run: { optionsEndAt: 1, does: runsInEnvironment },
      tool: { subcommands: { run: tool, "list|ls": {}, "upgrade|update": {} } },
      pip: { options: PIP_OPTIONS, subcommands: { "list|ls": {} } },
      "sync": { options: "-U|--upgrade -P|--upgrade-package=" },
      "lock": { options: "-U|--upgrade -P|--upgrade-package=" },
      "venv|virtualenv|v": {
        options: "-c|--clear --seed --prompt=",
        does: (call) =>
          void (call.has("--clear") && call.remove(call.operands.at(-1) ?? ".venv", { recursive: true, only: {} })),
      },
    },
  },
  uvx: { ...tool, options: UV_OPTIONS },
  "pip|pip3": {
    options: PIP_OPTIONS,
    openOptions: true,
    // `-e .` and `-r requirements.txt` name what is installed, as operands do.
    spellings({ operands, subcommands, flags }): Spelling[] {
      const sources = flags.flatMap(({ names: [name], value }) => value && /^-[er]$/.test(name) ? [value] : []);
      return sources.length > 0 ? [{ operands: operands.toSpliced(1, 0, ...sources.slice(0, 32)), subcommands }] : [];
    },
  },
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
  "composer|composer.phar": withScripts({
    options: "-d|--working-dir= -n|--no-interaction -W|--with-all-dependencies",
    openOptions: true,
    subcommands: {
      exec: wrapper(""),
      "run|run-script": {},
      "install|i": {},
      "update|u|upgrade": {},
      "require|r|req": {},
      "remove|rm|uninstall": {},
      "show|info": {},
      "depends|why": {},
      "self-update|selfupdate": {},
      "dump-autoload|dumpautoload": {},
      "clear-cache|clearcache|cc": {},
    },
  }, {
    allBut: "archive audit browse bump check-platform-reqs config create-project diagnose fund global help home init " +
      "licenses list outdated prohibits reinstall search status suggests validate why-not",
  }),
};
