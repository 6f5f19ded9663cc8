import { existsSync } from "node:fs";
import { join } from "node:path";
import { orUndefined, runGit } from "./run-git.ts";

/** The commit that a folder is a checkout of, if it is one. */
export async function checkoutCommit(folder: string): Promise<string | null> {
  if (!existsSync(join(folder, ".git"))) return null;
  return (await orUndefined(runGit(folder, ["rev-parse", "--short=10", "HEAD"])))?.toString().trim() ?? null;
}
