import { posix } from "node:path";
import picomatch from "picomatch";
import { readTextInside } from "../tree-files.ts";
import { projectFiles, type Site } from "./ecosystem.ts";
import { type PackageJson, parsePackageJson } from "./package-json.ts";

export interface NodePackage {
  /** Relative to the project. */
  dir: string;
  manifest: PackageJson;
}

/** The project's root package, then its workspaces. */
export async function nodePackages(site: Site): Promise<NodePackage[]> {
  const read = async (dir: string) => ({
    dir,
    manifest: parsePackageJson(await readTextInside(site.folder, `${dir}/package.json`)),
  });
  const root = await read(".");
  const globs = [...root.manifest.workspaces, ...(await pnpmGlobs(site))]
    .map((glob) => glob.replace(/^(!?)\.\/|\/$/g, "$1"))
    .filter(Boolean);
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isMember = picomatch(
    globs.filter((glob) => !glob.startsWith("!")),
    { ignore },
  );
  const members = (await projectFiles(site))
    .filter((path) => path.endsWith("/package.json"))
    .map(posix.dirname)
    .filter((dir) => isMember(dir));
  return [root, ...(await Promise.all(members.map(read)))];
}

async function pnpmGlobs(site: Site): Promise<string[]> {
  const text = await readTextInside(site.folder, "pnpm-workspace.yaml");
  if (!text) return [];
  const { load } = await import("js-yaml");
  try {
    return (load(text) as { packages: unknown[] }).packages.map(String);
  } catch {
    return [];
  }
}
