import { posix } from "node:path";
import { type Finding, findingId, formatLocation, type Location, SHORT_SUMMARY_LENGTH } from "../../core/finding.ts";
import { compareText, count, shorten } from "../../core/text.ts";
import type { GraphNode } from "../../graph/graph.ts";
import { qualifiedName } from "../../graph/symbols.ts";
import type { Side } from "./sides.ts";

/** A line of the head. */
export interface Use {
  path: string;
  line: number;
}

/** A change to a definition, and the uses that it leaves behind. */
export interface Break {
  rule: "removed" | "parameter";
  symbol: GraphNode;
  cause: Location;
  uses: Use[];
  /** A clause: what was done. */
  change: string;
  /** A few words to follow the symbol's name. */
  brief: string;
  /** Words to follow a use: what happens to it. */
  outcome: string;
  detail: string;
}

const MAX_LISTED_USES = 20;

export async function toFinding(head: Side, broken: Break): Promise<Finding> {
  const { symbol, brief } = broken;
  const uses = [...new Map(broken.uses.map((use) => [formatLocation(use), use])).values()].sort(
    (a, b) => compareText(a.path, b.path) || a.line - b.line,
  );
  const first = formatLocation(uses[0] as Use);
  const name = symbol.kind === "file" ? posix.basename(symbol.path) : qualifiedName(symbol);
  const left = uses.length === 1 ? `${first} was` : `${first} and ${count(uses.length - 1, "other use")} were`;
  const listed: Location[] = [];
  for (const use of uses.slice(0, MAX_LISTED_USES)) listed.push(await head.locate(use));
  return {
    id: findingId("callers", broken.rule, broken.cause.path, symbol.id),
    severity: "critical",
    confidence: "high",
    axis: "correctness",
    source: "callers",
    summary: `${broken.change}, but ${left} not updated.`,
    shortSummary: `${shorten(name, SHORT_SUMMARY_LENGTH - brief.length - 1)} ${brief}`,
    failureScenario: `${first} ${broken.outcome}.`,
    locations: [broken.cause, ...listed],
    evidence: { kind: "measured", detail: broken.detail },
    status: "open",
  };
}
