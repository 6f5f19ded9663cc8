import { firstOf } from "../resolve/lookups.ts";
import { folderOf, foldersAround, joinPath, nearest, type Project } from "../resolve/project.ts";
import type { Modules } from "./language.ts";

const OWNS_FOLDER = /(^|\/)(mod|lib|main)\.rs$/;
const OWN_CRATE = /(^|\/)((tests|examples|benches|bin)\/[^/]+|build)\.rs$/;

/** Rust's module tree, by the places that Cargo gives files. */
export function rustModules(project: Project): Modules {
  const crates = project.foldersDeclaring("Cargo.toml", /\[package\][^[]*?^name\s*=\s*["']([^"']+)/m);
  const existing = (...paths: string[]) => paths.find(project.has);
  const rootIn = (folder: string) => existing(joinPath(folder, "lib.rs"), joinPath(folder, "main.rs"));
  const isRoot = (path: string) => /(^|\/)(lib|main)\.rs$/.test(path) || OWN_CRATE.test(path);

  function child(name: string, from: string) {
    const folders = OWNS_FOLDER.test(from)
      ? [folderOf(from)]
      : [from.slice(0, -3), ...(isRoot(from) ? [folderOf(from)] : [])];
    return existing(...folders.flatMap((folder) => [joinPath(folder, `${name}.rs`), joinPath(folder, name, "mod.rs")]));
  }

  function parent(from: string) {
    const folder = folderOf(from.replace(/\/mod\.rs$/, ""));
    return existing(joinPath(folder, "mod.rs"), `${folder}.rs`) ?? rootIn(folder);
  }

  return {
    locate: child,
    submodule: (name, from) => (name === "super" ? parent(from) : undefined),
    ambient(name, from) {
      if (name === "self") return from;
      if (name === "super") return parent(from);
      if (name === "crate") return isRoot(from) ? from : firstOf(foldersAround(from), rootIn);
      const folders = crates.get(name) ?? crates.get(name.replaceAll("_", "-")) ?? [];
      return firstOf(
        nearest(folders, from, (folder) => `${folder}/`),
        (folder) => existing(joinPath(folder, "src/lib.rs")),
      );
    },
  };
}
