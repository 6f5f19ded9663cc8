import type { Tree } from "../../core/tree.ts";
import { refuseIfHuge } from "./spec/document.ts";
import type { ReadFile } from "./spec/load.ts";

export function treeReader(tree: Tree): ReadFile {
  return async (path) => {
    refuseIfHuge(path, (await tree.entries()).get(path)?.size ?? 0);
    return tree.text(path);
  };
}
