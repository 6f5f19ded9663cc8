import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { compareWithHead } from "../../../src/checks/build/compare-with-head.ts";
import { holdByMeasurement } from "../../../src/checks/build/hold.ts";
import { runFolder } from "../../../src/git/checkout.ts";
import { findProgram } from "../../../src/sandbox/host-tools.ts";
import { lacks } from "../../support/programs.ts";
import { makeRepository } from "../../support/repository.ts";
import { breakBubblewrap } from "../../support/sandbox.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { build, buildIn, manifest, nodeTests } from "./support.ts";

afterEach(() => void vi.unstubAllEnvs());

const project = (script = "node --test") => ({
  "package.json": manifest({ scripts: { test: script } }),
  "value.js": "module.exports = 1;\n",
  "value.test.js": nodeTests({ "is one": 'assert.equal(require("./value.js"), 1)' }),
});
const harmless = { "value.js": "module.exports = 2 - 1;\n" };
const breaking = { "value.js": "module.exports = 2;\n" };

describe.skipIf(lacks("bwrap"))("the build axis", () => {
  test("passes, and leaves no tree behind", async () => {
    const { evidence, findings, context } = await build(project(), harmless);
    expect(evidence).toEqual({ axis: "build", state: "pass", note: "1 test passed" });
    expect(findings).toEqual([]);
    expect(readdirSync(runFolder(context.runId, "trees"))).toEqual([]);
  });

  test("warns of a test that passes on the second try", async () => {
    // Only with no sandbox can a test remember its first try.
    breakBubblewrap();
    const mark = JSON.stringify(join(scratchFolder(), "mark"));
    const { evidence, causes, findings } = await build(project(), {
      "flaky.test.js": nodeTests({
        settles: `const fs = require("fs"); fs.appendFileSync(${mark}, "x"); assert(fs.statSync(${mark}).size > 1)`,
      }),
    });
    expect(evidence.state).toBe("warn");
    expect(causes).toEqual({ settles: "flaky" });
    expect(findings).toEqual([]);
  });

  test("follows a renamed test file, and blames a new failing test unless it needs the network", async () => {
    const red = nodeTests({ "was red": "assert.fail()", "is green": "" });
    const added = nodeTests({ fresh: "assert.fail()", online: 'throw new Error("getaddrinfo EAI_AGAIN")' });
    const change = { "old.test.js": null, "moved.test.js": red, "added.test.js": added };
    const { causes, evidence } = await build({ ...project(), "old.test.js": red }, change);
    expect(causes).toEqual({ "was red": "old", fresh: "new", online: "unknown" });
    expect(evidence.state).toBe("partial");
  });

  test("reads any other command by TAP or by its exit code, and obeys the settings", async () => {
    const tap = 'echo 1..2; echo ok 1 - loads; grep -q 1 value.js || printf "not "; echo "ok 2 - is one # time=1ms"';
    const byTap = await build({ ...project("exit 1"), "tap.sh": tap }, breaking, {
      settings: { commands: { test: "sh tap.sh" } },
    });
    expect(byTap.causes).toEqual({ "is one": "new" });
    const commands = {
      install: "touch installed",
      build: "cp value.js built.js",
      test: "grep -q 1 built.js installed",
    };
    const byExit = await build({ "value.js": "1" }, breaking, { settings: { commands } });
    expect(byExit.causes).toEqual({ [commands.test]: "new" });
  });

  test("answers for the affected tests when the whole suite is too slow", async () => {
    const slow = Array.from({ length: 30 }, (_, n) => [`slow${n}.test.js`, "setTimeout(() => {}, 60000)"]);
    const { causes, evidence } = await build({ ...project(), ...Object.fromEntries(slow) }, breaking, {
      settings: { testTimeoutSeconds: 6 },
    });
    expect(causes).toEqual({ "is one": "new" });
    expect(evidence.state).toBe("partial");
  });

  test.each([
    ["hangs", "setInterval(() => {}, 1000)", /time limit.*finishes at the base/, /testTimeoutSeconds/],
    ["prints without end", 'require("child_process").spawnSync("yes", { stdio: "inherit" })', /64 MiB/, /print less/],
    ["deletes its tree", 'require("child_process").execSync("rm -rf ./*")', /deleted the tree/, /Mend the test/],
  ])("a test that %s ends in a clear state", async (name, code, note, remedy) => {
    const repository = makeRepository({ ...project("node check.js"), "check.js": "" }).write({ "check.js": code });
    const { evidence } = await buildIn(repository.root, {
      settings: { testTimeoutSeconds: name === "hangs" ? 3 : 60 },
    });
    expect(evidence).toMatchObject({
      state: "unavailable",
      note: expect.stringMatching(note),
      remedy: expect.stringMatching(remedy),
    });
    expect(repository.read("value.js")).toBe(project()["value.js"]);
  });

  test("a test that leaves a process behind still passes", async () => {
    const code = 'require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "inherit" }).unref()';
    expect((await build(project("node check.js"), { "check.js": code })).evidence.state).toBe("pass");
  });

  test.each([
    [
      "no tests",
      { "a.js": "1", "package.json": manifest({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) },
      "not-applicable",
      /no tests/,
    ],
    [
      "only skipped tests",
      { ...project(), "value.test.js": 'require("node:test").skip("later")' },
      "unavailable",
      /no test executed/,
    ],
    ["a runner that is missing", project("absent-runner"), "unavailable", /cannot start on either side.*not found/],
    ["tests of an unknown kind", { "test/a_test.rb": "" }, "unavailable", /knows no runner/],
    [
      "a failed install",
      {
        ...project(),
        "package.json": manifest({ scripts: { test: "node --test" }, dependencies: { gone: "file:gone.tgz" } }),
      },
      "unavailable",
      /installing node dependencies failed/,
    ],
  ])("with %s", async (_, files, state, note) => {
    const { evidence, findings = [] } = await build(files, harmless);
    expect(evidence).toMatchObject({ state, note: expect.stringMatching(note) });
    expect(evidence.remedy !== undefined).toBe(state === "unavailable");
    expect(findings).toEqual([]);
  });

  test("with no tests, a build that was broken already is still named", async () => {
    const { evidence } = await build({ "a.js": "1" }, harmless, { settings: { commands: { build: "false" } } });
    expect(evidence).toMatchObject({
      state: "not-applicable",
      note: expect.stringMatching(/no tests.*failing to build/),
    });
  });

  test("tests in one language do not vouch for a change in another", async () => {
    const { evidence } = await build({ ...project(), "test/a_test.rb": "" }, { "lib/a.rb": "A = 1\n" });
    expect(evidence).toMatchObject({ state: "partial", note: expect.stringContaining("Ruby tests did not run") });
  });

  test("a missing toolchain is named", async () => {
    const path = scratchFolder("path");
    for (const name of ["git", "bwrap", "true"]) symlinkSync(findProgram(name), join(path, name));
    vi.stubEnv("PATH", path);
    const { evidence } = await build({ "go.mod": "module a\n", "a_test.go": "package a\n" }, { "a.go": "package a\n" });
    expect(evidence).toMatchObject({
      state: "unavailable",
      note: "`go` is not on PATH",
      remedy: expect.stringContaining("Install go"),
    });
  });

  test("a fix is compared with the head", async () => {
    const { context } = await build({ ...project(), "red.test.js": nodeTests({ red: "assert.fail()" }) }, harmless);
    const fix = (content) => compareWithHead(context, [{ path: "value.js", content }]);
    expect(await fix("module.exports = 1")).toEqual({
      ran: true,
      passed: 1,
      broken: [],
      failing: [expect.stringMatching(/^f-/)],
    });
    expect((await fix("module.exports = 3")).broken).toEqual([expect.stringMatching(/^is one: /)]);
  });
});

test("a critical that rests on an old failure is held, unless something else holds it up", () => {
  const tests = [
    {
      toolchain: "vitest",
      failures: [
        { test: "dates > parses leap days", path: "dates.test.ts", cause: "old" },
        { test: "sums", path: "sum.test.ts", cause: "new" },
      ],
    },
  ];
  const severityOf = (summary, kind = "traced") => {
    const finding = {
      id: "f-1",
      severity: "critical",
      status: "open",
      summary,
      failureScenario: "",
      evidence: { kind },
    };
    const { findings, notes } = holdByMeasurement([finding], tests);
    expect(notes.length).toBe(Number(findings[0].heldByMeasurement !== undefined));
    return findings[0].severity;
  };
  expect(severityOf("This breaks dates.test.ts")).toBe("suggestion");
  expect(severityOf("The test parses leap days now fails")).toBe("suggestion");
  expect(severityOf("It no longer parses leap days")).toBe("critical");
  expect(severityOf("This breaks dates.test.ts", "proven")).toBe("critical");
  expect(severityOf("This breaks dates.test.ts and sum.test.ts")).toBe("critical");
  expect(severityOf("dates.test.ts fails. New cause: a TypeError, where the base times out")).toBe("critical");
});
