import { printable } from "../core/text.ts";

const WIDEST = 110;

export function terminalWidth(): number {
  return Math.min(Math.max(process.stdout.columns || 100, 50), WIDEST);
}

/** Makes outside text safe and folds it. The first line is returned without its indentation. */
export function wrap(text: string, indent: number): string {
  const width = Math.max(terminalWidth() - indent, 24);
  const lines = printable(text)
    .split("\n")
    .flatMap((paragraph) => {
      const folded: string[] = [];
      // A short code span stays on one line, so that a command in it can be copied.
      for (const word of paragraph.match(/(?:`[^`]{1,60}`|\S)+/g) ?? []) {
        const last = folded.at(-1);
        if (last !== undefined && last.length + word.length < width) folded[folded.length - 1] = `${last} ${word}`;
        else folded.push(word);
      }
      return folded;
    });
  return lines.join(`\n${" ".repeat(indent)}`);
}

/** Outside text that must stay on one line. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

export function alignedTable(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell))));
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0))) ?? [];
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
