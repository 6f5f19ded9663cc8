import { groupBy } from "../../core/collections.ts";
import type { Bot, RawFinding, Statement } from "../bot.ts";
import { plainText, readLines, titleOf } from "../markdown.ts";

/** A comment of its own, edited in place. Each entry links the commit that it was raised on. */
const OUTSIDE_DIFF = /^\s*<!-- greptile_outside_diff -->/;
/** The older form, inside the summary. */
const OUTSIDE_SECTION =
  /<!-- greptile_failed_comments -->([\s\S]*?)(?:<!-- \/greptile_failed_comments -->|<sub>(?:Reviews|Last reviewed)|$)/;
const ENTRY = /^(?:-|\d+\.) /;
const PLACE = /`([^`\n]+?)(?::(\d{1,9})(?:-\d+)?`|`, line (\d{1,9}))/;
const BADGE = /alt=["'](P\d)["']/;

/** A summary in the pull request's own body is not read: the author can edit that. */
export const greptile: Bot = {
  login: "greptile-apps",
  name: "Greptile",
  lastSeen: "2026-11",
  nudge: "A person should comment `@greptileai review`.",
  commit: [
    // The link's text is the commit's message, which may hold a link too: the last one on the line is Greptile's.
    /Last reviewed commit:.*\/commit\/([0-9a-f]{7,40})\b/,
    /<sub>Last reviewed commit: ([0-9a-f]{7,40})<\/sub>/,
  ],
  clean: [/<!-- greptile_(?:summary|other_comments_section) -->/],
  findings: [/Comments Outside Diff(?: \((\d+)\))?/i, /(?<=<h\d>)Findings(?=<\/h\d>\s+1\. )/],
  skipped: [
    { marker: /Your trial has ended/, reason: "Its trial has ended.", remedy: "Renew the plan, or await another bot." },
    { marker: /<!-- greptile-status -->/, reason: "It posted a notice in place of a review." },
  ],
  severity: [BADGE],
  bodyFindings: (body) => entriesIn(OUTSIDE_SECTION.exec(body)?.[1] ?? "").map(toFinding),
  read({ kind, body }) {
    if (kind !== "comment" || !OUTSIDE_DIFF.test(body)) return undefined;
    const entries = entriesIn(body);
    if (entries.length === 0) return /No findings outside the diff remain/.test(body) ? [] : [{ says: "findings" }];
    const byCommit = groupBy(entries, (entry) => /\/blob\/([0-9a-f]{40})\//.exec(entry)?.[1]);
    return [...byCommit].map(
      ([commit, list]): Statement => ({ says: "findings", commit, findings: list.map(toFinding) }),
    );
  },
};

function entriesIn(list: string): string[] {
  const entries: string[][] = [];
  for (const { text, code } of readLines(list)) {
    if (!code && ENTRY.test(text)) entries.push([text.replace(ENTRY, "")]);
    else entries.at(-1)?.push(text.replace(/^ {1,3}/, ""));
  }
  return entries.map((lines) => lines.join("\n"));
}

function toFinding(entry: string): RawFinding {
  const [, path, line, olderLine] = PLACE.exec(entry) ?? [];
  const body = plainText(entry.replaceAll("&nbsp;", " ")).replace(/^ +(?=\*\*)/gm, "");
  const at = Number(line ?? olderLine) || undefined;
  return { path, line: at, severity: BADGE.exec(entry)?.[1], title: titleOf(body), body };
}
