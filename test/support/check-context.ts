import type { CheckContext } from "../../src/checks/check.ts";
import { diffCommits } from "../../src/git/diff.ts";
import { openRepository } from "../../src/git/repository.ts";
import { snapshotWorkingTree } from "../../src/git/snapshot.ts";
import { openTree } from "../../src/git/tree.ts";

/** What a check is given for a repository's uncommitted work. */
export async function checkContext(root: string, overrides: Partial<CheckContext> = {}): Promise<CheckContext> {
  const repo = await openRepository(root);
  const { parent: base, head } = await snapshotWorkingTree(repo);
  const change = { base, head, whole: false, files: await diffCommits(repo, base, head) };
  return {
    runId: crypto.randomUUID().slice(0, 8),
    repo,
    trees: { base: openTree(repo, base), head: openTree(repo, head) },
    subject: {
      target: "local",
      kind: "working-tree",
      series: "branch:main",
      change,
      trusted: { rules: head, manifest: head },
      own: true,
      light: false,
      intent: [],
      inherited: [],
      decisions: [],
      notes: [],
      withheldApproval: [],
    },
    request: {},
    options: { effort: "high", model: null, run: "sandboxed" },
    settings: {},
    guidance: {
      rules: [],
      dismissed: [],
      manifest: {
        domains: [],
        relatedPaths: [],
        recommendedTests: [],
        requiredConfigurations: [],
        requiredAgents: [],
        unverifiedDimensions: [],
        verificationNotes: [],
      },
    },
    graph: async () => undefined,
    cohorts: [],
    earlier: [],
    signal: new AbortController().signal,
    deadline: Date.now() + 600_000,
    progress: () => {},
    ...overrides,
  };
}
