import type { Finding } from "./finding.ts";
import type { Usage } from "./review.ts";

export type Stage = "plan" | "checks" | "find" | "verify" | "prove" | "audit" | "walkthrough" | "fix" | "post";

export type ProgressEvent =
  | { kind: "stage"; stage: Stage; detail?: string }
  | { kind: "task"; name: string; title: string; state: "running" | "done" | "failed" | "waiting"; usage?: Usage }
  /** Sent again with the same id as it is verified and proven. */
  | { kind: "finding"; finding: Finding }
  | { kind: "note"; text: string };
