import { existsSync } from "node:fs";
import { lstat, mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, UserError } from "../../core/errors.ts";
import { decodeText, fingerprint, splitLines } from "../../core/text.ts";
import { openRepository } from "../../git/repository.ts";
import { pathInside } from "../../sandbox/tree-files.ts";
import { replaceFile } from "../../system/replace-file.ts";
import { TARGETS, type Target, type TargetName } from "./targets.ts";

const MARK = /^(?:<!--|#) Written by onus init \((\w+)\)/;

export interface InstallOptions {
  /** The command's name. */
  name: string;
  global?: boolean;
  force?: boolean;
  dryRun?: boolean;
}

export interface Installed {
  target: TargetName;
  path: string;
  /** `kept`: a file of the user's is in the way, and nothing was written. */
  state: "created" | "updated" | "unchanged" | "replaced" | "kept";
}

/** With no targets, for each agent whose folder is in the repository or the home folder. */
export async function install(cwd: string, named: TargetName[], options: InstallOptions): Promise<Installed[]> {
  if (!/^[a-z][a-z\d-]{0,63}$/.test(options.name))
    throw new UserError("--name takes lower-case letters, digits and hyphens.");
  if (options.global && named.includes("ci"))
    throw new UserError("A workflow belongs to one repository. Drop --global.");
  const root = options.global ? homedir() : (await openRepository(cwd)).root;
  const all = Object.keys(TARGETS) as TargetName[];
  const inUse = ({ folder }: Target) => folder && [root, homedir()].some((place) => existsSync(join(place, folder)));
  const targets = named.length > 0 ? [...new Set(named)] : all.filter((target) => inUse(TARGETS[target]));
  if (targets.length === 0)
    throw new UserError(`No coding agent was found here. Name what to install: onus init ${all.join("|")}`);

  const results: Installed[] = [];
  for (const target of targets) results.push({ target, ...(await installOne(root, TARGETS[target], options)) });
  return results;
}

async function installOne(
  root: string,
  target: Target,
  { name, global, force, dryRun }: InstallOptions,
): Promise<Omit<Installed, "target">> {
  const path = join(root, target.path(name));
  // A home folder's links are the user's own; a repository's could aim anywhere.
  if (!global && !pathInside(root, path))
    throw new UserError(`${dirname(path)} is not a plain folder of the repository. Move it away, or use --global.`);
  const content = marked(path, target.content(name));
  const state = await stateOf(path, content);
  const rival = target.rival && join(root, target.rival(name));
  if (!force && state === "created" && rival && existsSync(rival)) return { path: rival, state: "kept" };
  if (!force && state === "replaced") return { path, state: "kept" };
  if (state !== "unchanged" && !dryRun) {
    await mkdir(dirname(path), { recursive: true })
      .then(() => replaceFile(path, content))
      .catch((error: unknown) => {
        throw new UserError(`Cannot write ${path}: ${messageOf(error)}`);
      });
  }
  return { path, state };
}

/** The last line holds a digest of the rest, which tells an older copy of ours from one that the user has edited. */
function marked(path: string, content: string): string {
  const note = `Written by onus init (${fingerprint(splitLines(content))}), which updates it until you edit it.`;
  return `${content}${path.endsWith(".md") ? `<!-- ${note} -->` : `# ${note}`}\n`;
}

async function stateOf(path: string, content: string): Promise<Installed["state"]> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats) return "created";
  const lines = stats.isFile() ? splitLines(decodeText(await readFile(path)).trimEnd()) : [];
  if (fingerprint(lines) === fingerprint(splitLines(content))) return "unchanged";
  return MARK.exec(lines.pop() ?? "")?.[1] === fingerprint(lines) ? "updated" : "replaced";
}
