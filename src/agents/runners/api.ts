import pLimit from "p-limit";
import { NO_USAGE } from "../../core/review.ts";
import type { Settings } from "../../core/settings.ts";
import { fingerprint } from "../../core/text.ts";
import type { Runner, RunnerContext, Task, TaskResult } from "../task.ts";
import { converse } from "./conversation.ts";
import { ModelClient } from "./model-client.ts";
import type { ApiModel } from "./providers.ts";

const DEFAULT_SILENCE_SECONDS = 300;

// The SDK would print its warnings into our output.
globalThis.AI_SDK_LOG_WARNINGS = false;

export function apiRunner(api: ApiModel, settings: Settings): Runner {
  const client = new ModelClient(api, (settings.requestTimeoutSeconds ?? DEFAULT_SILENCE_SECONDS) * 1000);
  const limit = pLimit(settings.concurrency ?? api.provider.concurrency);
  const warmed = new Map<string, Promise<void>>();
  let window: Promise<number> | undefined;
  const contextWindow = () =>
    (window ??= settings.contextWindow
      ? Promise.resolve(settings.contextWindow)
      : api.provider.contextWindow(api.endpoint));
  let fatalError: string | undefined;

  async function answer<Answer>(task: Task<Answer>, context: RunnerContext): Promise<TaskResult<Answer>> {
    // The first task with a prefix goes alone until its reply begins; the rest then read the prefix from the cache.
    const cacheKey = fingerprint([task.system, task.shared], 32);
    const warming = warmed.get(cacheKey);
    let onReplying = () => {};
    if (warming) await warming;
    else
      warmed.set(
        cacheKey,
        new Promise((resolve) => {
          onReplying = resolve;
        }),
      );

    return limit(async (): Promise<TaskResult<Answer>> => {
      context.signal.throwIfAborted();
      if (fatalError) return { kind: "failed", error: fatalError, fatal: true, usage: NO_USAGE };
      context.started();
      const result = await converse(task, context, {
        client,
        cacheKey,
        onReplying,
        contextWindow: await contextWindow(),
      });
      if (result.kind === "failed" && result.fatal) fatalError = result.error;
      return result;
    }).finally(onReplying);
  }

  return { contextWindow, answer };
}
