import type { z } from "zod";
import type { Usage } from "../core/review.ts";

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** Bounds its own output and says how to read on. A mistake in the input is answered in words, not thrown. */
  run(input: Input): Promise<string>;
}

/** One question for a model. */
export interface Task<Answer = unknown> {
  /** Stable within a run (`find/1a/c2`): the journal's key. */
  name: string;
  role: string;
  /** A few words for progress displays. */
  title: string;
  /** `system`, `tools`, `schema` and `shared` are byte-identical across the readers of one scope, to share a cache. */
  system: string;
  shared: string;
  /** The short part that differs. It comes last. */
  lens: string;
  tools: Tool[];
  toolBudget: number;
  schema: z.ZodType<Answer>;
  /** What is wrong with a well-formed answer, in words that let the model mend it. */
  check?(answer: Answer): Promise<string[]>;
}

export type TaskResult<Answer> =
  | { kind: "answered"; answer: Answer; usage: Usage }
  /**
   * `fatal`: no other task can succeed either, as with a bad key. `tooLong`: a smaller prompt may.
   * `rejected` is the last well-formed answer.
   */
  | { kind: "failed"; error: string; usage: Usage; fatal?: boolean; tooLong?: boolean; rejected?: Answer }
  /** The token or time budget ran out first. */
  | { kind: "cut"; usage: Usage };

/** Thrown through the pipeline while the calling agent owes answers. */
export class AwaitingAnswers extends Error {}

export interface RunnerContext {
  signal: AbortSignal;
  /** Asked before each request, with its estimated input tokens. False ends the task as `cut`. */
  maySpend(tokens: number): boolean;
  /** Told of each request as it ends. */
  spent(usage: Usage): void;
  /** Told when the task leaves the queue. */
  started(): void;
}

export interface Runner {
  /** The model's window, in tokens. */
  contextWindow(): Promise<number>;
  /** A model's failure is a result. Rejects only when aborted, or with `AwaitingAnswers`. */
  answer<Answer>(task: Task<Answer>, context: RunnerContext): Promise<TaskResult<Answer>>;
  close?(): Promise<void>;
}
