import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { GitError, type GitOptions, runGit, spawnGit } from "./run-git.ts";

/**
 * A clone. Objects that Onus makes (frozen uncommitted work) go to a folder of its own, so the user's object
 * store never holds them, `git gc` never prunes them and no push can carry them.
 */
export class Repository {
  /** The database, the private objects and images. */
  readonly dataDir: string;
  private readonly objectEnvironment: Record<string, string>;

  constructor(
    readonly root: string,
    readonly gitDir: string,
    readonly commonDir: string,
  ) {
    this.dataDir = join(commonDir, "onus");
    this.objectEnvironment = {
      GIT_OBJECT_DIRECTORY: join(this.dataDir, "objects"),
      // Quoted, because the variable is a list and a path may hold its separator.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: `"${join(commonDir, "objects").replace(/["\\]/g, "\\$&")}"`,
    };
    mkdirSync(join(this.dataDir, "objects"), { recursive: true });
  }

  /** Sees the private objects and writes there. A command that moves a ref must use `runGit` instead. */
  git(args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
    return runGit(this.root, args, this.withObjects(options));
  }

  /** The output as text, without its last newline. */
  async gitText(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.git(args, options)).toString().replace(/\n$/, "");
  }

  spawn(args: readonly string[], options: GitOptions = {}) {
    return spawnGit(this.root, args, this.withObjects(options));
  }

  private withObjects(options: GitOptions): GitOptions {
    return { ...options, env: { ...this.objectEnvironment, ...options.env } };
  }
}

export async function openRepository(cwd: string): Promise<Repository> {
  const query = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"];
  const output = await runGit(cwd, query).catch((error: unknown) => {
    if (!(error instanceof GitError && /not a git repository|must be run in a work tree/.test(error.stderr)))
      throw error;
    throw new UserError(`${cwd} is not inside a git working tree. Run Onus from a clone, or run \`git init\` first.`);
  });
  const [root, gitDir, commonDir] = output.toString().split("\n") as [string, string, string];
  return new Repository(root, gitDir, commonDir);
}
