import { isTestPath } from "../../core/file-kind.ts";
import type { Tree } from "../../core/tree.ts";
import { cargo } from "./cargo.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { go } from "./go.ts";
import { maven } from "./maven.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";

const ECOSYSTEMS: Ecosystem[] = [node, python, go, cargo, maven];
const NOT_A_PROJECT = /(^|\/)(fixtures?|__fixtures__|examples?|templates?|vendor|node_modules|docs?|benchmarks?)\//;

export interface Project {
  ecosystem: Ecosystem;
  dir: string;
}

/** The projects at the root, and those in subfolders that hold one of `paths`. */
export async function findProjects(tree: Tree, paths: string[]): Promise<Project[]> {
  const files = await tree.entries();
  return ECOSYSTEMS.flatMap((ecosystem) => {
    const dirs = new Set(["-", ...paths].flatMap((path) => ecosystem.projectOf(path, files) ?? []));
    return [...dirs]
      .filter((dir) => !isTestPath(`${dir}/`) && !NOT_A_PROJECT.test(`${dir}/`))
      .map((dir) => ({ ecosystem, dir }));
  });
}
