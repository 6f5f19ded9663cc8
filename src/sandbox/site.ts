import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { RunInputs } from "../core/run-inputs.ts";
import { shellWord } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import type { Repository } from "../git/repository.ts";
import type { Site } from "./ecosystems/ecosystem.ts";
import { type Command, type Grants, mountPoint, runSandboxed } from "./run-command.ts";
import { isInside } from "./tree-files.ts";

/** A check's context and a run both fit. */
export type SandboxContext = Pick<RunInputs, "subject" | "options" | "settings"> & {
  repo: Repository;
  signal: AbortSignal;
  /** In epoch milliseconds; bounds installs. */
  deadline?: number;
  progress?(detail: string): void;
  /** Files whose projects are prepared beside those of the changed files. */
  needs?: string[];
} & ({ runId: string } | { id: string });

export interface Checkout {
  tree: Tree;
  folder: string;
  cache: string;
  buildCache: string;
}

export type RunOptions = Grants & Pick<Command, "timeoutMs" | "network"> & { dir?: string };

const LOOKUP_TIMEOUT_MS = 300_000;

export function runIdOf(context: SandboxContext): string {
  return "runId" in context ? context.runId : context.id;
}

export function runIn({ repo, signal }: SandboxContext, folder: string, command: string, options: RunOptions) {
  for (const path of options.writable ?? []) mkdirSync(path, { recursive: true });
  const enter = options.dir && options.dir !== "." ? `cd ${shellWord(`./${options.dir}`)} || exit; ` : "";
  return runSandboxed({ ...options, repo, signal, folder, command: enter + command });
}

export async function siteOf(context: SandboxContext, checkout: Checkout, dir: string): Promise<Site> {
  return {
    ...checkout,
    dir,
    folder: join(checkout.folder, dir),
    seenAt: join(await mountPoint(checkout.folder), dir),
    run: (command, grants = {}) =>
      runIn(context, checkout.folder, command, {
        ...(context.subject.own ? grants : confine(grants, [checkout.cache, context.repo.root])),
        dir,
        timeoutMs: LOOKUP_TIMEOUT_MS,
      }),
  };
}

/** Reviewed code can leave a link where its dependencies should be. What such a link leads to is never shown. */
export function confine(grants: Grants, roots: string[]): Grants {
  const isPlain = (path: string) => existsSync(path) && realpathSync(path) === path;
  return {
    ...grants,
    readable: grants.readable?.filter((path) => roots.some((root) => isInside(root, path)) && isPlain(path)),
  };
}
