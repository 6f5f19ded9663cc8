import type { AxisName } from "./axis.ts";
import type { Decision } from "./decision.ts";
import type { ReviewRequest } from "./request.ts";
import type { Effort } from "./review.ts";
import type { Settings } from "./settings.ts";
import type { Subject } from "./subject.ts";

/** Flags, environment and settings, resolved once. Holds no key or token. */
export interface ReviewOptions {
  effort: Effort;
  model: string | null;
  baseUrl?: string;
  language?: string;
  gates?: AxisName[];
  /** `never` is `--no-run`, `trusted` is `--trust`. */
  run: "never" | "sandboxed" | "trusted";
  /** Names of checks to leave out. */
  skip?: string[];
  timeoutMinutes?: number;
  maxTokens?: number;
}

/** The context manifest's matching rules, merged. */
export interface ManifestGuidance {
  domains: string[];
  relatedPaths: string[];
  recommendedTests: string[];
  requiredConfigurations: string[];
  requiredAgents: string[];
  unverifiedDimensions: string[];
  verificationNotes: string[];
}

export interface Guidance {
  rules: { path: string; text: string }[];
  manifest: ManifestGuidance;
  dismissed: Decision[];
}

/** Everything that a run depends on, frozen when it starts. */
export interface RunInputs {
  /** As it was asked, so that it can be asked again. */
  request: ReviewRequest;
  subject: Subject;
  options: ReviewOptions;
  /** System, user and repository settings, merged. */
  settings: Settings;
  guidance: Guidance;
}
