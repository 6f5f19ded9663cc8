import { printable } from "../core/text.ts";
import type { Section } from "./sections.ts";

/** One line of Markdown that shows `text` as it is. Only simple code spans keep their meaning; `further` escapes the rest again. */
export function markdownText(text: string, further = (plain: string) => plain): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .trim()
    .split(/(?<!`)(`[^`]+`)(?!`)/)
    .map((part, index) => (index % 2 === 1 ? part : further(part.replace(/[\\`*_[\]<>&|~#$]/g, "\\$&"))))
    .join("")
    .replace(/^(\d*)([-+=.)])(?=\s|[-=]|$)/, "$1\\$2");
}

export function markdownTable(
  { columns, rows }: Pick<Section, "columns" | "rows">,
  render = (cell: string) => markdownText(cell),
): string {
  // A pipe ends a cell even inside a code span.
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => cell.replace(/(?<!\\)(\\*)\|/g, (pipe, slashes: string) => (slashes.length % 2 === 1 ? pipe : `${slashes}\\|`))).join(" | ")} |`;
  return [line(columns), line(columns.map(() => "---")), ...rows.map((row) => line(row.map(render)))].join("\n");
}
