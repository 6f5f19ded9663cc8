import { decodeText } from "../core/text.ts";
import type { TreeEntry } from "../core/tree.ts";
import { readBlobs } from "../git/blobs.ts";
import type { Repository } from "../git/repository.ts";
import { openTree } from "../git/tree.ts";
import type { CodeGraph, IndexStats } from "./graph.ts";
import { FactStore, type StoredFacts } from "./index/fact-store.ts";
import { type IndexOptions, updateIndex } from "./index/update-index.ts";
import type { Language } from "./languages/language.ts";
import { LazyGraph } from "./resolve/lazy-graph.ts";
import { Project } from "./resolve/project.ts";
import { SourceFile } from "./resolve/source-file.ts";

const MAX_MANIFEST_BYTES = 2 ** 20;

let lastTurn: Promise<unknown> = Promise.resolve();

/** One at a time, so that a base and a head asked for together do not both parse what they share. */
function withStore<T>(repo: Repository, work: (store: FactStore) => Promise<T>): Promise<T> {
  const turn = lastTurn.then(() => FactStore.use(repo.dataDir, work));
  lastTurn = turn.catch(() => {});
  return turn;
}

/** Brings the stored facts up to date with a commit, and resolves nothing. */
export async function indexCommit(repo: Repository, commit: string, options: IndexOptions = {}): Promise<IndexStats> {
  const entries = await openTree(repo, commit).entries();
  return withStore(repo, async (store) => (await updateIndex(repo, entries, store, options)).stats);
}

/** Reads git's objects alone, never the working folder. A file that cannot be read is counted in `stats`. */
export async function buildGraph(repo: Repository, commit: string, options: IndexOptions = {}): Promise<CodeGraph> {
  const entries = await openTree(repo, commit).entries();
  const { files, stats } = await withStore(repo, async (store) => {
    const { sources, stats } = await updateIndex(repo, entries, store, options);
    const facts = store.load([...sources.values()].map(({ key }) => key));
    const files = [...sources].map(
      ([path, { key, language }]) => new SourceFile(path, language, facts.get(key) as StoredFacts),
    );
    return { files, stats };
  });
  const manifests = await readManifests(repo, entries, new Set(files.map((file) => file.language)));
  return new LazyGraph(commit, stats, new Project(files, entries, manifests));
}

async function readManifests(
  repo: Repository,
  entries: ReadonlyMap<string, TreeEntry>,
  languages: Set<Language>,
): Promise<Map<string, string>> {
  const patterns = [...new Set([...languages].flatMap((language) => language.manifests ?? []))];
  const wanted = [...entries].filter(
    ([path, { size, link }]) => !link && size <= MAX_MANIFEST_BYTES && patterns.some((pattern) => pattern.test(path)),
  );
  const texts = new Map<string, string>();
  for await (const [id, bytes] of readBlobs(
    repo,
    wanted.map(([, { blob }]) => blob),
  ))
    texts.set(id, decodeText(bytes));
  return new Map(wanted.map(([path, { blob }]) => [path, texts.get(blob) as string]));
}
