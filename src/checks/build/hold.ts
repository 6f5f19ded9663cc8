import type { Finding } from "../../core/finding.ts";
import type { TestRun } from "../../core/test-run.ts";

/** What a model says to keep a critical about a test that was failing already. */
export const NEW_CAUSE = "new cause:";

/** Shorter names, such as `adds`, are words that any sentence may hold; they count only in quotes. */
const DISTINCT_NAME_LENGTH = 8;

type TestFailure = TestRun["failures"][number];

function mentions(text: string, { test, path }: TestFailure): boolean {
  const title = test.split(/ > |::/).at(-1) as string;
  const escaped = title.replace(
    /[^\w\s]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const distinct = title.length >= DISTINCT_NAME_LENGTH && /[\s_]|^test/i.test(title);
  const pattern = distinct ? `(?<!\\w)${escaped}(?!\\w)` : `["'\`]${escaped}["'\`]`;
  return (/test/i.test(text) && new RegExp(pattern).test(text)) || (path !== undefined && text.includes(path));
}

/**
 * Lowers to a suggestion each model's critical that rests on a test which fails at the base too. A proof, a newly
 * failing test or a stated new cause keeps it critical. `notes` announce what was lowered.
 */
export function holdByMeasurement(findings: Finding[], tests: TestRun[]): { findings: Finding[]; notes: string[] } {
  const failures = tests.filter(({ toolchain }) => toolchain !== "tsc").flatMap((run) => run.failures);
  const notes: string[] = [];
  const held = findings.map((finding): Finding => {
    const { severity, status, evidence, summary, failureScenario } = finding;
    if (severity !== "critical" || status !== "open" || finding.heldByMeasurement) return finding;
    if (evidence.kind === "proven" || evidence.kind === "measured") return finding;
    const text = `${summary}\n${failureScenario}`;
    const named = failures.filter((failure) => mentions(text, failure));
    const old = named.find(({ cause }) => cause === "old");
    if (!old || named.some(({ cause }) => cause === "new") || text.toLowerCase().includes(NEW_CAUSE)) return finding;
    const heldByMeasurement = `\`${old.test}\`${old.path ? ` in ${old.path}` : ""} fails at the base too`;
    notes.push(`${finding.id} was lowered from critical to suggestion: ${heldByMeasurement}.`);
    return { ...finding, severity: "suggestion", heldByMeasurement };
  });
  return { findings: held, notes };
}
