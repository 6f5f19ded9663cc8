import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "./run-git.ts";

/** Makes `folder` a repository with no commit, unless it is one. */
export async function ensureRepository(folder: string): Promise<void> {
  if (existsSync(join(folder, ".git", "HEAD"))) return;
  mkdirSync(folder, { recursive: true });
  await runGit(folder, ["init", "--quiet", "--template="]);
}
