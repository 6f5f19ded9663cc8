import { existsSync } from "node:fs";
import { mkdtemp, readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { excerpt } from "../../sandbox/bounded-process.ts";
import { projectFiles } from "../../sandbox/ecosystems/ecosystem.ts";
import type { PreparedTree } from "../../sandbox/prepared-tree.ts";
import { readTextInside, removeFolder } from "../../sandbox/tree-files.ts";
import { failedToLoad, type Leavings, type TestResult } from "./runners/runner.ts";
import { script } from "./runners/tap.ts";
import type { Suite } from "./suite.ts";

export interface SuiteRun {
  suite: Suite;
  /** Their paths are relative to the repository. */
  results: TestResult[];
  stopped?: "time" | "output" | "deleted";
  milliseconds: number;
}

export interface SuiteOptions {
  timeoutMs: number;
  only?: string[];
}

export async function runSuite(tree: PreparedTree, suite: Suite, { timeoutMs, only }: SuiteOptions): Promise<SuiteRun> {
  const { dir, runner } = suite;
  const started = Date.now();
  const before = await readdir(tree.folder).catch(() => []);
  // Beside the tree, where no test or clean step comes across it.
  const reports = await mkdtemp(`${tree.folder}-report-`);
  try {
    const { exitCode, output, stopped } = await tree.run(runner.command(suite.command, join(reports, "report"), only), {
      dir,
      timeoutMs,
      writable: [reports],
      path: [join(tree.seenAt, dir, "node_modules/.bin")],
    });
    const milliseconds = Date.now() - started;
    const deleted = before.filter((name) => existsSync(join(tree.folder, name))).length * 2 <= before.length - 1;
    if (stopped || deleted) return { suite, results: [], stopped: stopped ?? "deleted", milliseconds };
    const results = await readResults(
      suite,
      await leavingsOf(tree, dir, output, await readTextInside(reports, "report")),
    );
    const whole = { scope: "", name: suite.command };
    // Run alone, tests may miss a coverage threshold; that is no failure of theirs.
    if (exitCode !== 0 && !results.some(isFailure) && !(only && results.length > 0)) {
      const plain = runner === script && suite.role === "test" && exitCode !== 127 && !failedToLoad(output);
      results.push({
        ...whole,
        status: "failed",
        message: output || `exit code ${exitCode}`,
        broken: !plain && results.length === 0,
      });
    } else if (results.length === 0 && runner === script && suite.role === "test" && !/^1\.\.0/m.test(output)) {
      results.push({ ...whole, status: "passed" });
    }
    return { suite, results: results.map((result) => tidy(result, dir, tree.seenAt)), milliseconds };
  } finally {
    await removeFolder(reports);
  }
}

async function leavingsOf(
  tree: PreparedTree,
  dir: string,
  output: string,
  report: string | undefined,
): Promise<Leavings> {
  return {
    output,
    report,
    files: await projectFiles({ tree: tree.files, dir }),
    relative: (path) => posix.relative(join(tree.seenAt, dir), posix.resolve(tree.seenAt, path.replace("file://", ""))),
    read: (path) => readTextInside(tree.folder, join(dir, path)),
    list: (folder) => readdir(join(tree.folder, dir, folder)).catch(() => []),
  };
}

/** A runner that crashed leaves no report, or half of one. The exit code then speaks for the suite. */
async function readResults({ runner }: Suite, leavings: Leavings): Promise<TestResult[]> {
  try {
    return await runner.read(leavings);
  } catch {
    return [];
  }
}

function tidy(result: TestResult, dir: string, seenAt: string): TestResult {
  const message = isFailure(result) ? stripVTControlCharacters(excerpt(result.message ?? "", 2500)) : undefined;
  return {
    ...result,
    path: result.path && posix.join(dir, result.path),
    message: message
      ?.replaceAll(`file://${seenAt}/`, "")
      .replaceAll(`${seenAt}/`, "")
      .replace(/\n\s+at .*(node_modules|node:).*/g, ""),
  };
}

export function isFailure({ status }: TestResult): boolean {
  return status === "failed";
}

/** The tests that really ran. */
export function executed({ suite, results }: SuiteRun): TestResult[] {
  return suite.role === "test" ? results.filter(({ status, broken }) => status !== "skipped" && !broken) : [];
}

export function keyOf({ scope, name }: TestResult): string {
  return `${scope}\0${name}`;
}
