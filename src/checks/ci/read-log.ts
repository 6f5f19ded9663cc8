import { logLines } from "./log-lines.ts";
import type { FailurePattern, Groups } from "./pattern.ts";
import { PATTERNS } from "./runners.ts";

const MOST_BODY_LINES = 400;
const MOST_MESSAGE_LINES = 3;
const MOST_FRAMES = 100;
/** Of each role. */
const MOST_REPORTS = 5000;

/** A place as the log names it: the paths that it may stand for, likeliest first. */
export interface Place {
  paths: string[];
  line?: number;
}

export interface Report {
  test?: string;
  messages: string[];
  /** What the first line names. */
  place?: Place;
  frames: Place[];
}

/** The failures that a log reports, in one pass. */
export function readLog(log: string): Report[] {
  const found: Record<"full" | NonNullable<FailurePattern["role"]>, Report[]> = {
    full: [],
    summary: [],
    output: [],
    crash: [],
  };
  let open: { pattern: FailurePattern; report: Report; length: number } | undefined;
  const close = () => {
    if (!open) return;
    const role = open.pattern.role ?? "full";
    // Passing tests' output must not crowd out that of a later failure, so the oldest gives way.
    if (role === "output" && found.output.length >= 2 * MOST_REPORTS) found.output.splice(0, MOST_REPORTS);
    if (role === "output" ? !isBare(open.report) : found[role].length < MOST_REPORTS) found[role].push(open.report);
    open = undefined;
  };
  for (const line of logLines(log)) {
    // A crash inside a failure's report belongs to that report.
    const inReport = open !== undefined && open.pattern.role !== "crash" && open.pattern.role !== "output";
    const pattern = PATTERNS.find(({ start, role }) => !(role === "crash" && inReport) && start.test(line));
    if (pattern) {
      close();
      open = { pattern, report: startReport(pattern, pattern.start.exec(line)?.groups ?? {}), length: 0 };
      if (!pattern.body) close();
    } else if (open?.pattern.body?.end.test(line) || (open && ++open.length > MOST_BODY_LINES)) close();
    else if (open) extendReport(open.pattern, open.report, line);
  }
  close();
  const failures = oncePerTest(found.full, found.summary, found.output);
  return failures.length > 0 ? failures : found.crash;
}

function placeOf(pattern: FailurePattern, groups: Groups | undefined): Place | undefined {
  if (!groups?.path) return undefined;
  return { paths: pattern.paths?.(groups) ?? [groups.path], line: groups.line ? Number(groups.line) : undefined };
}

function startReport(pattern: FailurePattern, groups: Groups): Report {
  const messages = groups.message ? [groups.message] : [];
  return { test: groups.test, messages, place: placeOf(pattern, groups), frames: [] };
}

function extendReport(pattern: FailurePattern, report: Report, line: string): void {
  const frame = placeOf(pattern, pattern.body?.frame.exec(line)?.groups);
  if (frame && report.frames.length < MOST_FRAMES) report.frames.push(frame);
  const message = pattern.body?.message?.exec(line)?.groups?.message;
  if (message && report.messages.length < MOST_MESSAGE_LINES) report.messages.push(message.trim());
}

function isBare({ messages, frames }: Report): boolean {
  return messages.length === 0 && frames.length === 0;
}

/** Runners name a failing test several times; the report that says the most stands for it. */
function oncePerTest(full: Report[], summaries: Report[], output: Report[]): Report[] {
  const nameOf = ({ test }: Report) => test?.replaceAll("::", ".");
  const failing = new Set([...full, ...summaries].map(nameOf));
  const reports = [...full, ...output.filter((report) => failing.has(nameOf(report)))];
  const explained = new Set(reports.filter((report) => !isBare(report)).map(nameOf));
  const parents = new Set(full.map(({ test }) => /^(.+)\//.exec(test ?? "")?.[1]).filter(Boolean));
  const named = new Set(reports.map(nameOf));
  return [
    ...reports.filter((report) => !isBare(report) || !(explained.has(nameOf(report)) || parents.has(report.test))),
    ...summaries.filter((summary) => !named.has(nameOf(summary))),
  ];
}
