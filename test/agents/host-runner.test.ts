import { existsSync, lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/store/workspace.ts";
import { onus } from "../support/cli.ts";
import { playHost } from "../support/host.ts";
import { claim, defaultAnswer } from "../support/model.ts";
import { brokenMean, DIVISION } from "../support/review.ts";
import { scratchFolder } from "../support/scratch.ts";

const REVIEW = ["review", "--model", "host/some-agent", "--no-run"];
const QUICK = [...REVIEW, "--effort", "low", "--json"];

test("a host answers from the prompt file alone, on a frozen tree, until the review ends", async () => {
  const repo = brokenMean();
  symlinkSync(scratchFolder(), join(repo.root, "out"));
  const first = await onus(repo.root, [...REVIEW, "--json"]);
  expect([first.exitCode, first.json.status, first.json.verdict]).toEqual([4, "waiting", null]);
  const prompt = readFileSync(first.json.tasks[0].promptFile, "utf8");
  const tree = /frozen in (\S+)\. /.exec(prompt)[1];
  expect(lstatSync(join(tree, "out")).isSymbolicLink()).toBe(false);

  const [tool, answer] = [...prompt.matchAll(/```sh\n([\s\S]*?)\n```/g)].map(([, command]) => command);
  const shell = (command) => execa("sh", ["-c", command], { cwd: scratchFolder() });
  repo.write({ "mean.mjs": "edited meanwhile\n" });
  expect((await shell(tool.replace("NAME '{…}'", `read '{"path":"mean.mjs"}'`))).stdout).toContain(DIVISION);
  const reply = JSON.stringify(defaultAnswer("finder", prompt, [claim("mean.mjs", DIVISION)]));
  expect((await shell(answer.replace("{…}", () => reply))).stdout).toMatch(/^Accepted/);

  const { json, stderr } = await playHost(repo.root, REVIEW);
  expect(json).toMatchObject({ id: first.json.id, head: first.json.head, model: "host/some-agent", verdict: "block" });
  expect(stderr).toContain("The code has changed since");
  expect(existsSync(tree)).toBe(false);
});

test("answer names what is wrong, and gives up within a bound", async () => {
  const { root } = brokenMean();
  const [{ id }] = (await onus(root, QUICK)).json.tasks;
  const refusals = [
    ["No issues found.", /one JSON object/],
    ["", /one JSON object/],
    [{ receipts: [], findings: [claim("mean.mjs", DIVISION, { severity: "major" })] }, /findings\[0\]\.severity/],
    [{ receipts: [], findings: [claim("mean.mjs", DIVISION, { locations: [] })] }, /findings\[0\]\.locations/],
    [
      { receipts: [{ at: "F1.1", checked: "all", quote: "invented line" }], findings: [] },
      /quote is not from F1[\s\S]*has failed/,
    ],
    [{}, /settled already/],
  ];
  for (const [answer, message] of refusals) {
    const { exitCode, stderr } = await onus(root, ["answer", id], {
      input: typeof answer === "string" ? answer : JSON.stringify(answer),
    });
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  }
  expect((await onus(root, ["answer", "nope"], { input: "{}" })).stderr).toContain('No task has the id "nope"');
  const { exitCode, json } = await onus(root, QUICK);
  expect([exitCode, json.files[0].coverage]).toEqual([1, "unread"]);
});

test("a waiting run goes on until it expires", async () => {
  const { root } = brokenMean();
  const first = (await onus(root, QUICK)).json;
  expect((await onus(root, QUICK)).json.tasks).toEqual(first.tasks);
  (await openWorkspace(root)).db.exec("UPDATE runs SET updated_at = 0");
  expect((await onus(root, QUICK)).json.id).not.toBe(first.id);
  expect(existsSync(first.tasks[0].promptFile)).toBe(false);
});
