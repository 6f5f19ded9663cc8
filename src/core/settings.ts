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

const markers = z
  .union([z.string(), z.array(z.string())])
  .transform((texts) => [texts].flat())
  .pipe(z.array(z.string().trim().min(1)))
  .optional();

/** A review bot for `onus round`. Markers are plain text, in any letter case. */
export const BotSettings = z.strictObject({
  login: z.string().trim().min(1),
  /** The logins that speak for it, if not `LOGIN[bot]`. */
  accounts: markers,
  clean: markers,
  findings: markers,
  running: markers,
  skipped: markers,
  /** The text that comes before the reviewed commit. */
  commit: markers,
  nudge: z.string().optional(),
});
export type BotSettings = z.infer<typeof BotSettings>;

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
  bots: z.array(BotSettings).optional(),
});
export type Settings = z.infer<typeof Settings>;
