import { type Finding, formatLocation } from "../core/finding.ts";
import type { Review } from "../core/review.ts";
import { fenced, printable } from "../core/text.ts";
import { type Heading, markdownHeading } from "./headings.ts";
import { markdownTable, markdownText } from "./markdown-text.ts";
import { allSections } from "./sections.ts";
import { snapshotImages } from "./snapshot-images.ts";
import {
  cost,
  coverageFigures,
  diffFigures,
  disposition,
  findingDetails,
  findingGroups,
  SEVERITY_NAMES,
  settlement,
  shortCommit,
} from "./wording.ts";

/** With `images`, the path from the report to the image folder, it shows the snapshots too. */
export function markdownReport(review: Review, images?: string): string {
  const { target, head, base, effort, model, id, startedAt } = review;
  const facts = [
    ["Commit", `${shortCommit(head)}, against ${shortCommit(base)}`],
    ["Change", `${diffFigures(review)} (${coverageFigures(review) || "none"})`],
    ["Review", `${id}, ${effort} effort, ${model ?? "no model"}, ${startedAt}`],
    ["Cost", cost(review)],
  ];
  const axes = review.axes.map(({ axis, state, gated, note }) => [axis, state, gated ? "yes" : "no", note ?? ""]);
  const rejected = review.discarded.map(({ summary, reason }) => `${summary} Why not: ${reason}`);
  const blocks = [
    `# Review of ${markdownText(target)}: ${disposition(review)}`,
    bullets(review.reasons),
    markdownText(review.summary ?? ""),
    markdownTable({ columns: ["", ""], rows: facts }),
    markdownTable({ columns: ["Axis", "State", "Gated", "Note"], rows: axes }),
    ...findingGroups(review).flatMap(({ title, findings, settled }) => [
      markdownHeading(review, title),
      ...(settled
        ? [bullets(findings.map((finding) => `${finding.id} ${finding.shortSummary} (${settlement(finding)})`))]
        : findings.flatMap(findingBlocks)),
    ]),
    ...allSections(review).flatMap((section) => [markdownHeading(review, section.title), markdownTable(section)]),
    ...(images === undefined ? [] : snapshotImages(review, images)),
    ...titled(review, "Claims that did not hold", rejected),
    ...titled(review, "Notes", review.notes),
    ...titled(review, "Waiting tasks", review.tasks?.map((task) => `${task.id}: ${task.promptFile}`) ?? []),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function bullets(items: string[]): string {
  return items.map((item) => `- ${markdownText(item)}`).join("\n");
}

function titled(review: Review, title: Heading, items: string[]): string[] {
  return items.length > 0 ? [markdownHeading(review, title), bullets(items)] : [];
}

function findingBlocks(finding: Finding): string[] {
  const { severity, shortSummary, id, evidence, axis, locations, summary } = finding;
  const snippet = locations[0]?.snippet;
  return [
    `### ${SEVERITY_NAMES[severity]}: ${markdownText(shortSummary)}`,
    markdownText(`${locations.map(formatLocation).join(", ")} · ${evidence.kind} · ${axis} · ${id}`),
    snippet ? fenced(printable(snippet)) : "",
    markdownText(summary),
    ...findingDetails(finding).map(
      ({ label, text, code }) =>
        `**${markdownText(label)}**${code ? `\n\n${fenced(printable(text))}` : `: ${markdownText(text)}`}`,
    ),
  ];
}
