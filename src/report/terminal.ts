import { relative } from "node:path";
import type { AxisState } from "../core/axis.ts";
import type { Review } from "../core/review.ts";
import { count } from "../core/text.ts";
import { oneLine, wrap } from "./layout.ts";
import { allSections, type Section } from "./sections.ts";
import { paint } from "./style.ts";
import { terminalFinding } from "./terminal-finding.ts";
import {
  cost,
  coverageFigures,
  diffFigures,
  findingGroups,
  settlement,
  shortCommit,
  VERDICT_NAMES,
} from "./wording.ts";

const SECTION_ROWS = 15;
const WIDEST_COLUMN = 40;
const VERDICT_COLOURS = { ship: "green", hold: "yellow", block: "red" } as const;
const AXIS_LOOKS = {
  pass: ["✔", "green"],
  warn: ["▲", "yellow"],
  fail: ["✖", "red"],
  partial: ["◐", "yellow"],
  unavailable: ["?", "yellow"],
  "not-applicable": ["·", "dim"],
} as const satisfies Record<AxisState, unknown>;

const ADD_A_MODEL = [
  "No model read this change. Add one with --model anthropic/NAME, openai/NAME, google/NAME or ollama/NAME,",
  "or let your coding agent be the model: `onus init` installs /review.",
];

export function terminalReport(review: Review): string {
  if (review.status === "empty")
    return "There is no change to review. To review commits, use --commit HEAD or --base main.";
  if (review.status === "waiting") return waitingTasks(review.tasks ?? []);
  const { target, head, effort, model } = review;
  return [
    `${paint("bold", oneLine(target))}  ${paint("dim", oneLine(`${shortCommit(head)} · ${diffFigures(review)} · ${effort} effort · ${model ?? "no model"}`))}`,
    "",
    ...(review.summary ? [wrap(review.summary, 0), ""] : []),
    ...allSections(review).flatMap(table),
    ...findings(review),
    ...review.axes.map(({ axis, state, gated, note }) => {
      const [mark, colour] = AXIS_LOOKS[state];
      const remark = [note, !gated && state !== "not-applicable" && "not gated"].filter(Boolean).join("; ");
      return `${paint(colour, mark)} ${axis.padEnd(14)}${paint(colour, remark ? state.padEnd(16) : state)}${paint("dim", wrap(remark, 32))}`;
    }),
    "",
    ...review.notes.flatMap((note, index) => [
      `${paint("dim", "Note")}  ${wrap(note, 6)}`,
      ...(index === review.notes.length - 1 ? [""] : []),
    ]),
    ...verdict(review),
    ...(model ? [] : [...ADD_A_MODEL, ""]),
    ...footer(review),
  ].join("\n");
}

export function waitingTasks(tasks: NonNullable<Review["tasks"]>): string {
  return [
    `${count(tasks.length, "task awaits an answer", "tasks await answers")}. Each prompt file is self-contained and says how to answer.`,
    "",
    ...tasks.map(({ id, role, promptFile }) => `  ${id}  ${paint("dim", role)}\n    ${oneLine(promptFile)}`),
    "",
    "Answer them in any order, with a fresh agent each if you can. Then run the same command again.",
  ].join("\n");
}

function table({ title, rows, columns, hint }: Section): string[] {
  const shown = rows.slice(0, SECTION_ROWS).map((row) => row.map(oneLine));
  const widths = columns.slice(0, -1).map((_, index) => Math.max(...shown.map((row) => row[index]?.length ?? 0)) + 2);
  const indent = widths.reduce((sum, width) => sum + width, 2);
  const line = (row: string[]) => {
    const [leading, last] = [row.slice(0, -1), row.at(-1) ?? ""];
    if (indent <= WIDEST_COLUMN)
      return `  ${leading.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join("")}${wrap(last, indent)}`;
    return `  ${wrap(leading.join(" · "), 5)}\n     ${paint("dim", wrap(last, 5))}`;
  };
  const more =
    rows.length > shown.length ? [paint("dim", `  … ${rows.length - shown.length} more in the saved report`)] : [];
  return [paint("bold", title), ...shown.map(line), ...more, ...(hint ? [paint("dim", `  ${hint}`)] : []), ""];
}

function findings(review: Review): string[] {
  return findingGroups(review).flatMap(({ title, findings, settled }) => [
    paint("bold", `${title} (${findings.length})`),
    ...(settled
      ? [
          ...findings.map(
            (finding) =>
              `  ${paint("dim", finding.id)} ${wrap(`${finding.shortSummary} (${settlement(finding)})`, 13)}`,
          ),
          "",
        ]
      : ["", ...findings.flatMap(terminalFinding)]),
  ]);
}

function verdict({ verdict, event, reasons, head }: Review): string[] {
  const heading = verdict
    ? `${paint([VERDICT_COLOURS[verdict], "bold"], VERDICT_NAMES[verdict].toUpperCase())}  ${paint("dim", `at ${shortCommit(head)}${event === "approve" ? ", approved" : ""}`)}`
    : paint("bold", "No verdict");
  return [heading, ...reasons.map((reason) => `  • ${wrap(reason, 4)}`), ""];
}

function footer(review: Review): string[] {
  const { model, discarded, audit, report } = review;
  const reading = [
    `files: ${coverageFigures(review)}`,
    discarded.length > 0 && `${count(discarded.length, "claim")} thrown out`,
    audit && `${count(audit.rounds, "audit round")}`,
  ];
  const rows = {
    Work: model && reading.filter(Boolean).join("; "),
    Cost: cost(review),
    Saved: report && relative(process.cwd(), report),
    Next: nextStep(review),
  };
  return Object.entries(rows).flatMap(([label, text]) =>
    text ? [`${paint("dim", label.padEnd(6))}${oneLine(text)}`] : [],
  );
}

function nextStep({ id, pull, posted, effort, model, status, verdict, findings }: Review): string | undefined {
  if (status === "failed") return undefined;
  if (effort === "low") return "onus review --effort medium, to verify and get a verdict";
  if (posted) return undefined;
  if (pull) return effort === "high" ? `onus post ${id}` : "review again with --comment to post";
  const fixable = findings.some(
    ({ status, confidence, outcome }) => status === "open" && confidence === "high" && !outcome,
  );
  if (fixable && model) return `onus fix ${id}`;
  if (findings.some(({ outcome }) => outcome === "fixed")) return "onus review, since the fixed code is a new change";
  return verdict === "ship" ? "commit and push" : undefined;
}
