import { isTestPath } from "../../core/file-kind.ts";
import type { TestRun } from "../../core/test-run.ts";
import type { Tree } from "../../core/tree.ts";
import { parsePackageJson } from "../../sandbox/ecosystems/package-json.ts";
import { refusalToRun } from "../../sandbox/permission.ts";
import type { Check, CheckContext, CheckResult } from "../check.ts";
import { affectedTests } from "./affected-tests.ts";
import { type Failure, testDelta } from "./delta.ts";
import { buildEvidence } from "./evidence.ts";
import { failureFinding, gist, labelOf, MAX_FINDINGS } from "./failure-findings.ts";
import { configuredTests } from "./find-suites.ts";
import { NEW_CAUSE } from "./hold.ts";
import { measure } from "./measure.ts";
import type { SuiteRun } from "./run-suite.ts";
import { suitesOfCommand } from "./scripts.ts";
import { unrunLanguages } from "./unrun-languages.ts";

/** A project that has one of these can fail to compile, and Rust's tests hide in its sources. */
const COMPILED = /(^|\/)(Cargo\.toml|go\.mod|pom\.xml|tsconfig\.json)$/;
const CODE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|rb|php|cs|swift|dart|c|cc|cpp|m|exs|sh|bats)$/i;

export const checkBuild: Check = async (context) => {
  const { base, head, whole, files } = context.subject.change;
  const [before, after] = await Promise.all([survey(context.trees.base), survey(context.trees.head)]);
  const hasTests = before.tests || after.tests || configuredTests(context).length > 0;
  const refusal = await refusalToRun(context, "repository");
  const buildable = after.compiled || context.settings.commands?.build;
  if (!hasTests && (!buildable || (refusal && !after.rust))) {
    return { evidence: { axis: "build", state: "not-applicable", note: "no tests on either side" } };
  }
  if (refusal)
    return { evidence: { axis: "build", state: "unavailable", note: refusal.reason, remedy: refusal.remedy } };

  const current = { commit: head };
  const measurement = await measure(context, current, () => affectedTests(context, 1));
  const delta = await testDelta(context, measurement.runs, {
    current,
    baseline: whole ? undefined : { commit: base },
    changed: new Map(files.map(({ path, oldPath }) => [path, oldPath ?? path])),
  });
  measurement.problems.push(...(await unrunLanguages(context, measurement.runs)));
  const evidence = buildEvidence(measurement, delta, hasTests);
  return {
    evidence,
    findings: await findingsOf(context, delta.failures),
    tests: measurement.runs.map((run) => summarise(run, delta.failures)),
    facts: [{ text: `Build and tests, as run by Onus: ${evidence.note}.` }, ...factsOf(delta.failures)],
  };
};

async function survey(tree: Tree) {
  const paths = [...(await tree.entries()).keys()];
  const { scripts } = parsePackageJson(await tree.text("package.json"));
  const scripted =
    scripts.test !== undefined && suitesOfCommand("npm test", "test", ".", scripts).some(({ role }) => role === "test");
  return {
    tests: scripted || paths.some((path) => CODE.test(path) && isTestPath(path)),
    compiled: scripts.build !== undefined || paths.some((path) => COMPILED.test(path)),
    rust: paths.some((path) => path.endsWith("Cargo.toml")),
  };
}

async function findingsOf(context: CheckContext, failures: Failure[]) {
  const fresh = failures.filter(({ cause }) => cause === "new").slice(0, MAX_FINDINGS);
  const findings = await Promise.all(fresh.map((failure) => failureFinding(context, failure)));
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}

function summarise({ suite, results }: SuiteRun, failures: Failure[]): TestRun {
  return {
    toolchain: suite.runner.name,
    command: suite.dir === "." ? suite.command : `${suite.command} (in ${suite.dir})`,
    passed: results.filter(({ status }) => status === "passed").length,
    skipped: results.filter(({ status }) => status === "skipped").length,
    failures: failures
      .filter((failure) => failure.suite === suite)
      .map(({ test, cause }) => ({ test: labelOf(test), path: test.path, cause })),
  };
}

const MEANINGS: Record<Failure["cause"], string> = {
  new: "fails only with this change, and is already reported. Look for its cause in the code.",
  old: `fails without this change too. If it now fails for another reason, say "${NEW_CAUSE}" and quote both sides.`,
  flaky: "failed once and then passed: it is flaky.",
  unknown: "fails, and could not be compared with the base.",
};

function factsOf(failures: Failure[]): NonNullable<CheckResult["facts"]> {
  return Object.entries(MEANINGS).flatMap(([cause, meaning]) =>
    failures
      .filter((failure) => failure.cause === cause)
      .slice(0, 5)
      .map(({ test, before }) => {
        const differs = cause === "old" && before && gist(before.message) !== gist(test.message);
        const outputs = `Output: ${gist(test.message)}${differs ? `; at the base: ${gist(before.message)}` : ""}`;
        return { text: `\`${labelOf(test)}\`${test.path ? ` (${test.path})` : ""} ${meaning} ${outputs}` };
      }),
  );
}
