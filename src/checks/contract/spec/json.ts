import { compareText } from "../../../core/text.ts";

/** Set on each `$ref` object when its spec is loaded. */
export const TARGET = Symbol("target");

export interface Json {
  [key: string]: unknown;
  [TARGET]?: Json | boolean;
}

const NOTHING: Json = Object.freeze({});

export function isJson(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asJson(value: unknown): Json {
  return isJson(value) ? value : NOTHING;
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The object at the end of a chain of `$ref`s. */
export function resolved(value: unknown): Json {
  let node = asJson(value);
  while (node[TARGET] !== undefined) node = asJson(node[TARGET]);
  return node;
}

/** The entries of a map that may also hold `x-` extensions. */
export function entriesWithoutExtensions(value: unknown): [string, unknown][] {
  return Object.entries(asJson(value)).filter(([key]) => !key.startsWith("x-"));
}

/** Equal for equal values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  if (typeof value !== "object") return JSON.stringify(value) ?? "none";
  return JSON.stringify(value, (_, item: unknown) =>
    isJson(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => compareText(a, b))) : item,
  );
}
