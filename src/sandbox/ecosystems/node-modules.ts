import { existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isInside } from "../tree-files.ts";

/** Tools write here, so each tree makes its own. */
const SCRATCH = /^\.(cache|vite.*|tmp|tap|astro)$/;

/**
 * Mirrors `from/dir/node_modules` as a folder of links, which costs milliseconds and leaves room for tools to write.
 * A link that stays within the project (a workspace, a `.bin` entry) then leads to the tree's own code.
 */
export function linkModules(from: string, to: string, dir: string): boolean {
  const modules = join(dir, "node_modules");
  if (!existsSync(join(from, modules)) || lstatSync(join(to, modules), { throwIfNoEntry: false })) return false;
  const mirror = (folder: string) => {
    mkdirSync(join(to, folder));
    for (const entry of readdirSync(join(from, folder), { withFileTypes: true })) {
      const [original, copy] = [join(from, folder, entry.name), join(to, folder, entry.name)];
      if (SCRATCH.test(entry.name)) continue;
      if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) mirror(join(folder, entry.name));
      else if (!entry.isSymbolicLink()) symlinkSync(original, copy);
      else {
        const target = resolve(from, folder, readlinkSync(original));
        symlinkSync(isInside(from, target) ? relative(join(from, folder), target) || "." : target, copy);
      }
    }
  };
  mirror(modules);
  return true;
}
