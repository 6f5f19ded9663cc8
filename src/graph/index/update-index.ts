import { compareText } from "../../core/text.ts";
import type { TreeEntry } from "../../core/tree.ts";
import type { Repository } from "../../git/repository.ts";
import type { IndexStats } from "../graph.ts";
import { extensionOf, languageOf } from "../languages/languages.ts";
import type { FactStore, Parsed, Verdict } from "./fact-store.ts";
import { parseBlobs, type SourceBlob } from "./parse-blobs.ts";

export interface IndexOptions {
  signal?: AbortSignal;
  /** Counts the blobs that have to be parsed. It is not called when there are none. */
  onProgress?(done: number, total: number): void;
}

const MAX_MIB = 2;
const SAVE_EVERY = 100;
const INSTALLED = /(^|\/)node_modules\//;

/** Parses what the store lacks. Returns the files that have facts, by path. */
export async function updateIndex(
  repo: Repository,
  entries: ReadonlyMap<string, TreeEntry>,
  store: FactStore,
  options: IndexOptions,
): Promise<{ sources: Map<string, SourceBlob>; stats: IndexStats }> {
  const stats: IndexStats = { files: 0, parsed: 0, languages: {}, skipped: [], partial: [] };
  const sources = new Map<string, SourceBlob>();
  for (const [path, { blob, size, link }] of entries) {
    const extension = extensionOf(path);
    const language = languageOf(extension);
    if (!language || link || INSTALLED.test(path)) continue;
    if (Number.isNaN(size)) stats.skipped.push({ path, reason: "missing from this clone" });
    else if (size > MAX_MIB * 2 ** 20) stats.skipped.push({ path, reason: `larger than ${MAX_MIB} MiB` });
    else sources.set(path, { key: blob + extension, blob, size, extension, language });
  }

  const blobs = new Map([...sources.values()].map((source) => [source.key, source]));
  const known = store.known([...blobs.keys()]);
  const missing = [...blobs.values()].filter(({ key }) => !known.has(key));
  const fresh = await parseAndSave(repo, missing, store, options);

  for (const [path, { key, language }] of sources) {
    const { skipped, partial } = (known.get(key) ?? fresh.get(key)) as Verdict;
    if (skipped) {
      stats.skipped.push({ path, reason: skipped });
      sources.delete(path);
      continue;
    }
    stats.files++;
    stats.languages[language.name] = (stats.languages[language.name] ?? 0) + 1;
    if (fresh.has(key)) stats.parsed++;
    if (partial) stats.partial.push(path);
  }
  stats.skipped.sort((a, b) => compareText(a.path, b.path));
  return { sources, stats };
}

async function parseAndSave(
  repo: Repository,
  blobs: SourceBlob[],
  store: FactStore,
  { signal, onProgress }: IndexOptions,
): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  const unsaved: [string, Parsed][] = [];
  await parseBlobs(
    repo,
    blobs,
    ({ key }, answer) => {
      // A failure is not stored: the machine may have been its cause.
      if ("failed" in answer) verdicts.set(key, { skipped: `the parser failed (${answer.failed})`, partial: 0 });
      else {
        verdicts.set(key, { skipped: answer.skipped, partial: answer.partial });
        if (unsaved.push([key, answer]) >= SAVE_EVERY) store.save(unsaved.splice(0));
      }
      onProgress?.(verdicts.size, blobs.length);
    },
    signal,
  );
  if (unsaved.length > 0) store.save(unsaved);
  return verdicts;
}
