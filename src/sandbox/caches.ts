import { mkdirSync, readdirSync, realpathSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Subject } from "../core/subject.ts";
import { fingerprint } from "../core/text.ts";
import type { Repository } from "../git/repository.ts";
import { tryLease } from "../system/file-lease.ts";
import { userPath } from "../system/paths.ts";
import { removeFolder } from "./tree-files.ts";

const UNUSED_FOR_MS = 14 * 24 * 3600 * 1000;

/** Somebody else's code gets a cache of its own, so that it cannot poison the next review. */
export function cacheFolder(repo: Repository, { own, series }: Subject): string {
  const folder = userPath("cache", "sandbox", fingerprint([repo.commonDir, own || series], 16));
  mkdirSync(folder, { recursive: true });
  markUsed(folder);
  return realpathSync(folder);
}

export function markUsed(path: string): void {
  utimesSync(path, new Date(), new Date());
}

export async function removeUnused(parent: string): Promise<void> {
  for (const name of readdirSync(parent)) {
    const used = statSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - used > UNUSED_FOR_MS) await removeFolder(join(parent, name));
  }
}

/**
 * Cargo trusts timestamps. A tree that is checked out after it takes a build cache for itself is newer than all in
 * it, so it reuses compiled dependencies but never another tree's code.
 */
export function leaseBuildCache(cache: string): { folder: string; release(): void } {
  for (let slot = 0; ; slot++) {
    const folder = join(cache, `build-${slot}`);
    mkdirSync(folder, { recursive: true });
    const release = tryLease(`${folder}.lease`);
    if (release) return { folder, release };
  }
}
