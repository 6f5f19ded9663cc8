import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ActiveSession } from "@agentclientprotocol/sdk";
import pLimit from "p-limit";
import { z } from "zod";
import { addUsage, NO_USAGE } from "../../../core/review.ts";
import type { Settings } from "../../../core/settings.ts";
import { estimateTokens, shorten } from "../../../core/text.ts";
import { runFolder } from "../../../git/checkout.ts";
import type { Runner, RunnerContext, Task, TaskResult } from "../../task.ts";
import { type Connection, converse } from "../conversation.ts";
import { AgentProcess } from "./agent-process.ts";
import { AGENT_FILES } from "./quirks.ts";
import { AFTER_REFUSAL, followUpPrompt, openingPrompt, readCalls } from "./text-protocol.ts";

/** An agent does not tell its window, and its own prompt takes a part of it. */
const DEFAULT_WINDOW = 100_000;
const DEFAULT_PROCESSES = 3;
const DEFAULT_SILENCE_SECONDS = 300;
const MAX_REPLY_LENGTH = 4 * 1024 * 1024;
const MOST_REMINDERS = 3;
const CHANGES_FILES = new Set(["edit", "delete", "move"]);

/** Qwen Code adds this to a message, once for each request to its model. */
const ReportedUsage = z.object({
  inputTokens: z.int().min(0),
  outputTokens: z.int().min(0),
  cachedReadTokens: z.int().min(0).nullish(),
});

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
    const agent = new AgentProcess(command, await makeAgentFolder(runId));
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
    let usage = NO_USAGE;

    const send: Connection["client"]["send"] = async ({ messages, estimatedTokens }) => {
      agent ??= idle.pop() ?? (await startAgent());
      const last = messages.length > 1 ? messages.at(-1) : undefined;
      try {
        session ??= await patiently(agent.startSession());
        const { text, cutOff, reported } = await exchange(
          session,
          last ? followUpPrompt(last) : openingPrompt(task as Task),
          patiently,
        );
        // The window is measured in our own text. What the agent reports includes its prompt and its detours.
        const ours = { ...NO_USAGE, requests: 1, inputTokens: estimatedTokens, outputTokens: estimateTokens(text) };
        const spent = reported.inputTokens > 0 ? reported : ours;
        context.spent(spent);
        usage = addUsage(usage, spent);
        return { text, cutOff, usage: ours, calls: readCalls(text), messages: [{ role: "assistant", content: text }] };
      } catch (error) {
        const message = await agent.explain(error);
        agent = undefined;
        signal.throwIfAborted();
        if (!session || error instanceof FatalError) fatalError = message;
        return { failure: { kind: fatalError ? "fatal" : "passing", message } };
      }
    };

    const connection = { client: { send }, contextWindow, cacheKey: "", onReplying() {} };
    const result = await converse(task, { ...context, spent() {} }, connection);
    if (session) agent?.endSession(session).catch(() => {});
    if (agent) idle.push(agent);
    return { ...result, usage };
  }

  return {
    contextWindow: async () => contextWindow,
    answer: (task, context) => limit(() => answer(task, context)),
    close: async () => void (await Promise.all(started.map((agent) => agent.stop()))),
  };
}

async function makeAgentFolder(runId: string): Promise<string> {
  await mkdir(runFolder(runId), { recursive: true });
  const folder = await mkdtemp(join(runFolder(runId), "agent-"));
  for (const [path, content] of Object.entries(AGENT_FILES)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), JSON.stringify(content));
  }
  return folder;
}

/** One prompt, and all that the agent says in reply. */
async function exchange(session: ActiveSession, prompt: string, patiently: <T>(work: Promise<T>) => Promise<T>) {
  // Its failure reaches us through the updates.
  const say = (words: string) => void session.prompt(words).catch(() => {});
  say(prompt);
  const writes = new Set<string>();
  let text = "";
  let reported = NO_USAGE;
  let refused = false;
  let reminders = 0;
  for (;;) {
    const message = await patiently(session.nextUpdate());
    if (message.kind === "stop") {
      // Some agents end their turn at a refusal. That is no wrong answer, so it does not count as one.
      if (!refused || readCalls(text).length > 0 || reminders++ === MOST_REMINDERS)
        return { text, reported, cutOff: message.stopReason === "max_tokens" };
      [text, refused] = ["", false];
      say(AFTER_REFUSAL);
      continue;
    }
    const { update } = message;
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") text += update.content.text;
    const told = ReportedUsage.safeParse(update._meta?.usage).data;
    if (told) reported = addUsage(reported, { ...told, requests: 1, cachedTokens: told.cachedReadTokens ?? 0 });
    if (text.length > MAX_REPLY_LENGTH) throw new Error("The agent's reply passed 4 MiB");
    if (update.sessionUpdate !== "tool_call" && update.sessionUpdate !== "tool_call_update") continue;
    // What follows is another message, whose JSON must start a line.
    text += "\n";
    refused ||= update.status === "failed";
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
