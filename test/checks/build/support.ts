import { checkBuild } from "../../../src/checks/build/build.ts";
import { checkContext } from "../../support/check-context.ts";
import { makeRepository } from "../../support/repository.ts";

export const manifest = (fields) => JSON.stringify({ name: "sample", version: "1.0.0", ...fields });

/** A CommonJS test file for node:test, from a map of names to bodies. */
export const nodeTests = (tests) =>
  [
    'const { test } = require("node:test"), assert = require("node:assert");',
    ...Object.entries(tests).map(([name, body]) => `test(${JSON.stringify(name)}, async () => { ${body} });`),
  ].join("\n");

export async function buildIn(root, overrides = {}) {
  const steps = [];
  const context = await checkContext(root, { progress: (step) => steps.push(step), ...overrides });
  const result = await checkBuild(context);
  const failures = (result.tests ?? []).flatMap((run) => run.failures);
  const causes = Object.fromEntries(failures.map(({ test, cause }) => [test, cause]));
  return { ...result, context, causes, installed: steps.some((step) => step.startsWith("installing")) };
}

/** Commits `base`, and checks `change` as uncommitted work. */
export function build(base, change, overrides = {}) {
  return buildIn(makeRepository(base).write(change).root, overrides);
}
