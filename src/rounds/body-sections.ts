import type { RawFinding } from "./bot.ts";
import { plainText, readLines, titleOf } from "./markdown.ts";

const FILE = /^<summary>(?:<\w+>)?(.+?) \(\d+\)(?:<\/\w+>)?<\/summary>/;
const TITLE = /^<summary>(.+)<\/summary>/;
const LINES_IN_FILE = /^(?:Line range hint )?(?:`|(?=\d+-\d+:))(?<line>\d{1,9})(?:-\d+)?`?:(?<rest>.*)/;
const PATH_AND_LINE = /^(?:\*\*|`|<code>)(?<path>[^`*<>]+?):(?<line>\d{1,9})(?:-\d+)?(?:\*\*|`|<\/code>):?(?<rest>.*)/;
const HEADING = /^(?:<details[^<>]*>)?(?:<summary>|#+ |\*\*)/;

/**
 * The findings listed under the headings that `section` matches; it captures the section's kind. Bots give an entry's
 * place as `path:line`, or as a line range inside a fold that is named after the file.
 */
export function findingsInSections(body: string, section: RegExp): RawFinding[] {
  const entries: (Omit<RawFinding, "body" | "title"> & { title?: string; lines: string[]; depth: number })[] = [];
  let current: { kind?: string; depth: number } | undefined;
  let entry: (typeof entries)[number] | undefined;
  let fold: { path?: string; title?: string } = {};
  let depth = 0;
  for (const { text, code } of readLines(body)) {
    if (code) {
      entry?.lines.push(text);
      continue;
    }
    const line = text.trim();
    depth += line.split("<details").length - 1;
    const heading = HEADING.test(line) ? section.exec(line) : null;
    const place = current && (LINES_IN_FILE.exec(line) ?? PATH_AND_LINE.exec(line))?.groups;
    if (heading) [current, entry, fold] = [{ kind: heading[1], depth }, undefined, {}];
    else if (current && place) {
      const path = place.path ?? fold.path;
      entry = {
        path,
        line: Number(place.line),
        severity: current.kind,
        title: fold.title,
        lines: [place.rest ?? ""],
        depth,
      };
      entries.push(entry);
      fold.title = undefined;
    } else if (entry) entry.lines.push(text);
    else if (current && TITLE.test(line.replace(/^<details>/, ""))) {
      const summary = line.replace(/^<details>/, "");
      const path = FILE.exec(summary)?.[1];
      fold = path ? { path } : { title: plainText(summary) };
    }
    depth -= line.split("</details>").length - 1;
    if (entry && depth < entry.depth) entry = undefined;
    if (current && depth < current.depth) current = undefined;
  }
  return entries.map(({ lines, title, path, line, severity }) => {
    const text = plainText(lines.join("\n")).replace(/\n+---$/, "");
    return { path, line, severity, title: title ?? titleOf(text), body: text };
  });
}
