import { z } from "zod";
import type { Task, Tool } from "./task.ts";

const MAX_PROBLEMS = 20;

export type Validation<Answer> = { answer: Answer; problems?: undefined } | { answer?: Answer; problems: string[] };

function describeIssues(error: z.ZodError): string[] {
  return error.issues.map((issue) => `${z.core.toDotPath(issue.path) || "the answer"}: ${issue.message}`);
}

/** Every runner accepts an answer by this one rule. */
export async function validateAnswer<Answer>(task: Task<Answer>, value: unknown): Promise<Validation<Answer>> {
  const parsed = task.schema.safeParse(value);
  const problems = parsed.success ? ((await task.check?.(parsed.data)) ?? []) : describeIssues(parsed.error);
  if (parsed.success && problems.length === 0) return { answer: parsed.data };
  const more = problems.length > MAX_PROBLEMS ? [`…and ${problems.length - MAX_PROBLEMS} more.`] : [];
  return { answer: parsed.data, problems: [...problems.slice(0, MAX_PROBLEMS), ...more] };
}

export async function callTool(tools: Tool[], name: string, input: unknown): Promise<string> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool)
    return `There is no tool named ${JSON.stringify(name)}. The tools are: ${tools.map((each) => each.name).join(", ") || "none"}.`;
  const parsed = tool.input.safeParse(input);
  return parsed.success ? tool.run(parsed.data) : `Bad input. ${describeIssues(parsed.error).join("; ")}`;
}

/** Without the boilerplate that would be paid for in every request. */
export function promptSchema(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return rest;
}
