import { printable } from "../core/text.ts";
import type { Section } from "./sections.ts";

/** One line of Markdown that shows `text` as it is. Only simple code spans keep their meaning. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .trim()
    .split(/(?<!`)(`[^`|]+`)(?!`)/)
    .map((part, index) => (index % 2 === 1 ? part : part.replace(/[\\`*_[\]<>&|~#$]/g, "\\$&")))
    .join("")
    .replace(/^(\d*)([-+=.)])(?=\s|[-=]|$)/, "$1\\$2");
}

export function markdownTable({ columns, rows }: Pick<Section, "columns" | "rows">): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [line(columns), line(columns.map(() => "---")), ...rows.map((row) => line(row.map(markdownText)))].join("\n");
}
