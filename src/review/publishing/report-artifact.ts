import type { Cohort } from "../../core/cohort.ts";
import type { Review, ReviewedFile } from "../../core/review.ts";
import { count } from "../../core/text.ts";
import { markdownText } from "../../report/markdown-text.ts";
import { diffFigures } from "../../report/wording.ts";
import type { ArtifactDraft } from "./publish.ts";

const MOST_COHORTS = 30;
const MOST_FILES = 25;

type Block = ArtifactDraft["blocks"][number];

/** The walkthrough. It leaves out the verdict and the findings, which later decisions would put out of date. */
export function reportArtifact(review: Review): ArtifactDraft {
  const { cohorts, summary } = review;
  const files = new Map(review.files.map((file) => [file.path, file]));
  const order =
    cohorts.length > 1 ? `, in ${cohorts.length} cohorts. They are in reading order, with the most impact first` : "";
  const rest = cohorts.length - MOST_COHORTS;
  const blocks = [
    ...paragraphs(summary, `${diffFigures(review)}${order}.`),
    ...cohorts.slice(0, MOST_COHORTS).flatMap((cohort, index) => cohortBlocks(cohort, index, files)),
    ...paragraphs(rest > 0 ? `…and ${count(rest, "more cohort")} of less impact.` : undefined),
  ];
  return { name: "report", title: "Walkthrough", blocks };
}

function cohortBlocks(cohort: Cohort, index: number, files: ReadonlyMap<string, ReviewedFile>): Block[] {
  const rows = cohort.files.slice(0, MOST_FILES).map((path) => {
    const { status = "modified", oldPath, added = 0, deleted = 0 } = files.get(path) ?? {};
    return [path, oldPath ? `renamed from ${oldPath}` : status, `+${added} −${deleted}`];
  });
  if (cohort.files.length > MOST_FILES)
    rows.push([`…and ${count(cohort.files.length - MOST_FILES, "more file")}`, "", ""]);
  return [
    ...paragraphs(
      `### ${index + 1}. ${markdownText(cohort.title)}`,
      cohort.summary,
      `Impact: ${markdownText(cohort.reason)}`,
    ),
    { kind: "table", columns: ["File", "Change", "Lines"], rows },
    ...(cohort.diagrams ?? []).map((diagram): Block => ({ kind: "diagram", diagram })),
  ];
}

/** A block each, so that a fence that a model leaves open swallows nothing of ours. */
function paragraphs(...texts: (string | undefined)[]): Block[] {
  return texts.flatMap((text) => (text ? [{ kind: "markdown", text }] : []));
}
