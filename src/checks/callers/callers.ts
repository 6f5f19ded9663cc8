import type { Finding } from "../../core/finding.ts";
import type { CheckContext, CheckResult } from "../check.ts";
import { toFinding } from "./break.ts";
import { lostUses } from "./lost-uses.ts";
import { shortCalls } from "./short-calls.ts";
import { Side, Sides } from "./sides.ts";
import { untestedFacts } from "./untested.ts";

/** Finds the uses that a change to a definition leaves broken. In doubt it says nothing. */
export async function checkCallers(
  context: Pick<CheckContext, "graph" | "trees" | "signal"> & { subject: Pick<CheckContext["subject"], "change"> },
): Promise<CheckResult> {
  const { trees, signal } = context;
  const { files, whole } = context.subject.change;
  if (files.every(({ kind }) => kind === "docs" || kind === "binary")) return {};
  const head = await context.graph("head");
  const base = whole ? head : await context.graph("base");
  if (!base || !head) return { notes: ["Callers were not checked: there is no code graph."] };

  const sides = new Sides(files, new Side(base, trees.base, "old"), new Side(head, trees.head, "new"));
  const findings = new Map<string, Finding>();
  for (const file of files.filter(({ status }) => status !== "added")) {
    signal.throwIfAborted();
    for (const broken of [...(await lostUses(sides, file)), ...(await shortCalls(sides, file))]) {
      const finding = await toFinding(sides.head, broken);
      findings.set(finding.id, finding);
    }
  }
  return { findings: [...findings.values()], facts: untestedFacts(files, head) };
}
