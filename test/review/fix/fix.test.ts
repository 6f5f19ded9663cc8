import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { updateRecord } from "../../../src/store/reviews.ts";
import { openWorkspace } from "../../../src/store/workspace.ts";
import { onus } from "../../support/cli.ts";
import { playHost } from "../../support/host.ts";
import { claim, claimsIn, startModel } from "../../support/model.ts";
import { lacks } from "../../support/programs.ts";
import { makeRepository } from "../../support/repository.ts";
import { scratchFolder } from "../../support/scratch.ts";

const fixed = (...edits) => ({
  outcome: "fixed",
  reason: "Mended",
  edits: edits.map(([path, snippet, replacement]) => ({ path, snippet, replacement })),
});
const pathOf = ({ at }) => at[0].split(":")[0];
const outcomesFor = (prompt, choose) => ({
  outcomes: claimsIn(prompt).flatMap((each) => (choose(pathOf(each)) ? { id: each.id, ...choose(pathOf(each)) } : [])),
});
const byPath = ({ findings }) => Object.fromEntries(findings.map((finding) => [finding.locations[0].path, finding]));

/** Finds `claims`, confirms them with the additions in `rulings`, and fixes them as `fixer` says. All go by path. */
async function scripted(claims, fixer, rulings = {}) {
  // Claims in like words would be merged.
  const findings = claims.map((each, index) => {
    const words = ["Overflow", "Leak", "Deadlock", "Race"][index];
    return { ...each, title: words, summary: words, scenario: words };
  });
  const model = await startModel((seen) => {
    if (seen.role === "finder") return { findings };
    if (seen.fields.includes("outcomes")) return { answer: outcomesFor(seen.prompt, (path) => fixer(path, seen)) };
    if (seen.role !== "verifier") return undefined;
    const ruling = (each) => ({ id: each.id, ruling: "confirmed", trace: "Traced.", ...rulings[pathOf(each)] });
    return { answer: { rulings: claimsIn(seen.prompt).map(ruling) } };
  });
  onTestFinished(model.close);
  return model;
}

test.skipIf(lacks("bwrap"))(
  "keeps the fixes that hold, and rolls back one that breaks a test or its proof",
  async () => {
    const repository = makeRepository({
      "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
      "half.js": "export const half = (n) => n / 2;\n",
      "twice.js": "export const twice = (n) => n * 2;\n",
      "next.js": "export const next = (n) => n + 1;\n",
      "zero.js": "export const zero = () => 0;\n",
      "twice.test.js": `import assert from "node:assert";\nimport test from "node:test";\nimport { twice } from "./twice.js";\ntest("doubles", () => assert.equal(twice(2), 4));\ntest("loads", () => {});\n`,
    });
    const changed = {
      "half.js": "export const half = (n) => n / 3;\n",
      "twice.js": "export const twice = (n) => n + n;\n",
      "next.js": "export const next = (n) => n + 2;\n",
      "zero.js": "export const zero = () => 1;\n",
    };
    repository.write(changed);
    const proof = (name, expected) => ({
      files: [
        {
          path: "repro.js",
          content: `import { ${name} } from "./${name}.js";\nif (${name}(6) !== ${expected}) { console.log("WRONG"); process.exit(1); }\n`,
        },
      ],
      command: "node repro.js",
      symptom: "WRONG",
    });
    const attempts = {
      "twice.js": "export const twice = (n) => 7 + n;\n",
      "next.js": "export const next = (n) => 7 + 2;\n",
      "zero.js": 'import "absent";\nexport const zero = () => 0;\n',
    };
    const asked = [];
    const model = await scripted(
      Object.entries(changed).map(([path, text]) => claim(path, text.trim())),
      (path) => asked.push(path) && fixed([path, changed[path], attempts[path]]),
      {
        "half.js": {
          reproduction: proof("half", 3),
          fix: { path: "half.js", snippet: changed["half.js"], replacement: "export const half = (n) => n * 0.5;" },
        },
        "next.js": { reproduction: proof("next", 7) },
        "zero.js": { reproduction: { ...proof("zero", 0), command: "! node repro.js | grep WRONG" } },
      },
    );
    const { json, exitCode } = await onus(repository.root, [
      "review",
      "--fix",
      "--json",
      "--fail-on",
      "block",
      ...model.flags,
    ]);

    const findings = byPath(json);
    expect(findings["half.js"]).toMatchObject({
      outcome: "fixed",
      status: "resolved",
      outcomeReason: expect.stringMatching(/reproduction now passes.*2 tests pass/),
    });
    expect(findings["twice.js"]).toMatchObject({
      outcome: "skipped",
      status: "open",
      outcomeReason: expect.stringMatching(/rolled back: it breaks doubles/),
    });
    for (const path of ["next.js", "zero.js"])
      expect(findings[path]).toMatchObject({
        outcome: "skipped",
        outcomeReason: expect.stringMatching(/reproduction of f-\w+ fails/),
      });
    expect(asked).not.toContain("half.js");
    expect(Object.keys(changed).map((path) => repository.read(path))).toEqual([
      "export const half = (n) => n * 0.5;\n",
      changed["twice.js"],
      changed["next.js"],
      changed["zero.js"],
    ]);
    expect(exitCode).toBe(3);
  },
  120_000,
);

test("keeps endings, mark and mode; the verdict stays with the reviewed code, and --fail-on counts what is left", async () => {
  const repository = makeRepository({ "run.sh": "\ufeffecho one\r\necho two\r\necho end", "note.py": "a = 1\n" });
  repository.write({ "run.sh": "\ufeffecho wrong\r\necho two\r\necho end", "note.py": "a = 2\n" });
  chmodSync(join(repository.root, "run.sh"), 0o775);
  const model = await scripted(
    [claim("run.sh", "echo wrong"), claim("note.py", "a = 2", { severity: "suggestion" })],
    (path) =>
      path === "run.sh"
        ? fixed(
            ["run.sh", "echo wrong", "echo é\necho right"],
            ["run.sh", "echo end", "echo last"],
            ["new/file.txt", "", "Text\n"],
          )
        : { outcome: "no_change_needed", reason: "It is meant." },
  );
  const result = await onus(repository.root, ["review", "--fix", "--no-run", "--fail-on", "block", ...model.flags]);

  expect(repository.read("run.sh")).toBe("\ufeffecho é\r\necho right\r\necho two\r\necho last");
  expect(statSync(join(repository.root, "run.sh")).mode & 0o777).toBe(0o775);
  expect(repository.read("new/file.txt")).toBe("Text\n");
  expect(repository.git("status", "--short").split("\n")).toEqual(["M note.py", " M run.sh", "?? new/"]);
  expect(result.exitCode).toBe(0);
  expect(result.stdout.replace(/\s+/g, " ")).toMatch(/Not built or tested: --no-run.*The fixed tree is a new change/);
  expect(result.stdout).toMatch(/Review complete: local — Block as reviewed; 1 fixed since, 0 left open$/);

  const shown = await onus(repository.root, ["show", "--json", "--fail-on", "block"]);
  expect([shown.exitCode, shown.json.verdict]).toEqual([3, "block"]);
  expect(
    JSON.parse(readFileSync(shown.json.report.replace(/md$/, "json"), "utf8")).findings.map(({ outcome }) => outcome),
  ).toEqual(["fixed", "no_change_needed"]);
  expect((await onus(repository.root, ["fix"])).stderr).toContain("nothing to fix");
});

test("onus fix leaves edited files alone, finishes an interrupted fix, and refuses what it cannot act on", async () => {
  const repository = makeRepository({ "a.py": "a = 1\n", "b.py": "b = 1\n", "c.py": "c = 1\n", "d.py": "d = 1\n" });
  repository.write({ "a.py": "a = 2\n", "b.py": "b = 2\n", "c.py": "c = 2\n" });
  const edits = {
    "a.py": fixed(["a.py", "a = 2", "a = 3"], ["d.py", "d = 1", "d = 3"]),
    "b.py": fixed(["b.py", "b = 2", "b = 3"]),
  };
  const model = await scripted(
    ["a", "b", "c"].map((name) => claim(`${name}.py`, `${name} = 2`)),
    (path) => edits[path],
    { "c.py": { ruling: "unsure" } },
  );
  const { id } = (await onus(repository.root, ["review", "--no-run", "--json", ...model.flags])).json;
  repository.write({ "b.py": "b = 2\n# Mine.\n" });

  const first = byPath((await onus(repository.root, ["fix", "--json"])).json);
  expect(first["a.py"].outcome).toBe("fixed");
  expect(first["b.py"]).toMatchObject({
    outcome: "skipped",
    outcomeReason: expect.stringContaining("no longer as it was reviewed"),
  });
  expect(first["c.py"]).toMatchObject({ outcome: "skipped", outcomeReason: expect.stringContaining("not verified") });
  expect(repository.read("b.py")).toBe("b = 2\n# Mine.\n");

  // What a kill between the two writes of one fix leaves: one file new, one old, and no outcome.
  const { db } = await openWorkspace(repository.root);
  updateRecord(db, id, (record) => ({
    ...record,
    findings: record.findings.map((finding) => ({ ...finding, status: "open", outcome: undefined })),
  }));
  repository.write({ "d.py": "d = 1\n", "b.py": "b = 2\r\n" });
  const requests = model.requests.length;
  await onus(repository.root, ["fix", id]);
  expect(["a.py", "b.py", "d.py"].map((path) => repository.read(path))).toEqual(["a = 3\n", "b = 3\r\n", "d = 3\n"]);
  expect(model.requests.length).toBe(requests);

  expect((await onus(repository.root, ["fix", "--finding", "f-none"])).stderr).toContain('no finding "f-none"');
  const pull = { forge: "github", host: "github.com", repository: "o/r", number: 1, url: "" };
  updateRecord(db, id, (record) => ({ ...record, pull }));
  expect(await onus(repository.root, ["fix"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("pull request"),
  });
});

test("an incomplete set, and an edit outside the repository or through a link, are refused", async () => {
  const outside = scratchFolder("outside");
  const repository = makeRepository({ "a.py": "a = 1\n", "b.py": "b = 1\n" });
  symlinkSync(outside, join(repository.root, "link"));
  repository.commit();
  repository.write({ "a.py": "a = 2\n", "b.py": "b = 2\n" });
  const strays = ["link/new.py", "../stray.py", join(outside, "new.py"), ".git/stray"];
  const model = await scripted([claim("a.py", "a = 2"), claim("b.py", "b = 2")], (path, { turn }) => {
    if (path === "a.py") return fixed(["a.py", "a = 2", "a = 3"]);
    return turn === 0 ? fixed(...strays.map((stray) => [stray, "", "text"])) : undefined;
  });
  const { json, exitCode } = await onus(repository.root, ["review", "--fix", "--no-run", "--json", ...model.flags]);

  const complaints = model.requests.filter(({ fields }) => fields.includes("outcomes")).map(({ last }) => last);
  for (const stray of strays) expect(complaints[1]).toContain(`${stray} is`);
  expect(complaints[2]).toContain("Give exactly one outcome for f-");
  expect([exitCode, json.status, ...json.findings.map(({ outcome }) => outcome)]).toEqual([
    1,
    "failed",
    "skipped",
    "skipped",
  ]);
  expect(repository.read("a.py")).toBe("a = 2\n");
  expect(readdirSync(outside)).toEqual([]);
  expect(existsSync(join(repository.root, "../stray.py"))).toBe(false);
});

test("a host fixes a callers break through the same command, and half a fix is not kept", async () => {
  const user = (name) => `import { ${name} } from "./lib";\n${name}();\n`;
  const repository = makeRepository({
    "one/lib.ts": "export function a() {}\n",
    "one/app.ts": user("a"),
    "two/lib.ts": "export function b() {}\n",
    "two/app.ts": user("b"),
  });
  repository.write({
    "one/lib.ts": "export function a(size: number) {}\n",
    "two/lib.ts": "export function b(size: number) {}\n",
  });
  const edits = {
    "one/lib.ts": fixed(["one/app.ts", "a();", "a(1);"]),
    "two/lib.ts": fixed(["two/app.ts", "b();", "b(); // Later."]),
  };
  const { json, answered } = await playHost(
    repository.root,
    ["review", "--fix", "--no-run", "--model", "host"],
    ({ role, prompt }) => (role === "fixer" ? outcomesFor(prompt, (path) => edits[path]) : undefined),
  );
  expect(answered.filter(({ role }) => role === "fixer")).toHaveLength(1);
  expect(new Set(answered.map(({ id }) => id.split("-")[0]))).toEqual(new Set([json.id]));
  expect(byPath(json)).toMatchObject({
    "one/lib.ts": { outcome: "fixed" },
    "two/lib.ts": { outcome: "skipped", outcomeReason: expect.stringContaining("a use is still broken") },
  });
  expect([repository.read("one/app.ts"), repository.read("two/app.ts")]).toEqual([
    user("a").replace("a()", "a(1)"),
    user("b"),
  ]);
}, 120_000);
