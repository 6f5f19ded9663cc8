import { basename } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { snapshotWorkingTree } from "../../git/snapshot.ts";
import { indexCommit } from "../../graph/build-graph.ts";
import { indexedAt } from "../../graph/index/fact-store.ts";
import { readPreference, writePreference } from "../../store/preferences.ts";
import { listRuns } from "../../store/runs.ts";
import { hasChange } from "../locate.ts";
import type { Clone } from "../repositories.ts";
import { summarize } from "../run-summary.ts";
import type { Handlers, Studio } from "../studio.ts";
import type { IndexState, RepositoryView } from "../views.ts";

const LISTED_REVIEWS = 30;
const LAST_INDEX = "studio-index";

export const repositoryHandlers = {
  repositories: async (_, studio) => ({
    repositories: await Promise.all(studio.repositories.paths().map((path) => view(studio, path))),
  }),
  addRepository: async ({ path }, studio) => ({ path: await studio.repositories.add(path) }),

  async removeRepository({ path }, studio) {
    studio.repositories.remove(path);
    return {};
  },

  async indexCode({ repository }, studio) {
    const clone = await studio.repositories.get(repository);
    if (studio.indexing.get(clone.repo.root)?.state !== "running") void indexCode(studio, clone);
    return {};
  },
} satisfies Partial<Handlers>;

async function view(studio: Studio, path: string): Promise<RepositoryView> {
  try {
    const clone = await studio.repositories.get(path);
    const runs = listRuns(clone.db, { limit: LISTED_REVIEWS }).filter((run) => hasChange(clone, run));
    const index = studio.indexing.get(path) ?? storedIndex(clone);
    return { path, name: clone.name, index, reviews: runs.map((run) => summarize({ clone, run })) };
  } catch (error) {
    return { path, name: basename(path), error: messageOf(error), index: { state: "none" }, reviews: [] };
  }
}

/** Reviews and `onus index` index too, but leave no counts. */
function storedIndex({ repo, db }: Clone): IndexState {
  const at = indexedAt(repo.dataDir)?.toISOString();
  return at ? { state: "done", at, ...JSON.parse(readPreference(db, LAST_INDEX) ?? "{}") } : { state: "none" };
}

/** The `index_code` pipeline. */
async function indexCode({ indexing, signal }: Studio, { repo, db }: Clone): Promise<void> {
  const onProgress = (done: number, total: number) => indexing.set(repo.root, { state: "running", done, total });
  onProgress(0, 0);
  try {
    const { files, skipped } = await indexCommit(repo, (await snapshotWorkingTree(repo)).head, { signal, onProgress });
    writePreference(db, LAST_INDEX, JSON.stringify({ files, skipped: skipped.length, at: new Date() }));
    indexing.delete(repo.root);
  } catch (error) {
    indexing.set(repo.root, { state: "failed", error: messageOf(error) });
  }
}
