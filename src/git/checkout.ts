import { mkdir, rm } from "node:fs/promises";
import { userPath } from "../system/paths.ts";
import type { Repository } from "./repository.ts";
import { withScratchIndex } from "./scratch-index.ts";

/** Every tree of a run lies under this folder, which is removed when the run ends or expires. */
export function runFolder(runId: string, ...segments: string[]): string {
  return userPath("cache", "runs", runId, ...segments);
}

export function removeRunFolder(runId: string): Promise<void> {
  return rm(runFolder(runId), { recursive: true, force: true, maxRetries: 3 });
}

/**
 * Writes a commit's files into a folder. It is not registered with git, so a killed run leaves nothing in the
 * user's repository. With `links: false` a symbolic link becomes a plain file that names its target.
 */
export async function checkoutTree(
  repo: Repository,
  commit: string,
  folder: string,
  { links = true } = {},
): Promise<void> {
  await mkdir(folder, { recursive: true });
  await withScratchIndex(async (index) => {
    const env = { ...index, GIT_DIR: repo.gitDir, GIT_WORK_TREE: folder };
    const settings = [
      "-c",
      `core.symlinks=${links}`,
      "-c",
      "core.sparseCheckout=false",
      "-c",
      "submodule.recurse=false",
    ];
    await repo.git(["-C", folder, ...settings, "read-tree", "--reset", "-u", commit], { env });
  });
}
