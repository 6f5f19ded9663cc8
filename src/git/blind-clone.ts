import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { runGit } from "./run-git.ts";

/** A clone that holds `head`, its ancestors and nothing later: no remote, tag or other branch. Made once. */
export async function blindClone(source: string, head: string, folder: string, signal?: AbortSignal): Promise<void> {
  if (existsSync(folder)) return;
  const draft = `${folder}.partial`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  await runGit(draft, ["init", "--quiet", "--initial-branch=main"]);
  await runGit(
    draft,
    ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--update-shallow", "--", source, head],
    { signal },
  );
  await runGit(draft, ["reset", "--quiet", "--hard", head]);
  await rename(draft, folder);
}
