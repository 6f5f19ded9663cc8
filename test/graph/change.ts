import { buildGraph } from "../../src/graph/build-graph.ts";
import { checkContext } from "../support/check-context.ts";
import { makeRepository } from "../support/repository.ts";

/** A repository with `before` committed and `after` written over it, and the graphs of both. */
export async function makeChange(before, after) {
  const repository = makeRepository(before).write(after);
  return { repository, ...(await readChange(repository)) };
}

export async function readChange(repository) {
  const context = await checkContext(repository.root);
  const { base, head, files } = context.subject.change;
  const graphs = { base: await buildGraph(context.repo, base), head: await buildGraph(context.repo, head) };
  return { files, graphs, context: { ...context, graph: async (side) => graphs[side] } };
}
