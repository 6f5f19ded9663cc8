import { posix } from "node:path";
import type { ChangedFile } from "../../core/change.ts";
import type { Cohort } from "../../core/cohort.ts";
import { groupBy } from "../../core/collections.ts";
import { fingerprint } from "../../core/text.ts";

/** A key for each group: an earlier cohort's goes to the group that has most of its files, and to no other. */
export function assignKeys(groups: ChangedFile[][], previous: Cohort[]): string[] {
  const earlierKey = earlierKeys(groups.flat(), previous);
  const claims = groups.flatMap((files, group) =>
    [...groupBy(files, earlierKey)].flatMap(([key, shared]) =>
      // Of two halves of a split, the one with the source is the heir.
      key ? [{ group, key, files: shared.length, sources: shared.filter(({ kind }) => kind === "source").length }] : [],
    ),
  );
  const carried = new Map<number, string>();
  const unclaimed = new Set(previous.map(({ key }) => key));
  const taken = new Set(unclaimed);
  for (const { group, key } of claims.sort((a, b) => b.files - a.files || b.sources - a.sources)) {
    if (!carried.has(group) && unclaimed.delete(key)) carried.set(group, key);
  }
  return groups.map((files, group) => carried.get(group) ?? freshKey(files, taken));
}

function earlierKeys(files: ChangedFile[], previous: Cohort[]): (file: ChangedFile) => string | undefined {
  const keys = new Map(previous.flatMap(({ key, files }) => files.map((path) => [path, key])));
  const present = new Set(files.flatMap(({ path, oldPath }) => [path, oldPath]));
  // The diff against the base cannot show that a file which an earlier push added has moved since.
  const vanished = groupBy(
    [...keys.keys()].filter((path) => !present.has(path)),
    (path) => posix.basename(path),
  );
  return ({ path, oldPath = path, status }) => {
    const moved = status === "modified" ? undefined : vanished.get(posix.basename(path));
    return keys.get(path) ?? keys.get(oldPath) ?? (moved?.length === 1 ? keys.get(moved[0] as string) : undefined);
  };
}

function freshKey(files: ChangedFile[], taken: Set<string>): string {
  const paths = files.map(({ path }) => path).sort();
  for (let attempt = 0; ; attempt++) {
    const key = `k-${fingerprint([paths, attempt])}`;
    if (!taken.has(key)) return key;
  }
}
