import stripJsonComments from "strip-json-comments";
import { memoize } from "../../resolve/lookups.ts";
import { folderOf, joinPath, type Project } from "../../resolve/project.ts";

export type Json = Record<string, unknown>;

export interface CompilerPaths {
  baseUrl?: string;
  paths?: { folder: string; patterns: Json };
  outDir?: string;
  rootDir?: string;
}

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}

/** A manifest that is absent or broken says nothing. */
export function readJson(project: Project, path: string): Json {
  try {
    return asObject(JSON.parse(stripJsonComments(project.manifests.get(path) ?? "{}", { trailingCommas: true })));
  } catch {
    return {};
  }
}

/** Reads a tsconfig with all that it extends. `inPackage` finds a path such as `@scope/config/base.json`. */
export function tsconfigReader(project: Project, inPackage: (specifier: string, from: string) => string | undefined) {
  const locate = (specifier: unknown, from: string) => {
    if (typeof specifier !== "string") return [];
    const path = specifier.startsWith(".") ? joinPath(folderOf(from), specifier) : inPackage(specifier, from);
    const candidates = path === undefined ? [] : [path, `${path}.json`, joinPath(path, "tsconfig.json")];
    return candidates.find((candidate) => project.manifests.has(candidate)) ?? [];
  };
  const read = memoize((path: string): CompilerPaths | undefined => {
    const json = readJson(project, path);
    const options = asObject(json.compilerOptions);
    const inherited = [json.extends].flat().flatMap((base) => locate(base, path));
    const config: CompilerPaths = Object.assign({}, ...inherited.map(read));
    for (const key of ["baseUrl", "outDir", "rootDir"] as const)
      if (typeof options[key] === "string") config[key] = joinPath(folderOf(path), options[key]);
    if (options.paths) config.paths = { folder: folderOf(path), patterns: asObject(options.paths) };
    if (config.paths) return config;
    // A tsconfig that only lists its parts, as Vite's templates do, leaves the paths to one beside it.
    const parts = Object.values(asObject(json.references)).flatMap((part) => locate(asObject(part).path, path));
    const beside = parts.filter((part) => folderOf(part) === folderOf(path)).map(read);
    return { ...beside.find((part) => part?.paths), ...config };
  });
  return read;
}
