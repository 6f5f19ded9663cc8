import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import type { ChangedFile } from "../../core/change.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { count } from "../../core/text.ts";
import { refusalToRun } from "../../sandbox/permission.ts";
import { withTree } from "../../sandbox/prepared-tree.ts";
import { imageFolder } from "../../store/workspace.ts";
import type { Check, CheckContext } from "../check.ts";
import { type CatalogueSide, storiesToSkip } from "./affected.ts";
import { isBystander } from "./bystanders.ts";
import type { Comparison } from "./compare.ts";
import { visualEvidence } from "./evidence.ts";
import type { Problem, Render, Renderer } from "./renderer.ts";
import { RENDERERS } from "./renderers.ts";

const MOST_IN_A_FACT = 10;

export const checkVisual: Check = async (context) => {
  const outcomes: (Comparison | Problem)[] = [];
  // Whole files under review have the same content on both sides.
  if (!context.subject.change.whole)
    for (const renderer of RENDERERS) outcomes.push(...(await runRenderer(context, renderer)));
  const comparisons = outcomes.filter((outcome) => "snapshots" in outcome);
  const snapshots = comparisons.flatMap((comparison) => comparison.snapshots);
  const failures = comparisons.flatMap((comparison) => comparison.failures);
  const facts = [
    ...changedFact(snapshots),
    ...failures
      .filter(({ old }) => !old)
      .slice(0, MOST_IN_A_FACT)
      .map(({ name, error }) => `The story "${name}" does not render at the head: ${error}`),
  ];
  const problems = outcomes.filter((outcome) => "reason" in outcome);
  return {
    evidence: visualEvidence({ snapshots, failures }, problems),
    snapshots,
    facts: facts.map((text) => ({ text })),
  };
};

function changedFact(snapshots: Snapshot[]): string[] {
  const names = snapshots.filter(({ status }) => status === "changed").map(({ name }) => name);
  if (names.length === 0) return [];
  return [
    `Rendered on both sides, the pixels differ in ${count(names.length, "story", "stories")}: ${names.slice(0, MOST_IN_A_FACT).join(", ")}.`,
  ];
}

async function runRenderer(context: CheckContext, renderer: Renderer): Promise<(Comparison | Problem)[]> {
  const matters = ({ path, oldPath = path, kind }: ChangedFile) =>
    kind !== "docs" && [path, oldPath].some((side) => !isBystander(side) && renderer.mayAffect(side));
  const files = context.subject.change.files.filter(matters);
  if (files.length === 0) return [];
  // A catalogue counts when either side has it, so that a change cannot pass by deleting it.
  const byFolder = new Map<string, CatalogueSide[]>();
  for (const name of ["head", "base"] as const) {
    for (const catalogue of await renderer.find(context.trees[name])) {
      const side = { name, catalogue, graph: await context.graph(name) };
      byFolder.set(catalogue.folder, [...(byFolder.get(catalogue.folder) ?? []), side]);
    }
  }
  const outcomes: (Comparison | Problem)[] = [];
  for (const [folder, sides] of byFolder) {
    const skip = sides.length === 2 ? storiesToSkip(renderer, files, sides) : new Set<string>();
    if (!skip) continue;
    const renders = await renderSides(context, renderer, sides, skip);
    if ("reason" in renders) outcomes.push(renders);
    else {
      const { compareRenders } = await import("./compare.ts");
      const origin = { renderer: renderer.name, folder, imageFolder: imageFolder(context.repo) };
      outcomes.push(await compareRenders(renders.base, renders.head, origin));
    }
  }
  if (outcomes.length > 0) return outcomes;
  const problem = await renderer.unshown?.(files, Object.values(context.trees), byFolder.size > 0);
  return problem ? [problem] : [];
}

async function renderSides(
  context: CheckContext,
  renderer: Renderer,
  sides: CatalogueSide[],
  skip: Set<string>,
): Promise<Record<"base" | "head", Render[]> | Problem> {
  const obstacle = renderer.missingTool() ?? (await refusalToRun(context, "repository"));
  if (obstacle) return obstacle;
  const renders: Record<"base" | "head", Render[]> = { base: [], head: [] };
  for (const { name, catalogue } of sides) {
    context.progress(`rendering ${renderer.name} at the ${name}`);
    const output = `.onus-render-${randomUUID().slice(0, 8)}`;
    const needs = [posix.join(catalogue.folder, "package.json")];
    const result = await withTree({ ...context, needs }, context.trees[name].commit, (tree) =>
      catalogue.render({ tree, skip, output, deadline: context.deadline }),
    );
    if ("reason" in result) return { ...result, reason: `${result.reason} (at the ${name})` };
    renders[name] = result;
  }
  return renders.base.length + renders.head.length > 0 ? renders : renderer.empty;
}
