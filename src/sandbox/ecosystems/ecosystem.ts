import { posix } from "node:path";
import type { Tree } from "../../core/tree.ts";
import type { CommandResult } from "../bounded-process.ts";
import type { Grants } from "../run-command.ts";

/** One project in one checked-out tree. */
export interface Site {
  tree: Tree;
  /** The project's folder in the repository; "." for the root. */
  dir: string;
  /** Where that folder is on disk, and where commands see it. */
  folder: string;
  seenAt: string;
  /** Kept between reviews, and private to the user's own work or to one pull request. */
  cache: string;
  /** Like `cache`, but no other tree uses it while this one exists. */
  buildCache: string;
  /** Runs in the project's folder, with no network. */
  run(command: string, grants?: Grants): Promise<CommandResult>;
}

interface InstallPlan {
  /** Tried in turn until one succeeds. */
  attempts: string[];
  /** Installs only what the code needs to run: enough for a reproduction, though not for the tests. */
  runtimeOnly?: string;
  /** What the install writes to, and `attach` is later given. */
  source: string;
  grants?: Grants;
}

/** How one package manager's dependencies get into a tree. */
export interface Ecosystem {
  name: "node" | "python" | "go" | "cargo" | "maven";
  program: string;
  /** The folder of the project that holds `path`, among a tree's files. */
  projectOf(path: string, files: ReadonlyMap<string, unknown>): string | undefined;
  /** The files that decide what is installed, and the part of each that does. */
  manifests: RegExp;
  essence?(path: string, text: string): unknown;
  /** Dependencies lie in one cache for all of a user's projects, not in each checkout. */
  sharedCache: boolean;
  /** Where the user already has all that this project needs. `checkout` is the project's folder in their clone. */
  borrow(site: Site, checkout: string): Promise<string | undefined>;
  /** `custom` is the settings' install command. */
  install(site: Site, custom?: string): Promise<InstallPlan>;
  /** Makes the dependencies at `source` usable from the tree, read-only. */
  attach(site: Site, source: string | undefined, checkout: string): Promise<Grants>;
  /** For a model: how to run one test. */
  describe(site: Site): Promise<string>;
}

/** The folders around `path` that hold one of `names`, innermost first. */
export function foldersWith(names: string[], path: string, files: ReadonlyMap<string, unknown>): string[] {
  const found: string[] = [];
  for (let dir = posix.dirname(path); ; dir = posix.dirname(dir)) {
    if (names.some((name) => files.has(posix.join(dir, name)))) found.push(dir);
    if (dir === ".") return found;
  }
}

/** The project's files, relative to its folder. */
export async function projectFiles({ tree, dir }: Pick<Site, "tree" | "dir">): Promise<string[]> {
  const paths = [...(await tree.entries()).keys()];
  return dir === "." ? paths : paths.flatMap((path) => (path.startsWith(`${dir}/`) ? path.slice(dir.length + 1) : []));
}
