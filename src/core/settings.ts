import { z } from "zod";
import { AxisName } from "./axis.ts";
import { Effort } from "./review.ts";

const command = z.string().min(1);

/** What a repository's `.onus/config.yaml` may say. */
export const RepositorySettings = z.strictObject({
  commands: z
    .strictObject({ install: command.optional(), build: command.optional(), test: command.optional() })
    .optional(),
  /** How long one build or test command may take. */
  testTimeoutSeconds: z.number().positive().optional(),
  gates: z.array(AxisName).min(1).optional(),
  /** Globs of API specs, beside those found by name. */
  specs: z.array(z.string()).optional(),
  /** Globs of specs that are generated from code: their changes are advice. */
  derivedSpecs: z.array(z.string()).optional(),
});
export type RepositorySettings = z.infer<typeof RepositorySettings>;

/** What the user's and the system's `config.yaml` may say. */
export const Settings = RepositorySettings.extend({
  model: z.string().min(1).optional(),
  baseUrl: z.url().optional(),
  /** The model's window, in tokens. */
  contextWindow: z.int().min(4096).optional(),
  /** Model requests in flight at once. */
  concurrency: z.int().min(1).max(64).optional(),
  /** How long one model request may take. */
  requestTimeoutSeconds: z.number().positive().optional(),
  effort: Effort.optional(),
  language: z.string().optional(),
  reverseAuditRounds: z.int().min(1).optional(),
  attribution: z.boolean().optional(),
  trust: z.boolean().optional(),
});
export type Settings = z.infer<typeof Settings>;
