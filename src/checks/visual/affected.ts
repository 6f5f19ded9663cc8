import type { ChangedFile } from "../../core/change.ts";
import type { CodeGraph } from "../../graph/graph.ts";
import type { Catalogue, Renderer } from "./renderer.ts";

export interface CatalogueSide {
  name: "base" | "head";
  catalogue: Catalogue;
  graph: CodeGraph | undefined;
}

/**
 * The story files that need no render, or undefined when none needs one. A file is left out only when the graphs of
 * both sides show that the change does not reach it; in any doubt, everything is rendered.
 */
export function storiesToSkip(
  renderer: Renderer,
  files: ChangedFile[],
  sides: CatalogueSide[],
): Set<string> | undefined {
  const reached = sides.map((side) => reach(renderer, files, side));
  const stories = sides.flatMap(({ catalogue }) => catalogue.storyFiles);
  const isReached = (story: string) => reached.some((paths) => paths === "everything" || paths.has(story));
  if (!reached.includes("everything") && !stories.some(isReached)) return undefined;
  return new Set(stories.filter((story) => !isReached(story)));
}

function reach(
  renderer: Renderer,
  files: ChangedFile[],
  { name, catalogue, graph }: CatalogueSide,
): Set<string> | "everything" {
  const stories = new Set(catalogue.storyFiles);
  const reached = new Set<string>();
  for (const file of files) {
    if (file.status === (name === "base" ? "added" : "deleted")) continue;
    const path = name === "base" ? (file.oldPath ?? file.path) : file.path;
    if (renderer.isListing?.(path)) continue;
    reached.add(path);
    if (catalogue.isSetup(path)) return "everything";
    if (stories.has(path) && graph?.covers(path)) continue;
    const narrowable = graph?.covers(path) && stories.size > 0 && !catalogue.hidesImports;
    // Code that nothing imports may be loaded by a bundler or a glob. A test is not, and a new file changes no story alone.
    const isLoose = () =>
      file.status !== "added" && file.status !== "deleted" && graph && dependents(graph, path).length === 0;
    const isTest = file.kind === "test" && !/__mocks__/.test(path);
    if (!isTest && (!narrowable || isLoose())) return "everything";
  }
  if (!graph) return reached;
  for (const path of reached) {
    if (catalogue.isSetup(path)) return "everything";
    for (const dependent of dependents(graph, path)) if (!renderer.isListing?.(dependent)) reached.add(dependent);
  }
  // The graph cannot say what a story in a language that it does not read imports.
  if (reached.size > 0) for (const story of stories) if (!graph.covers(story)) reached.add(story);
  return reached;
}

/** Guessed edges count too: here a wrong one costs only a render. */
function dependents(graph: CodeGraph, path: string): string[] {
  return graph
    .nodesIn(path)
    .flatMap(({ id }) => graph.edgesTo(id))
    .flatMap((edge) => (edge.path === path ? [] : edge.path));
}
