import { groupBy } from "../../../core/collections.ts";
import { firstOf, memoize } from "../../resolve/lookups.ts";
import { folderOf, foldersAround, joinPath, nearest, type Project } from "../../resolve/project.ts";
import type { Modules } from "../language.ts";
import { asObject, type Json, readJson, tsconfigReader } from "./tsconfig.ts";

const TYPED_FIRST = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs"];
const PLAIN_FIRST = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".d.ts"];
const BUILD_FOLDER = /^(dist|build|lib|out)(\/(esm|cjs|es|types))?\//;

/** Every string under a value: all the conditions of an export lead to the same source. */
function targetsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(asObject(value)).flatMap(targetsIn);
}

/** The targets of the key that fits best, as `paths`, `exports` and `imports` all define it. */
function matchPattern(patterns: Json, specifier: string): string[] {
  if (Object.hasOwn(patterns, specifier)) return targetsIn(patterns[specifier]);
  const keys = Object.keys(patterns).sort((a, b) => b.indexOf("*") - a.indexOf("*") || b.length - a.length);
  for (const key of keys) {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    return targetsIn(patterns[key]).map((target) => target.replaceAll("*", () => middle));
  }
  return [];
}

/** Node's and TypeScript's resolution over a git tree, where packages are not installed and nothing is built. */
export function scriptModules(project: Project): Modules {
  const manifestIn = memoize((folder: string) => readJson(project, joinPath(folder, "package.json")));
  const packageFolders = [...project.manifests.keys()]
    .filter((path) => /(^|\/)package\.json$/.test(path))
    .map(folderOf);
  const packages = groupBy(packageFolders, (folder) => manifestIn(folder).name);

  const splitPackage = (specifier: string, from: string) => {
    const [, name, rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const [folder] = nearest(packages.get(name) ?? [], from, (candidate) => `${candidate}/`);
    return folder === undefined ? undefined : { folder, subpath: `.${rest}` };
  };
  const tsconfig = tsconfigReader(project, (specifier, from) => {
    const found = splitPackage(specifier, from);
    return found && joinPath(found.folder, found.subpath);
  });
  const configAround = memoize((folder: string) => {
    const candidates = foldersAround(`${folder}/file`).flatMap((at) => [
      joinPath(at, "tsconfig.json"),
      joinPath(at, "jsconfig.json"),
    ]);
    const path = candidates.find((candidate) => project.manifests.has(candidate));
    return (path && tsconfig(path)) || {};
  });

  function asFile(path: string, order: string[]): string | undefined {
    const [, stem, flavour] = /^(.*?)(?:\.d)?\.([cm]?)[jt]sx?$/.exec(path) ?? [];
    const twins = stem === undefined ? [] : [`${stem}.${flavour}ts`, `${stem}.tsx`];
    const written = order === TYPED_FIRST ? [...twins, path] : [path, ...twins];
    return (
      written.find(project.has) ??
      order.map((extension) => path + extension).find(project.has) ??
      [`${stem}.d.${flavour}ts`].find(project.has)
    );
  }

  function asFileOrFolder(path: string, order: string[]): string | undefined {
    return asFile(path, order) ?? mainOf(path, order) ?? asFile(joinPath(path, "index"), order);
  }

  /** A manifest names build output, which git does not have: find the source that it is built from. */
  function sourceOf(folder: string, target: string, order: string[]): string | undefined {
    const path = joinPath(folder, target);
    const { outDir, rootDir } = configAround(folder);
    const inside = outDir && path.startsWith(`${outDir}/`) ? path.slice(outDir.length + 1) : undefined;
    const rests = [inside ?? [], joinPath(target).replace(BUILD_FOLDER, "")].flat();
    const sources = rests.flatMap((rest) =>
      [rootDir ?? folder, folder, joinPath(folder, "src")].map((root) => joinPath(root, rest)),
    );
    return firstOf([path, ...sources], (source) => asFile(source, order) ?? asFile(joinPath(source, "index"), order));
  }

  function mainOf(folder: string, order: string[]): string | undefined {
    if (!project.manifests.has(joinPath(folder, "package.json"))) return undefined;
    const { source, module, main, types } = manifestIn(folder);
    return firstOf(targetsIn([source, module, main, types]), (target) => sourceOf(folder, target, order));
  }

  function inPackage(specifier: string, from: string, order: string[]): string | undefined {
    const found = splitPackage(specifier, from);
    if (!found) return undefined;
    const { folder, subpath } = found;
    const { exports } = manifestIn(folder);
    const bySubpath = Object.keys(asObject(exports))[0]?.startsWith(".") ? asObject(exports) : { ".": exports };
    const targets = matchPattern(bySubpath, subpath).sort(
      (a, b) => Number(/\.d\.[cm]?ts$/.test(a)) - Number(/\.d\.[cm]?ts$/.test(b)),
    );
    return (
      firstOf(targets, (target) => sourceOf(folder, target, order)) ??
      (subpath === "." ? (mainOf(folder, order) ?? sourceOf(folder, "index", order)) : sourceOf(folder, subpath, order))
    );
  }

  return {
    locate(written, from) {
      const order = /tsx?$/.test(from) ? TYPED_FIRST : PLAIN_FIRST;
      const specifier = written.replace(/\?.*$/, "");
      if (/^\.\.?(\/|$)/.test(specifier)) {
        const path = joinPath(folderOf(from), specifier);
        const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
        return isFolder ? (mainOf(path, order) ?? asFile(joinPath(path, "index"), order)) : asFileOrFolder(path, order);
      }
      const { baseUrl, paths } = configAround(folderOf(from));
      const mapped = paths
        ? matchPattern(paths.patterns, specifier).map((target) => joinPath(baseUrl ?? paths.folder, target))
        : [];
      if (baseUrl !== undefined) mapped.push(joinPath(baseUrl, specifier));
      const found = firstOf(mapped, (path) => asFileOrFolder(path, order));
      if (found || !specifier.startsWith("#")) return found ?? inPackage(specifier, from, order);
      const folder = foldersAround(from).find((at) => project.manifests.has(joinPath(at, "package.json"))) ?? "";
      return firstOf(matchPattern(asObject(manifestIn(folder).imports), specifier), (target) =>
        sourceOf(folder, target, order),
      );
    },
  };
}
