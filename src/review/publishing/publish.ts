import { z } from "zod";
import { type Artifact, ArtifactBlock } from "../../core/artifact.ts";
import type { Cohort } from "../../core/cohort.ts";
import { type Diagram, DiagramDraft } from "../../core/diagram.ts";
import { UserError } from "../../core/errors.ts";
import { listSome } from "../../core/text.ts";
import { checkDiagram } from "../../graph/diagrams.ts";
import { saveArtifact } from "../../store/artifacts.ts";
import { saveCohortDiagram, saveCohortSummary } from "../../store/cohort-notes.ts";
import { Journal } from "../../store/journal.ts";
import { findRun, unknownReview } from "../../store/runs.ts";
import type { Run } from "../run.ts";

// The pipeline and a coding agent publish through these same functions. None of them can touch the verdict.

const MAX_ARTIFACT_BYTES = 4 * 1024 * 1024;

export type Publisher = Pick<Run, "id" | "db" | "graph">;

const [markdown, table, code] = ArtifactBlock.options;

export const ArtifactDraft = z.object({
  name: z
    .string()
    .regex(/^[a-z][a-z\d-]{0,39}$/)
    .describe('The same name again adds a revision. "report" is the review\'s own report.'),
  title: z.string().min(1).max(200),
  blocks: z
    .array(
      z.discriminatedUnion("kind", [
        markdown,
        table,
        code,
        z.object({ kind: z.literal("diagram"), diagram: DiagramDraft }),
      ]),
    )
    .min(1),
});
export type ArtifactDraft = z.infer<typeof ArtifactDraft>;

export const CohortSummary = z.string().trim().min(1).max(4000);

/** Diagrams in it are checked against the head's graph, whatever support the caller claims for them. */
export async function publishArtifact(publisher: Publisher, { name, title, blocks }: ArtifactDraft): Promise<Artifact> {
  seriesOf(publisher);
  if (Buffer.byteLength(JSON.stringify(blocks)) > MAX_ARTIFACT_BYTES)
    throw new UserError("The artifact is larger than 4 MiB. Shorten it, or split it in two.");
  const checked: ArtifactBlock[] = [];
  for (const block of blocks) {
    if (block.kind === "table" && block.rows.some((row) => row.length !== block.columns.length))
      throw new UserError(`Give each row of a table one cell for each of its ${block.columns.length} columns.`);
    checked.push(
      block.kind === "diagram" ? { kind: "diagram", diagram: await verified(publisher, block.diagram) } : block,
    );
  }
  return saveArtifact(publisher.db, { id: `${name}-${publisher.id}`, review: publisher.id, title, blocks: checked });
}

export function setCohortSummary(publisher: Publisher, cohort: string, summary: string): void {
  saveCohortSummary(publisher.db, seriesOf(publisher), knownCohort(publisher, cohort), summary);
}

/** Takes the place of the cohort's earlier diagram with the same title. */
export async function addReviewDiagram(publisher: Publisher, cohort: string, draft: DiagramDraft): Promise<Diagram> {
  const [series, key] = [seriesOf(publisher), knownCohort(publisher, cohort)];
  const diagram = await verified(publisher, draft);
  saveCohortDiagram(publisher.db, series, key, diagram);
  return diagram;
}

function seriesOf({ db, id }: Publisher): string {
  const run = findRun(db, id);
  if (!run) throw unknownReview(id);
  return run.series;
}

function knownCohort({ db, id }: Publisher, key: string): string {
  const keys = new Journal(db, id).read<Cohort[]>("cohorts")?.map((cohort) => cohort.key) ?? [];
  if (keys.includes(key)) return key;
  throw new UserError(`Review ${id} has no cohort "${key}". Its cohorts are: ${listSome(keys, 20) || "none"}.`);
}

async function verified({ graph }: Publisher, draft: DiagramDraft): Promise<Diagram> {
  const { elements, ends } = partsOf(draft);
  const stray = ends.find((end) => !elements.some(({ name }) => name === end));
  if (stray !== undefined)
    throw new UserError(`The diagram "${draft.title}" uses "${stray}", which it does not declare. Declare it.`);
  return checkDiagram(draft, await graph("head"));
}

function partsOf(draft: DiagramDraft): { elements: { name: string }[]; ends: string[] } {
  const endsOf = (arrows: { from: string; to: string }[]) => arrows.flatMap(({ from, to }) => [from, to]);
  if (draft.kind === "sequence") return { elements: draft.participants, ends: endsOf(draft.messages) };
  if (draft.kind === "entityRelation") return { elements: draft.entities, ends: endsOf(draft.relations) };
  return { elements: draft.states, ends: [draft.initial, ...endsOf(draft.transitions)] };
}
