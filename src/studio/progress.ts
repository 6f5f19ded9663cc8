import type { Finding } from "../core/finding.ts";
import type { ProgressEvent } from "../core/progress.ts";
import { addUsage, NO_USAGE } from "../core/review.ts";
import type { Progress } from "./views.ts";

/** A resumed run sends its events again, so the last word on each stage, task and finding stands. */
export function foldProgress(events: ProgressEvent[]): Progress {
  const stages = new Map<string, Progress["stages"][number]>();
  const tasks = new Map<string, Progress["tasks"][number]>();
  const findings = new Map<string, Finding>();
  const notes = new Set<string>();
  for (const event of events) {
    if (event.kind === "stage") {
      stages.delete(event.stage);
      stages.set(event.stage, event);
    } else if (event.kind === "task")
      tasks.set(event.name, { ...event, usage: event.usage ?? tasks.get(event.name)?.usage });
    else if (event.kind === "finding") findings.set(event.finding.id, event.finding);
    else notes.add(event.text);
  }
  return {
    stages: [...stages.values()],
    tasks: [...tasks.values()],
    findings: [...findings.values()],
    notes: [...notes],
    usage: [...tasks.values()].reduce((sum, { usage = NO_USAGE }) => addUsage(sum, usage), NO_USAGE),
  };
}
