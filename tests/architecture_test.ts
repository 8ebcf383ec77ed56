import { dirname, relative, resolvePath } from "../lexer/text/paths.ts";
import { assert } from "./support/assert.ts";
import { CHECKOUT } from "./support/world.ts";

/** Each may import only from itself and those after it. */
const LAYERS = ["hookctl", "cookbook", "gate", "rules", "lexer"];

function* sourcesIn(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(`${CHECKOUT}/${folder}`)) {
    const path = `${folder}/${name}`;
    if (isDirectory) yield* sourcesIn(path);
    else if (name.endsWith(".ts")) {
      const text = Deno.readTextFileSync(`${CHECKOUT}/${path}`);
      const imports = [...text.matchAll(/(?:^(?:import|export|\})[^\n"]*from |^import |\bimport\()"([^"]+)"/gm)].map((
        match,
      ) => match[1]);
      yield { path, text, imports, layer: path.split("/")[0] };
    }
  }
}

const sources = LAYERS.flatMap((layer) => [...sourcesIn(layer)]);

Deno.test("imports point one way", () => {
  const local = sources.flatMap(({ path, layer, imports }) =>
    imports.filter((target) => target[0] === ".").map((
      target,
    ) => [path, layer, relative(CHECKOUT, resolvePath(dirname(`${CHECKOUT}/${path}`), target))])
  );
  assert.ok(local.length > 100);
  assert.deepEqual(
    local.filter(([, layer, target]) => LAYERS.indexOf(target.split("/")[0]) < LAYERS.indexOf(layer)),
    [],
  );
});

Deno.test("the lexer and the rules do no I/O", () => {
  const impure = sources.filter(({ layer, text }) =>
    /^(?:lexer|rules)$/.test(layer) && /(?<!["`\w.])(?:Deno\.\w+\(|fetch\()/.test(text)
  );
  assert.deepEqual(impure.map(({ path }) => path), []);
});

Deno.test("each library is pinned and imported in one place, and none from Node is on the gate's path", () => {
  const external = sources.flatMap(({ path, layer, imports }) =>
    imports.filter((target) => target[0] !== ".").map((target) => ({ path, layer, target }))
  );
  assert.deepEqual(
    external.filter(({ layer, target }) =>
      !/^npm:.+@\d+\.\d+\.\d+/.test(target) && !(target.startsWith("node:") && layer === "hookctl")
    ),
    [],
  );
  const places = Map.groupBy(external, ({ target }) => target.replace(/@\d.*/, ""));
  assert.deepEqual([...places].filter(([, uses]) => new Set(uses.map(({ path }) => path)).size > 1), []);
});
