import { FAILSAFE_SCHEMA, loadAll } from "js-yaml";
import { z } from "zod";

/** A map that may be left out. */
export function mapOf<Value extends z.ZodType>(value: Value) {
  // YAML's empty value and PHP's empty array both stand for an empty map.
  const orEmpty = (input: unknown) => (!input || (Array.isArray(input) && input.length === 0) ? {} : input);
  return z.preprocess(orEmpty, z.record(z.string(), value)).default({});
}

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.array(item).default([]);
}

export const optionalText = z.string().optional();

/** Every scalar stays text, so that version 1.10 is not 1.1. No package manager writes aliases. */
export function yamlDocuments(text: string): unknown[] {
  return loadAll(text, { schema: FAILSAFE_SCHEMA, maxAliases: 0 });
}
