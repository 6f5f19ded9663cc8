import { existsSync, realpathSync } from "node:fs";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Repository } from "../git/repository.ts";
import type { Access } from "./access.ts";
import { type CommandResult, runBounded } from "./bounded-process.ts";
import { bubblewrapArguments, TREE_MOUNT } from "./bubblewrap.ts";
import { allowedEnvironment, certificatePaths } from "./environment.ts";
import { findProgram, hostTools, searchPath, secretsAmong } from "./host-tools.ts";
import { probeIsolation } from "./isolation.ts";
import { openRegistryAccess } from "./registries/access.ts";
import { seatbeltProfile } from "./seatbelt.ts";
import { removeFolder, writeInside } from "./tree-files.ts";

/** What a command gets beyond its tree and the user's toolchains. */
export interface Grants {
  env?: Record<string, string>;
  /** Searched for programs before the user's PATH. */
  path?: string[];
  readable?: string[];
  writable?: string[];
}

export interface Command extends Grants {
  /** The user's checkout and git folder stay unreadable. */
  repo: Pick<Repository, "root" | "commonDir">;
  /** The throwaway tree. The command starts there. */
  folder: string;
  /** For a POSIX shell. */
  command: string;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Only for installs. */
  network?: "registries";
}

/** 4 GiB, in the blocks of bash's `ulimit -f`. */
const MAX_FILE_BLOCKS = 4 * 1024 * 1024;
/** Counted inside the sandbox's user namespace, so it would be wrong without one. */
const MAX_THREADS = 8192;

/** The path at which commands see a tree. */
export async function mountPoint(folder: string): Promise<string> {
  return (await probeIsolation()).kind === "bubblewrap" ? TREE_MOUNT : realpathSync(folder);
}

/** The one way that reviewed code runs. Ask `refusalToRun` first: this uses what isolation there is, even none. */
export async function runSandboxed(request: Command): Promise<CommandResult> {
  if (!existsSync(request.folder)) return { exitCode: 1, output: "An earlier command deleted the tree." };
  const { kind } = await probeIsolation();
  const scratch = realpathSync(await mkdtemp(join(tmpdir(), "onus-")));
  const [temporary, home] = [join(scratch, "tmp"), join(scratch, "home")];
  const registries = request.network && (await openRegistryAccess(scratch, kind === "bubblewrap"));
  try {
    await Promise.all([mkdir(temporary), mkdir(home), writeFile(join(scratch, "empty"), "")]);
    await writeInside(home, registries?.homeFiles ?? []);
    const hidden = existing([homedir(), request.repo.root, request.repo.commonDir]).filter((path) => path !== "/");
    const tools = hostTools(hidden);
    const readable = existing([
      ...tools.folders,
      ...certificatePaths(),
      ...(request.readable ?? []),
      ...(registries?.readable ?? []),
    ]);
    const access: Access = {
      tree: realpathSync(request.folder),
      temporary,
      emptyFile: join(scratch, "empty"),
      writable: existing([home, ...(request.writable ?? [])]),
      readable,
      hidden,
      secrets: secretsAmong(readable.filter((path) => !path.endsWith("node_modules"))),
    };
    const isolate = {
      bubblewrap: () => [findProgram("bwrap") as string, ...bubblewrapArguments(access)],
      "sandbox-exec": () => ["/usr/bin/sandbox-exec", "-p", seatbeltProfile(access)],
      none: () => [],
    }[kind]();
    const env = {
      ...allowedEnvironment(),
      ...tools.env,
      ...registries?.env,
      HOME: home,
      TMPDIR: kind === "bubblewrap" ? "/tmp" : temporary,
      PATH: [...(request.path ?? []), ...searchPath()].join(delimiter),
      ...request.env,
    };
    // In a file, because a list of tests can be longer than one argument may be.
    const script = join(home, ".command");
    const processes = kind === "bubblewrap" ? `ulimit -u ${MAX_THREADS};` : "";
    const limits = `{ ulimit -c 0; ulimit -f ${MAX_FILE_BLOCKS}; ${processes} } 2>/dev/null`;
    await writeFile(script, `${limits}; ${request.command}\n`);
    const shell = [findProgram("bash") ?? "/bin/sh", script];
    const result = await runBounded([...isolate, ...(registries?.launcher ?? []), ...shell], {
      ...request,
      cwd: access.tree,
      env,
    });
    return { ...result, output: result.output.replaceAll(script, "sh") + (registries?.refusals() ?? "") };
  } finally {
    registries?.close();
    await removeFolder(scratch);
  }
}

/** Each path as written and as resolved, since programs come by both. */
function existing(paths: string[]): string[] {
  return [...new Set(paths.filter((path) => existsSync(path)).flatMap((path) => [path, realpathSync(path)]))];
}
