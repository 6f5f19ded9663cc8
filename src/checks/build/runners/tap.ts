import { splitLines } from "../../../core/text.ts";
import { invocationOf, type Leavings, selectScript, type TestResult, type TestRunner, words } from "./runner.ts";

/** The outermost test points; subtests are part of the message of the point that sums them up. */
function read({ output }: Leavings): TestResult[] {
  const lines = splitLines(output);
  if (!lines.some((line) => /^(TAP version|1\.\.\d)/.test(line))) return [];
  const results: TestResult[] = [];
  let inner: string[] = [];
  for (const [index, line] of lines.entries()) {
    const [, not, text] = /^(not )?ok\b(?: \d+)?(?: -)? ?(.*)/.exec(line) ?? [];
    if (text === undefined) {
      if (/^\s+not ok/.test(line) && inner.length < 60) inner.push(...lines.slice(index, index + 20));
      continue;
    }
    const status = /#\s*(skip|todo)/i.test(text) ? "skipped" : not ? "failed" : "passed";
    const name = text.replace(/\s*(#.*|\{)$/, "") || `test ${results.length + 1}`;
    const details = lines
      .slice(index + 1, index + 30)
      .join("\n")
      .split(/^\S/m)[0];
    results.push({ scope: "", name, status, message: not && [...inner, details].join("\n") });
    inner = [];
  }
  return results;
}

/** Any other command: judged by its exit code, and by single tests if it prints TAP. */
export const script: TestRunner = { name: "script", invocation: /^/, command: (base) => base, read };

export const ava: TestRunner = {
  name: "ava",
  invocation: invocationOf("ava"),
  command: (base, _, only) => `${base.replace(/ (--tap|--verbose)\b/g, "")} --tap ${words(only)}`,
  select: selectScript,
  read,
};
