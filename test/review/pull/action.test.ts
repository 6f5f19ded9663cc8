import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { packagePath } from "../../../src/system/paths.ts";
import { makeRepository } from "../../support/repository.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { pullScene } from "./scene.ts";

const read = (path: string) => readFileSync(packagePath(path), "utf8");

// Opt-in, because Debian has no actionlint.
if (process.env.ONUS_TEST_ACTIONLINT)
  test("the template and the documented workflows pass actionlint against action.yml", async () => {
    const documented = [...read("docs/github-action.md").matchAll(/```yaml\n(name:[\s\S]*?)```/g)].map(
      ([, text]) => text,
    );
    const workflows = [read("src/review/pull/workflow.yml"), ...documented].map((text) =>
      text.replace(/OWNER\/onus@\w+/, "./"),
    );
    expect(workflows).toHaveLength(3);
    const repository = makeRepository().write({
      "action.yml": read("action.yml"),
      ...Object.fromEntries(workflows.map((text, index) => [`.github/workflows/${index}.yml`, text])),
    });
    const lint = () => execa(process.env.ONUS_TEST_ACTIONLINT, [], { cwd: repository.root, reject: false });
    expect(await lint()).toMatchObject({ stdout: "", exitCode: 0 });
    repository.write({ ".github/workflows/0.yml": workflows[0].replace("model:", "modle:") });
    expect((await lint()).stdout).toContain('input "modle" is not defined');
  });

test("the action's review step posts, fails on a block, and gives its outputs", async () => {
  const { forge, pull, model } = await pullScene({ "a.txt": "one\n" }, { files: { "a.txt": "bug_one\n" } });
  const { inputs, runs } = load(read("action.yml"));
  const step = runs.steps.find(({ id }) => id === "review");
  const given = {
    model: "openai-compatible/scripted",
    "base-url": model.url,
    "pull-request": "1",
    "github-token": "actions-token",
    run: "false",
  };
  const value = (expression: string) => {
    const [, name] = /inputs\.([\w-]+)/.exec(expression);
    return given[name] ?? inputs[name].default;
  };
  const temp = scratchFolder("runner");
  const env = {
    ...forge.env,
    ...Object.fromEntries(Object.entries(step.env).map(([name, expression]) => [name, value(expression)])),
    GITHUB_ACTIONS: "true",
    GITHUB_ACTION_PATH: packagePath(),
    GITHUB_REPOSITORY: forge.name,
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    RUNNER_TEMP: temp,
  };
  const run = (cwd: string, more = {}) =>
    execa("bash", ["-c", step.run], { cwd, env: { ...env, ...more }, reject: false });

  const { exitCode, stdout, stderr } = await run(forge.clone({ depth: 1 }).root);
  expect(exitCode, stdout + stderr).toBe(3);
  expect(stdout).toMatch(/^::stop-commands::(\S+)\n[\s\S]*Review complete: PR #1 — Block\n::\1::$/);
  expect(readFileSync(env.GITHUB_OUTPUT, "utf8")).toMatch(/^verdict=block\nresult=.*\.json\n$/);
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toContain("# Review of PR");
  expect(pull.reviews).toMatchObject([{ user: "github-actions[bot]", state: "CHANGES_REQUESTED" }]);

  expect((await run(temp, { INPUT_PULL_REQUEST: "" })).stdout).toContain("::error::This event has no pull request");
  expect((await run(temp)).stdout).toContain("Add actions/checkout");
});
