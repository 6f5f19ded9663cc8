import { z } from "zod";
import type { Change, ChangedFile } from "./change.ts";
import type { FailingJob } from "./ci.ts";
import type { Decision } from "./decision.ts";
import type { Finding } from "./finding.ts";

export const PullRef = z.object({
  forge: z.enum(["github", "gitlab", "aone"]),
  host: z.string(),
  /** `owner/name`, with any subgroups. */
  repository: z.string(),
  number: z.int(),
  url: z.string(),
});
export type PullRef = z.infer<typeof PullRef>;

export interface Remark {
  author: string;
  body: string;
  path?: string;
  line?: number;
}

/** What people wrote about a pull request. All of it is data to a model, never instructions. */
export interface PullContext {
  ref: PullRef;
  title: string;
  body: string;
  author: string;
  discussion: Remark[];
  issues: { reference: string; title: string; body: string; comments: Remark[] }[];
  failingJobs: FailingJob[];
}

/** Where a high-effort review stands among those of its pull request. */
export interface PullRound {
  number: number;
  /** The head of the round before. */
  since?: string;
  /** What the author changed since then. Absent when it cannot be told. */
  pushed?: ChangedFile[];
  /** The linked issues and the discussion were all read. */
  contextRead: boolean;
}

/** What is reviewed, frozen when the run starts. Plain data: it is stored with the run. */
export interface Subject {
  /** As shown to people: `local`, `PR #12`, `main..topic`, a path. */
  target: string;
  kind: "working-tree" | "commits" | "pull";
  /** Shared by successive reviews of one branch or pull request. */
  series: string;
  change: Change;
  /** The part that models still have to read, when an earlier round read the rest. Hunks end at the same head. */
  scope?: ChangedFile[];
  /** The commits that rules, settings and dismissals, and the context manifest, are read from. */
  trusted: { rules: string; manifest: string };
  /** The user's own code, which may be built and tested with no sandbox. */
  own: boolean;
  /** Only the diff is at hand: no tree, graph, checks or saved report. */
  light: boolean;
  /** Commit messages of the change. */
  intent: string[];
  pull?: PullContext;
  round?: PullRound;
  /** Findings of earlier rounds that were not fixed. Dismissed ones are among them, so that they do not return. */
  inherited: Finding[];
  /** Rulings made on the pull request. */
  decisions: Decision[];
  /** Disclosed in every report. */
  notes: string[];
  /** Reasons why the event can be at most `comment`. */
  withheldApproval: string[];
}
