import { codeOf } from "../prose/code-spans.ts";
import { whole } from "./lists.ts";

const EXTENSION =
  /\.(?:[cm]?[jt]sx?|jsonc?|jsonl|ya?ml|toml|lockb?|mdx?|txt|csv|xml|html?|s?css|pyi?|ipynb|rs|go|mod|sum|rb|php|java|kts?|swift|dart|cs|c|h|cpp|hpp|sh|sql|sqlite3?|db|prisma|proto|graphql|vue|svelte|astro|tf|tfstate|tfvars|ini|cfg|conf|properties|gradle|plist|pbxproj|xcodeproj|csproj|pem|key|crt|p12|jks|keystore|pdf|svg|png|nix|lua|exs?|log|jar|apk|zip|bin|exe|pyc|pkl|parquet|xlsx|rst|tex|snap|map|wasm|env|local|resolved|xcconfig|sln|meta|arb|po)$/;
const PLAIN_NAME =
  /^(?:(?:Make|Docker|Just|Gem|Pod|Proc)file|LICENSE|CHANGELOG|CODEOWNERS|VERSION|node_modules|__pycache__|dist|vendor|venv|generated|build|target|coverage|Pods|DerivedData)$/;
const SYSTEM_FOLDER = /^\/(?:etc|usr|var|opt|home|Users|srv|mnt|tmp)\//;

const MENTION = whole(
  "(?:(?:the|any|all|your|a|an|this|our|real|local|actual|(?:\\w+-|auto)?generated|private|secret|ignored|gitignored|populated|vendored|compiled|built|legacy|root|entire|whole|original|raw|upstream|shared|top-level|production|machine-specific|personal|third-party|shadcn(?:/ui)?|source|build|downloaded) )*" +
    "(?:(?:anything|everything|files?|code|contents?|output|artifacts|sources?|assets|components|data|build (?:output|artifacts)|" +
    "(?<=(?:generated|vendored|compiled|built) )[\\w-]+(?: [\\w-]+){0,2}) " +
    "(?:(?:located |directly |stored )?(?:in|under|inside|within|of|from|matching|at|like|such as)) (?:the |any )?)?" +
    "(?:(?:file|folder|directory|generated|vendored|lockfile) )?(?<name>\\S+)" +
    "(?: (?<noun>files?|folders?|director(?:y|ies)|dir|tree|submodule|contents|outputs?|artifacts|lockfile|values|secrets|credentials))?(?<secret> (?:with|containing) (?:real )?(?:secrets|credentials|keys|values))?",
);

/** The path that a phrase such as "anything in the `dist` folder" names, and nothing more. */
export function pathIn(phrase: string): string | undefined {
  const mention = MENTION.exec(phrase)?.groups;
  if (!mention) return undefined;
  const code = codeOf(mention.name);
  const name = code?.replace(/(?<=\/)<[\w-]+>/g, "*") ?? mention.name.replace(/^["'](.*)["']$/, "$1");
  if (!/^[\p{L}\p{M}\p{N}_.*~/][\p{L}\p{M}\p{N}_.*~/@+ {},-]*$/u.test(name) || !/[\p{L}\p{N}]/u.test(name)) {
    return undefined;
  }
  if ((mention.secret || /^(?:values|secrets|credentials)$/.test(mention.noun ?? "")) && !name.startsWith(".env")) {
    return undefined;
  }
  if (/^(?:origin|upstream|refs)\/|\.\.\.|(?:^|\/)\.\/.*\s|\s[-./~*]/.test(name)) return undefined;
  if (name.startsWith("/") && !SYSTEM_FOLDER.test(name) && !name.endsWith("/") && !EXTENSION.test(name)) {
    return undefined;
  }
  if (name.includes(" ") && !/^[^ ]*\/|^[^/]*\/$/.test(name)) return undefined;
  if ((code || PLAIN_NAME.test(name)) && /^(?:fold|dir|tree|sub)/i.test(mention.noun ?? "")) {
    return /[*/]$/.test(name) ? name : `${name}/`;
  }
  // "`.so` files" names an extension, and "`.env` files" a name.
  if (
    /^\.[\w.]+$/.test(name) && !name.startsWith(".env") &&
    (mention.noun === "files" || /^(?:\.(?:min|d|gen|g|pb))?\.\w+$/.test(name) && EXTENSION.test(name))
  ) {
    if (!/^\.(?:DS_Store|git\w+|\w+rc)$/.test(name)) return `*${name}`;
  }
  if (!code && /^[A-Z][a-z]+\.js$/.test(name)) return undefined;
  const isPath = /^[.~]|\/$|\/\*|^\*\./.test(name) || EXTENSION.test(name) ||
    (code
      ? name.includes("/") || PLAIN_NAME.test(name)
      : name === "node_modules" || /^(?:src|lib|app|docs)\//.test(name));
  return isPath ? name : undefined;
}

const LOCK_FILES =
  "{package-lock.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,deno.lock,Cargo.lock,uv.lock,poetry.lock,Gemfile.lock,composer.lock,go.sum}";

/** As {@link pathIn}, and also the kinds of file that have well-known names. */
export function filesIn(phrase: string): string | undefined {
  if (/^(?:any |local |real )?env(?:ironment)? files?$/i.test(phrase)) return ".env*";
  return /^(?:the |any |generated )?lock ?files?$/i.test(phrase) ? LOCK_FILES : pathIn(phrase);
}

const LANGUAGES: Record<string, string> = {
  python: "*.py",
  go: "*.go",
  rust: "*.rs",
  typescript: "*.{ts,tsx}",
  javascript: "*.{js,jsx,mjs,cjs}",
  ruby: "*.rb",
  php: "*.php",
  java: "*.java",
  kotlin: "*.kt",
  swift: "*.swift",
  dart: "*.dart",
  markdown: "*.md",
  terraform: "*.tf",
  nix: "*.nix",
  ts: "*.{ts,tsx}",
  js: "*.{js,jsx,mjs,cjs}",
  css: "*.css",
  shell: "*.sh",
  elixir: "*.{ex,exs}",
  proto: "*.proto",
};

/** The files of "any Python file". */
export function languageIn(phrase: string): string | undefined {
  const name = /^(?:(?:any|an?|the|all|every|each) )?(\w+)(?: (?:source )?(?:files?|code|sources?|scripts?))?$/i.exec(
    phrase,
  )
    ?.[1];
  return name && Object.hasOwn(LANGUAGES, name.toLowerCase()) ? LANGUAGES[name.toLowerCase()] : undefined;
}
