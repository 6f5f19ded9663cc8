import type { ChangedFile, Side } from "../core/change.ts";
import type { FailingJob } from "../core/ci.ts";
import { UserError } from "../core/errors.ts";
import type { PullContext, PullRef } from "../core/subject.ts";
import type { Activity } from "./activity.ts";

/** One repository on one host. */
export interface ForgeAddress extends Pick<PullRef, "forge" | "host" | "repository"> {
  /** Where its pages lie, such as `https://github.com`. */
  webUrl: string;
}

export interface Pull {
  ref: PullRef;
  title: string;
  body: string;
  author: string;
  state: "open" | "closed" | "merged";
  draft: boolean;
  head: string;
  /** Absent where the forge has none (Aone). */
  headBranch?: string;
  baseBranch: string;
  /** The base commit that the forge last saw; it may lag behind the branch. */
  base?: string;
  fromFork: boolean;
}

export type PullSummary = Pick<Pull, "ref" | "title" | "author" | "draft" | "head">;

interface FetchSource {
  /** The pull request's own ref, which serves forks too. */
  ref: string;
  /** Add to git's environment: it offers the token to this forge's host alone. Never store or print it. */
  env: Record<string, string>;
}

export interface Comment {
  id: string;
  /** `ghost` for a deleted account. A GitHub bot's login ends in `[bot]`. */
  author: string;
  /** Written by the account that we post as. */
  ours: boolean;
  /** Without the mark that `postReview` adds. */
  body: string;
  /** ISO 8601; empty where the forge gives none. */
  createdAt: string;
  url?: string;
}

interface PostedReview extends Comment {
  /** The `key` of the draft that it was posted from, if Onus posted it. */
  key?: string;
}

export interface Thread {
  id: string;
  path: string;
  /** At the current head; absent when the thread is outdated or is about the whole file. */
  line?: number;
  side: Side;
  outdated: boolean;
  resolved: boolean;
  /** The `key` of the draft comment that opened it, if Onus posted it. */
  key?: string;
  /** The first opened the thread; any others answer it. */
  comments: [Comment, ...Comment[]];
}

/** Each list is oldest first. Unsubmitted drafts and the forge's own notes are left out. */
export interface Conversation {
  comments: Comment[];
  /** Where the forge has no reviews, these are the summaries that `postReview` wrote. */
  reviews: PostedReview[];
  threads: Thread[];
}

export interface LinkedIssues {
  issues: PullContext["issues"];
  /** Issues that exist or must exist (closing references, those asked for), but could not be read, with the cause. */
  unreadable: { reference: string; reason: string }[];
}

export interface CiState {
  /** `pending` is "none has finished", `running` is "some passed and the rest go on". Our own job is left out. */
  state: "none" | "pending" | "running" | "passed" | "failed";
  failed: string[];
  pending: string[];
}

export type ReviewEvent = "approve" | "comment" | "request-changes";

export interface DraftComment {
  /** Letters, digits, `-` and `_`; unique in the draft. A finding's id and the location's number will do. */
  key: string;
  path: string;
  /** Of a renamed file. */
  oldPath?: string;
  side: Side;
  /** The last line of the range. The caller keeps `startLine..line` inside one hunk. */
  line: number;
  startLine?: number;
  /** When `line` is an unchanged line on the new side: its number on the old side. GitLab needs it. */
  oldLine?: number;
  body: string;
}

export interface ReviewDraft {
  /** Letters, digits, `-` and `_`. The same key never posts twice, so derive it from what is posted. */
  key: string;
  commit: string;
  event: ReviewEvent;
  body: string;
  comments: DraftComment[];
}

export interface PostResult {
  url: string;
  /** All of it had landed before this call. */
  alreadyPosted: boolean;
}

/** What differs between forges. */
export interface ForgeTraits {
  name: string;
  noun: "pull request" | "merge request";
  /** The most that the caller may put in one body; room for our mark is already taken off. */
  maxBody: { size: number; unit: "characters" | "bytes" };
  /** Inline comments in one review; the rest belong in the body. */
  maxComments: number;
  /** Without it, `request-changes` posts as a comment and the caller words the summary as blocking. */
  requestChanges: boolean;
  oldSideComments: boolean;
  /** Without it, `startLine` is not sent. */
  rangeComments: boolean;
  /** The info string of a fence that replaces the commented line and `above` lines before it. */
  suggestionFence?(above: number): string;
  /** Without it, `postReview` refuses with `head-moved` when `commit` is no longer the head. */
  postsOnOlderCommit: boolean;
  /** An update amends the one commit, so a rebase whose drift reaches other files means a full review. */
  amendsOnUpdate: boolean;
  /** To be said whenever changes are requested here. */
  blockingNote?: string;
}

export type ForgeFailure =
  | "unauthenticated"
  | "forbidden"
  | "not-found"
  | "rate-limited"
  | "unreachable"
  /** The forge found the request invalid; nothing of that request was written. */
  | "rejected"
  /** The forge would not let this account approve or request changes; the same draft can go as a comment. */
  | "event-refused"
  | "pending-review"
  | "head-moved"
  /** Some of a post landed. Posting the same draft again adds only the rest. */
  | "half-posted";

export class ForgeError extends UserError {
  constructor(
    readonly kind: ForgeFailure,
    message: string,
    /** The key of the one comment that was `rejected`, where a post goes in parts. */
    readonly comment?: string,
  ) {
    super(message);
  }
}

/**
 * A repository on GitHub, GitLab or Aone Code. An optional method is absent where the forge cannot do it.
 *
 * Every method gives its whole answer, all pages, or throws a `ForgeError` that names the cause and the remedy.
 * Reads are retried within a bound. A write is sent again only when the forge has said that it did not take it.
 */
export interface Forge {
  address: ForgeAddress;
  traits: ForgeTraits;
  /** The account that we post as; undefined with no token. */
  viewer(): Promise<string | undefined>;
  pull(number: number): Promise<Pull>;
  fetchSource(number: number): Promise<FetchSource>;
  /** For light mode. A file whose patch the forge keeps back is `withheld`; `unlisted` counts those past its limit. */
  files?(number: number): Promise<{ files: ChangedFile[]; unlisted: number }>;
  conversation(number: number): Promise<Conversation>;
  /** Closing references, those that the title and body name, and `also` (`N` or `OWNER/REPO#N`). */
  linkedIssues(pull: Pull, also?: readonly string[]): Promise<LinkedIssues>;
  /** False where the forge cannot tell (Aone). */
  canWrite(login: string): Promise<boolean>;
  ci(pull: Pull): Promise<CiState>;
  /** At the head, with logs. `base` is the commit to compare with. */
  failingJobs(pull: Pull, base?: string): Promise<FailingJob[]>;
  /**
   * Looks first for what this account has already posted under the draft's keys, and writes only the rest, the
   * summary after the comments. So after any failure, or `kill -9`, call it again with the same draft.
   */
  postReview(number: number, draft: ReviewDraft): Promise<PostResult>;
  /** Dismisses the requests for changes that Onus posted, which a later comment does not lift. Safe to repeat. */
  withdrawBlock?(number: number, reason: string): Promise<void>;
  /** Safe to repeat. */
  resolveThread?(number: number, threadId: string): Promise<void>;
  /**
   * Commits files to a branch of another repository on this host, making the branch if need be. Safe to repeat.
   * Gives each path's address, pinned to the commit.
   */
  publishFiles?(
    target: { repository: string; branch: string; message: string },
    files: { path: string; bytes: Uint8Array }[],
  ): Promise<Record<string, string>>;
  /** All that review bots may have left. Asked again, it costs only conditional requests. */
  activity?(number: number): Promise<Activity>;
  /** The hundred most recently updated. */
  openPulls?(): Promise<PullSummary[]>;
}
