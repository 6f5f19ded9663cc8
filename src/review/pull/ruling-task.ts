import { z } from "zod";
import type { Task } from "../../agents/task.ts";
import { fileTools } from "../../agents/tools/files.ts";
import { quotes } from "../../core/anchors.ts";
import type { ChangedFile } from "../../core/change.ts";
import { type Finding, formatLocation } from "../../core/finding.ts";
import { count, estimateTokens, fenced, shorten } from "../../core/text.ts";
import type { Locator } from "../find/locator.ts";
import type { Run } from "../run.ts";
import brief from "./ruling-brief.md?raw";

const TOOL_CALLS_A_FINDING = 6;
const DIFF_TOKENS = 12_000;

const Rulings = z.object({
  earlier: z.array(
    z.object({
      id: z.string(),
      reason: z.string(),
      ruling: z.enum(["fixed", "standing", "undecided"]),
      path: z.string().optional(),
      quote: z.string().optional(),
    }),
  ),
});
export type Rulings = z.infer<typeof Rulings>;

/** Asks whether a few earlier findings are fixed. */
export function rulingTask(
  run: Run,
  name: string,
  findings: Finding[],
  { window, locator }: { window: number; locator: Locator },
): Task<Rulings> {
  const { round, change, light } = run.subject;
  const files = round?.pushed ?? change.files;
  const title = round?.pushed ? "What the author changed since" : "The whole change, as it is now";
  const diff = describeDiff(files, findings, Math.min(DIFF_TOKENS, window / 4));
  const quotable = async (path = "") => {
    const hunks = files.find((file) => file.path === path || file.oldPath === path)?.hunks ?? [];
    return [
      ...(await locator.lines(path, "new")).filter((line) => line !== undefined),
      ...hunks.flatMap(({ lines }) => lines.map((line) => line.slice(1))),
    ];
  };
  return {
    name,
    role: "ruling",
    title: `Ruling on ${count(findings.length, "earlier finding")}`,
    system: brief,
    shared: `# ${title}\n\n${diff}`,
    lens: `# Earlier findings\n\n${findings.map(describeFinding).join("\n\n")}`,
    tools: light ? [] : fileTools(run.repo, run.trees),
    toolBudget: TOOL_CALLS_A_FINDING * (findings.length + 1),
    schema: Rulings,
    async check({ earlier: rulings }) {
      const problems: string[] = [];
      for (const { id } of findings) {
        const [given, ...more] = rulings.filter((ruling) => ruling.id === id);
        if (!given || more.length > 0) problems.push(`Give exactly one ruling for ${id}.`);
        if (given?.ruling !== "fixed") continue;
        const lines = await quotable(given.path);
        if (!lines.some((line) => line.trim()) || !quotes(lines, given.quote ?? ""))
          problems.push(`${id}: the quote is not in that path. Copy the lines that fix it, or rule otherwise.`);
      }
      return problems;
    },
  };
}

function describeFinding({ id, severity, summary, failureScenario, locations }: Finding): string {
  const places = locations
    .slice(0, 10)
    .map((at) => `At about ${formatLocation(at)}${at.snippet ? `, then:\n${fenced(shorten(at.snippet, 1500))}` : ""}`);
  return [`## ${id} (${severity})`, summary, `Scenario: ${failureScenario}`, ...places].join("\n");
}

/** The findings' own files come first. What does not fit is named, for the tools to read. */
function describeDiff(files: ChangedFile[], findings: Finding[], tokens: number): string {
  const paths = new Set(findings.flatMap(({ locations }) => locations.map(({ path }) => path)));
  const own = (file: ChangedFile) => Number(paths.has(file.path));
  const shown: string[] = [];
  const left: string[] = [];
  let room = tokens;
  for (const file of files.filter(({ exempt }) => !exempt).sort((a, b) => own(b) - own(a))) {
    const hunks = file.hunks.map(({ newStart, lines }) => `@@ line ${newStart}\n${lines.join("\n")}`);
    const text = `## ${file.path} (${file.status})\n${fenced(hunks.join("\n"), "diff")}`;
    if (estimateTokens(text) > room) left.push(file.path);
    else {
      shown.push(text);
      room -= estimateTokens(text);
    }
  }
  const rest = left.length > 0 && `Also changed, and too long to show: ${shorten(left.join(", "), 2000)}`;
  return [...shown, rest].filter(Boolean).join("\n\n");
}
