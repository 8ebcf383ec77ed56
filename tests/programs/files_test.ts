import { assert } from "../support/assert.ts";
import { effectsOfCommand, phrasesOf } from "../support/effects.ts";

const GIVEN = { files: { "a": "", "b": "", "dir/c": "", "dir/sub/d": "" } };

/** Commands and their effects, by family. */
const EFFECTS = {
  readers: {
    "cat a - b < dir/c": ["prints dir/c", "prints a", "prints b"],
    "head -n 5 a | sort | uniq": ["prints a"],
    "cat a | wc -l": ["reads a"],
    "head -c 4 a": ["reads a"],
    "head -c +4 a": ["prints a"],
    "grep -e x -A 2 a": ["prints a"],
    "grep -f a b": ["reads a", "prints b"],
    "grep -c x a": ["reads a"],
    "grep -r --include '*.ts' x dir": ["prints dir/**/*.ts recursively"],
    "rg x": ["prints . recursively"],
    "cat a | rg x": ["prints a"],
    "cut -d= -f1 a": ["reads a"],
    "cut -d= -f1,2 a": ["prints a"],
    "jq --arg k v .x a": ["prints a"],
    "sort a -o b": ["copies a", "writes b"],
    "diff -q a b": ["reads a", "reads b"],
    "ls | xargs cat": ["prints *"],
    "ls dir/*.ts | head -1 | xargs cat": ["prints dir/*.ts"],
    "printenv": ["prints $*"],
    "env | grep -iE '^aws|token'": ["reads $*", "prints $AWS*", "prints $*TOKEN*"],
  },
  files: {
    "cp a new": ["copies a", "writes new"],
    "cp a b dir": ["copies a", "writes dir/a", "copies b", "writes dir/b"],
    "cp --target-dir=new a": ["copies a", "writes new/a"],
    "cp -n a ~": ["copies a", "creates ~/a"],
    "cp -r dir new": ["copies dir recursively", "writes new recursively"],
    "cp -r dir/. new": ["copies dir recursively", "writes new/c", "writes new/sub recursively"],
    "cp dir/*.ts new/": ["copies dir/*.ts", "writes new/*.ts"],
    "mkdir new && mv a new": ["creates new", "writes new/a", "moves a"],
    "mv -T dir src": ["writes src recursively", "moves dir recursively"],
    "mv a /dev/null": ["deletes a"],
    "ln -s ../a dir/l && echo > dir/l": ["creates dir/l", "writes a"],
    "install -m 755 a /usr/local/bin": ["copies a", "writes /usr/local/bin/a"],
    "tee -a a b": ["appends to a", "appends to b"],
    "touch -r a new": ["creates new"],
    "truncate -s +1 a": ["edits a"],
    "dd if=a of=b conv=notrunc": ["copies a", "edits b"],
    "tar czf x.tgz -C dir sub": ["copies dir/sub recursively", "writes x.tgz"],
    "tar -xf x.tar -C dir": ["reads x.tar", "writes dir/… recursively"],
    "tar tf x.tar": ["reads x.tar"],
    "zip -r x.zip dir -x a b": ["copies dir/**/* recursively", "writes x.zip"],
    "unzip x.zip c -d dir": ["reads x.zip", "writes dir/c recursively"],
    "gzip a": ["copies a", "writes a.gz", "moves a"],
    "gunzip -c a.gz": ["prints a.gz"],
  },
  editors: {
    "sed -i s/x/y/ a": ["reads a", "edits a"],
    "sed -i '' s/x/y/ a": ["reads a", "edits a"],
    "sed -i .bak s/x/y/ a": ["reads a", "edits a"],
    "sed -i -e s/x/y/ .env a": ["reads .env", "reads a", "edits .env", "edits a"],
    "sed -Ei.bak s/x/y/ a": ["reads a", "edits a"],
    "sed -n '/w x/w b' a": ["prints a", "writes b"],
    "awk -v n=1 '{print $2}' k=v a": ["prints a"],
    "awk -i inplace 1 a": ["reads a", "edits a"],
    "patch -p1 <<E\n--- x/a\n+++ y/a\n@@\n+1\n--- x/b\n+++ /dev/null\nE": ["edits a", "deletes b"],
    "patch --dry-run a b": [],
    "vim +3 a": ["edits a"],
    "prettier -w a": ["edits a"],
    "black --check a": [],
  },
  network: {
    "curl -sSLO https://example.com/x/a.sh?v=1": ["requests example.com", "writes a.sh"],
    "curl -o b -d @a https://me:pw@Example.com:8443/$ID": [
      "uploads $ID",
      "uploads a",
      "requests example.com",
      "writes b",
    ],
    "curl -F 'f=@a;type=text/plain' localhost:$PORT": ["uploads $PORT", "uploads a", "requests localhost"],
    'curl -H "Authorization: $TOKEN" example.com': ["reads $TOKEN", "requests example.com"],
    "curl file:///etc/hosts": ["prints /etc/hosts"],
    "wget -P dir example.com/a": ["requests example.com", "writes dir/a"],
    "wget --spider example.com": ["requests example.com"],
    "http PUT :3000/x f@a": ["uploads a", "requests localhost"],
    "nc example.com 9 < a": ["uploads a", "requests example.com"],
    "scp -i b a me@host:/srv/": ["uploads a", "writes /srv/a on host"],
    "scp host:logs/x dir": ["writes dir/x"],
    "rsync -a dir new": ["copies dir recursively", "writes new/dir recursively"],
    "rsync -a --delete --exclude sub/ dir/ new": [
      "copies dir recursively",
      "writes new/c",
      "deletes new/**/* recursively",
    ],
    "rsync -an --delete dir/ new": [],
  },
};

for (const [family, cases] of Object.entries(EFFECTS)) {
  Deno.test(`the effects of ${family}`, () => {
    const kinds = ["read", "write", "delete", "variable", "fetch"];
    const found = Object.keys(cases).map((command) => [command, phrasesOf(command, kinds, GIVEN)]);
    assert.deepEqual(Object.fromEntries(found), cases);
  });
}

Deno.test("a write's content is the text that it inserts", () => {
  const cases = {
    "echo new | tee a": "new\n",
    "echo new > b; cp b a": "new\n",
    "echo new > b; mv b dir; cat dir/b > a": "new\n",
    "sed -i 's|old|x\\/y|g; /s/d' a": "x/y",
    "sed -i -e '2a first' -e '$c\\\nsecond' a": "first\nsecond",
    "patch a <<E\n@@\n-old\n+new\n same\nE": "new",
  };
  const contentOf = (command) => effectsOfCommand(command, GIVEN).findLast(({ kind }) => kind === "write").content.text;
  assert.deepEqual(Object.keys(cases).map(contentOf), Object.values(cases));
});

Deno.test("a script that cat hands to a shell is followed", () => {
  assert.deepEqual(phrasesOf("cat x.sh | sh", ["write"], { files: { "x.sh": "touch made" } }), ["creates made"]);
});
