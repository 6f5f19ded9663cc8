import { jsonSchema, type ModelMessage, type ToolSet } from "ai";
import { addUsage, NO_USAGE } from "../../core/review.ts";
import { estimateTokens, parseJson } from "../../core/text.ts";
import type { RunnerContext, Task, TaskResult } from "../task.ts";
import { taskTokens } from "../task-size.ts";
import { callTool, promptSchema, validateAnswer } from "../validate.ts";
import type { ModelClient, ModelReply } from "./model-client.ts";

const ANSWER_TOOL = "answer";
const ANSWER_ATTEMPTS = 3;
const CACHE_POINT = { anthropic: { cacheControl: { type: "ephemeral" } } };
const ANSWER_NOW = `Call \`${ANSWER_TOOL}\` now with what you have.`;

export interface Connection {
  client: Pick<ModelClient, "send">;
  contextWindow: number;
  cacheKey: string;
  onReplying(): void;
}

/** One task's exchange with a model: tool calls until it gives an answer that validates. */
export async function converse<Answer>(
  task: Task<Answer>,
  context: RunnerContext,
  connection: Connection,
): Promise<TaskResult<Answer>> {
  const { client, contextWindow, cacheKey, onReplying } = connection;
  const tools = toolSet(task);
  const opening = openingMessage(task);
  const later: ModelMessage[] = [];
  const room = contextWindow - Math.min(8000, contextWindow / 8);
  let tokens = taskTokens(task);
  let usage = NO_USAGE;
  let toolCallsLeft = task.toolBudget;
  let rejected: Answer | undefined;

  for (let attempts = 0; ; ) {
    if (tokens > contextWindow) {
      const error = `The prompt does not fit the model's window of ${contextWindow} tokens. Give the model a larger window`;
      return { kind: "failed", error, usage, rejected, tooLong: true };
    }
    if (!context.maySpend(tokens)) return { kind: "cut", usage };
    const messages = [
      opening,
      ...later.map((message, index) =>
        index === later.length - 1 ? { ...message, providerOptions: CACHE_POINT } : message,
      ),
    ];
    const reply = await client.send({
      system: task.system,
      messages,
      tools,
      cacheKey,
      onReplying,
      estimatedTokens: tokens,
      signal: context.signal,
    });
    if ("failure" in reply) {
      const { kind, message } = reply.failure;
      return { kind: "failed", error: message, usage, rejected, fatal: kind === "fatal", tooLong: kind === "too-long" };
    }
    context.spent(reply.usage);
    usage = addUsage(usage, reply.usage);

    const answerCall = reply.calls.find(({ toolName }) => toolName === ANSWER_TOOL);
    let complaint: string | undefined;
    if (answerCall || reply.calls.length === 0 || reply.cutOff) {
      const outcome = await judgeReply(task, reply, answerCall?.input);
      if (!outcome.problems) return { kind: "answered", answer: outcome.answer, usage };
      rejected = outcome.answer ?? rejected;
      complaint = outcome.problems.join("\n");
    }

    // A reply that holds no usable call is left out: it would only fill the window.
    const kept = reply.calls.length > 0 && !reply.cutOff;
    if (kept) tokens = Math.max(tokens, reply.usage.inputTokens) + estimateTokens(JSON.stringify(reply.messages));
    const results: string[] = [];
    for (const { toolName, input } of kept ? reply.calls : []) {
      let result = `Not accepted. Mend this and call \`${ANSWER_TOOL}\` again with the whole answer:\n${complaint}`;
      if (toolName !== ANSWER_TOOL) {
        result =
          toolCallsLeft-- > 0
            ? await callTool(task.tools, toolName, input)
            : `Your tool calls are used up. ${ANSWER_NOW}`;
        if (tokens + estimateTokens(result) > room)
          result = `That result would not fit your window. Ask for less, or: ${ANSWER_NOW}`;
      }
      tokens += estimateTokens(result);
      results.push(result);
    }
    if (toolCallsLeft < 0) complaint ??= "It kept calling tools after its budget was used up.";
    if (complaint && ++attempts >= ANSWER_ATTEMPTS) {
      return {
        kind: "failed",
        error: `No valid answer in ${ANSWER_ATTEMPTS} tries: ${complaint.split("\n")[0]}`,
        usage,
        rejected,
      };
    }
    if (kept) later.push(...reply.messages, toolResults(reply, results));
    else later.push({ role: "user", content: `${complaint} Call the \`${ANSWER_TOOL}\` tool with the whole answer.` });
  }
}

async function judgeReply<Answer>(
  task: Task<Answer>,
  { cutOff, text }: ModelReply,
  input: unknown,
): ReturnType<typeof validateAnswer<Answer>> {
  if (cutOff) return { problems: ["The reply was cut off at the output limit; it must be shorter."] };
  // Some local models cannot call tools. A reply that is nothing but the answer's JSON is as good.
  const value = input ?? parseJson(text);
  if (value === undefined)
    return { problems: [text.trim() ? "The reply was prose, not an answer." : "The reply was empty."] };
  return validateAnswer(task, value);
}

function openingMessage({ shared, lens }: Task): ModelMessage {
  return {
    role: "user",
    content: [
      ...(shared ? [{ type: "text" as const, text: shared, providerOptions: CACHE_POINT }] : []),
      { type: "text", text: `${lens}\nEnd by calling the \`${ANSWER_TOOL}\` tool.` },
    ],
  };
}

function toolResults({ calls }: ModelReply, results: string[]): ModelMessage {
  return {
    role: "tool",
    content: calls.map(({ toolCallId, toolName }, index) => ({
      type: "tool-result",
      toolCallId,
      toolName,
      output: { type: "text", value: results[index] ?? "" },
    })),
  };
}

function toolSet({ tools, schema }: Task): ToolSet {
  const all = [...tools, { name: ANSWER_TOOL, description: "Give your final answer.", input: schema }];
  // Not strict: OpenAI's strict mode would make every optional field required.
  return Object.fromEntries(
    all.map(({ name, description, input }) => [
      name,
      { description, strict: false, inputSchema: jsonSchema(promptSchema(input)) },
    ]),
  );
}
