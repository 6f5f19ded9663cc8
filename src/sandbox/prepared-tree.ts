import { mkdir, mkdtemp, realpath } from "node:fs/promises";
import { delimiter, join } from "node:path";
import type { Tree } from "../core/tree.ts";
import { checkoutTree, runFolder } from "../git/checkout.ts";
import { openTree } from "../git/tree.ts";
import type { CommandResult } from "./bounded-process.ts";
import { cacheFolder, leaseBuildCache } from "./caches.ts";
import { installProblem, provideDependencies } from "./dependencies.ts";
import type { Ecosystem, Site } from "./ecosystems/ecosystem.ts";
import { findProjects, type Project } from "./ecosystems/ecosystems.ts";
import type { Refusal } from "./permission.ts";
import { type Grants, mountPoint } from "./run-command.ts";
import { type Checkout, confine, type RunOptions, runIdOf, runIn, type SandboxContext, siteOf } from "./site.ts";
import { removeFolder } from "./tree-files.ts";

const CUSTOM_INSTALL_TIMEOUT_MS = 15 * 60_000;

interface PreparedProject {
  ecosystem: Ecosystem;
  site: Site;
  grants: Grants;
  /** A missing toolchain or a failed install. Commands may still be tried. */
  problem?: Refusal;
  /** All of them, or after a problem those that the code needs to run. */
  hasDependencies: boolean;
}

export interface PreparedTree {
  /** The commit's files, as checked out. */
  files: Tree;
  folder: string;
  /** Where commands see `folder`. */
  seenAt: string;
  projects: PreparedProject[];
  /** Why the settings' install command failed, in a repository with no project that Onus knows. */
  problem?: Refusal;
  /** Paths of the tree in the output are made relative to it. */
  run(command: string, options: RunOptions): Promise<CommandResult>;
}

/** Checks a commit out with its dependencies, for `use` alone, and removes it. Ask `refusalToRun` first. */
export async function withTree<T>(
  context: SandboxContext,
  commit: string,
  use: (tree: PreparedTree) => Promise<T>,
): Promise<T> {
  const parent = runFolder(runIdOf(context), "trees");
  await mkdir(parent, { recursive: true });
  const folder = await realpath(await mkdtemp(join(parent, "tree-")));
  const cache = cacheFolder(context.repo, context.subject);
  const lease = leaseBuildCache(cache);
  try {
    await checkoutTree(context.repo, commit, folder);
    return await use(
      await prepare(context, { tree: openTree(context.repo, commit), folder, cache, buildCache: lease.folder }),
    );
  } finally {
    lease.release();
    await removeFolder(folder);
  }
}

async function prepare(context: SandboxContext, checkout: Checkout): Promise<PreparedTree> {
  const changed = [...context.subject.change.files.map(({ path }) => path), ...(context.needs ?? [])];
  const projects: PreparedProject[] = [];
  for (const project of await findProjects(checkout.tree, changed))
    projects.push(await prepareProject(context, checkout, project));
  const seenAt = await mountPoint(checkout.folder);
  const run = async (command: string, options: RunOptions) => {
    const isAround = ({ site }: PreparedProject) => site.dir !== "." && `${options.dir}/`.startsWith(`${site.dir}/`);
    const nearestLast = projects.toSorted((a, b) => Number(isAround(a)) - Number(isAround(b)));
    const grants = mergeGrants([...nearestLast.map((project) => project.grants), options]);
    const result = await runIn(context, checkout.folder, command, { ...options, ...grants });
    return { ...result, output: result.output.replaceAll(`file://${seenAt}/`, "").replaceAll(`${seenAt}/`, "") };
  };
  const install = projects.some(({ site }) => site.dir === ".") ? undefined : context.settings.commands?.install;
  const installed = install && (await run(install, { network: "registries", timeoutMs: CUSTOM_INSTALL_TIMEOUT_MS }));
  const problem = installed && installed.exitCode !== 0 ? installProblem("dependencies", installed) : undefined;
  return { files: checkout.tree, folder: checkout.folder, seenAt, projects, problem, run };
}

async function prepareProject(context: SandboxContext, checkout: Checkout, { ecosystem, dir }: Project) {
  const site = await siteOf(context, checkout, dir);
  const { source, borrowed, problem } = await provideDependencies(context, ecosystem, site);
  const grants = await ecosystem.attach(site, source, join(context.repo.root, dir));
  const trusted = borrowed && context.subject.own;
  const shown = trusted ? grants : confine(grants, [site.cache, context.repo.root]);
  return { ecosystem, site, problem, hasDependencies: source !== undefined, grants: shown };
}

/** Later grants win. */
function mergeGrants(all: Grants[]): Grants {
  const pythonPath = all.flatMap(({ env }) => env?.PYTHONPATH ?? []).reverse();
  return {
    env: Object.assign(
      {},
      ...all.map(({ env }) => env),
      pythonPath.length > 0 && { PYTHONPATH: pythonPath.join(delimiter) },
    ),
    path: all.toReversed().flatMap(({ path }) => path ?? []),
    readable: all.flatMap(({ readable }) => readable ?? []),
    writable: all.flatMap(({ writable }) => writable ?? []),
  };
}
