import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { messageOf } from "../core/errors.ts";
import type { Review } from "../core/review.ts";
import { markdownReport } from "../report/markdown.ts";
import { loadReview, updateRecord } from "../store/reviews.ts";
import { imageFolder, type Workspace } from "../store/workspace.ts";
import { replaceFile } from "../system/replace-file.ts";
import { ownFolder } from "./own-folder.ts";

/** Writes, or rewrites, a review's Markdown and JSON. The review is in the database either way. */
export async function saveReports({ repo, db }: Workspace, id: string): Promise<void> {
  try {
    const folder = await ownFolder(repo.root, ".onus", "reviews");
    if (!existsSync(join(folder, ".gitignore"))) await writeFile(join(folder, ".gitignore"), "*\n", { flag: "wx" });
    const review = loadReview(db, id);
    const stem = join(folder, review.report ? basename(review.report, ".md") : freeStem(folder, review));
    review.report = `${stem}.md`;
    await replaceFile(review.report, markdownReport(review, relative(folder, imageFolder(repo))));
    await replaceFile(`${stem}.json`, `${JSON.stringify(review, null, 2)}\n`);
    updateRecord(db, id, (record) => ({ ...record, report: review.report }));
  } catch (error) {
    updateRecord(db, id, (record) => ({
      ...record,
      notes: [...record.notes, `The report files were not saved: ${messageOf(error)}`],
    }));
  }
}

function freeStem(folder: string, { id, startedAt, target }: Review): string {
  const started = new Date(startedAt);
  const local = new Date(started.getTime() - started.getTimezoneOffset() * 60_000).toISOString();
  const slug =
    target
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60)
      .replace(/^-|-$/g, "") || "local";
  const stem = `${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(":", "")}-${slug}`;
  return existsSync(join(folder, `${stem}.md`)) ? `${stem}-${id}` : stem;
}
