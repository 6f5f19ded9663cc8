import type { Hunk } from "../../src/core/change.ts";
import type { Input } from "../../src/studio/operations.ts";
import { call } from "../rpc/client.ts";

const PATHS_PER_REQUEST = 100;

export interface HunkLoader {
  loaded: Map<string, Hunk[]>;
  load(path: string): Promise<Hunk[]>;
}

/** Files that come into view together share one request. */
export function hunkLoader(change: Omit<Input<"diff">, "paths">): HunkLoader {
  const loaded = new Map<string, Hunk[]>();
  let batch: { paths: string[]; done: Promise<void> } | undefined;
  const startBatch = () => {
    const paths: string[] = [];
    const done = Promise.resolve().then(async () => {
      batch = undefined;
      for (const { path, hunks } of (await call("diff", { ...change, paths })).files) loaded.set(path, hunks);
    });
    return { paths, done };
  };
  return {
    loaded,
    async load(path) {
      if (!batch || batch.paths.length === PATHS_PER_REQUEST) batch = startBatch();
      batch.paths.push(path);
      await batch.done;
      return loaded.get(path) ?? [];
    },
  };
}
