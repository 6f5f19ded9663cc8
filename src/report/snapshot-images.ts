import type { Review } from "../core/review.ts";
import { markdownHeading } from "./headings.ts";
import { markdownText } from "./markdown-text.ts";

const SIDES = ["before", "after", "difference"] as const;

/** Markdown blocks that show the images of each snapshot that differs. */
export function snapshotImages(review: Review, folder: string): string[] {
  const differing = review.snapshots.filter(({ status }) => status !== "unchanged");
  if (differing.length === 0) return [];
  const address = folder.split(/[\\/]/).map(encodeURIComponent).join("/");
  const row = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
  const blocks = differing.flatMap(({ id, name, status, images }) => {
    const sides = SIDES.filter((side) => images[side]);
    const table = [sides, sides.map(() => "---"), sides.map((side) => `![${side}](<${address}/${images[side]}>)`)];
    return [`### ${markdownText(name)}: ${status} (${id})`, sides.length > 0 ? table.map(row).join("\n") : ""];
  });
  return [markdownHeading(review, "Snapshot images"), ...blocks];
}
