import { z } from "zod";
import { graphTool } from "../../agents/tools/graph.ts";
import { MAX_IMPACT_DEPTH } from "../../core/impact.ts";
import { openRepository } from "../../git/repository.ts";
import { snapshotWorkingTree } from "../../git/snapshot.ts";
import { buildGraph } from "../../graph/build-graph.ts";
import type { CodeGraph } from "../../graph/graph.ts";
import { blastRadius } from "../../graph/impact.ts";
import { reviewId, withStoredRun } from "./stored.ts";
import { type Call, tool } from "./tool.ts";

const MOST_NODES = 300;
const review = reviewId.optional().describe("Look at this review's head, not at the working tree");

async function graphOf(call: Call, id: string | undefined): Promise<CodeGraph | undefined> {
  if (id !== undefined) return withStoredRun(call, id, (run) => run.graph("head"));
  const repo = await openRepository(call.cwd);
  return buildGraph(repo, (await snapshotWorkingTree(repo)).head, { signal: call.signal });
}

export const graphTools = {
  query_graph: tool({
    description: "The definition, callers and callees of a symbol.",
    input: { symbol: z.string().describe("name, Class.name or path#name"), review },
    readOnly: true,
    run: ({ symbol, review: id }, call) => graphTool(() => graphOf(call, id)).run({ symbol }),
  }),

  blast_radius: tool({
    description: "What depends on a file, nearest first.",
    input: {
      path: z.string().describe("From the repository's root"),
      depth: z.int().min(1).max(MAX_IMPACT_DEPTH).optional(),
      review,
    },
    readOnly: true,
    async run({ path, depth, review: id }, call) {
      const { indexed, nodes } = blastRadius(await graphOf(call, id), path, depth);
      const dependents = nodes.filter((node) => node.depth > 0).sort((a, b) => a.depth - b.depth);
      const shown = dependents
        .slice(0, MOST_NODES)
        .map(({ name, kind, path, line, depth }) => ({ name, kind, path, line, depth }));
      return { indexed, total: dependents.length, dependents: shown };
    },
  }),
};
