import { type Finding, formatLocation, type Location } from "../core/finding.ts";
import { listSome, printable, shorten } from "../core/text.ts";
import { oneLine, terminalWidth, wrap } from "./layout.ts";
import { paint } from "./style.ts";
import { findingDetails, SEVERITY_NAMES } from "./wording.ts";

const SEVERITY_COLOURS = { critical: "red", suggestion: "yellow", "nice-to-have": "blue" } as const;
const MARKS = { critical: "✖", suggestion: "▲", "nice-to-have": "○" } as const;
const LABEL_WIDTH = 10;
const BLOCK_LINES = 24;

export function terminalFinding(finding: Finding): string[] {
  const { severity, shortSummary, id, evidence, locations, summary } = finding;
  const [first, ...others] = locations as [Location, ...Location[]];
  const colour = SEVERITY_COLOURS[severity];
  const solid = evidence.kind === "proven" || evidence.kind === "measured";
  return [
    `${paint([colour, "bold"], `${MARKS[severity]} ${SEVERITY_NAMES[severity]}`)}  ${paint("bold", oneLine(shortSummary))}`,
    `  ${paint("cyan", oneLine(formatLocation(first)))}${first.side === "old" ? " (deleted)" : ""}  ${paint(solid ? "green" : "dim", evidence.kind)}  ${paint("dim", id)}`,
    ...block(first.snippet ?? "", first.line),
    ...(others.length > 0 ? [`  ${paint("dim", "also at")} ${wrap(listSome(others.map(formatLocation), 8), 10)}`] : []),
    "",
    `  ${wrap(summary, 2)}`,
    ...findingDetails(finding).flatMap(({ label, text, code }) =>
      code
        ? [`  ${paint("dim", oneLine(label))}`, ...block(text)]
        : [`  ${paint("dim", label.padEnd(LABEL_WIDTH))}${wrap(text, LABEL_WIDTH + 2)}`],
    ),
    "",
  ];
}

function block(text: string, firstLine?: number): string[] {
  if (!text) return [];
  const lines = printable(text).replaceAll("\t", "  ").split("\n");
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  const gutter = (index: number) =>
    firstLine ? String(firstLine + index).padStart(String(firstLine + lines.length).length + 1) : " ";
  const shown = lines
    .slice(0, BLOCK_LINES)
    .map((line, index) =>
      `  ${paint("dim", `${gutter(index)} │`)} ${shorten(line.slice(margin), terminalWidth() * 2)}`.trimEnd(),
    );
  return lines.length > BLOCK_LINES
    ? [...shown, paint("dim", `    … ${lines.length - BLOCK_LINES} more lines in the saved report`)]
    : shown;
}
