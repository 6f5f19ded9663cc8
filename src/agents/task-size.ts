import { estimateTokens } from "../core/text.ts";
import type { Task } from "./task.ts";
import { promptSchema } from "./validate.ts";

type Prompt = Pick<Task, "system" | "shared" | "lens" | "tools" | "schema">;

const schemaTokens = new WeakMap<object, number>();

function tokensOfSchema(schema: Task["schema"]): number {
  const tokens = schemaTokens.get(schema) ?? estimateTokens(JSON.stringify(promptSchema(schema)));
  schemaTokens.set(schema, tokens);
  return tokens;
}

/** An estimate of a task's first request, on the high side. */
export function taskTokens({ system, shared, lens, tools, schema }: Prompt): number {
  const toolTokens = tools.reduce(
    (sum, tool) => sum + estimateTokens(tool.description) + tokensOfSchema(tool.input),
    0,
  );
  return estimateTokens(system) + estimateTokens(shared) + estimateTokens(lens) + toolTokens + tokensOfSchema(schema);
}

/** How much of a window a prompt may fill, leaving the rest for tool results and the answer. */
export function promptRoom(contextWindow: number): number {
  return Math.floor(contextWindow * (contextWindow <= 16_384 ? 0.85 : 0.7));
}
