import { posix } from "node:path";
import { isTestPath } from "../../core/file-kind.ts";
import { stemOf } from "../../graph/cohorts/test-subjects.ts";
import type { CheckContext } from "../check.ts";
import { holds, type Suite } from "./suite.ts";

/** The test files that changed, that are named after a changed file, or that import one within `steps` steps. */
export async function affectedTests({ subject, trees, graph }: CheckContext, steps: number): Promise<string[]> {
  const changed = subject.change.files.filter(({ status }) => status !== "deleted");
  const reached = new Set(changed.map(({ path }) => path));
  const index = await graph("head");
  for (let depth = 0; index && depth < steps; depth++) {
    const users = [...reached].flatMap((path) => index.nodesIn(path).flatMap(({ id }) => index.edgesTo(id)));
    for (const { path, certainty } of users) if (certainty === "resolved") reached.add(path);
  }
  const stems = new Set(changed.map(stemOf));
  const paths = [...(await trees.head.entries()).keys()];
  return paths.filter((path) => isTestPath(path) && (reached.has(path) || stems.has(stemOf({ path, kind: "test" }))));
}

/** How a suite's runner names those of `paths` that are its own. */
export function selectorsFor({ dir, runner }: Suite, paths: string[]): string[] {
  const inside = paths.filter((path) => holds(dir, path));
  return [...new Set(inside.flatMap((path) => runner.select?.(posix.relative(dir, path)) ?? []))];
}
