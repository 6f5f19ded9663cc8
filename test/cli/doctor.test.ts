import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { makeRepository } from "../support/repository.ts";

test("doctor says what works and how to mend the rest", async () => {
  const repo = makeRepository({ "AGENTS.md": "## Code Review\nBe strict.\n" });
  const doctor = async (env = {}) => {
    const { exitCode, json } = await onus(repo.root, ["doctor", "--json"], { env });
    return { exitCode, ...Object.fromEntries(json.checks.map((check) => [check.name, check])) };
  };
  expect(await doctor()).toMatchObject({
    exitCode: 0,
    git: { state: "ok" },
    repository: { detail: expect.stringContaining("rules: AGENTS.md") },
    model: { state: "absent", remedy: expect.stringContaining("ONUS_MODEL") },
  });
  repo.write({ ".onus/config.yaml": "gates: [speed]\n" });
  expect(await doctor({ ONUS_MODEL: "openai/some-model" })).toMatchObject({
    exitCode: 1,
    repository: { state: "broken", detail: expect.stringContaining("gates[0]") },
    model: { state: "broken", detail: expect.stringContaining("OPENAI_API_KEY") },
  });
});

test("--version names the version, and an unknown command is bad usage", async () => {
  expect((await onus(".", ["--version"])).stdout).toMatch(/^onus \d+\.\d+\.\d+/);
  expect((await onus(".", ["revue"])).exitCode).toBe(1);
});
