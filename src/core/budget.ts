import type { ReviewOptions } from "./run-inputs.ts";

export const DEFAULT_TIMEOUT_MINUTES = 120;
const DEFAULT_RESERVE_SECONDS = 3600;
const DEFAULT_FLOOR_SECONDS = 1200;
/** Readers leave this share of the tokens, so that what they find can still be verified. */
const VERIFIERS_SHARE = 0.15;

type Environment = Record<string, string | undefined>;

/** The time and tokens that a run may use. Times are epoch milliseconds. */
export class Budget {
  readonly warnings: string[] = [];
  /** The backstop: the run is aborted. */
  readonly hardStop: number;
  /** Model requests still in flight are given up, so that a result is in hand in time. */
  readonly lastAnswer: number;
  readonly deadline: number;
  readonly userGaveDeadline: boolean;
  private readonly reserve: number;
  private readonly floor: number;
  private readonly maxTokens: number;
  private tokens = 0;

  constructor(
    { timeoutMinutes, maxTokens }: Pick<ReviewOptions, "timeoutMinutes" | "maxTokens">,
    env: Environment,
    now: number,
  ) {
    const epoch = this.milliseconds(env, "DEADLINE_EPOCH");
    // Longer than this overflows a timer.
    this.hardStop = now + Math.min((timeoutMinutes ?? DEFAULT_TIMEOUT_MINUTES) * 60_000, 2 ** 31 - 1);
    this.deadline = Math.min(this.hardStop, epoch ?? Infinity);
    this.userGaveDeadline = epoch !== undefined || timeoutMinutes !== undefined;
    const time = Math.max(this.deadline - now, 0);
    this.reserve = Math.min(
      this.milliseconds(env, "DEADLINE_RESERVE_SECONDS") ?? DEFAULT_RESERVE_SECONDS * 1000,
      time / 3,
    );
    this.floor = Math.min(
      this.milliseconds(env, "DEADLINE_COMPOSE_FLOOR_SECONDS") ?? DEFAULT_FLOOR_SECONDS * 1000,
      this.reserve / 3,
    );
    this.lastAnswer = this.deadline - Math.min(time / 20, 60_000);
    this.maxTokens = maxTokens ?? Infinity;
  }

  /** Counts tokens that are used or promised; a negative number gives a promise back. */
  charge(tokens: number): void {
    this.tokens += tokens;
  }

  fitsTokens(tokens: number, verifying: boolean): boolean {
    return this.tokens + tokens <= this.maxTokens * (verifying ? 1 : 1 - VERIFIERS_SHARE);
  }

  fitsRound(estimate: { milliseconds: number; tokens: number }, now: number): boolean {
    return now + estimate.milliseconds + this.reserve <= this.deadline && this.fitsTokens(estimate.tokens, false);
  }

  mayStartTask(verifying: boolean, now: number): boolean {
    return now < this.lastAnswer && (!verifying || this.floor === 0 || this.deadline - now > this.floor);
  }

  private milliseconds(env: Environment, suffix: string): number | undefined {
    const name = [`ONUS_${suffix}`, `QWEN_REVIEW_${suffix}`].find((candidate) => env[candidate]?.trim());
    if (!name) return undefined;
    const value = env[name]?.trim() ?? "";
    if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
    this.warnings.push(`${name} is ignored: "${value}" is not a number of seconds.`);
    return undefined;
  }
}
