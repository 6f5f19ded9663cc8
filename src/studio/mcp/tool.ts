import type { z } from "zod";
import type { RunHooks } from "../../review/run.ts";

export interface Call extends RunHooks {
  cwd: string;
  /** The user's choice, made when the server was started. A caller cannot name a model, an address or a command. */
  model: string;
  baseUrl?: string;
}

export interface AgentTool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  input: Shape;
  readOnly?: boolean;
  /** Text is passed on as it is, and anything else as JSON. A `UserError` is the tool's error. */
  run(input: z.infer<z.ZodObject<Shape>>, call: Call): Promise<unknown>;
}

export function tool<Shape extends z.ZodRawShape>(definition: AgentTool<Shape>): AgentTool {
  return definition as AgentTool;
}
