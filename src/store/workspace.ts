import { join } from "node:path";
import { openRepository, type Repository } from "../git/repository.ts";
import { type Database, openDatabase } from "./database.ts";
import { MIGRATIONS } from "./schema.ts";

/** A clone and what Onus has stored about it. */
export interface Workspace {
  repo: Repository;
  db: Database;
}

export async function openWorkspace(cwd: string): Promise<Workspace> {
  const repo = await openRepository(cwd);
  return { repo, db: openDatabase(join(repo.dataDir, "onus.db"), MIGRATIONS) };
}

/** Where snapshot images are kept, named by their content. */
export function imageFolder(repo: Repository): string {
  return join(repo.dataDir, "images");
}
