import { setTimeout as sleep } from "node:timers/promises";
import { type LanguageModel, type ModelMessage, streamText, type ToolSet } from "ai";
import { NO_USAGE, type Usage } from "../../core/review.ts";
import { estimateTokens } from "../../core/text.ts";
import type { ApiModel } from "./providers.ts";
import { classifyFailure, type RequestFailure } from "./request-failure.ts";

const ATTEMPTS = 4;
const RATE_LIMITED_ATTEMPTS = 8;
const FIRST_BACKOFF_MS = 500;

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools: ToolSet;
  /** Equal for requests that share a prefix, so that they reach the same cache. */
  cacheKey: string;
  estimatedTokens: number;
  signal: AbortSignal;
  /** The reply has begun, so the prompt is in the provider's cache. */
  onReplying(): void;
}

export interface ModelReply {
  text: string;
  calls: { toolCallId: string; toolName: string; input: unknown }[];
  messages: ModelMessage[];
  cutOff: boolean;
  usage: Usage;
}

/** Sends one request, with retries. It sets no sampling parameter, since reasoning models refuse them. */
export class ModelClient {
  private model?: Promise<LanguageModel>;
  private pausedUntil = 0;

  constructor(
    private readonly api: ApiModel,
    private readonly silenceLimitMs: number,
  ) {}

  async send(request: ModelRequest): Promise<ModelReply | { failure: RequestFailure }> {
    for (let attempt = 1; ; attempt++) {
      const pause = this.pausedUntil - Date.now();
      if (pause > 0) await sleep(pause, undefined, { signal: request.signal });
      try {
        return await this.stream(request);
      } catch (error) {
        request.signal.throwIfAborted();
        const failure = classifyFailure(error, this.api);
        if (failure.kind !== "passing" || attempt >= (failure.waitMs === undefined ? ATTEMPTS : RATE_LIMITED_ATTEMPTS))
          return { failure };
        // A rate limit is the account's, so every task waits it out.
        if (failure.waitMs !== undefined) this.pausedUntil = Math.max(this.pausedUntil, Date.now() + failure.waitMs);
        else
          await sleep(FIRST_BACKOFF_MS * 3 ** (attempt - 1) * (0.75 + Math.random() / 2), undefined, {
            signal: request.signal,
          });
      }
    }
  }

  private async stream({
    system,
    messages,
    tools,
    cacheKey,
    estimatedTokens,
    signal,
    onReplying,
  }: ModelRequest): Promise<ModelReply> {
    this.model ??= this.api.provider.model(this.api.endpoint);
    const model = await this.model;
    const silence = new AbortController();
    const stalled = new Error(
      `The model sent nothing for ${this.silenceLimitMs / 1000} s. Raise requestTimeoutSeconds if it is only slow`,
    );
    const timer = setTimeout(() => silence.abort(stalled), this.silenceLimitMs);
    const abortSignal = AbortSignal.any([signal, silence.signal]);
    try {
      const result = streamText({
        model,
        system,
        messages,
        tools,
        abortSignal,
        maxRetries: 0,
        providerOptions: { openai: { promptCacheKey: cacheKey, store: false } },
        onError: () => {},
      });
      for await (const part of result.fullStream) {
        if (part.type === "error") throw part.error;
        if (part.type !== "start") onReplying();
        timer.refresh();
      }
      abortSignal.throwIfAborted();
      const [{ text, toolCalls, finishReason, usage, response }] = (await result.steps) as [
        Awaited<typeof result.steps>[number],
      ];
      return {
        text,
        calls: toolCalls,
        messages: response.messages.filter(({ role }) => role === "assistant"),
        cutOff: finishReason === "length",
        usage: {
          ...NO_USAGE,
          requests: 1,
          // A server that reports no usage must still count against --max-tokens.
          inputTokens: usage.inputTokens || estimatedTokens,
          cachedTokens: usage.inputTokenDetails.cacheReadTokens ?? 0,
          outputTokens:
            usage.outputTokens || estimateTokens(text + JSON.stringify(toolCalls.map(({ input }) => input))),
        },
      };
    } finally {
      clearTimeout(timer);
    }
  }
}
