import type { ModelMessage } from "ai";
import { z } from "zod";
import { fenced, parseJson } from "../../../core/text.ts";
import type { Task } from "../../task.ts";
import { promptSchema } from "../../validate.ts";
import type { ModelReply } from "../model-client.ts";

// ACP gives a client no way to declare tools, so calls and results travel as text.

const Call = z.object({ tool: z.string(), input: z.unknown() });
const Calls = z.union([Call.transform((call) => [call]), z.array(Call).min(1)]);
const MOST_STARTS = 50;

export const AFTER_REFUSAL =
  "Your own tools are refused. Go on with the task's tools, by replying with nothing but their JSON.";

export function openingPrompt({ system, shared, lens, tools, toolBudget, schema }: Task): string {
  const all = [...tools, { name: "answer", description: "Give your final answer.", input: schema }];
  return [
    "# Task from Onus",
    system.trim(),
    shared.trim(),
    lens.trim(),
    "# How to reply",
    "The code is not in your working folder. Use none of your own tools: they are refused. " +
      'To call the tools below, reply with nothing but JSON: [{"tool": NAME, "input": {…}}, …]. The results come in the next message. ' +
      `${tools.length > 0 ? `You have about ${toolBudget} calls. ` : ""}End by calling \`answer\` in the same way.`,
    all
      .map(
        ({ name, description, input }) => `- \`${name}\`: ${description} Input: ${JSON.stringify(promptSchema(input))}`,
      )
      .join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The results of the last calls, or the complaint about the last reply. */
export function followUpPrompt({ content }: ModelMessage): string {
  if (typeof content === "string")
    return `${content} Reply with nothing but [{"tool": "answer", "input": {…}}], and use none of your own tools.`;
  return content
    .flatMap((part) =>
      part.type === "tool-result" && part.output.type === "text"
        ? [`Result of ${part.toolName}:\n${fenced(part.output.value)}`]
        : [],
    )
    .join("\n\n");
}

/** Agents wrap JSON in a fence, or say a sentence first. Bare JSON that is no call is taken as the answer. */
export function readCalls(text: string): ModelReply["calls"] {
  const end = Math.max(text.lastIndexOf("}"), text.lastIndexOf("]")) + 1;
  const starts = [...text.matchAll(/^[[{]|\[\s*\{\s*"tool"|\{\s*"tool"/gm)].slice(0, MOST_STARTS);
  for (const { index } of starts) {
    const value = parseJson(text.slice(index, end));
    if (value === undefined) continue;
    const calls = Calls.safeParse(value).data ?? [{ tool: "answer", input: value }];
    return calls.map(({ tool, input }, place) => ({ toolCallId: String(place), toolName: tool, input }));
  }
  return [];
}
