import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { playHost } from "../support/host.ts";
import { ruleAll } from "../support/model.ts";
import { makeRepository, TestRepository } from "../support/repository.ts";
import { DIVISION, findsTheBug, functions, GUARD, MEAN, reviewer } from "../support/review.ts";
import { scratchFolder } from "../support/scratch.ts";

async function minedCases() {
  const repo = makeRepository({ "mean.mjs": MEAN });
  const clean = repo.commit({ "many.mjs": functions(4) }, "Add helpers");
  const bug = repo.commit({ "mean.mjs": MEAN.replace(GUARD, "if (!list) return 0;") }, "Accept a missing list");
  for (let index = 0; index < 30; index++) repo.git("commit", "--quiet", "--allow-empty", "-m", "Carry on");
  const fix = repo.commit({ "mean.mjs": MEAN }, "Fix NaN for an empty list");
  const file = join(scratchFolder(), "cases.json");
  writeFileSync(file, (await onus(repo.root, ["eval", "--mine"])).stdout);
  return { file, clean, bug, fix };
}

test("cases are mined from fix commits, and both reviewers are scored on them", async () => {
  const { file, clean, bug, fix } = await minedCases();
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject([
    {
      head: bug,
      fix,
      defects: [
        { path: "mean.mjs", startLine: 2, endLine: 2, summary: expect.stringContaining("NaN for an empty list") },
      ],
    },
    { head: clean, defects: [] },
  ]);
  let rejecting = false;
  const model = await reviewer((seen) => {
    if (seen.fields.includes("matches"))
      return { answer: { matches: seen.shared.includes("wrong result") ? [1] : [] } };
    if (seen.fields.includes("comments"))
      return { answer: { comments: [{ path: "mean.mjs", line: 2, text: "Rename it.", blocking: true }] } };
    if (seen.role === "verifier" && rejecting)
      return ruleAll(seen, {
        ruling: "rejected",
        contradiction: { ground: "code", path: "mean.mjs", quote: DIVISION },
      });
    return seen.shared.includes("F1 mean.mjs") ? findsTheBug(seen) : undefined;
  });
  const measure = (...args) =>
    onus(scratchFolder(), ["eval", file, ...model.flags, "--effort", "medium", "--no-run", ...args]);
  const { json } = await measure("--reviewer", "both", "--json");
  expect(json.totals).toMatchObject([
    { contestant: "onus", defects: 1, found: 1, criticals: 1, proven: 0, controls: 1, criticalsOnControls: 0 },
    { contestant: "bare", defects: 1, found: 0, criticalsOnControls: 1 },
  ]);
  expect(
    model.requests.filter(({ prompt }) => prompt.includes("NaN for an empty list")).map(({ fields }) => fields),
  ).toEqual([["matches"], ["matches"]]);

  model.requests.length = 0;
  expect((await measure()).stdout).toMatch(/bugs found +1 of 1/);
  expect(model.requests).toEqual([]);
  rejecting = true;
  expect((await measure("--trial", "second", "--only", `bug-${bug.slice(0, 7)}`)).stdout).toContain("lost at verify");
});

test("a host's clone holds no later history", async () => {
  const { file, bug, fix } = await minedCases();
  const args = ["eval", file, "--model", "host", "--reviewer", "bare", "--only", `bug-${bug.slice(0, 7)}`];
  const [{ folder }] = (await onus(scratchFolder(), [...args, "--json"])).json.tasks;
  expect(() => new TestRepository(folder).git("cat-file", "-e", fix)).toThrow();
  const comments = [{ path: "mean.mjs", line: 2, text: "An empty list gives NaN.", blocking: true }];
  const { json } = await playHost(folder, args, ({ role }) => (role === "judge" ? { matches: [1] } : { comments }));
  expect(json.totals).toMatchObject([{ found: 1 }]);
});
