import type { LinguistMark } from "../core/file-kind.ts";
import type { Repository } from "./repository.ts";
import { nulSeparated } from "./run-git.ts";
import { withScratchIndex } from "./scratch-index.ts";

/** What `.gitattributes` says of each path. A mark counts only if the base has it too. */
export async function linguistMarks(
  repo: Repository,
  base: string,
  head: string,
  paths: string[],
): Promise<Map<string, LinguistMark>> {
  if (paths.length === 0) return new Map();
  const before = await marksAt(repo, base, paths);
  if (before.size === 0) return before;
  const after = await marksAt(repo, head, paths);
  return new Map([...before].filter(([path, mark]) => after.get(path) === mark));
}

function marksAt(repo: Repository, commit: string, paths: string[]): Promise<Map<string, LinguistMark>> {
  return withScratchIndex(async (env) => {
    await repo.git(["read-tree", commit], { env });
    const query = ["check-attr", "--cached", "-z", "--stdin", "linguist-generated", "linguist-vendored"];
    const input = `${paths.join("\0")}\0`;
    const fields = nulSeparated(await repo.git(["-c", "core.attributesFile=/dev/null", ...query], { env, input }));
    const marks = new Map<string, LinguistMark>();
    for (let index = 0; index < fields.length; index += 3) {
      const [path, attribute, value] = fields.slice(index, index + 3) as [string, string, string];
      if (value === "set" || value === "true")
        marks.set(path, attribute === "linguist-vendored" ? "vendored" : "generated");
      else if (value !== "unspecified" && attribute === "linguist-generated") marks.set(path, "not-generated");
    }
    return marks;
  });
}
