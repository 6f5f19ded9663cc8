import type { Side } from "../core/change.ts";
import type { Job } from "./ci-state.ts";
import type { Pull } from "./forge.ts";

interface Signed {
  /** The account's login; an app's ends in `[bot]`. */
  author: string;
  /** When it was last written or edited. It orders one account's signals, and never binds one to a commit. */
  at: string;
  body: string;
  url?: string;
}

/** Anything that an account has left on a pull request. */
export type Signal = Signed &
  (
    | { kind: "comment" }
    | { kind: "review"; commit?: string; state: "commented" | "approved" | "changes-requested" | "dismissed" }
    /** The first comment of a thread. `commit` is the one it was written on, and `line` is at the head unless `outdated`. */
    | { kind: "thread"; commit: string; path: string; line?: number; side: Side; outdated: boolean; resolved: boolean }
    /** `body` is the emoji's name. */
    | { kind: "reaction" }
    | { kind: "check"; commit: string; name: string; result: Job["result"] }
  );

export interface Activity {
  pull: Pull;
  signals: Signal[];
  /** When it was opened, or last marked ready. */
  readyAt: string;
  /** GitHub's `mergeable_state`. */
  mergeable: string;
  mergedBy?: string;
  requestedReviewers: string[];
  /** Its merge commits, oldest first. */
  merges: { commit: string; parents: string[] }[];
  /** An earlier pull request from the same branch that was merged. */
  mergedBefore?: number;
}
