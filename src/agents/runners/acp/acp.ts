import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { ActiveSession } from "@agentclientprotocol/sdk";
import pLimit from "p-limit";
import { NO_USAGE } from "../../../core/review.ts";
import type { Settings } from "../../../core/settings.ts";
import { estimateTokens, shorten } from "../../../core/text.ts";
import { runFolder } from "../../../git/checkout.ts";
import type { Runner, RunnerContext, Task, TaskResult } from "../../task.ts";
import { type Connection, converse } from "../conversation.ts";
import { AgentProcess } from "./agent-process.ts";
import { followUpPrompt, openingPrompt, readCalls } from "./text-protocol.ts";

/** An agent does not tell its window, and its own prompt takes a part of it. */
const DEFAULT_WINDOW = 100_000;
const DEFAULT_PROCESSES = 3;
const DEFAULT_SILENCE_SECONDS = 300;
const MAX_REPLY_LENGTH = 4 * 1024 * 1024;
const CHANGES_FILES = new Set(["edit", "delete", "move"]);

/** No other task could go better. */
class FatalError extends Error {}

/** Each task is a new session, in one of a few agent processes. */
export function acpRunner(command: string, runId: string, settings: Settings): Runner {
  const { contextWindow = DEFAULT_WINDOW, requestTimeoutSeconds = DEFAULT_SILENCE_SECONDS } = settings;
  const limit = pLimit(settings.concurrency ?? DEFAULT_PROCESSES);
  const started: AgentProcess[] = [];
  const idle: AgentProcess[] = [];
  let fatalError: string | undefined;

  async function startAgent(): Promise<AgentProcess> {
    await mkdir(runFolder(runId), { recursive: true });
    const agent = new AgentProcess(command, await mkdtemp(join(runFolder(runId), "agent-")));
    started.push(agent);
    return agent;
  }

  async function answer<Answer>(task: Task<Answer>, context: RunnerContext): Promise<TaskResult<Answer>> {
    const { signal } = context;
    signal.throwIfAborted();
    if (fatalError) return { kind: "failed", error: fatalError, fatal: true, usage: NO_USAGE };
    context.started();
    const patiently = <T>(work: Promise<T>) => within(work, requestTimeoutSeconds, signal);
    let agent: AgentProcess | undefined;
    let session: ActiveSession | undefined;

    const send: Connection["client"]["send"] = async ({ messages, estimatedTokens }) => {
      agent ??= idle.pop() ?? (await startAgent());
      const last = messages.length > 1 ? messages.at(-1) : undefined;
      try {
        session ??= await patiently(agent.startSession());
        const { text, cutOff } = await exchange(
          session,
          last ? followUpPrompt(last) : openingPrompt(task as Task),
          patiently,
        );
        // Agents do not tell what they spend, so these are estimates of our own text and the reply.
        const usage = { ...NO_USAGE, requests: 1, inputTokens: estimatedTokens, outputTokens: estimateTokens(text) };
        return { text, cutOff, usage, calls: readCalls(text), messages: [{ role: "assistant", content: text }] };
      } catch (error) {
        const message = await agent.explain(error);
        agent = undefined;
        signal.throwIfAborted();
        if (!session || error instanceof FatalError) fatalError = message;
        return { failure: { kind: fatalError ? "fatal" : "passing", message } };
      }
    };

    const result = await converse(task, context, { client: { send }, contextWindow, cacheKey: "", onReplying() {} });
    session?.dispose();
    if (agent) idle.push(agent);
    return result;
  }

  return {
    contextWindow: async () => contextWindow,
    answer: (task, context) => limit(() => answer(task, context)),
    close: async () => void (await Promise.all(started.map((agent) => agent.stop()))),
  };
}

/** One prompt, and the agent's last message in reply. */
async function exchange(session: ActiveSession, prompt: string, patiently: <T>(work: Promise<T>) => Promise<T>) {
  // Its failure reaches us through the updates.
  session.prompt(prompt).catch(() => {});
  const writes = new Set<string>();
  let text = "";
  for (;;) {
    const message = await patiently(session.nextUpdate());
    if (message.kind === "stop") return { text, cutOff: message.stopReason === "max_tokens" };
    const { update } = message;
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") text += update.content.text;
    if (text.length > MAX_REPLY_LENGTH) throw new Error("The agent's reply passed 4 MiB");
    if (update.sessionUpdate !== "tool_call" && update.sessionUpdate !== "tool_call_update") continue;
    if (CHANGES_FILES.has(update.kind ?? "")) writes.add(update.toolCallId);
    if (update.status === "completed" && writes.has(update.toolCallId))
      throw new FatalError(
        `The agent changed a file without leave (${shorten(update.title ?? "an edit", 100)}). Take away the flag or rule that approves its edits`,
      );
  }
}

function within<T>(work: Promise<T>, seconds: number, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    const silent = () =>
      reject(
        new Error(
          `The agent was silent for ${seconds} s. Check that the command speaks ACP, or raise requestTimeoutSeconds`,
        ),
      );
    const timer = setTimeout(silent, seconds * 1000).unref();
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    });
  });
}
