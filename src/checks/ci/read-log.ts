import { logLines } from "./log-lines.ts";
import type { FailurePattern, Groups } from "./pattern.ts";
import { PATTERNS } from "./runners.ts";

const MOST_BODY_LINES = 400;
const MOST_MESSAGE_LINES = 3;
const MOST_FRAMES = 100;
const KEPT_AT_EACH_END = 5000;

type Role = NonNullable<FailurePattern["role"]> | "full";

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

const CRASHES = PATTERNS.filter(({ role }) => role === "crash");
const FAILURES = PATTERNS.filter(({ role }) => role !== "crash");

/** The failures that a log reports. */
export function readLog(log: string): Report[] {
  const { full, summary, output } = scan(log, FAILURES);
  const failures = oncePerTest(full, summary, output);
  return failures.length > 0 ? failures : scan(log, CRASHES).crash;
}

function scan(log: string, patterns: FailurePattern[]) {
  const found: Record<Role, Report[]> = { full: [], summary: [], output: [], crash: [] };
  for (const [{ role = "full" }, report] of reportsIn(log, patterns)) {
    if (role === "output" && isBare(report)) continue;
    // Past the limit the middle gives way: the first failure is often the cause, and runners sum up at the end.
    if (found[role].push(report) > 2 * KEPT_AT_EACH_END + 1000) found[role].splice(KEPT_AT_EACH_END, 1000);
  }
  return found;
}

function* reportsIn(log: string, patterns: FailurePattern[]): Generator<[FailurePattern, Report]> {
  let open: [FailurePattern, Report] | undefined;
  let length = 0;
  for (const line of logLines(log)) {
    // Python's traceback ends with the kind of line that Node's begins with.
    const candidates = open?.[0].role === "crash" ? [open[0]] : patterns;
    const pattern = line ? candidates.find(({ start }) => start.test(line)) : undefined;
    if (open && (pattern || ++length > MOST_BODY_LINES || (open[0].body?.end.test(line) ?? true))) {
      yield open;
      open = undefined;
    }
    if (pattern) {
      open = [pattern, startReport(pattern, pattern.start.exec(line)?.groups ?? {})];
      length = 0;
    } else if (open) extendReport(...open, line);
  }
  if (open) yield open;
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
