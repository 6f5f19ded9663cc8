import { groupBy } from "./collections.ts";
import type { Suggestion } from "./finding.ts";

/** `lines` take the place of whole lines of the reviewed head. A new file is an edit of lines 1 to 0. */
export interface LineEdit {
  path: string;
  line: number;
  endLine: number;
  lines: string[];
}

const BYTE_ORDER_MARK = "\xef\xbb\xbf";

export function suggestedEdit({ path, line, endLine, replacement }: Suggestion): LineEdit {
  return { path, line, endLine, lines: replacement === "" ? [] : replacement.split(/\r?\n/) };
}

/** Leaves out the lines at either end that the edit only repeats, so that it collides with fewer others. */
export function narrowedEdit({ path, line, lines: after }: LineEdit, before: (string | undefined)[]): LineEdit {
  const most = Math.min(before.length, after.length);
  let [lead, tail] = [0, 0];
  while (lead < most && before[lead] === after[lead]) lead++;
  while (lead + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return {
    path,
    line: line + lead,
    endLine: line + before.length - 1 - tail,
    lines: after.slice(lead, after.length - tail),
  };
}

function identity({ path, line, endLine, lines }: LineEdit): string {
  return JSON.stringify([path, line, endLine, lines]);
}

/** Two fixes may share an edit; it is made once. */
export function conflict(a: LineEdit, b: LineEdit): boolean {
  const touching = (a.line <= b.endLine && b.line <= a.endLine) || (a.line === b.line && a.endLine === b.endLine);
  return a.path === b.path && touching && identity(a) !== identity(b);
}

export function editsByPath(edits: LineEdit[]): Map<string, LineEdit[]> {
  return groupBy(new Map(edits.map((edit) => [identity(edit), edit])).values(), ({ path }) => path);
}

/** Every other byte stays, the byte-order mark too. New lines end as the line that they replace did. */
export function applyEdits(content: Buffer, edits: LineEdit[]): Buffer {
  // Latin-1 maps bytes to characters one to one.
  const whole = content.toString("latin1");
  const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const text = whole.slice(mark.length);
  const unterminated = text !== "" && !text.endsWith("\n");
  const usual = /\r?\n/.exec(text)?.[0] ?? "\n";
  const original = (unterminated ? text + usual : text).match(/[^\n]*\n/g) ?? [];
  const parts: string[] = [];
  let copied = 0;
  for (const { line, endLine, lines } of edits.toSorted((a, b) => a.line - b.line || a.endLine - b.endLine)) {
    const ending = /\r?\n$/.exec(original[line - 1] ?? usual)?.[0];
    parts.push(
      original.slice(copied, line - 1).join(""),
      lines.map((added) => Buffer.from(added).toString("latin1") + ending).join(""),
    );
    copied = endLine;
  }
  const result = parts.join("") + original.slice(copied).join("");
  return Buffer.from(mark + (unterminated ? result.replace(/\r?\n$/, "") : result), "latin1");
}
