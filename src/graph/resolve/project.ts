import { posix } from "node:path";
import { groupBy } from "../../core/collections.ts";
import type { Language, Modules } from "../languages/language.ts";
import { memoize, once } from "./lookups.ts";
import type { SourceFile } from "./source-file.ts";

/** The root folder is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function joinPath(...parts: string[]): string {
  return posix.join(".", ...parts).replace(/^\.$|^\.\/$|\/$/, "");
}

/** The folders around a path, innermost first. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAround(folder)] : [""];
}

/** Those that share the most folders with `from`. */
export function nearest<T>(items: T[], from: string, pathOf: (item: T) => string): T[] {
  if (items.length < 2) return items;
  for (const folder of foldersAround(from)) {
    const inside = items.filter((item) => pathOf(item).startsWith(`${folder}/`));
    if (inside.length > 0) return inside;
  }
  return items;
}

/** The files of one commit, as each language's module rules see them. */
export class Project {
  readonly files: ReadonlyMap<string, SourceFile>;
  readonly modulesOf = memoize((language: Language): Modules => language.modules?.(this) ?? {});
  private readonly byFolder = once(() => groupBy(this.files.keys(), folderOf));
  private readonly byName = once(() => groupBy(this.entries.keys(), (path) => posix.basename(path)));

  constructor(
    files: SourceFile[],
    private readonly entries: ReadonlyMap<string, unknown>,
    readonly manifests: ReadonlyMap<string, string>,
  ) {
    this.files = new Map(files.map((file) => [file.path, file]));
  }

  /** True of a skipped file too, so that an import of it never falls through to another. */
  readonly has = (path: string): boolean => this.entries.has(path);

  filesIn(folder: string): string[] {
    return this.byFolder().get(folder) ?? [];
  }

  /** For a search path that only the build knows: the one nearest file whose path ends so. */
  endingIn(suffix: string, from: string): string | undefined {
    const all = this.byName().get(posix.basename(suffix)) ?? [];
    const matches = nearest(
      all.filter((path) => `/${path}`.endsWith(`/${suffix}`)),
      from,
      String,
    );
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** The folders that hold a manifest of this name, by what `pattern` captures in it. */
  foldersDeclaring(fileName: string, pattern: RegExp): Map<string, string[]> {
    const folders = [...this.manifests.keys()].filter((path) => posix.basename(path) === fileName).map(folderOf);
    return groupBy(folders, (folder) => pattern.exec(this.manifests.get(joinPath(folder, fileName)) ?? "")?.[1] ?? "");
  }
}
