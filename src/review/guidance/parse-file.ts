import { z } from "zod";
import { messageOf, UserError } from "../../core/errors.ts";

export function validateFile<T>(path: string, schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(
    (issue) => `  ${z.core.toDotPath(issue.path) || "top level"}: ${issue.message}`,
  );
  throw new UserError(`${path} is not valid. Correct it and run again:\n${issues.join("\n")}`);
}

/** Undefined for a file with nothing in it. */
export async function parseYaml(path: string, text: string): Promise<unknown> {
  const { loadAll } = await import("js-yaml");
  let documents: unknown[];
  try {
    documents = loadAll(text).filter((document) => document !== null);
  } catch (error) {
    throw new UserError(`${path} is not valid YAML. Correct it and run again: ${messageOf(error)}`);
  }
  if (documents.length > 1) throw new UserError(`${path} holds several YAML documents. Join them into one.`);
  return documents[0];
}

export function parseStrictJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(
      `${path} is not strict JSON (no comments or trailing commas). Correct it and run again: ${messageOf(error)}`,
    );
  }
}
