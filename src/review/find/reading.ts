import finderBrief from "../../agents/briefs/finder.md?raw";
import { CHUNK_LENS } from "../../agents/lenses.ts";
import type { Tool } from "../../agents/task.ts";
import { promptRoom, taskTokens } from "../../agents/task-size.ts";
import { fileTools } from "../../agents/tools/files.ts";
import { graphTool } from "../../agents/tools/graph.ts";
import { standingDecisions } from "../../core/apply-decisions.ts";
import type { ChangedFile } from "../../core/change.ts";
import { CHUNK_LINES, chunkFiles } from "../../core/chunks.ts";
import { type Plan, planFor } from "../../core/plan.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { estimateTokens } from "../../core/text.ts";
import { listDecisions } from "../../store/decisions.ts";
import type { Fact } from "../checks.ts";
import type { Run } from "../run.ts";
import { FinderAnswer } from "./answer.ts";
import { Locator } from "./locator.ts";
import { preface } from "./preface.ts";

/** More than this in one prompt thins a reader's attention, whatever the window. */
const MAX_SCOPE_TOKENS = 100_000;
const MAX_PREFACE_TOKENS = 16_000;
/** Of a prompt's room, what is kept for facts, the context pack and a long lens. */
const EXTRAS_SHARE = 0.2;

/** What some readers are all given. */
export interface Scope {
  name: string;
  /** With only this scope's hunks. */
  files: ChangedFile[];
  /** Its one file is shown whole too. */
  wholeFile?: boolean;
}

/** How a change is divided among readers, and what they all share. */
export interface Reading {
  plan: Plan;
  /** The files that must be read. */
  files: ChangedFile[];
  /** The whole change, in as few scopes as fit. */
  whole: Scope[];
  /** Every hunk is in exactly one. For a small change, the same as `whole`. */
  chunks: Scope[];
  /** Files that no prompt can hold, or whose text could not be had. */
  unreadable: string[];
  preface: string;
  facts: Fact[];
  tools: Tool[];
  /** Tokens for what a prompt holds beside the diff and the preface. */
  extrasRoom: number;
  diffRoom: number;
  locator: Locator;
  dismissed: Set<string>;
  /** Filled by verification: for each duplicate claim, the one that it went into. */
  merged: Map<string, string>;
}

export async function prepareReading(run: Run, record: ReviewRecord, facts: Fact[]): Promise<Reading> {
  const { subject } = run;
  const owed = (subject.scope ?? subject.change.files).filter(({ exempt }) => !exempt);
  const files = owed.filter(({ withheld }) => !withheld);
  const plan = planFor(files);
  const tools = subject.light ? [] : [...fileTools(run.repo, run.trees), graphTool(() => run.graph("head"))];

  const window = files.length > 0 ? await run.contextWindow() : MAX_SCOPE_TOKENS;
  const room =
    promptRoom(window) -
    taskTokens({ system: finderBrief, shared: "", lens: CHUNK_LENS.brief, tools, schema: FinderAnswer });
  const { text, rulesCut } = preface(run, Math.min(room / 4, MAX_PREFACE_TOKENS));
  if (rulesCut) record.notes.push("The review rules were shortened to fit the model's window.");
  const extrasRoom = Math.floor(room * EXTRAS_SHARE);
  const diffRoom = Math.min(room - extrasRoom - estimateTokens(text), MAX_SCOPE_TOKENS);

  const groups = byCohort(files, record);
  const whole = chunkFiles(groups, { lines: Infinity, tokens: diffRoom });
  const chunked = plan.small ? whole : chunkFiles(groups, { lines: CHUNK_LINES, tokens: diffRoom });
  const wholeScopes = whole.chunks.map((files, index) => ({
    name: whole.chunks.length > 1 ? `part${index + 1}` : "all",
    files,
  }));
  return {
    plan,
    files,
    whole: wholeScopes,
    chunks: plan.small ? wholeScopes : chunked.chunks.map((files, index) => ({ name: `c${index + 1}`, files })),
    unreadable: [...owed.filter(({ withheld }) => withheld).map(({ path }) => path), ...chunked.oversized],
    preface: text,
    facts,
    tools,
    extrasRoom,
    diffRoom,
    locator: new Locator(run),
    merged: new Map(),
    dismissed: await dismissedIds(run),
  };
}

export async function dismissedIds(run: Run): Promise<Set<string>> {
  const { subject, guidance } = run;
  const ids = await run.journal.step("dismissed", () => {
    const standing = standingDecisions([...guidance.dismissed, ...subject.decisions, ...listDecisions(run.db)]);
    return [...standing.values()].filter(({ action }) => action !== "approve").map(({ id }) => id);
  });
  return new Set(ids);
}

function byCohort(files: ChangedFile[], { cohorts }: ReviewRecord): ChangedFile[][] {
  const left = new Map(files.map((file) => [file.path, file]));
  const groups = cohorts.map((cohort) =>
    cohort.files.flatMap((path) => {
      const file = left.get(path);
      return file && left.delete(path) ? [file] : [];
    }),
  );
  return [...groups, [...left.values()]];
}
