import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { describeProofEnvironment } from "../../../src/checks/proofs/describe-environment.ts";
import { runReproduction } from "../../../src/checks/proofs/run-reproduction.ts";
import { userPath } from "../../../src/system/paths.ts";
import { checkContext } from "../../support/check-context.ts";
import { lacks } from "../../support/programs.ts";
import { makeRepository, TestRepository } from "../../support/repository.ts";
import { breakBubblewrap } from "../../support/sandbox.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { manifest } from "../build/support.ts";

afterEach(() => void vi.unstubAllEnvs());

const reproduction = {
  files: [{ path: "proof/run.js", content: 'if (require("../value.js") !== 1) throw new Error("not " + "one")' }],
  command: "node proof/run.js",
  symptom: "not one",
};

function changed(more = {}) {
  return makeRepository({ "value.js": "module.exports = 1", ...more }).write({ "value.js": "module.exports = 2" });
}

describe.skipIf(lacks("bwrap"))("a reproduction", () => {
  test("runs at the head, the base and with a fix, even where nothing installs", async () => {
    const steps = [];
    const repository = changed({ "package.json": manifest({ dependencies: { gone: "file:gone.tgz" } }) });
    const context = await checkContext(repository.root, { progress: (step) => steps.push(step) });
    const { base, head } = context.subject.change;
    const edits = [{ path: "value.js", content: "module.exports = 1" }];
    const results = await Promise.all(
      [{ commit: head }, { commit: base }, { commit: head, edits }].map((side) =>
        runReproduction(context, { ...side, reproduction }),
      ),
    );
    expect(results.map(({ run }) => run.exitCode)).toEqual([1, 0, 0]);
    expect(results[0].run.output).toMatch(/^proof\/run\.js:1.*Error: not one/s);
    expect(await describeProofEnvironment(context)).toMatch(
      /node \d+\.\d+.*Not all its dependencies.*and the standard library/s,
    );
    expect(steps).toEqual(["installing node dependencies"]);
    expect(repository.git("status", "--short")).toBe("M value.js");
  });

  test("has the runtime dependencies where a development one cannot be installed", async () => {
    const repository = changed({
      "package.json": manifest({
        dependencies: { two: "file:vendor/two" },
        devDependencies: { gone: "file:gone.tgz" },
        workspaces: ["part"],
      }),
      "part/package.json": manifest({ name: "part", devDependencies: { lost: "file:lost.tgz" } }),
      "vendor/two/package.json": manifest({ name: "two" }),
      "vendor/two/index.js": "module.exports = 2",
    });
    const context = await checkContext(repository.root);
    const using = { files: [], command: `node -p 'require("two")'`, symptom: "" };
    const { run } = await runReproduction(context, { commit: context.subject.change.head, reproduction: using });
    expect(run).toMatchObject({ exitCode: 0, output: expect.stringMatching(/^2\s*$/) });
    expect(await describeProofEnvironment(context)).toContain("runtime dependencies, which are installed");

    const installs = () =>
      readdirSync(userPath("cache", "sandbox"), { recursive: true }).filter((path) => /installs\/node-\w+$/.test(path));
    const kept = installs();
    expect(kept).not.toEqual([]);
    expect(await describeProofEnvironment(await checkContext(repository.root))).toContain("which are installed");
    expect(installs()).toEqual(kept);
  });

  test("keeps its symptom in a long output, and its files in the tree", async () => {
    const repository = changed();
    symlinkSync(scratchFolder(), join(repository.root, "proof"));
    const context = await checkContext(repository.root);
    const commit = context.subject.change.head;
    expect(await runReproduction(context, { commit, reproduction })).toMatchObject({
      ran: false,
      reason: expect.stringContaining("outside the tree"),
    });
    const long = { ...reproduction, files: [], command: "seq 9999; echo not one; seq 9999" };
    const { run } = await runReproduction(context, { commit, reproduction: long });
    expect(run.output).toContain("not one");
    expect(run.output.length).toBeLessThan(4100);
  });

  test("is not shown what an install links to", async () => {
    const outside = new TestRepository(scratchFolder()).write({ token: "SECRET" }).root;
    const repository = changed({ "package.json": manifest({ dependencies: { a: "1" } }) });
    const context = await checkContext(repository.root, {
      settings: { commands: { install: `ln -s ${outside} node_modules` } },
    });
    const command = `cat node_modules/token ${outside}/token`;
    const { run } = await runReproduction(context, {
      commit: context.subject.change.head,
      reproduction: { ...reproduction, command },
    });
    expect(run.exitCode).toBe(1);
    expect(run.output).not.toContain("SECRET");
  });
});

test("with no sandbox a reproduction waits for --trust", async () => {
  breakBubblewrap();
  const context = await checkContext(changed().root);
  const experiment = { commit: context.subject.change.head, reproduction };
  expect(await runReproduction(context, experiment)).toMatchObject({
    ran: false,
    remedy: expect.stringContaining("--trust"),
  });
  const trusted = await runReproduction({ ...context, options: { ...context.options, run: "trusted" } }, experiment);
  expect(trusted.run).toMatchObject({ exitCode: 1, output: expect.stringContaining("not one") });
});
