import { posix } from "node:path";
import type { Tree } from "../../../core/tree.ts";
import { type UseCase, useCasesIn, withDistinctNames, withoutComments } from "./use-cases.ts";

export interface DartPackage {
  folder: string;
  name: string;
  pubspec: string;
}

export interface WidgetbookApp extends DartPackage {
  /** The file with `main`. */
  entry: string;
  /** The generated file that lists the use-cases, committed or not. Absent when the app lists them by hand. */
  listing?: string;
  useCases: UseCase[];
}

export async function dartPackages(tree: Tree): Promise<DartPackage[]> {
  const packages: DartPackage[] = [];
  for (const path of (await tree.entries()).keys()) {
    if (posix.basename(path) !== "pubspec.yaml") continue;
    const pubspec = (await tree.text(path)) ?? "";
    packages.push({ folder: posix.dirname(path), name: /^name:\s*["']?(\w+)/m.exec(pubspec)?.[1] ?? "", pubspec });
  }
  // The innermost first, so that the first one around a file is its own.
  return packages.sort(
    (a, b) => Number(a.folder === ".") - Number(b.folder === ".") || b.folder.length - a.folder.length,
  );
}

export function packageOf(path: string, packages: DartPackage[]): DartPackage | undefined {
  return packages.find(({ folder }) => folder === "." || path.startsWith(`${folder}/`));
}

export function dependsOn({ pubspec }: DartPackage, name: string): boolean {
  return new RegExp(`^[ \\t]+${name}:`, "m").test(pubspec);
}

export async function findApps(tree: Tree): Promise<WidgetbookApp[]> {
  const packages = await dartPackages(tree);
  const apps: WidgetbookApp[] = [];
  for (const candidate of packages.filter((each) => dependsOn(each, "widgetbook"))) {
    const sources = new Map<string, string>();
    for (const path of (await tree.entries()).keys())
      if (
        path.endsWith(".dart") &&
        packageOf(path, packages) === candidate &&
        !posix.relative(candidate.folder, path).startsWith("test/")
      )
        sources.set(path, withoutComments((await tree.text(path)) ?? ""));
    const app = readApp(candidate, sources);
    if (app) apps.push(app);
  }
  return apps;
}

function readApp(owner: DartPackage, sources: Map<string, string>): WidgetbookApp | undefined {
  const files = [...sources];
  const books = files.filter(([, source]) => /\bWidgetbook(\.(material|cupertino))?\(/.test(source));
  const [book, bookSource = ""] = books.find(([, source]) => source.includes(".directories.g.dart")) ?? books[0] ?? [];
  if (!book) return undefined;
  const mains = files.filter(([, source]) => /\bmain\(\s*\)/.test(source));
  const [entry] =
    mains.find(([path]) => path === book) ?? mains.find(([, source]) => source.includes(posix.basename(book))) ?? [];
  if (!entry) return undefined;
  const imported = /\bimport\s+["']([^"'\n]+\.directories\.g\.dart)["']/.exec(bookSource)?.[1];
  if (!imported) return { ...owner, entry, useCases: [] };
  const inPackage = imported.replace(/^package:\w+\//, "lib/");
  const listing = posix.join(inPackage === imported ? posix.dirname(book) : owner.folder, inPackage);
  return {
    ...owner,
    entry,
    listing,
    useCases: withDistinctNames(files.flatMap(([path, source]) => useCasesIn(path, source))),
  };
}
