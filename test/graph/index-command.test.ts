import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { makeRepository } from "../support/repository.ts";
import { graphOf } from "./edges.ts";

const SOURCES = {
  "a.ts": "export function a() {}\n",
  "b.ts": 'import { a } from "./a";\nexport const b = () =>\n  a();\n',
  "notes.md": "# Notes\n",
};

test("parses each blob once, whatever its path or commit", async () => {
  const repository = makeRepository(SOURCES);
  const index = async (...args) => (await onus(repository.root, ["index", "--json", ...args])).json;
  expect(await index()).toMatchObject({ files: 2, parsed: 2, languages: { TypeScript: 2 }, graph: null });

  repository.write({ "moved/a.ts": SOURCES["a.ts"], "c.py": "def c(): ...\n" });
  expect(await index()).toMatchObject({ files: 4, parsed: 1 });
  expect(await index("HEAD", "--resolve")).toMatchObject({
    files: 2,
    parsed: 0,
    graph: { definitions: 2, resolved: 3, guessed: 0 },
  });

  writeFileSync(join(repository.root, ".git/onus/graph.db"), "damaged ".repeat(1000));
  expect((await onus(repository.root, ["index", "HEAD"])).stdout).toBe(
    "Indexed 2 files (TypeScript 2): 2 parsed now, 0 from the cache.",
  );
  expect(await onus(repository.root, ["index", "nowhere"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("nowhere"),
  });
});

test("bad files are skipped and counted, and the rest are indexed", async () => {
  const repository = makeRepository({
    "0-crash.js": "[\n".repeat(500_000),
    "binary.go": new Uint8Array([0, 1, 2]),
    "broken.py": "def f(:\n",
    "broken.ts": "export function (",
    "deep.py": `x = ${"(\n".repeat(2000)}1${")".repeat(2000)}\n`,
    "huge.min.js": "a();".repeat(5_000_000),
    "small.min.js": "a();".repeat(5000),
    "half.go": "package a\nfunc A() {}\nfunc B( {\n",
    ...SOURCES,
  });
  const { exitCode, json } = await onus(repository.root, ["index", "--json", "--resolve"]);
  expect(exitCode).toBe(0);
  expect(Object.fromEntries(json.skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    "0-crash.js": expect.stringMatching(/^the parser failed/),
    "binary.go": "binary",
    "broken.py": "syntax error",
    "broken.ts": "syntax error",
    "deep.py": "nested more than 1000 deep",
    "half.go": "syntax error",
    "huge.min.js": "larger than 2 MiB",
    "small.min.js": "minified",
  });
  expect(json).toMatchObject({ files: 2, graph: { resolved: 3 } });
});

test("line endings, a byte-order mark and wide characters move no line", async () => {
  const clean = {
    ...SOURCES,
    "c.py": "# ü😀😀😀\ndef c():\n  d()\ndef d(): ...\n",
    "b.ts": `// ü😀😀😀\n${SOURCES["b.ts"]}`,
  };
  const saved = Object.fromEntries(
    Object.entries(clean).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
  );
  const facts = (graph) => ["a.ts#a", "c.py#d"].map((id) => [graph.node(id), graph.edgesTo(id)]);
  const expected = facts(await graphOf(clean));
  expect(expected.map(([, edges]) => edges.at(-1).line)).toEqual([4, 3]);
  expect(facts(await graphOf(saved))).toEqual(expected);
});
