import { buildGraph } from "../../../src/graph/build-graph.ts";
import { checkContext } from "../../support/check-context.ts";

/** A check's context for uncommitted work, with the real graph. */
export async function contextWithGraph(root: string, overrides = {}) {
  const context = await checkContext(root, overrides);
  return { ...context, graph: (side) => buildGraph(context.repo, context.trees[side].commit, {}) };
}
