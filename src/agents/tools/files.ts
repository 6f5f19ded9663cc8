import { posix } from "node:path";
import { z } from "zod";
import { count, decodeText, isBinary, splitLines } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import { grepTree } from "../../git/grep.ts";
import type { Repository } from "../../git/repository.ts";
import { GitError } from "../../git/run-git.ts";
import type { Tool } from "../task.ts";
import { page } from "./page.ts";

const ReadInput = z.object({
  path: z.string(),
  from: z.int().optional(),
  to: z.int().optional(),
  before: z.boolean().optional(),
});
const ListInput = z.object({ path: z.string().optional() });
const SearchInput = z.object({ pattern: z.string(), path: z.string().optional() });

function treePath(path = ""): string {
  return posix.normalize(path).replace(/^\.$|^\.\/$|\/$/, "");
}

function readTool(trees: { base: Tree; head: Tree }): Tool<z.infer<typeof ReadInput>> {
  return {
    name: "read",
    description: "Read a file's lines after the change, or before it.",
    input: ReadInput,
    async run({ path, from = 1, to, before }) {
      const tree = before ? trees.base : trees.head;
      const bytes = await tree.bytes(treePath(path));
      if (!bytes) {
        const link = (await tree.entries()).get(treePath(path))?.link;
        return link
          ? "That is a symbolic link; links are not followed."
          : "No such file. Paths start at the repository's root.";
      }
      if (isBinary(bytes)) return "That file is binary.";
      const lines = splitLines(decodeText(bytes));
      const first = Math.max(from, 1);
      const numbered = lines.slice(first - 1, to).map((line, index) => `${first + index}\t${line}`);
      if (numbered.length === 0) return `The file has ${count(lines.length, "line")}.`;
      return page(numbered, (shown) => `The file has ${lines.length} lines; read on with from=${first + shown}.`);
    },
  };
}

function listTool(tree: Tree): Tool<z.infer<typeof ListInput>> {
  return {
    name: "list",
    description: "List a folder.",
    input: ListInput,
    async run({ path }) {
      const prefix = treePath(path) && `${treePath(path)}/`;
      const inside = [...(await tree.entries()).keys()].filter((file) => file.startsWith(prefix));
      const names = [...new Set(inside.map((file) => file.slice(prefix.length).replace(/\/.*/s, "/")))];
      return names.length > 0
        ? page(names, (shown) => `${names.length - shown} more entries; use search.`)
        : "No such folder.";
    },
  };
}

function searchTool(repo: Repository, tree: Tree): Tool<z.infer<typeof SearchInput>> {
  return {
    name: "search",
    description: "Search the files under a path for a POSIX extended regex.",
    input: SearchInput,
    async run({ pattern, path }) {
      try {
        const matches = await grepTree(repo, tree.commit, pattern, treePath(path));
        return matches.length > 0
          ? page(matches, () => "More lines match; narrow the pattern or the path.")
          : "No match.";
      } catch (error) {
        if (error instanceof GitError) return `The search failed: ${error.stderr.trim()}`;
        throw error;
      }
    },
  };
}

/** They read git's objects, never the disk, so no path or link can lead out of the reviewed tree. */
export function fileTools(repo: Repository, trees: { base: Tree; head: Tree }): Tool[] {
  return [readTool(trees), listTool(trees.head), searchTool(repo, trees.head)];
}
