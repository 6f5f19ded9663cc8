import type { ProgressEvent, Stage } from "../core/progress.ts";
import { shorten } from "../core/text.ts";
import { oneLine } from "../report/layout.ts";
import { paint } from "../report/style.ts";
import { printNote } from "./output.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const SHOWN_TASKS = 6;
const STAGE_NAMES: Record<Stage, string> = {
  plan: "Planning",
  checks: "Checking",
  find: "Reading",
  verify: "Verifying",
  prove: "Proving",
  audit: "Auditing",
  walkthrough: "Summarising",
  fix: "Fixing",
  post: "Posting",
};

export interface ProgressDisplay {
  onEvent(event: ProgressEvent): void;
  stop(): void;
}

/** Shows progress on standard error: live on a terminal, as plain lines elsewhere, and only warnings when quiet. */
export function showProgress({ quiet = false } = {}): ProgressDisplay {
  if (!quiet && process.stderr.isTTY && process.env.TERM !== "dumb") return liveDisplay();
  let last = "";
  return {
    onEvent(event) {
      const line = quiet && event.kind !== "note" ? undefined : plainLine(event);
      if (line && line !== last) printNote(line);
      last = line ?? last;
    },
    stop() {},
  };
}

function stageLine({ stage, detail }: { stage: Stage; detail?: string }): string {
  return `${STAGE_NAMES[stage]}${detail ? `: ${oneLine(detail)}` : ""}`;
}

function plainLine(event: ProgressEvent): string | undefined {
  if (event.kind === "note") return event.text;
  if (event.kind === "stage") return stageLine(event);
  if (event.kind === "task" && (event.state === "done" || event.state === "failed"))
    return `  ${event.state}: ${oneLine(event.title)}`;
  return undefined;
}

function liveDisplay(): ProgressDisplay {
  const { stderr } = process;
  const started = Date.now();
  const tasks = new Map<string, { title: string; state: string }>();
  const findings = new Set<string>();
  let stage = "Starting";
  let tokens = 0;
  let drawn = 0;

  const erase = () => {
    // Line by line: tmux keeps a screen that is cleared from its top, and so would keep every frame.
    if (drawn > 0) stderr.write("\x1b[F\x1b[2K".repeat(drawn));
    drawn = 0;
  };
  const draw = () => {
    const all = [...tasks.values()];
    const ended = all.filter(({ state }) => state === "done" || state === "failed").length;
    const elapsed = Date.now() - started;
    const figures = [
      all.length > 0 && `${ended}/${all.length} tasks`,
      findings.size > 0 && `${findings.size} found`,
      tokens > 0 && `${tokens.toLocaleString("en-US")} tokens`,
      `${Math.floor(elapsed / 1000)} s`,
    ].filter(Boolean);
    const running = all.filter(({ state }) => state === "running").slice(0, SHOWN_TASKS);
    // Half the width at most for outside text: wide characters must not wrap, or the next erase would miss a line.
    const clip = (text: string) =>
      shorten(text, /^[ -~·]*$/.test(text) ? (stderr.columns || 80) - 3 : (stderr.columns || 80) / 2 - 2);
    const lines = [
      `${paint("cyan", SPINNER.charAt(Math.floor(elapsed / FRAME_MS) % SPINNER.length), stderr)} ${clip(stage)}`,
      ...[figures.join(" · "), ...running.map(({ title }) => `  ${oneLine(title)}`)].map(
        (line) => `  ${paint("dim", clip(line), stderr)}`,
      ),
    ];
    erase();
    stderr.write(`${lines.join("\n")}\n`);
    drawn = lines.length;
  };
  const timer = setInterval(draw, FRAME_MS).unref();

  return {
    onEvent(event) {
      if (event.kind === "stage") stage = stageLine(event);
      else if (event.kind === "finding") findings.add(event.finding.id);
      else if (event.kind === "task") {
        tasks.set(event.name, event);
        tokens += event.usage ? event.usage.inputTokens + event.usage.outputTokens : 0;
      } else {
        erase();
        printNote(event.text);
      }
    },
    stop() {
      clearInterval(timer);
      erase();
    },
  };
}
