import { posix } from "node:path";
import { changedLines } from "../../core/change.ts";
import { type Finding, findingId, type Location, SHORT_SUMMARY_LENGTH } from "../../core/finding.ts";
import { shorten, splitLines } from "../../core/text.ts";
import type { CheckContext } from "../check.ts";
import type { Failure } from "./delta.ts";
import { WHOLE_FILE } from "./runners/runner.ts";

/** One cause often fails hundreds of tests. All are listed in the review's `tests`. */
export const MAX_FINDINGS = 10;

const TELLING = [/^\w*Error\b.*:/, /^(?!throw |at ).*(error\b|expected|assert|not found|\.go:\d+)/i, /./];

export function labelOf({ name, path }: Failure["test"]): string {
  return name === WHOLE_FILE && path ? path : name;
}

/** The line of an output that says most. */
export function gist(message = ""): string {
  const lines = splitLines(message).map((line) => line.trim());
  const best = TELLING.map((pattern) => lines.find((line) => pattern.test(line))).find(Boolean);
  return shorten(best ?? "no output", 200);
}

export function failureId({ suite, test }: Failure): string {
  return findingId("build", suite.dir, test.scope, test.name);
}

export async function failureFinding(context: CheckContext, failure: Failure): Promise<Finding> {
  const { suite, test, before } = failure;
  const label = labelOf(test);
  const isTest = suite.role === "test" && !test.broken && test.name !== suite.command;
  const where = test.path && test.path !== label ? ` in ${test.path}` : "";
  const headline = isTest ? `Test fails: ${label.split(" > ").at(-1)}` : `Build fails: ${label}`;
  const atBase =
    before?.status === "passed" ? "passes" : isTest && !before ? "does not exist" : "does not fail this way";
  const summary =
    suite.runner.name === "tsc" && test.path
      ? `The change brings a type error${where}: ${label}`
      : `${isTest ? "The test " : ""}\`${label}\`${where} fails with this change, and ${atBase} without it.`;
  return {
    id: failureId(failure),
    severity: "critical",
    confidence: "high",
    axis: "build",
    source: "build",
    summary,
    shortSummary: shorten(headline, SHORT_SUMMARY_LENGTH),
    failureScenario: `Run \`${suite.command}\`${suite.dir === "." ? "" : ` in ${suite.dir}`}: ${gist(test.message)}`,
    locations: [await locate(context, failure)],
    evidence: {
      kind: "measured",
      detail: `Failed${suite.role === "test" ? " twice" : ""} at the head; ${atBase} at the base.`,
      output: test.message,
    },
    status: "open",
  };
}

/** The test itself; else the first file of the repository that the output names; else the first changed line. */
async function locate({ trees, subject }: CheckContext, { suite, test }: Failure): Promise<Location> {
  const files = await trees.head.entries();
  const mentioned = [...(test.message ?? "").matchAll(/([\w./@-]+\.\w+)(?::\[?|\(|", line )(\d+)/g)].flatMap(
    ([, name = "", line]) => {
      const path = [posix.join(suite.dir, name), posix.normalize(name)].find((candidate) => files.has(candidate));
      return path ? [{ path, line: Number(line) }] : [];
    },
  );
  const own = test.path && files.has(test.path) ? test.path : undefined;
  const place = own ? { path: own, line: test.line ?? mentioned.find(({ path }) => path === own)?.line } : mentioned[0];
  if (place) {
    const lines = splitLines((await trees.head.text(place.path)) ?? "");
    const title = test.name.split(" > ").at(-1) ?? "";
    const line = Math.max(1, Math.min(place.line ?? lines.findIndex((text) => text.includes(title)) + 1, lines.length));
    return { path: place.path, line, side: "new", snippet: lines[line - 1] };
  }
  const changed = subject.change.files;
  const file = changed.find(({ kind, added }) => kind === "source" && added > 0) ?? changed[0];
  const side = file?.status === "deleted" ? "old" : "new";
  return { path: file?.path ?? ".", line: (file && changedLines(file, side)[0]) ?? 1, side };
}
