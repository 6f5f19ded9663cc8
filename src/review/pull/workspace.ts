import { existsSync } from "node:fs";
import { UserError } from "../../core/errors.ts";
import { ensureRepository } from "../../git/empty-repository.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import { GitError } from "../../git/run-git.ts";
import { openWorkspace, type Workspace } from "../../store/workspace.ts";
import { userPath } from "../../system/paths.ts";

// A light review that is run outside any clone is stored in an empty repository of our own.

/** Undefined outside a clone. */
export function cloneAt(cwd: string): Promise<Repository | undefined> {
  return openRepository(cwd).catch((error: unknown) => {
    if (error instanceof UserError && !(error instanceof GitError)) return undefined;
    throw error;
  });
}

export async function openLightWorkspace(): Promise<Workspace> {
  await ensureRepository(userPath("data", "light"));
  return openWorkspace(userPath("data", "light"));
}

/** For commands that act on a stored review: this clone's store, or outside a clone that of the light reviews. */
export async function openAnyWorkspace(cwd: string): Promise<Workspace> {
  const light = existsSync(userPath("data", "light")) && !(await cloneAt(cwd));
  return light ? openLightWorkspace() : openWorkspace(cwd);
}
