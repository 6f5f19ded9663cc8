import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { UserError } from "../core/errors.ts";
import { locateRepository } from "../forge/locate.ts";
import type { Database } from "../store/database.ts";
import { listedRepositories, setListed } from "../store/studio.ts";
import { liveRunCount, writeVersion } from "../store/version.ts";
import { openWorkspace, type Workspace } from "../store/workspace.ts";
import { NotFound } from "./studio.ts";

export interface Clone extends Workspace {
  /** `OWNER/NAME` on its forge, or else its folder's name. */
  name: string;
}

/** The clones that the Studio may open. A request can name no other folder. */
export class Repositories {
  private readonly opened = new Map<string, Clone>();
  /** The one that the Studio was started in. */
  private home?: string;

  private constructor(
    private readonly db: Database,
    private readonly cwd: string,
  ) {}

  static async open(db: Database, cwd: string): Promise<Repositories> {
    const repositories = new Repositories(db, cwd);
    repositories.home = await repositories.add(cwd).catch((error: unknown) => {
      if (repositories.paths().length === 0) throw error;
      return undefined;
    });
    return repositories;
  }

  paths(): string[] {
    return listedRepositories(this.db).sort((a, b) => Number(b === this.home) - Number(a === this.home));
  }

  /** Returns the root of the clone that `folder` is in. */
  async add(folder: string): Promise<string> {
    const { root } = (await this.clone(resolve(this.cwd, folder.replace(/^~(?=\/|$)/, homedir())))).repo;
    setListed(this.db, root, true);
    return root;
  }

  remove(path: string): void {
    setListed(this.db, path, false);
  }

  /** Those that can be opened, the Studio's own first. */
  async all(): Promise<Clone[]> {
    const attempts = await Promise.allSettled(this.paths().map((path) => this.clone(path)));
    return attempts.flatMap((attempt) => (attempt.status === "fulfilled" ? [attempt.value] : []));
  }

  /** By path or by name; with neither, the Studio's own. */
  async get(named?: string): Promise<Clone> {
    const paths = this.paths();
    if (named === undefined && !this.home && paths.length > 1)
      throw new UserError(`Name a repository: ${paths.join(", ")}.`);
    const path = named === undefined ? paths[0] : paths.find((listed) => listed === resolve(this.cwd, named));
    const clone = path
      ? await this.clone(path)
      : (await this.all()).find(({ name }) => name.toLowerCase() === named?.toLowerCase());
    if (!clone)
      throw new NotFound(`The Studio lists no repository ${named ? `"${named}"` : "yet"}. Add it in Settings.`);
    return clone;
  }

  /** Differs whenever anything that is stored may have changed. */
  version(): string {
    return [
      writeVersion(this.db),
      ...[...this.opened.values()].flatMap(({ db }) => [writeVersion(db), liveRunCount(db)]),
    ].join();
  }

  private async clone(folder: string): Promise<Clone> {
    const known = this.opened.get(folder);
    if (known) return known;
    const { repo, db } = await openWorkspace(folder);
    const name = await locateRepository(repo).then(
      ({ address }) => address.repository,
      () => basename(repo.root),
    );
    const clone = this.opened.get(repo.root) ?? { repo, db, name };
    if (clone.db !== db) db.close();
    this.opened.set(repo.root, clone);
    return clone;
  }
}
