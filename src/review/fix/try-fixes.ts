import { compareWithHead } from "../../checks/build/compare-with-head.ts";
import { checkCallers } from "../../checks/callers/callers.ts";
import { runReproduction } from "../../checks/proofs/run-reproduction.ts";
import type { Finding } from "../../core/finding.ts";
import type { LineEdit } from "../../core/line-edit.ts";
import type { ProofRun } from "../../core/proof.ts";
import { passes } from "../../core/proof-outcome.ts";
import { count, listSome } from "../../core/text.ts";
import { commitWith } from "../../git/commit-with.ts";
import { diffCommits } from "../../git/diff.ts";
import { openTree } from "../../git/tree.ts";
import { buildGraph } from "../../graph/build-graph.ts";
import type { CodeGraph } from "../../graph/graph.ts";
import type { Run } from "../run.ts";
import type { Proposal } from "./propose.ts";
import { editedFiles } from "./working-tree.ts";

export type FixTrial =
  | { problem: string }
  /** `build` is a sentence on what was built and tested; `proofs` are by finding. */
  | { problem?: undefined; build: string; proofs: Map<string, ProofRun> };

async function brokenCallers(run: Run, from: "base" | "head", fixed: CodeGraph): Promise<Finding[]> {
  const base = run.subject.change[from];
  const files = await diffCommits(run.repo, base, fixed.commit);
  const { findings = [] } = await checkCallers({
    subject: { change: { base, head: fixed.commit, whole: false, files } },
    trees: { base: run.trees[from], head: openTree(run.repo, fixed.commit) },
    graph: async (side) => (side === "head" ? fixed : run.graph(from)),
    signal: run.signal,
  });
  return findings;
}

/** What the code graph has against the edits. This runs none of the code, so it works where nothing else may. */
async function staticProblem(run: Run, files: { path: string; content: Buffer }[], findings: Finding[]) {
  const head = await run.graph("head");
  if (!head) return undefined;
  const fixed = await buildGraph(run.repo, await commitWith(run.repo, head.commit, files), { signal: run.signal });
  const garbled = fixed.stats.skipped.find(({ path }) => head.covers(path));
  if (garbled) return `it makes ${garbled.path} unreadable (${garbled.reason})`;
  const [broken] = await brokenCallers(run, "head", fixed);
  if (broken) return `it breaks a caller (${broken.summary})`;
  const ids = findings.filter(({ source }) => source === "callers").map(({ id }) => id);
  const standing = ids.length > 0 && (await brokenCallers(run, "base", fixed)).find(({ id }) => ids.includes(id));
  return standing ? `a use is still broken (${standing.summary})` : undefined;
}

/** Tries some fixes together on top of `earlier`, in throwaway trees: the cheapest test first. */
export async function tryFixes(run: Run, earlier: LineEdit[], proposals: Proposal[]): Promise<FixTrial> {
  const findings = proposals.map(({ finding }) => finding);
  const edits = await editedFiles(run.trees.head, [...earlier, ...proposals.flatMap((proposal) => proposal.edits)]);
  const problem = await staticProblem(run, edits, findings);
  if (problem) return { problem };

  const proofs = new Map<string, ProofRun>();
  for (const { id, evidence } of findings) {
    if (evidence.kind !== "proven") continue;
    const { reproduction } = evidence.proof;
    const result = await runReproduction(run, { commit: run.subject.change.head, reproduction, edits });
    if (!result.ran) continue;
    if (!passes(result.run)) return { problem: `the reproduction of ${id} fails with it` };
    proofs.set(id, result.run);
  }

  const build = await compareWithHead(run, edits);
  if (!build.ran) return { proofs, build: `Not built or tested: ${build.reason.replace(/\.$/, "")}.` };
  if (build.broken.length > 0) return { problem: `it breaks ${listSome(build.broken)}` };
  const unmended = findings.find(({ id }) => build.failing.includes(id));
  if (unmended) return { problem: `it does not mend ${unmended.id} (${unmended.shortSummary})` };
  return { proofs, build: `${count(build.passed, "test passes", "tests pass")} with it, and none newly fails.` };
}
