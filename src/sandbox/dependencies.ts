import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { fingerprint, shorten } from "../core/text.ts";
import { checkoutTree, runFolder } from "../git/checkout.ts";
import { takeTurn } from "../system/file-lease.ts";
import type { CommandResult } from "./bounded-process.ts";
import { markUsed, removeUnused } from "./caches.ts";
import { type Ecosystem, projectFiles, type Site } from "./ecosystems/ecosystem.ts";
import { findProgram } from "./host-tools.ts";
import type { Refusal } from "./permission.ts";
import { runIdOf, runIn, type SandboxContext, siteOf } from "./site.ts";
import { readTextInside, removeFolder } from "./tree-files.ts";

const INSTALL_TIMEOUT_MS = 15 * 60_000;

/** Where a project's dependencies are, or why they are not. With both, those that the code needs to run are there. */
export interface Dependencies {
  source?: string;
  /** They are the user's own. */
  borrowed?: boolean;
  /** The checkout that they were installed in, if they lie inside it. */
  store?: string;
  problem?: Refusal;
}

const oneAtATime = pLimit(1);

/** The user's own where they fit; else installed, once for each lockfile. A failure is remembered for the run. */
export async function provideDependencies(
  context: SandboxContext,
  ecosystem: Ecosystem,
  site: Site,
): Promise<Dependencies> {
  const { name, program } = ecosystem;
  if (!findProgram(program)) {
    return { problem: { reason: `\`${program}\` is not on PATH`, remedy: `Install ${program}, and review again.` } };
  }
  const manifests = (await projectFiles(site)).filter((path) => ecosystem.manifests.test(path));
  const custom = site.dir === "." ? context.settings.commands?.install : undefined;
  const wanted = await digest(ecosystem, site.folder, manifests);
  const key = `${name}-${fingerprint([site.dir, wanted, custom, process.version, findProgram(program)], 16)}.json`;
  const [forRun, forGood] = [runFolder(runIdOf(context), "dependencies", key), join(site.cache, "installs", key)];
  // Kept apart, since the next review tries the full install again.
  const partial = join(site.cache, "installs", `runtime-${key}`);

  const borrow = async () => {
    const checkout = join(context.repo.root, site.dir);
    const fits = ecosystem.sharedCache
      ? context.subject.own
      : wanted === (await digest(ecosystem, checkout, manifests));
    const source = fits ? await ecosystem.borrow(site, checkout) : undefined;
    return source ? { source, borrowed: true } : undefined;
  };
  const provide = async () => {
    const found: Dependencies =
      (ecosystem.sharedCache ? recall(forGood) : undefined) ??
      (await borrow()) ??
      recall(forGood) ??
      (await install(context, ecosystem, site, custom, recall(partial)));
    if (!found.problem && (ecosystem.sharedCache || !found.borrowed)) remember(forGood, found);
    if (found.problem && found.store) remember(partial, found);
    remember(forRun, found);
    return found;
  };
  // A host's agents each try reproductions from a process of their own.
  const provideOnce = () =>
    takeTurn(
      `${forRun}.lease`,
      { until: installDeadline(context), signal: context.signal },
      () => recall(forRun) ?? provide(),
    );
  return recall(forRun) ?? oneAtATime(provideOnce);
}

function installDeadline({ deadline = Infinity }: SandboxContext): number {
  return Math.min(Date.now() + INSTALL_TIMEOUT_MS, deadline);
}

async function digest({ essence }: Ecosystem, folder: string, manifests: string[]): Promise<string> {
  const parts: unknown[] = [];
  for (const path of manifests) {
    const text = (await readTextInside(folder, path))?.replaceAll("\r\n", "\n") ?? "";
    parts.push(path, essence ? essence(path, text) : text);
  }
  return fingerprint(parts, 32);
}

function recall(file: string): Dependencies | undefined {
  if (!existsSync(file)) return undefined;
  const found: Dependencies = JSON.parse(readFileSync(file, "utf8"));
  if (found.source && !existsSync(found.source)) return undefined;
  if (found.store) markUsed(found.store);
  return found;
}

function remember(file: string, dependencies: Dependencies): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(dependencies));
  renameSync(`${file}.${process.pid}`, file);
}

async function install(
  context: SandboxContext,
  ecosystem: Ecosystem,
  site: Site,
  custom: string | undefined,
  partial: Dependencies | undefined,
): Promise<Dependencies> {
  context.progress?.(`installing ${ecosystem.name} dependencies`);
  const installs = join(site.cache, "installs");
  mkdirSync(installs, { recursive: true });
  await Promise.all([removeUnused(installs), removeUnused(dirname(site.cache))]);
  const store = await mkdtemp(join(installs, `${ecosystem.name}-`));
  const end = installDeadline(context);
  let keep = false;
  try {
    await checkoutTree(context.repo, site.tree.commit, store);
    const { attempts, runtimeOnly, source, grants } = await ecosystem.install(
      await siteOf(context, { ...site, folder: store }, site.dir),
      custom,
    );
    const run = (command: string) =>
      runIn(context, store, command, { ...grants, dir: site.dir, network: "registries", timeoutMs: end - Date.now() });
    const failures: CommandResult[] = [];
    for (const attempt of attempts) {
      const result = await run(attempt);
      if (result.exitCode === 0) {
        keep = !ecosystem.sharedCache;
        return { source, store: keep ? store : undefined };
      }
      failures.push(result);
      if (result.stopped) break;
    }
    const problem = installProblem(`${ecosystem.name} dependencies`, failures[0] as CommandResult);
    if (partial) return { ...partial, problem };
    keep = !!runtimeOnly && !failures.at(-1)?.stopped && (await run(runtimeOnly)).exitCode === 0;
    return keep ? { source, store, problem } : { problem };
  } finally {
    if (!keep) await removeFolder(store);
  }
}

export function installProblem(what: string, { output, stopped }: CommandResult): Refusal {
  const lines = output.trim().split("\n");
  const cause = lines.find((line) => /not found|no matching|could not|404|ERR_|refused/i.test(line)) ?? lines.at(-1);
  return {
    reason: `installing ${what} ${stopped ? `passed its ${stopped} limit` : `failed (${shorten(cause?.trim() || "no output", 160)})`}`,
    remedy: "Install them in your checkout, where Onus reuses them, or set commands.install in .onus/config.yaml.",
  };
}
