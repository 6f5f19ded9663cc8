import type { Suggestion } from "./finding.ts";

/** Replaces whole lines, keeping the file's endings, its byte-order mark and a missing last newline. */
export function replaceLines(
  text: string,
  { line, endLine, replacement }: Pick<Suggestion, "line" | "endLine" | "replacement">,
): string {
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const lines = text.slice(mark.length).split(/(?<=\n)/);
  const ending = /\r?\n$/.exec(lines[line - 1] ?? "")?.[0] ?? /\r?\n/.exec(text)?.[0] ?? "\n";
  const lastEnding = /\r?\n$/.exec(lines[endLine - 1] ?? "")?.[0] ?? "";
  const middle = replacement === "" ? "" : replacement.split(/\r?\n/).join(ending) + lastEnding;
  return mark + lines.slice(0, line - 1).join("") + middle + lines.slice(endLine).join("");
}
