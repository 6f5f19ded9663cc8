import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { claim } from "../support/model.ts";
import { makeRepository, TestRepository } from "../support/repository.ts";
import { functions, isLineReader, reviewer } from "../support/review.ts";
import { scratchFolder } from "../support/scratch.ts";

const paths = (review) => review.files.map(({ path }) => path);
const listed = async (cwd, ...args) => paths((await onus(cwd, ["review", "--json", "--no-run", ...args])).json);

test("no change says so and calls no model", async () => {
  const model = await reviewer();
  const { exitCode, json, stderr } = await model.review(makeRepository({ "a.txt": "a\n" }).root, ["--fail-on", "hold"]);
  expect([exitCode, json.status, json.verdict, model.requests]).toEqual([0, "empty", null, []]);
  expect(stderr).toMatch(/Review complete: local — nothing to review$/);
});

test("staged, unstaged and untracked work is read, and the repository is left as it was", async () => {
  const repo = makeRepository({ "staged.txt": "old\n", "unstaged.txt": "old\n", ".gitignore": "ignored.txt\n" });
  repo.write({ "staged.txt": "staged text\n" }).git("add", "staged.txt");
  repo.write({ "unstaged.txt": "unstaged text\n", "sub/new.txt": "untracked text\n", "ignored.txt": "secret\n" });
  const state = () => [
    repo.git("status", "--porcelain"),
    repo.git("for-each-ref"),
    repo.git("count-objects"),
    readFileSync(join(repo.root, ".git/index"), "hex"),
  ];
  state();
  const before = state();
  const model = await reviewer();
  const { json } = await model.review(join(repo.root, "sub"));
  expect(json.files.map(({ path, coverage }) => [path, coverage])).toEqual([
    ["staged.txt", "read"],
    ["sub/new.txt", "read"],
    ["unstaged.txt", "read"],
  ]);
  expect(state()).toEqual(before);
  expect(readdirSync(join(repo.root, ".onus/reviews")).sort().join()).toMatch(
    /^\.gitignore,\d{4}-\d\d-\d\d-\d{6}-local\.json,.*-local\.md$/,
  );
});

test("git settings cannot alter what the model is given", async () => {
  const repo = makeRepository({
    "old.js": functions(9),
    "b.txt": "one\n\ntwo\n",
    ".gitattributes": "*.txt diff=upper\n",
  });
  repo.write({ "old.js": null, "new.js": `${functions(9)}// more\n`, "b.txt": "one\n\nthree\n" });
  const model = await reviewer();
  const plain = (await model.review(repo.root, ["--effort", "low"])).json;
  const settings = {
    "diff.noprefix": "true",
    "diff.mnemonicPrefix": "true",
    "diff.external": "false",
    "diff.renames": "false",
    "diff.context": "0",
    "diff.suppressBlankEmpty": "true",
    "color.ui": "always",
    "diff.upper.textconv": "tr a-z A-Z <",
    "diff.upper.binary": "true",
    "diff.relative": "true",
  };
  for (const [name, value] of Object.entries(settings)) repo.git("config", name, value);
  const hostile = (
    await model.review(repo.root, ["--effort", "low"], { GIT_DIFF_OPTS: "-u9", GIT_EXTERNAL_DIFF: "false" })
  ).json;
  expect(plain.files[1]).toMatchObject({ path: "new.js", oldPath: "old.js", status: "renamed" });
  expect(hostile.files).toEqual(plain.files);
  expect(model.requests[1].prompt).toEqual(model.requests[0].prompt);
});

test("odd names and odd kinds of change are listed and read; binaries and links out are not sent", async () => {
  const names = [
    "café.txt",
    "日本語.txt",
    "with space.txt",
    "with\ttab.txt",
    'with"quote.txt',
    "-dash.txt",
    "line\nbreak.txt",
    "[glob]*.txt",
  ];
  const repo = makeRepository({
    "moved.js": functions(3),
    "run.sh": "echo\n",
    "gone.txt": "deleted text\n",
    "data.txt": "before\n",
    ".gitattributes": "data.txt -diff\n",
  });
  const nested = new TestRepository(join(repo.root, "module"));
  mkdirSync(nested.root);
  nested.git("init", "--quiet");
  nested.commit();
  repo.commit();
  nested.commit();
  const outside = join(scratchFolder(), "key");
  writeFileSync(outside, "TOP SECRET\n");
  symlinkSync(outside, join(repo.root, "link"));
  chmodSync(join(repo.root, "run.sh"), 0o755);
  repo.write({
    "moved.js": null,
    "there.js": functions(3),
    "gone.txt": null,
    "data.txt": "marked text\n",
    blob: Buffer.from("BINARY SECRET\0"),
  });
  repo.write(Object.fromEntries(names.map((name, index) => [name, `content number ${index}\n`])));
  repo.git("init", "--quiet", "unborn");

  const model = await reviewer((seen) => (seen.turn === 0 ? { tool: "read", input: { path: "link" } } : undefined));
  const { json } = await model.review(repo.root);
  const file = (path) => json.files.find((each) => each.path === path);
  for (const path of [...names, "there.js", "run.sh", "gone.txt", "data.txt", "module", "link"])
    expect(file(path), path).toMatchObject({ coverage: "read" });
  expect(file("blob")).toMatchObject({ kind: "binary", coverage: "exempt" });
  expect([file("run.sh").note, file("module").note]).toEqual([
    "mode 100644 → mode 100755",
    expect.stringMatching(/^submodule at \w+ → submodule at/),
  ]);
  const sent = JSON.stringify(model.requests.map(({ body }) => body));
  for (const text of ["-deleted text", "+marked text", ...names.map((_, index) => `+content number ${index}`)])
    expect(sent).toContain(text);
  expect(sent).not.toContain("SECRET");
});

test("CRLF, a byte-order mark and no last newline give the right lines", async () => {
  const repo = makeRepository({ "a.py": "\ufefffirst = 1\r\nsecond = 2\r\nthird = 3" }).write({
    "a.py": "\ufefffirst = 10\r\nsecond = 2\r\nthird = 30",
  });
  const findings = [
    claim("a.py", "first = 10"),
    claim("a.py", "  second = 2\n  third = 30", { summary: "Another matter.", scenario: "Quite different." }),
  ];
  const { json } = await (await reviewer((seen) => (isLineReader(seen) ? { findings } : undefined))).review(repo.root, [
    "--no-run",
  ]);
  expect(json.findings.map(({ locations }) => locations[0])).toEqual([
    { path: "a.py", line: 1, side: "new", snippet: "first = 10" },
    { path: "a.py", line: 2, endLine: 3, side: "new", snippet: "second = 2\nthird = 30" },
  ]);
});

test("a mark that the change itself adds exempts nothing, and exempt files alone are never approved", async () => {
  const header = "// Code generated by tool. DO NOT EDIT.\n";
  const repo = makeRepository({
    ".gitattributes": "gen/** linguist-generated\n",
    "old.go": `${header}package a\n`,
    "hand.go": "package a\n",
  });
  repo.write({ "gen/a.ts": "a\n", "x.pb.go": "b\n", "uv.lock": "version = 1\n", "old.go": `${header}package b\n` });
  const model = await reviewer();
  const exempt = (await model.review(repo.root, ["--effort", "high", "--gate", "correctness"])).json;
  expect(exempt.files.map(({ kind }) => kind)).toEqual(Array(4).fill("generated"));
  expect([exempt.event, model.requests.length]).toEqual(["comment", 0]);
  expect(exempt.reasons.join()).toContain("Every file is exempt");

  repo.commit();
  repo.write({
    ".gitattributes": "gen/** linguist-generated\nsrc/** linguist-vendored\n",
    "src/build/x.ts": "c\n",
    "hand.go": `${header}package c\n`,
    "a_test.go": "d\n",
    "README.md": "e\n",
  });
  const { json } = await onus(repo.root, ["review", "--json", "--no-run"]);
  expect(Object.fromEntries(json.files.map(({ path, kind }) => [path, kind]))).toEqual({
    ".gitattributes": "source",
    "README.md": "docs",
    "a_test.go": "test",
    "hand.go": "source",
    "src/build/x.ts": "source",
  });
});

test("a repository with no commit, a root commit, a merge, a moved base and a linked worktree", async () => {
  const repo = makeRepository().write({ "a.txt": "a\n" });
  expect(await listed(repo.root)).toEqual(["a.txt"]);
  const root = repo.commit();
  repo.git("switch", "--quiet", "-c", "topic");
  repo.commit({ "topic.txt": "t\n" });
  repo.git("switch", "--quiet", "main");
  repo.commit({ "main.txt": "m\n" });
  const linked = new TestRepository(join(scratchFolder(), "linked"));
  repo.git("worktree", "add", "--quiet", linked.root, "topic");
  linked.write({ "draft.txt": "d\n" });
  expect(
    await Promise.all([
      listed(repo.root, "--commit", root),
      listed(repo.root, "run", "main..topic"),
      listed(linked.root, "--base", "main"),
    ]),
  ).toEqual([["a.txt"], ["topic.txt"], ["draft.txt", "topic.txt"]]);
  repo.git("merge", "--quiet", "--no-edit", "topic");
  expect(await listed(repo.root, "--commit", "HEAD")).toEqual(["topic.txt"]);
});

test("a path narrows the change, and one with no diff is reviewed whole", async () => {
  const repo = makeRepository({ "src/same.txt": "unchanged text\n", "src/b.txt": "b\n" }).write({
    "src/b.txt": "c\n",
    "other.txt": "o\n",
  });
  expect(await listed(repo.root, "src")).toEqual(["src/b.txt"]);
  const model = await reviewer();
  expect(paths((await model.review(join(repo.root, "src"), ["same.txt"])).json)).toEqual(["src/same.txt"]);
  expect(model.requests[0].prompt).toContain("+unchanged text");
});

test("bad input names the cause and the remedy", async () => {
  const repo = makeRepository({ "a.txt": "a\n" });
  repo.git("branch", "other");
  repo.commit({ "a.txt": "b\n" });
  repo.commit({ "a.txt": "c\n" });
  const shallow = join(scratchFolder(), "clone");
  repo.git("clone", "--quiet", "--depth=1", "--no-single-branch", `file://${repo.root}`, shallow);
  const cases = [
    [shallow, ["--commit", "HEAD"], /shallow.*git fetch --unshallow/],
    [shallow, ["--base", "origin/other"], /shallow.*git fetch --unshallow/],
    [scratchFolder(), [], /not inside a git working tree.*git init/],
    [repo.root, ["--base", "nope"], /No commit is named "nope"/],
    [repo.root, ["other"], /not a file.*--commit other/],
    [repo.root, ["../x"], /outside the repository/],
    [repo.root, ["--effort", "low", "--fail-on", "block"], /--fail-on needs a verdict/],
    [repo.root, ["--timeout-minutes", "0"], /at least 1/],
    [repo.root, ["--model", "anthropic/x"], /Set ANTHROPIC_API_KEY/],
    [repo.root, ["--model", "gpt"], /Unknown model "gpt".*openai\/NAME/],
  ];
  for (const [cwd, args, message] of cases) {
    const { exitCode, stderr } = await onus(cwd, ["review", ...args]);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  }
});
