import { isJson, type Json, TARGET } from "../spec/json.ts";

const PROSE = new Set(["description", "title", "$comment"]);

/** Whether two schemas are written alike, through `$ref`s and apart from their prose. */
export function sameSchema(first: unknown, second: unknown): boolean {
  const assumed = new Map<object, Set<object>>();
  const pending: [unknown, unknown][] = [[first, second]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [a, b] = pair.map(withoutBareReferences);
    if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) {
      if (a !== b) return false;
      continue;
    }
    const met = assumed.get(a) ?? new Set();
    if (met.has(b)) continue;
    assumed.set(a, met.add(b));
    const [left, right] = [a as Json, b as Json];
    const keys = meaningfulKeys(left);
    if (Array.isArray(a) !== Array.isArray(b) || keys.length !== meaningfulKeys(right).length) return false;
    for (const key of keys)
      pending.push(key === "$ref" && TARGET in left ? [left[TARGET], right[TARGET]] : [left[key], right[key]]);
  }
  return true;
}

function meaningfulKeys(node: Json): string[] {
  return Object.keys(node).filter((key) => !(PROSE.has(key) && typeof node[key] === "string"));
}

function withoutBareReferences(schema: unknown): unknown {
  let node = schema;
  while (isJson(node) && node[TARGET] !== undefined && meaningfulKeys(node).length === 1) node = node[TARGET];
  return node;
}
