import type { Review } from "../core/review.ts";
import { markdownText } from "./markdown-text.ts";

/** The sections of a finished review's report. Under `--language` the model translates them. */
export const HEADINGS = [
  "Findings",
  "Unverified findings",
  "Needs human review",
  "Resolved",
  "Dismissed",
  "Reading order",
  "Build and tests",
  "API contract",
  "Snapshots",
  "Dependencies",
  "Failing CI jobs",
  "Not read",
  "Snapshot images",
  "Claims that did not hold",
  "Notes",
] as const;
export type Heading = (typeof HEADINGS)[number] | "Waiting tasks" | "Axes";

export function markdownHeading({ headings }: Pick<Review, "headings">, heading: Heading): string {
  return `## ${markdownText(headings?.[heading] || heading)}`;
}
