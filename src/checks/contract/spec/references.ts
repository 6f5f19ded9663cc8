import { MAX_NESTING } from "./document.ts";
import type { Json } from "./json.ts";

/** Maps whose keys are the author's names: a property may well be called `default` or `$ref`. */
const NAMED = new Set(
  `properties patternProperties dependentSchemas definitions $defs schemas parameters headers requestBodies content
   encoding responses paths webhooks pathItems callbacks securitySchemes links`.split(/\s+/),
);
const ALLOWS_EXTENSIONS = new Set(["paths", "responses"]);
/** Sample data, in which `$ref` means nothing. */
const DATA = new Set(["example", "default", "enum", "const", "value"]);

interface References {
  found: Json[];
  /** Schemas by their `$anchor`. */
  anchors: Map<string, Json>;
  tooDeep?: Json;
}

/** The `$ref` objects under `start` that are not yet in `visited`. */
export function findReferences(start: unknown, visited: Set<object>): References {
  const references: References = { found: [], anchors: new Map() };
  const visit = (value: unknown, depth: number, namesOf?: string, data = false): void => {
    if (typeof value !== "object" || value === null || references.tooDeep) return;
    const node = value as Json;
    if (depth > MAX_NESTING) references.tooDeep = node;
    if (!data) {
      if (visited.has(node)) return;
      visited.add(node);
      if (typeof node.$ref === "string") references.found.push(node);
      if (typeof node.$anchor === "string") references.anchors.set(node.$anchor, node);
    }
    for (const key in node) {
      const child = node[key];
      if (typeof child !== "object") continue;
      const extension = key.startsWith("x-") && (!namesOf || ALLOWS_EXTENSIONS.has(namesOf));
      const sample = !namesOf && (DATA.has(key) || (key === "examples" && Array.isArray(child)));
      visit(child, depth + 1, !namesOf && NAMED.has(key) ? key : undefined, data || extension || sample);
    }
  };
  if (!visited.has(start as object)) visit(start, 0);
  return references;
}
