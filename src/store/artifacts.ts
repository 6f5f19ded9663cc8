import type { Artifact, ArtifactBlock } from "../core/artifact.ts";
import { type Database, transaction } from "./database.ts";

const SELECT = "SELECT id, run AS review, revision, title, blocks, created_at AS createdAt FROM artifacts";

function parse(row: Omit<Artifact, "blocks"> & { blocks: string }): Artifact {
  return { ...row, blocks: JSON.parse(row.blocks) as ArtifactBlock[] };
}

/** The id of the artifact that is a review's own report. */
export function reportArtifactId(review: string): string {
  return `report-${review}`;
}

/** Adds a revision, unless the latest one says the same. */
export function saveArtifact(db: Database, draft: Omit<Artifact, "revision" | "createdAt">): Artifact {
  return transaction(db, () => {
    const blocks = JSON.stringify(draft.blocks);
    const latest = findArtifact(db, draft.id);
    if (latest?.title === draft.title && JSON.stringify(latest.blocks) === blocks) return latest;
    const artifact = { ...draft, revision: (latest?.revision ?? 0) + 1, createdAt: new Date().toISOString() };
    db.prepare("INSERT INTO artifacts VALUES (?, ?, ?, ?, ?, ?)").run(
      draft.id,
      artifact.revision,
      draft.review,
      draft.title,
      blocks,
      artifact.createdAt,
    );
    return artifact;
  });
}

/** The latest revision, unless one is named. */
export function findArtifact(db: Database, id: string, revision?: number): Artifact | undefined {
  const query = `${SELECT} WHERE id = :id AND (:revision IS NULL OR revision = :revision) ORDER BY revision DESC LIMIT 1`;
  const row = db.prepare(query).get({ id, revision: revision ?? null });
  return row && parse(row);
}

/** The latest revision of each. */
export function listArtifacts(db: Database, review: string): Artifact[] {
  const latest = "revision = (SELECT max(revision) FROM artifacts AS other WHERE other.id = artifacts.id)";
  return db.prepare(`${SELECT} WHERE run = ? AND ${latest} ORDER BY rowid`).all(review).map(parse);
}
